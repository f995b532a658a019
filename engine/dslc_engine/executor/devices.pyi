from array import array
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

class Failure(Exception): ...

class Result:
    shape: tuple[int, ...]
    def __buffer__(self, flags: int, /) -> memoryview: ...

class Team:
    def __init__(self, code: array[int], device_count: int) -> None: ...
    def stop(self) -> None: ...

class Device:
    def __init__(
        self,
        team: Team,
        number: int,
        threads: int,
        transport: Callable[[int, int, tuple[int, ...], int, memoryview, memoryview], None]
        | None = None,
    ) -> None: ...
    def measure(self, counters: NDArray[Any]) -> None: ...
    def run(
        self, arrays: list[NDArray[Any]], result_count: int, watches_signals: bool
    ) -> list[Result]: ...
