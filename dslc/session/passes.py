"""Passes as they are asked for: by a flag with options, or in a pipeline."""

from __future__ import annotations

from itertools import chain

from dslc.errors import UsageError, suggestion
from dslc.packs import Pack, every_pack
from dslc.session.fitting import fitted

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


class PassRequest:
    """A pass of a pack with its options, to run on the ops that `path` leads to."""

    def __init__(self, pack: Pack, name: str, options: str = "", path: Sequence[str] = ()) -> None:
        self.pack = pack
        self.name = name or pack.name
        self.path = path
        self.function: str = pack.passes[name]["function"]
        self.anchor: str = pack.passes[name]["anchor"]
        self.options = _attribute(_option_values(name, pack.passes[name]["options"], options))


def _attribute(value: object) -> str:
    """A value as MLIR text, which is how it reaches the engine."""
    if isinstance(value, list):
        return f"[{', '.join(map(_attribute, value))}]"
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:02X}" for byte in value.encode(errors="replace")) + '"'
    return f"{value:.17e}" if isinstance(value, float) else str(value).lower()


def _convert(type: str, text: str) -> object:
    if type.startswith("["):
        return [_convert(type[1:-1], each.strip()) for each in text.split(",") if text]
    if type in ("bool", "str"):
        return _TRUTHS[text.lower()] if type == "bool" else text
    number = int(text) if type == "int" else float(text)
    if not abs(number) < (1 << 63 if type == "int" else float("inf")):
        raise ValueError(text)
    return number


def _settings(text: str) -> list[tuple[str, str]]:
    import re  # which would add a seventh to the start-up time

    found = re.finditer(r"""([^\s=]+)(=("[^"]*"|'[^']*'|\{[^}]*\}|\S*))?""", text)
    return [(each[1], each[3] if each[2] else "true") for each in found]


def _option_values(name: str, declared: list[tuple[str, str, Any]], text: str) -> list[object]:
    types = {option: type for option, type, _ in declared}
    values = {
        option: float(default) if type == "float" else default for option, type, default in declared
    }
    for option, given in _settings(text) if text else ():
        if option not in types:
            hint = suggestion(option, list(types)) or f"; it has {', '.join(types) or 'none'}"
            raise UsageError(f"the pass '{name}' has no option '{option}'{hint}")
        try:
            values[option] = _convert(types[option], given[1:-1] if given[:1] in "\"'{" else given)
        except (KeyError, ValueError):
            raise UsageError(
                f"the option '{option}' of '{name}' takes {types[option]}, not '{given}'"
            ) from None
    return list(values.values())


def request(name: str, options: str, own: Sequence[Pack], path: Sequence[str] = ()) -> PassRequest:
    """A pass by its name. A user's own packs come before the installed ones."""
    for pack in chain(reversed(own), every_pack()):
        if name and name in pack.passes:
            return PassRequest(fitted(pack), name, options, path)
    hint = suggestion(name, [each for pack in [*own, *every_pack()] for each in pack.passes])
    raise UsageError(f"unknown pass or flag '{name}'{hint or '; `dslc list` shows the passes'}")


def _name_at_start(text: str) -> tuple[str, str]:
    """The name, which may be empty, and the rest."""
    size = next((i for i, c in enumerate(text) if not (c.isalnum() or c in "_.-")), len(text))
    return text[:size], text[size:]


def _braces_at_start(text: str) -> tuple[str, str]:
    """What stands in them, and the rest. If they are not closed, all is the rest."""
    depth = 0
    for i, character in enumerate(text):
        depth += (character == "{") - (character == "}")
        if depth <= 0:
            return (text[1:i], text[i + 1 :]) if i else ("", text)
    return "", text


def parse_pipeline(text: str, own: Sequence[Pack]) -> list[PassRequest]:
    """As in `builtin.module(inline, func.func(cse))`; the outer module may be left out."""
    requests = []
    path: list[str] = []
    while text := text.lstrip():
        name, rest = _name_at_start(text)
        if name and rest.lstrip().startswith("("):
            path.append(name)
            text = rest.lstrip()[1:]
        elif name:
            options, text = _braces_at_start(rest.lstrip())
            inner = path[1:] if path[:1] in (["builtin.module"], ["any"]) else path[:]
            requests.append(request(name, options, own, inner))
        elif text[0] == ",":
            text = text[1:]
        elif text[0] == ")" and path:
            path.pop()
            text = text[1:]
        else:
            raise UsageError(f"the pipeline cannot be read from '{text[:40]}' on")
    if path:
        raise UsageError(f"the pipeline lacks the ')' of '{path[-1]}('")
    return requests


def parse_pass(text: str, own: Sequence[Pack]) -> list[PassRequest]:
    """`name`, `name=options` or a pipeline."""
    name, rest = _name_at_start(text)
    if not name or rest[:1] not in ("", "="):
        return parse_pipeline(text, own)
    if name.lstrip("-") == "pass-pipeline":
        return parse_pipeline(rest[1:], own)
    return [request(name.lstrip("-") or name, rest[1:], own)]


def pass_for(pack: Pack, name: str) -> PassRequest:
    """One of the passes that a pack's guide names for a rule."""
    return PassRequest(pack, name) if name in pack.passes else parse_pass(name, [])[0]


def default_passes(packs: Sequence[Pack]) -> list[PassRequest]:
    """What runs when rules are given and no pass is named: each pack's rules, greedily."""
    return [PassRequest(pack, "") for pack in packs if "" in pack.passes]
