"""`dslc opt`: read MLIR, apply passes and print the result, with `mlir-opt`'s spellings."""

from __future__ import annotations

import argparse
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from dslc.cli.output import open_output
from dslc.document import Document
from dslc.errors import Diagnostic, Error
from dslc.packs import Pack
from dslc.passes import PassRequest, default_passes, parse_pass

_SPLIT_MARKER = b"// -----"
_SWITCHES = {
    "split-input-file": "treat each part between `// -----` lines as a file of its own",
    "mlir-print-op-generic": "print every op in the generic form",
    "mlir-print-debuginfo": "print locations",
    "mlir-timing": "show the time of each stage on standard error",
    "mlir-disable-threading": "accepted; passes always run on one thread",
    "allow-unregistered-dialect": "accepted; unknown ops in the generic form always pass through",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dslc opt",
        usage="dslc opt [FILE|-] [-o OUT] [--rules X.rules]... [--PASS[=OPTIONS]]... [flags]",
        epilog="Each pass is a flag, and `dslc list` shows them. --pass-pipeline=PIPELINE takes "
        "MLIR's nested form. With --rules and no pass, the file's rules run greedily.",
        allow_abbrev=False,
    )
    parser.add_argument("file", nargs="?", default="-", help="the input; by default standard input")
    parser.add_argument(
        "-o", dest="output", default="-", metavar="OUT", help="where the result goes"
    )
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="X",
        help="compile and load a .rules file or folder",
    )
    for name, summary in _SWITCHES.items():
        parser.add_argument(f"--{name}", action="store_true", help=summary)
    return parser


def _sort_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    """The command's own arguments, and the passes. A flag has one dash or two."""
    own, passes = [], []
    remaining = iter(arguments)
    for argument in remaining:
        name, equals, value = argument.lstrip("-").partition("=")
        if not argument.startswith("-") or not name:
            own += [argument, *remaining] if argument == "--" else [argument]
        elif name in _SWITCHES and value in ("true", "1", "false", "0"):
            own += [f"--{name}"] * (value in ("true", "1"))
        elif name in ("o", "h", "help", "rules", *_SWITCHES):
            own.append("-" * min(len(name), 2) + name + equals + value)
        else:
            passes.append(
                f"{name}={next(remaining, '')}"
                if name == "pass-pipeline" and not equals
                else argument
            )
    return own, passes


class _Timer:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - start

    def show(self) -> None:
        total = sum(self.seconds.values())
        print("  ----Wall Time----  ----Name----", file=sys.stderr)
        for name, seconds in [*self.seconds.items(), ("Total", total)]:
            print(f"  {seconds:8.4f} ({100 * seconds / total:5.1f}%)  {name}", file=sys.stderr)


def _read(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read()
    with open(path, "rb") as file:
        return file.read()


def _transform(
    options: argparse.Namespace,
    packs: list[Pack],
    requests: list[PassRequest],
    out: BinaryIO,
    timer: _Timer,
) -> None:
    """A part with an error does not keep the others from being tried."""
    source = _read(options.file)
    name = "<stdin>" if options.file == "-" else options.file
    parts = (
        re.split(rb"(?m)^[ \t]*// -----[ \t\r]*$", source) if options.split_input_file else [source]
    )
    errors: list[Diagnostic] = []
    first_line = 1
    for i, part in enumerate(parts):
        if i:
            out.write(_SPLIT_MARKER + b"\n")
            first_line += parts[i - 1].count(b"\n")
        try:
            with timer.stage("Parser"):
                document = Document(part, name, packs, first_line)
            for request in requests:
                with timer.stage(request.name):
                    for remark in document.run(request):
                        print(remark, file=sys.stderr)
            with timer.stage("Output"):
                document.write(
                    out.write, options.mlir_print_op_generic, options.mlir_print_debuginfo
                )
                out.write(b"\n")
        except Error as error:
            errors += error.diagnostics
    if errors:
        raise Error(*errors)


def run(arguments: list[str]) -> int:
    own, passes = _sort_arguments(arguments)
    options = _parser().parse_args(own)
    loaded = []
    if options.rules:
        from dslc.cache import load_rules

        loaded = [load_rules(each) for each in options.rules]
    packs = [pack for each in loaded for pack in each]
    requests = [request for each in passes for request in parse_pass(each, packs)]
    if not passes:
        requests = default_passes([each[-1] for each in loaded])
    timer = _Timer()
    with open_output(options.output) as out:
        _transform(options, packs, requests, out, timer)
    if options.mlir_timing:
        timer.show()
    return 0
