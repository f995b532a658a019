"""Sums of products, whether they came from a matmul, a convolution or a fused op."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan.graph import WIDTHS
from dslc_engine.executor.plan.kernel import Access, Kernel, bits_of
from dslc_engine.executor.plan.libraries import matrix_products
from dslc_engine.executor.plan.scalars import convert, is_float, working_type

_SMALLEST_PRODUCT = 512  # multiplications; below that a kernel is faster than a call of the BLAS


def _in_memory(kernel: Kernel, value: int, loops: Sequence[int], made: list[int]) -> Access:
    """A factor that is computed is computed once, and not for each product that it is in."""
    access = kernel.loaded_from(value)
    if access is None:
        access = kernel.materialize(value, [n for n in loops if kernel.loops[value] >> n & 1])
        made.append(access.tensor)
    return access


class Arithmetic(NamedTuple):
    total: str  # the type of the sums
    routines: tuple[int, int, int]  # see contractions.pxd


class Contraction(NamedTuple):
    """The loops are sorted by which of the two factors depend on them."""

    element: str
    arithmetic: Arithmetic
    factors: tuple[int, int]
    parallel: Sequence[int]
    groups: Sequence[Sequence[int]]  # batch, rows, columns
    summed: Sequence[int]


def _as_short(kernel: Kernel, factor: int) -> int | None:
    """An integer in 16 bits, if it is one that has been widened."""
    node = kernel.nodes[factor]
    if node.primitive in ("extsi_8_32", "extui_8_32"):
        return kernel.apply(node.primitive.replace("32", "16"), 2, *node.inputs)
    return node.inputs[0] if node.primitive == "extsi_16_32" else None


def _arithmetic(
    kernel: Kernel, element: str, factors: tuple[int, int]
) -> tuple[Arithmetic, tuple[int, int]] | None:
    """With the factors in its type. A sum of integers has the right low bits in any wider type."""
    code = kernel.function.code
    if is_float(element):
        factor = total = working_type(element)
        addresses = matrix_products(factor)
        if addresses is None:
            code.misses_blas = code.misses_blas or kernel.function.op
            return None
        routines = (*addresses, 0)
    else:
        first, second = (_as_short(kernel, each) for each in factors)
        if first is not None and second is not None:
            return Arithmetic("i32", (0, 0, code.primitives["dots_16"])), (first, second)
        factor, total = ("i16", "i32") if WIDTHS[element] < 4 else (element, element)
        routines = (0, 0, code.primitives[f"dots_{factor[1:]}"])
    left, right = (convert(kernel, each, element, factor) for each in factors)
    return Arithmetic(total, routines), (left, right)


def _is_matrix_in_memory(kernel: Kernel, value: int, batch: Sequence[int]) -> bool:
    access = kernel.loaded_from(value)
    loops = [list(factors) for _, factors in access.indices if factors] if access else []
    return bool(loops) and all(len(each) == 1 for each in loops) and loops[-1][0] not in batch


def contraction(
    kernel: Kernel,
    element: str,
    factors: tuple[int, int],
    parallel: Sequence[int],
    summed: Sequence[int],
) -> Contraction | None:
    """How the sum of `left * right` is a batch of matrix products, if it is. A product with a
    vector reads each element of the matrix once, so it is one only if that needs no copy."""
    known = [kernel.function.known(size) for size in kernel.sizes]
    units = bits_of(loop for loop, size in enumerate(known) if size == 1)
    left, right = (kernel.loops[factor] | units for factor in factors)
    batch, rows, columns = groups = [
        [loop for loop in parallel if (left >> loop & 1, right >> loop & 1) == sides]
        for sides in ((1, 1), (1, 0), (0, 1))
    ]
    if not (rows or columns) or len(batch + rows + columns) < len(parallel):
        return None
    if bits_of(summed) & ~(left & right) or not bits_of(summed) & ~units:
        return None
    sizes = [known[loop] for loop in (*rows, *columns, *summed)]
    if math.prod(_SMALLEST_PRODUCT if n is None else n for n in sizes) < _SMALLEST_PRODUCT:
        return None
    if (found := _arithmetic(kernel, element, factors)) is None:
        return None
    arithmetic, factors = found
    if not (rows and columns) and not (
        is_float(element) and _is_matrix_in_memory(kernel, factors[not rows], batch)
    ):
        return None
    return Contraction(element, arithmetic, factors, parallel, groups, summed)


def contract(kernel: Kernel, plan: Contraction, initial: int, out: Access) -> None:
    """Emit `out = initial + sum(left * right)`."""
    f, element, kept = kernel.function, plan.element, plan.arithmetic.total
    made: list[int] = []
    loops = [*plan.parallel, *plan.summed]
    operands = [
        _in_memory(kernel, value, loops, made)
        for value in (convert(kernel, initial, element, kept), *plan.factors)
    ]
    total = out
    if kept != element:
        shape = [kernel.sizes[loop] for loop in plan.parallel]
        total = Access.along(f.allocate(WIDTHS[kept], shape), plan.parallel)
        made.append(total.tensor)
    loops = [loop for group in (*plan.groups, plan.summed) for loop in group]
    views = [kernel.view(each, loops) for each in (total, *operands)]
    f.emit(Opcode.CONTRACT, *plan.arithmetic.routines, *views, *map(len, plan.groups))
    if kept != element:
        rounded = convert(kernel, kernel.load(total, WIDTHS[kept]), kept, element)
        kernel.launch(plan.parallel, [kernel.store(rounded, out)])
    f.drop(*views, *made)
