"""The options of a pass, as Python gives them."""

from collections.abc import Mapping, Sequence

from dslc.errors import UsageError

Option = bool | int | float | str | Sequence[int] | Sequence[str]


def spelled(options: Mapping[str, Option]) -> str:
    """Options as they are written behind the name of a pass."""
    words = []
    for name, value in options.items():
        text = str(value) if isinstance(value, str | int | float) else ",".join(map(str, value))
        quotes = next((pair for pair in ('""', "''", "{}") if pair[1] not in text), None)
        if quotes is None:
            raise UsageError(f"the option '{name}' cannot hold all of \", ' and }}")
        words.append(f"{name.replace('_', '-')}={quotes[0]}{text}{quotes[1]}")
    return " ".join(words)
