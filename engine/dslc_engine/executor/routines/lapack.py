"""LAPACK on batches of matrices, with the operands, flags and results that jaxlib's calls have.

A flag is a number, or the code of one of LAPACK's letters. LAPACK trusts the sizes that it is
given, so each routine checks them first.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from dslc_engine.executor.arrays import Array
from dslc_engine.executor.plan.libraries import blas

_PREFIXES = {"float32": "s", "float64": "d", "complex64": "c", "complex128": "z"}
_FOR_COMPLEX = {"orgqr": "ungqr", "ormqr": "unmqr", "syevd": "heevd", "sytrd": "hetrd"}
_BY_COLUMNS = 102
_NOT_FINITE = -4  # the `info` of a matrix on which an iteration might never end
_N, _L = b"NL"


def _insist(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"needs {what}")


def _library() -> object:
    library = blas()
    _insist(not isinstance(library, str), f"OpenBLAS, which cannot be loaded: {library}")
    return library


def _letter(flag: int, allowed: str) -> int:
    _insist(flag in map(ord, allowed), f"a flag that is one of {', '.join(allowed)}")
    return flag


class _Batch:
    """The sizes and the type of a routine's first operand, and arrays that LAPACK may write to.
    Each holds one item for each matrix, and a matrix lies column by column."""

    def __init__(self, first: Array, is_square: bool = False) -> None:
        _insist(first.ndim >= 2 and first.dtype.name in _PREFIXES, "matrices of floats")
        self.shape, (self.m, self.n) = first.shape[:-2], first.shape[-2:]
        self.dtype, self.real = first.dtype, first.real.dtype
        self.k = min(self.m, self.n)
        _insist(self.m == self.n or not is_square, f"square matrices, not {list(first.shape)}")

    def new(self, *sizes: int, dtype: np.dtype[np.generic] | type | None = None) -> Array:
        _insist(max(sizes, default=0) < 1 << 31, "sizes below 2^31")
        array = np.zeros(self.shape + sizes[::-1], dtype or self.dtype)
        return array.swapaxes(-1, -2) if len(sizes) == 2 else array

    def copy(self, given: Array, *sizes: int, dtype: type | None = None) -> Array:
        array = self.new(*sizes, dtype=dtype)
        wanted = f"{array.dtype}{list(array.shape)}, not {given.dtype}{list(given.shape)}"
        _insist((given.shape, given.dtype) == (array.shape, array.dtype), wanted)
        array[...] = given
        return array

    def run(self, name: str, *arguments: Array | int | None, finite: Array | None = None) -> Array:
        """Gives each `info`. A matrix is followed by its leading dimension, as LAPACK wants it."""
        name = _FOR_COMPLEX.get(name, name) if self.dtype.kind == "c" else name
        function = getattr(_library(), f"scipy_LAPACKE_{_PREFIXES[self.dtype.name]}{name}")
        info = self.new(dtype=np.int32)
        if finite is not None:
            info[~np.isfinite(finite).all((-1, -2))] = _NOT_FINITE
        columns: list[Sequence[object]] = []
        for each in arguments:
            if not isinstance(each, np.ndarray):
                columns.append([each] * info.size)
                continue
            start, step = each.ctypes.data, each.nbytes // max(info.size, 1)
            columns.append([ctypes.c_void_p(start + i * step) for i in range(info.size)])
            if each.ndim == len(self.shape) + 2:
                columns.append([max(each.shape[-2], 1)] * info.size)
        codes = info.reshape(-1)
        for i, row in enumerate(zip(*columns, strict=True)):
            codes[i] = codes[i] or function(_BY_COLUMNS, *row)
        _insist(codes.min(initial=0) > -1000, "more memory than there is")
        return info


def _potrf(a: Array, uplo: int) -> list[Array]:
    b = _Batch(a, is_square=True)
    a = b.copy(a, b.n, b.n)
    return [a, b.run("potrf", _letter(uplo, "LU"), b.n, a)]


def _cholesky(a: Array, uplo: int) -> list[Array]:
    """As StableHLO's op: the other triangle is zero, and a failure is all NaN."""
    factor, info = _potrf(a, uplo)
    factor[info != 0] = np.nan
    return [np.tril(factor) if uplo == _L else np.triu(factor)]


def _trsm(a: Array, x: Array, side: int, uplo: int, transpose: int, diagonal: int) -> list[Array]:
    """LAPACK's own solver stops at a zero on the diagonal, and the BLAS's does not."""
    b = _Batch(x)
    order = b.m if side == _L else b.n
    a, x, one = b.copy(a, order, order), b.copy(x, b.m, b.n), np.ones((), b.dtype)
    function = getattr(_library(), f"scipy_{_PREFIXES[b.dtype.name]}trsm_")
    flags = map(_letter, (side, uplo, transpose, diagonal), ("LR", "LU", "NTC", "NU"))
    head = [bytes([each]) for each in flags]
    m, n, leading = (ctypes.byref(ctypes.c_int(each)) for each in (b.m, b.n, order))
    for i in np.ndindex(b.shape) if x.size else ():
        function(*head, m, n, one.ctypes, a[i].ctypes, leading, x[i].ctypes, m)
    return [x]


def _getrf(a: Array) -> list[Array]:
    b = _Batch(a)
    a, pivots = b.copy(a, b.m, b.n), b.new(b.k, dtype=np.int32)
    return [a, pivots, b.run("getrf", b.m, b.n, a, pivots)]


def _geqrf(a: Array) -> list[Array]:
    b = _Batch(a)
    a, scales = b.copy(a, b.m, b.n), b.new(b.k)
    b.run("geqrf", b.m, b.n, a, scales)
    return [a, scales]


def _geqp3(a: Array, order: Array) -> list[Array]:
    b = _Batch(a)
    a, order, scales = b.copy(a, b.m, b.n), b.copy(order, b.n, dtype=np.int32), b.new(b.k)
    b.run("geqp3", b.m, b.n, a, order, scales)
    return [a, order, scales]


def _orgqr(a: Array, scales: Array) -> list[Array]:
    b, count = _Batch(a), (0, *scales.shape)[-1]
    _insist(b.m >= b.n >= count, "no more reflectors than columns, and no more columns than rows")
    a = b.copy(a, b.m, b.n)
    b.run("orgqr", b.m, b.n, count, a, b.copy(scales, count))
    return [a]


def _ormqr(a: Array, scales: Array, c: Array, left: int, transpose: int) -> list[Array]:
    b, count, width = _Batch(c), (0, *scales.shape)[-1], _Batch(a).n
    order = b.m if left else b.n
    _insist(count <= min(order, width), "no more reflectors than rows and columns")
    a, c = b.copy(a, order, width), b.copy(c, b.m, b.n)
    flags = b"RL"[bool(left)], (b"NC" if b.dtype.kind == "c" else b"NT")[bool(transpose)]
    b.run("ormqr", *flags, b.m, b.n, count, a, b.copy(scales, count), c)
    return [c]


def _syevd(a: Array, mode: int, uplo: int) -> list[Array]:
    b = _Batch(a, is_square=True)
    a, values = b.copy(a, b.n, b.n), b.new(b.n, dtype=b.real)
    flags, read = (_letter(mode, "NV"), _letter(uplo, "LU")), (np.tril if uplo == _L else np.triu)
    return [a, values, b.run("syevd", *flags, b.n, a, values, finite=read(a))]


def _svd(name: str, a: Array, mode: int) -> list[Array]:
    b = _Batch(a)
    m, n = (b.k, b.k) if _letter(mode, "NSA") == ord("S") else (b.m, b.n)
    if mode == _N:  # no one reads the vectors, so they take no memory
        left, right = (np.broadcast_to(b.dtype.type(0), (*b.shape, i, i)) for i in (m, n))
        vectors: list[Array | int | None] = [None, 1, None, 1]
    else:
        left, right = b.new(b.m, m), b.new(n, b.n)
        vectors = [left, right]
    a, values = b.copy(a, b.m, b.n), b.new(b.k, dtype=b.real)
    modes, spare = ([mode], []) if name == "gesdd" else ([mode] * 2, [b.new(b.k, dtype=b.real)])
    info = b.run(name, *modes, b.m, b.n, a, values, *vectors, *spare, finite=a)
    return [a, values, left, right, info]


def _with_conjugates(vectors: Array, imaginary: Array) -> Array:
    """Of a real matrix, two neighbouring columns hold the parts of a pair of vectors."""
    first, second = (side[..., None, :] for side in (imaginary > 0, imaginary < 0))
    result = np.where(second, np.roll(vectors, 1, -1), vectors) + np.complex64(0)
    result.imag = np.where(first, np.roll(vectors, -1, -1), np.where(second, -vectors, 0))
    return result


def _geev(a: Array, left: int, right: int) -> list[Array]:
    b = _Batch(a, is_square=True)
    values = [b.new(b.n) for _ in range(1 + (b.dtype.kind == "f"))]
    a, vectors = b.copy(a, b.n, b.n), [b.new(b.n, b.n), b.new(b.n, b.n)]
    flags = _letter(left, "NV"), _letter(right, "NV")
    info = b.run("geev", *flags, b.n, a, *values, *vectors, finite=a)
    if b.dtype.kind == "f":
        vectors = [_with_conjugates(each, values[1]) for each in vectors]
    return [*values, *vectors, info]


def _gees(a: Array, mode: int, sort: int) -> list[Array]:
    b = _Batch(a, is_square=True)
    values = [b.new(b.n) for _ in range(1 + (b.dtype.kind == "f"))]
    a, vectors, count = b.copy(a, b.n, b.n), b.new(b.n, b.n), b.new(dtype=np.int32)
    flags = _letter(mode, "NV"), _letter(sort, "N")
    info = b.run("gees", *flags, None, b.n, a, count, *values, vectors, finite=a)
    return [a, vectors, *values, count, info]


def _gehrd(a: Array, low: int, high: int) -> list[Array]:
    b = _Batch(a, is_square=True)
    _insist(1 <= low <= max(b.n, 1) and min(low, b.n) <= high <= b.n, "bounds within its matrix")
    a, scales = b.copy(a, b.n, b.n), b.new(max(b.n - 1, 0))
    return [a, scales, b.run("gehrd", b.n, low, high, a, scales)]


def _sytrd(a: Array, uplo: int) -> list[Array]:
    b = _Batch(a, is_square=True)
    rest = max(b.n - 1, 0)
    results = [
        b.copy(a, b.n, b.n),
        b.new(b.n, dtype=b.real),
        b.new(rest, dtype=b.real),
        b.new(rest),
    ]
    return [*results, b.run("sytrd", _letter(uplo, "LU"), b.n, *results)]


def _gtsv(below: Array, diagonal: Array, above: Array, x: Array) -> list[Array]:
    """`below` comes with an unused first element."""
    b = _Batch(x)
    below, diagonal, above = (b.copy(each, b.m) for each in (below, diagonal, above))
    x, moved = b.copy(x, b.m, b.n), b.copy(np.roll(below, -1, -1), b.m)
    info = b.run("gtsv", b.m, b.n, moved, diagonal, above, x)
    return [np.roll(moved, 1, -1), diagonal, above, x, info]


ROUTINES: dict[str, Callable[..., list[Array]]] = {
    "cholesky": _cholesky,
    "gees": _gees,
    "geev": _geev,
    "gehrd": _gehrd,
    "geqp3": _geqp3,
    "geqrf": _geqrf,
    "gesdd": partial(_svd, "gesdd"),
    "gesvd": partial(_svd, "gesvd"),
    "getrf": _getrf,
    "gtsv": _gtsv,
    "orgqr": _orgqr,
    "ormqr": _ormqr,
    "potrf": _potrf,
    "syevd": _syevd,
    "sytrd": _sytrd,
    "trsm": _trsm,
}
