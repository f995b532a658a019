"""Seeded arguments for a program: ordinary numbers first, and then those that rules forget."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import ml_dtypes
import numpy as np

from dslc.execution.arrays import Array, ArrayType

_KINDS = ("ordinary", "positive", "zero and negative", "extreme", "non-finite")
_DYNAMIC_SIZE = 4
_FEW_ELEMENTS = 64  # with an argument that has fewer, each kind is drawn several times
_MANY_ELEMENTS = 100_000  # unless another has more than this
_REPEATS = 8


def _floats(kind: str, dtype: np.dtype[np.generic], count: int, rng: np.random.Generator) -> Array:
    if kind == "positive":
        return rng.uniform(0.05, 2, count)
    limits = ml_dtypes.finfo(dtype)  # type: ignore[no-untyped-call]
    ends = [float(each) for each in (limits.max, limits.tiny, limits.smallest_subnormal)]
    special = {
        "zero and negative": [0.0, -0.0, -1.0, 1.0, -2.5],
        "extreme": [*ends, *(-each for each in ends)],
        "non-finite": [math.nan, math.inf, -math.inf, 0.0],
    }.get(kind)
    values = rng.standard_normal(count)
    if special is None:
        return values
    return np.where(rng.random(count) < 0.6, rng.choice(special, count), values)


def _integers(
    kind: str, dtype: np.dtype[np.generic], count: int, rng: np.random.Generator
) -> Array:
    limits = np.iinfo(dtype.name)
    if kind in ("extreme", "non-finite"):
        ends = [limits.min, limits.min + 1, limits.max, limits.max - 1, limits.max // 2 + 1, 1]
        return rng.choice(np.array(ends + [-1] * (limits.min < 0), dtype), count)
    low, high = {"ordinary": (-20, 21), "positive": (1, 4)}.get(kind, (-3, 2))
    return rng.integers(max(low, limits.min), high, count)


def _draw(kind: str, type: ArrayType, is_size: bool, rng: np.random.Generator) -> Array:
    shape = [_DYNAMIC_SIZE if size is None else size for size in type.shape]
    count = math.prod(shape)
    if type.dtype.kind == "b":
        values: Array = rng.random(count) < 0.5
    elif type.dtype.kind not in "iu":
        values = _floats(kind, type.dtype, count, rng)
    elif is_size:
        values = rng.integers(kind == "positive", _DYNAMIC_SIZE, count)
    else:
        values = _integers(kind, type.dtype, count, rng)
    return values.astype(type.dtype).reshape(shape)


def samples(
    types: Sequence[ArrayType], are_sizes: Sequence[bool], seed: int
) -> Iterator[tuple[str, list[Array]]]:
    """Each set of arguments with its name. Integers that may be sizes or places stay small."""
    if not types:
        yield "no inputs", []
        return
    rng = np.random.default_rng(seed)
    counts = [math.prod(size or 1 for size in each.shape) for each in types]
    repeats = _REPEATS if min(counts) < _FEW_ELEMENTS and max(counts) < _MANY_ELEMENTS else 1
    for kind in _KINDS:
        for _ in range(repeats):
            pairs = zip(types, are_sizes, strict=True)
            yield f"{kind} inputs", [_draw(kind, *pair, rng) for pair in pairs]
