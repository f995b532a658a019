"""Planning a program: its entry function, and every function that it calls."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dslc_engine.executor.plan import (
    blocks,
    collectives,
    control,
    forms,
    grids,
    nests,
    routines,
    tensors,
    tuned,
)
from dslc_engine.executor.plan.assembler import Code
from dslc_engine.executor.plan.graph import Op
from dslc_engine.executor.plan.scalars import SCALAR_OPS, lower
from dslc_engine.executor.plan.scope import Context, Handler, Scope


class Plan(NamedTuple):
    words: array[int]
    code: Code  # tells what the words belong to, and keeps their constants alive
    grid: tuple[int, ...] | None  # if any op needs one


def _scalar_op(s: Scope, op: Op) -> Sequence[int]:
    if op.operands and op.operands[0].is_tensor:
        return nests.elementwise(s, op)
    if op.name == "arith.select":
        return control.select_whole(s, op)
    return lower(s.f, op, s.all(op.operands))


_HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(SCALAR_OPS, _scalar_op),
    **blocks.HANDLERS,
    **control.HANDLERS,
    **tensors.HANDLERS,
    **tuned.HANDLERS,
    **grids.HANDLERS,
    **collectives.HANDLERS,
    "dslc.routine": routines.call,
    "linalg.generic": forms.generic,
    "linalg.index": lambda s, op: [s.indices[op.attributes["dim"]]],
}


def symbols_of(module: Op) -> dict[str, Op]:
    ops = [op for region in module.regions for block in region for op in block.ops]
    return {op.attributes["sym_name"]: op for op in ops if "sym_name" in op.attributes}


def plan(module: Op, entry: str, fuse: bool, threads: int) -> Plan:
    """`threads` is about how many a device will have."""
    symbols = symbols_of(module)
    context = Context(
        symbols, _HANDLERS, partial(blocks.schedule, threads=threads) if fuse else list
    )
    context.function(symbols[entry])
    while context.unplanned:
        function = context.unplanned.pop()
        control.plan_function(context, function, function is symbols[entry])
    return Plan(context.code.link(), context.code, context.grid)
