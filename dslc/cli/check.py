"""`dslc check`: report the mistakes in `.rules` files, without compiling them."""

from __future__ import annotations

import argparse

from dslc.compiler.pipeline import Compilation, unclashed
from dslc.errors import Diagnostic, Error
from dslc.packs import installed
from dslc.sources import read_sources


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="dslc check", description="Report the mistakes in .rules files."
    )
    parser.add_argument(
        "rules", nargs="+", help="a .rules file, a pack's folder or a folder of packs"
    )
    errors: list[Diagnostic] = []
    for path in parser.parse_args(arguments).rules:
        try:
            sources = read_sources(path)
            if len(sources) == 1:
                sources = [unclashed(sources[0], list(installed()))]
            Compilation(installed()).check(sources)
        except Error as error:
            errors += error.diagnostics
    if errors:
        raise Error(*errors)
    return 0
