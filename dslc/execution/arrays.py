"""NumPy arrays at a program's boundary."""

from __future__ import annotations

import string
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from dslc_engine.executor.arrays import Array as Array
from dslc_engine.executor.arrays import dtype_of
from dslc_engine.executor.plan.graph import Type
from numpy.lib.array_utils import byte_bounds
from numpy.typing import ArrayLike


class ArrayType(NamedTuple):
    """An argument or a result. A size that is only known in a run is None."""

    shape: tuple[int | None, ...]
    dtype: np.dtype[Any]

    def __str__(self) -> str:
        return f"{self.dtype}[{', '.join('?' if n is None else str(n) for n in self.shape)}]"

    def _as_array(self, given: ArrayLike) -> Array:
        """A Python number takes the type, if it fits."""
        numbers = (int, float, complex)[
            : 1 + (not is_integer(self.dtype)) + (self.dtype.kind == "c")
        ]
        try:
            if type(given) in numbers:
                return np.asarray(given, None if self.dtype == bool else self.dtype)
            array = np.asarray(given)
        except (ValueError, OverflowError):
            raise TypeError(f"{given!r:.40}") from None
        if array.dtype == as_stored(self.dtype):
            return array.view(self.dtype)
        return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder())

    def admit(self, given: ArrayLike) -> Array:
        """The array, of this type and in any layout. A TypeError says what it is instead."""
        array = self._as_array(given)
        sizes = zip(self.shape, array.shape, strict=False)
        fits = array.ndim == len(self.shape) and all(n in (None, found) for n, found in sizes)
        if array.dtype != self.dtype or not fits:
            raise TypeError(ArrayType(array.shape, array.dtype))
        if array.dtype == bool and array.view(np.uint8).max(initial=0) > 1:
            array = array.view(np.uint8) != 0
        if (bits := _bits(self.dtype)) < 8 and array.view(np.uint8).max(initial=0) >> bits:
            array = np.asarray(array.view(np.uint8) & (1 << bits) - 1).view(self.dtype)
        return np.require(array, requirements="A")


def is_integer(dtype: np.dtype[Any]) -> bool:
    return "int" in dtype.name


def _bits(dtype: np.dtype[Any]) -> int:
    return int(dtype.name.partition("_")[0].lstrip(string.ascii_letters) or 8)


def as_stored(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """A file holds the types of `ml_dtypes` as plain bytes."""
    return np.dtype(f"V{dtype.itemsize}") if dtype.isbuiltin == 2 else dtype


def unshared(arrays: Sequence[Array], positions: Iterable[int]) -> set[int]:
    """Those of the positions whose arrays can be written to, and reach no other's memory."""
    bounds = sorted((*byte_bounds(each), i) for i, each in enumerate(arrays) if each.size)
    shared, reach, farthest = set(), 0, 0
    for start, end, i in bounds:
        if start < reach:
            shared |= {i, farthest}
        if end > reach:
            reach, farthest = end, i
    flags = {i: arrays[i].flags for i in positions if i not in shared}
    return {i for i, each in flags.items() if each.writeable and each.c_contiguous}


def array_type(type: Type, leading: tuple[int, ...]) -> ArrayType:
    return ArrayType(leading + (type.shape or ()), dtype_of(type))
