"""Cython in a process of its own, which takes one request after another.

Cython needs a second to start. Here that is paid once, and while the rules are still being checked.
A request is a line of JSON with a source, its module's name and the C file; the answer is a line
with Cython's complaints, or null.
"""

from __future__ import annotations

import contextlib
import gc
import io
import json
import os
import sys

_DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "cdivision": True,
    "emit_code_comments": False,
    "binding": False,
    "auto_pickle": False,
}


def _serve(include_folder: str) -> None:
    gc.disable()  # collecting would take a third of the time
    sys.setrecursionlimit(20000)  # a long pattern is a deep tree
    from Cython.Compiler import Main, ParseTreeTransforms, Pipeline  # noqa: F401

    gc.freeze()
    for line in sys.stdin:
        source, module, target = json.loads(line)
        options = Main.CompilationOptions(
            include_path=[include_folder], output_file=target, compiler_directives=_DIRECTIVES
        )
        with contextlib.redirect_stderr(io.StringIO()) as log:
            failed = Main.compile_single(source, options, module).num_errors
        print(json.dumps(log.getvalue() if failed else None), flush=True)
        gc.collect()
    os._exit(0)


if __name__ == "__main__":
    _serve(sys.argv[1])
