"""`python -m dslc.build` builds a checkout in place; with SOURCE MODULE TARGET, one library."""

import sys
from pathlib import Path

from dslc.build.toolchain import c_flags, compile_module, optimization
from dslc.errors import Error


def main(arguments: list[str]) -> int:
    try:
        if arguments:
            source, module, target = arguments
            compile_module(Path(source), module, Path(target), c_flags(*optimization(module)))
        else:
            from dslc.build.project import build_project

            build_project(Path(__file__).parents[2])
    except Error as error:
        print(error, file=sys.stderr)
        return 1
    return 0


sys.exit(main(sys.argv[1:]))
