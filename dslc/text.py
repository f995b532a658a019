"""Places in the MLIR text that a module was read from."""

from __future__ import annotations

from dslc.errors import Diagnostic
from dslc.lazy import cached_property

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from collections.abc import Callable

BYTECODE = b"ML\xefR"  # how it starts
_STRETCH = 4096  # bytes between two places that are kept
_SHOWN = 400  # bytes of a line on each side of a place
_CONTINUATIONS = bytes(range(0x80, 0xC0))  # in UTF-8, the bytes that start no character


class Text:
    def __init__(self, source: bytes, file: str, first_line: int) -> None:
        self.source = source
        self.file = file
        self.first_line = first_line
        self.trace: Callable[[Diagnostic, int], Diagnostic] = lambda diagnostic, _: diagnostic

    def _advanced(self, place: tuple[int, int], start: int, end: int) -> tuple[int, int]:
        """The line and column at `end`, from those at `start`."""
        line, column = place
        if breaks := self.source.count(b"\n", start, end):
            start, column = self.source.rfind(b"\n", start, end) + 1, 1
        return line + breaks, column + len(self.source[start:end].translate(None, _CONTINUATIONS))

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        """Kept so that a message costs the same wherever it points, and however many there are."""
        places = [(self.first_line, 1)]
        for start in range(0, len(self.source), _STRETCH):
            places.append(self._advanced(places[-1], start, start + _STRETCH))
        return places

    def point_at(self, position: int, message: str, severity: str = "error") -> Diagnostic:
        if position < 0:
            return Diagnostic(message, self.file, severity=severity)
        stretch = position // _STRETCH
        line, column = self._advanced(self._places[stretch], stretch * _STRETCH, position)
        before = self.source[max(position - _SHOWN, 0) : position].rpartition(b"\n")[2]
        after = self.source[position : position + _SHOWN].partition(b"\n")[0]
        shown = [each.decode(errors="replace") for each in (before, after)]
        diagnostic = Diagnostic(message, self.file, line, column, "".join(shown), severity)
        diagnostic.caret = len(shown[0])
        return self.trace(diagnostic, position)

    def about_op(self, position: int, message: str, severity: str = "error") -> Diagnostic:
        """A message that starts with the name of an op, which gets the name that stands here."""
        import re  # which `dslc opt` mostly does without

        stands = re.match(rb'"?(\w+\.[\w.]+)', self.source[position : position + _SHOWN])
        if stands and position >= 0:
            message = re.sub(r"^'\w+\.[\w.]+'", f"'{stands[1].decode()}'", message)
        return self.point_at(position, message, severity)
