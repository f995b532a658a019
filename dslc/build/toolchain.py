"""Cython and the C compiler. To let Cython start first, this imports nothing of `compiler`."""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import dslc_engine

from dslc.errors import Diagnostic, Error

ENGINE = Path(dslc_engine.__file__).parent
EXECUTOR = ENGINE / "executor"
PRIMITIVES = "dslc_engine.executor.kernels.primitives"
_INTERPRETER = "dslc_engine.executor.devices.interpreter"
SUFFIX = EXTENSION_SUFFIXES[0]
OLDEST_PYTHON = 3, 11
STABLE_SUFFIX = ".abi3.so"
STABLE_FLAGS = [
    "-DCYTHON_LIMITED_API=1",
    "-DPy_LIMITED_API=0x{:02X}{:02X}0000".format(*OLDEST_PYTHON),
]

_FLAGS = [
    "-fPIC",
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fno-optimize-sibling-calls",  # endless recursion must meet the stack check, not loop
    "-fvisibility=hidden",
]
_LINKING = ["-bundle", "-undefined", "dynamic_lookup"] if sys.platform == "darwin" else ["-shared"]


def optimization(module: str) -> list[str]:
    """The flags of one of dslc's own modules. Those of the vector loops change no result."""
    if module == PRIMITIVES:
        return ["-O3", "-fno-math-errno", "-fno-trapping-math", "-foptimize-sibling-calls"]
    if module == _INTERPRETER:
        return ["-O2", "-fno-jump-tables"]  # a few branches are predicted better than one jump
    return ["-O2"]


def c_flags(*chosen: str) -> list[str]:
    return [*_FLAGS, *chosen, *shlex.split(os.environ.get("CFLAGS", ""))]


def _internal_error(source: Path, log: str) -> Error:
    if source.is_relative_to(ENGINE.parent.parent) and not source.name.startswith("notes_"):
        return Error(log)  # in dslc's own build
    kept = source.with_suffix(".log")
    kept.write_text(log, encoding="utf-8")
    return Error(
        Diagnostic(f"dslc made code that does not compile, which is a bug in dslc; see {kept}")
    )


_idle: list[subprocess.Popen[str]] = []


def _new_cython() -> subprocess.Popen[str]:
    script = Path(__file__).with_name("cython_process.py")
    process = subprocess.Popen(
        [sys.executable, "-P", str(script), str(ENGINE.parent)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )
    atexit.register(_stop, process)
    return process


def _stop(process: subprocess.Popen[str]) -> None:
    process.kill()
    process.communicate()


def start_cython() -> None:
    """Have Cython start up now, for a module that is still to be written."""
    if not _idle:
        _idle.append(_new_cython())


def _cythonize(source: Path, module: str, target: Path) -> None:
    try:
        process = _idle.pop()
    except IndexError:
        process = _new_cython()
    assert process.stdin and process.stdout
    with contextlib.suppress(BrokenPipeError):
        request = [str(source.absolute()), module, str(target)]
        print(json.dumps(request), file=process.stdin, flush=True)
    answer = process.stdout.readline()
    if not answer:
        raise Error(f"Cython did not run to its end on {source}; is it installed?")
    _idle.append(process)
    if (log := json.loads(answer)) is not None:
        raise _internal_error(source, log)


def _run_compiler(arguments: list[str]) -> str | None:
    """What the C compiler said, if it failed."""
    compiler = shlex.split(os.environ.get("CC") or "cc")
    includes = [f"-I{ENGINE.parent}", f"-I{sysconfig.get_path('include')}"]
    try:
        done = subprocess.run([*compiler, *includes, *arguments], capture_output=True, check=False)
    except OSError as error:
        return str(error)
    return done.stderr.decode(errors="replace") if done.returncode else None


def link_objects(objects: Sequence[bytes], flags: list[str]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="dslc-") as folder:
        files = [Path(folder, f"{i}.o") for i in range(len(objects))]
        for file, content in zip(files, objects, strict=True):
            file.write_bytes(content)
        library = Path(folder, "linked.so")
        if log := _run_compiler([*flags, *_LINKING, *map(str, files), "-o", str(library), "-lm"]):
            raise Error(log)
        return library.read_bytes()


def compile_module(source: Path, module: str, flags: list[str], links: bool = True) -> bytes:
    """The extension module of one `.pyx` file, or else its object file."""
    flags = [*flags, *_LINKING] if links else [*flags, "-c"]
    with tempfile.TemporaryDirectory(prefix="dslc-") as folder:
        c_file, library = Path(folder, "module.c"), Path(folder, "module.so")
        _cythonize(source, module, c_file)
        log = _run_compiler([*flags, str(c_file), "-o", str(library), *["-lm"] * links])
        if log is None:
            return library.read_bytes()
        c_file.write_text("#include <Python.h>\n", encoding="ascii")
        if _run_compiler([*flags, str(c_file), "-o", str(library)]) is None:
            raise _internal_error(source, log)
    raise Error(
        f"compiling rules needs a working C compiler and Python's headers, but "
        f"'{os.environ.get('CC') or 'cc'}' cannot build a module; install them, or set CC"
    )
