"""What this machine offers a plan: its cores, the primitives, and the BLAS."""

from __future__ import annotations

import ctypes
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from dslc_engine.executor.kernels.primitives import primitives

INSTRUCTION_SETS = ("baseline", "avx2", "avx512")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _primitives(level: int) -> dict[str, int]:
    return primitives(level)


def chosen_primitives() -> dict[str, int]:
    """DSLC_VECTORS names the widest instruction set that may be used."""
    name = os.environ.get("DSLC_VECTORS")
    names = INSTRUCTION_SETS
    return _primitives(names.index(name) if name in names else len(names) - 1)


def _load_blas() -> ctypes.CDLL:
    """Its package is not imported: that would make this copy the one that SciPy links to."""
    spec = find_spec("scipy_openblas32")
    folder = os.path.dirname(spec.origin) if spec and spec.origin else None
    files = sorted(Path(folder, "lib").glob("libscipy_openblas*")) if folder else []
    if not files:
        raise OSError("the package scipy-openblas32 is not installed")
    os.putenv("OPENBLAS_NUM_THREADS", "1")
    try:
        return ctypes.CDLL(str(files[0]))
    finally:
        os.unsetenv("OPENBLAS_NUM_THREADS")
        if "OPENBLAS_NUM_THREADS" in os.environ:
            os.putenv("OPENBLAS_NUM_THREADS", os.environ["OPENBLAS_NUM_THREADS"])


@cache
def blas() -> ctypes.CDLL | str:
    """OpenBLAS with no threads of its own, since the executor's threads call it; or else why it
    cannot be loaded."""
    try:
        library = _load_blas()
    except OSError as why:
        return str(why)
    library.scipy_openblas_set_num_threads(1)
    library.scipy_LAPACKE_set_nancheck(0)
    return library


def matrix_products(element: str) -> tuple[int, int] | None:
    """The addresses of gemm and gemv, of f32 or f64."""
    library, letter = blas(), "s" if element == "f32" else "d"
    if isinstance(library, str):
        return None
    gemm, gemv = (getattr(library, f"scipy_cblas_{letter}{name}") for name in ("gemm", "gemv"))
    return _address(gemm), _address(gemv)


def _address(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0
