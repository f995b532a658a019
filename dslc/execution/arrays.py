"""NumPy arrays at a program's boundary."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from dslc_engine.executor.plan.graph import Type
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]


class ArrayType(NamedTuple):
    """An argument or a result. A size that is only known in a run is None."""

    shape: tuple[int | None, ...]
    dtype: np.dtype[Any]

    def __str__(self) -> str:
        return f"{self.dtype}[{', '.join('?' if n is None else str(n) for n in self.shape)}]"

    def _as_array(self, given: ArrayLike) -> Array:
        """A Python number takes the type, if it fits."""
        try:
            if type(given) in ((int,) if self.dtype.kind in "iu" else (int, float)):
                return np.asarray(given, None if self.dtype == bool else self.dtype)
            array = np.asarray(given)
        except (ValueError, OverflowError):
            raise TypeError(f"{given!r:.40}") from None
        if self.dtype.kind == "V" and array.dtype == np.dtype("V2"):
            return array.view(self.dtype)  # how bfloat16 comes out of a file
        return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder())

    def admit(self, given: ArrayLike) -> Array:
        """The array as the machine reads it, in any layout. A TypeError says what it is instead."""
        array = self._as_array(given)
        sizes = zip(self.shape, array.shape, strict=False)
        fits = array.ndim == len(self.shape) and all(n in (None, found) for n, found in sizes)
        if array.dtype != self.dtype or not fits:
            raise TypeError(ArrayType(array.shape, array.dtype))
        if array.dtype == bool and array.view(np.uint8).max(initial=0) > 1:
            array = array.view(np.uint8) != 0
        return np.require(array, requirements="A").view(f"u{array.itemsize}")


def _dtype(type: Type) -> np.dtype[Any]:
    if type.element == "bf16":
        from ml_dtypes import bfloat16

        half: np.dtype[Any] = np.dtype(bfloat16)
        return half
    if type.element == "i1":
        return np.dtype(bool)
    dtype: np.dtype[Any] = np.dtype(f"{'u' if type.unsigned else type.element[0]}{type.width}")
    return dtype


def array_type(type: Type, leading: tuple[int, ...]) -> ArrayType:
    return ArrayType(leading + (type.shape or ()), _dtype(type))
