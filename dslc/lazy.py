"""What `dslc opt` needs of `functools`, which would add an eighth to its start-up time."""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from collections.abc import Callable
    from functools import cached_property as cached_property
    from typing import Any, TypeVar

    _Result = TypeVar("_Result")
else:

    class cached_property:
        def __init__(self, function: Callable[[Any], Any]) -> None:
            self.function = function

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.function.__name__, self.function(instance))


def once(function: Callable[[], _Result]) -> Callable[[], _Result]:
    known: list[_Result] = []

    def first_result() -> _Result:
        if not known:
            known.append(function())
        return known[0]

    return first_result
