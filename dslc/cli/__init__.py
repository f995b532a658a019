"""The `dslc` command. Each subcommand is a module here with a `run`, imported only when chosen."""

from __future__ import annotations

import gc
import os
import sys

from dslc.cli.output import end_on_interrupt
from dslc.errors import Error, UsageError, suggestion
from dslc.version import VERSION

_COMMANDS = {
    "opt": "read MLIR, apply passes and print the result",
    "run": "run a program on arrays",
    "test": "run the examples in .rules files",
    "prove": "show that rules are right, or give programs that break them",
    "check": "report the mistakes in .rules files",
    "fmt": "format .rules files",
    "lsp": "serve .rules files to an editor",
    "import": "write ODS dialects and DRR or PDLL patterns as a .rules file",
    "build": "compile .rules files",
    "list": "show the passes and dialects",
}


def _usage() -> str:
    lines = [f"  {name:8}{summary}" for name, summary in _COMMANDS.items()]
    return "\n".join(
        ["usage: dslc COMMAND ...", "", *lines, "", "`dslc COMMAND --help` says more."]
    )


def _dispatch(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    if command in ("-h", "--help", "--version"):
        print(f"dslc {VERSION}" if command == "--version" else _usage())
        return 0
    if command not in _COMMANDS:
        print(_usage(), file=sys.stderr)
        hint = suggestion(command, list(_COMMANDS))
        raise UsageError(f"unknown command '{command}'{hint}" if command else "no command is given")
    status: int = __import__(f"dslc.cli.{command}", fromlist=["run"]).run(arguments[1:])
    sys.stdout.flush()
    if command == "opt" and "dslc.session.python_calls" not in sys.modules:
        sys.stderr.flush()
        os._exit(status)  # nothing is left to do, and the interpreter's shutdown takes a while
    return status


def main() -> int:
    """Exit with 0 on success, 1 for an error in the input and 2 for wrong usage."""
    end_on_interrupt()
    gc.disable()  # the compiler makes many objects, and next to no garbage in cycles
    try:
        return _dispatch(sys.argv[1:])
    except Error as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"{error.filename or 'dslc'}: error: {error.strerror}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or exiting would try to flush once more
        return 1
