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

    def admit(self, given: ArrayLike) -> Array | None:
        """The array as the machine can read it, in any layout; None if it is of another type."""
        array = np.asarray(given)
        if type(given) in (int, float) and np.result_type(self.dtype, given) == self.dtype:
            array = array.astype(self.dtype)
            if self.dtype.kind in "iu" and array != given:
                return None
        if self.dtype.kind == "V" and array.dtype == np.dtype("V2"):
            array = array.view(self.dtype)  # how bfloat16 comes out of a file
        if not array.dtype.isnative:
            array = array.astype(array.dtype.newbyteorder())
        if array.dtype != self.dtype or array.ndim != len(self.shape):
            return None
        if any(
            size not in (None, found) for size, found in zip(self.shape, array.shape, strict=True)
        ):
            return None
        return (array if array.flags.aligned else array.copy()).view(f"u{array.itemsize}")


def _dtype(type: Type) -> np.dtype[Any]:
    if type.element == "bf16":
        from ml_dtypes import bfloat16

        return np.dtype(bfloat16)
    if type.element == "i1":
        return np.dtype(bool)
    return np.dtype(f"{'u' if type.unsigned else type.element[0]}{type.width}")


def array_type(type: Type, leading: tuple[int, ...]) -> ArrayType:
    return ArrayType(leading + (type.shape or ()), _dtype(type))
