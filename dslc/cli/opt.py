"""`dslc opt`: read MLIR, apply passes and print the result."""

from __future__ import annotations

import os
import sys
from time import perf_counter

from dslc_engine.module import disable_threading, read_file

from dslc.authoring.blame import verify
from dslc.cli.options import FLAGS, Options, help_text
from dslc.cli.output import write_output
from dslc.cli.printing import Printing
from dslc.errors import Diagnostic, Error, UsageError, suggestion
from dslc.session.document import Document
from dslc.session.passes import default_passes, parse_pass
from dslc.text import Text
from dslc.version import VERSION

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from collections.abc import Callable

    from dslc.cli.printing import Deliver
    from dslc.cli.watching import Watching
    from dslc.packs import Pack
    from dslc.session.passes import PassRequest


class _Timer:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}
        self.restart()

    def restart(self) -> None:
        self.start = perf_counter()

    def lap(self, name: str) -> None:
        self.seconds[name] = self.seconds.get(name, 0) + perf_counter() - self.start
        self.restart()

    def show(self) -> None:
        total = sum(self.seconds.values())
        print("  ----Wall Time----  ----Name----", file=sys.stderr)
        for name, seconds in [*self.seconds.items(), ("Total", total)]:
            print(f"  {seconds:8.4f} ({100 * seconds / total:5.1f}%)  {name}", file=sys.stderr)


def _read(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read()
    with open(path, "rb") as file:
        return read_file(file.fileno(), os.fstat(file.fileno()).st_size) + file.read()


def _show(remark: Diagnostic) -> None:
    print(remark, file=sys.stderr)


def _requests(text: str, packs: list[Pack]) -> list[PassRequest]:
    """A misspelt flag of the command itself has been taken for a pass."""
    try:
        return parse_pass(text, packs)
    except UsageError as error:
        name = text.lstrip("-").partition("=")[0]
        hint = suggestion(name, list(FLAGS), cutoff=0.75)
        if hint and error.diagnostics[0].message.startswith(f"unknown pass or flag '{name}'"):
            raise UsageError(f"unknown pass or flag '{name}'{hint}") from None
        raise


class _Command:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.name = "<stdin>" if options.file == "-" else options.file
        self.timer = _Timer()
        self.printing = Printing(options)
        loaded = []
        if "rules" in options:
            from dslc.importers.on_the_fly import load_all

            loaded = load_all(options.all("rules"), options.all("I"))
        self.packs = [pack for each in loaded for pack in each]
        self.requests = [each for text in options.passes for each in _requests(text, self.packs)]
        if not options.passes:
            self.requests = default_passes([each[-1] for each in loaded])
        self.packs += [each.pack for each in self.requests if each.pack.origin]
        self.watching: Watching | None = None
        if options.are_for_authors:
            from dslc.cli import watching

            self.watching = watching.Watching(options, self.packs)

    def _transform(
        self, source: bytes, first_line: int, deliver: Deliver, report: Callable[[Diagnostic], None]
    ) -> None:
        timer = self.timer
        timer.restart()
        document = Document(source, self.name, self.packs, first_line, self.options.last("via"))
        timer.lap("Parser")
        if self.watching:
            self.watching.start(document)
        for request in self.requests:
            self.printing.dump("before", request.name, document)
            for remark in document.apply(request):
                report(remark)
            timer.lap(request.name)
            verify(document)
            timer.lap("Verifier")
            self.printing.dump("after", request.name, document)
        if self.watching and (graph := self.watching.finish(document)):
            deliver(graph)
            return
        timer.restart()
        self.printing.result(document, deliver)
        timer.lap("Output")

    def _errors(self, source: bytes, first_line: int, deliver: Deliver) -> list[Diagnostic]:
        """Of transforming one part."""
        said: list[Diagnostic] = []
        compares = "verify-diagnostics" in self.options
        try:
            self._transform(source, first_line, deliver, said.append if compares else _show)
        except Error as error:
            said += error.diagnostics
        if not compares:
            return said
        from dslc.authoring.expectations import mismatches

        only_expected = self.options.last("verify-diagnostics") == "only-expected"
        return mismatches(Text(source, self.name, first_line), said, only_expected)

    def transform_parts(self, path: str) -> None:
        """A part with an error does not keep the others from being tried. A file is written only
        when all have succeeded."""
        parts = [_read(self.options.file)]
        if "split-input-file" in self.options:
            import re  # which would add a seventh to the start-up time

            parts = re.split(rb"(?m)^[ \t]*// -----[ \t\r]*$", parts[0])
        held: list[bytes] = []
        errors: list[Diagnostic] = []

        def deliver(*pieces: bytes | memoryview) -> None:
            if path == "-" or len(parts) == 1:
                write_output(path, *pieces)
            else:
                held.extend(map(bytes, pieces))

        first_line = 1
        for i, part in enumerate(parts):
            if i:
                deliver(b"// -----\n")
                first_line += parts[i - 1].count(b"\n")
            errors += self._errors(part, first_line, deliver)
        if self.watching:
            self.watching.report()
        if errors:
            raise Error(*errors)
        if held:
            write_output(path, *held)


def run(arguments: list[str]) -> int:
    options = Options(arguments)
    if "help" in options or "version" in options:
        print(help_text() if "help" in options else f"dslc {VERSION}")
        return 0
    if "mlir-disable-threading" in options:
        disable_threading()
    command = _Command(options)
    command.transform_parts(options.last("o", "-"))
    if "mlir-timing" in options and command.timer.seconds:
        command.timer.show()
    return 0
