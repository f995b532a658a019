"""Messages that point into a file, and the exception that carries them."""

from __future__ import annotations

_WIDEST_LINE = 160


class Diagnostic:
    """One message. Lines and columns count from one; a line of zero means the whole file."""

    def __init__(
        self,
        message: str,
        file: str = "",
        line: int = 0,
        column: int = 0,
        source_line: str | None = None,
        severity: str = "error",
    ) -> None:
        self.message = message
        self.file = file
        self.line = line
        self.column = column
        self.source_line = source_line
        self.caret = column - 1  # in `source_line`, which may be only a part of a long line
        self.severity = severity
        self.detail = ""  # further lines, such as a diff

    def __str__(self) -> str:
        return self._summary() + "\n" * bool(self.detail) + self.detail

    def _summary(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file or "dslc"
        head = f"{place}: {self.severity}: {self.message}"
        if self.source_line is None:
            return head
        start = max(0, self.caret - _WIDEST_LINE * 3 // 4)
        shown = self.source_line[start : start + _WIDEST_LINE].rstrip()
        shown = "".join(c if c.isprintable() else " " if c == "\t" else "?" for c in shown)
        return f"{head}\n{shown}\n{' ' * (self.caret - start)}^"


class Error(Exception):
    """Something is wrong with a program, a rule or a pack. `diagnostics` says what and where."""

    def __init__(self, *diagnostics: Diagnostic | str) -> None:
        self.diagnostics = [Diagnostic(d) if isinstance(d, str) else d for d in diagnostics]
        super().__init__(*self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class UsageError(Error):
    """A pass, an option or a pipeline was asked for in a way that cannot be understood."""


def suggestion(name: str, known: list[str], cutoff: float = 0.55) -> str:
    """The end of a message about an unknown name: the nearest known one, if any is near."""
    from difflib import get_close_matches

    close = get_close_matches(name, sorted(set(known)), n=1, cutoff=cutoff)
    close = close or sorted((k for k in known if len(name) > 2 and k.startswith(name)), key=len)
    return f"; did you mean '{close[0]}'?" if close else ""
