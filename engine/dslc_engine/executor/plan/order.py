"""Reading a tensor before it is written, so that the write needs no copy of it."""

from __future__ import annotations

from collections import defaultdict

from dslc_engine.executor.plan.graph import Op, Value
from dslc_engine.executor.plan.scalars import SCALAR_OPS

_READS = ("tensor.extract", "tensor.extract_slice")
_WRITES = (
    *("tensor.insert", "tensor.insert_slice", "tensor.scatter", "dslc.scatter"),
    *("scf.for", "scf.if"),
)
_MOST_MOVED = 64  # ops that go ahead with one read


def _prerequisites(read: Op, unplaced: dict[Value, Op]) -> list[Op]:
    """A read and what it waits for, if that is only a few other reads and scalar ops."""
    needed = [read]
    for op in needed:
        is_scalar = op.name in SCALAR_OPS and not op.results[0].is_tensor
        if len(needed) > _MOST_MOVED or not (is_scalar or op.name in (*_READS, "arith.constant")):
            return []
        needed += {unplaced[each] for each in op.operands if each in unplaced}.difference(needed)
    return needed


def reads_first(ops: list[Op]) -> list[Op]:
    """A block's ops, with the reads of a tensor ahead of the first op that may write to it."""
    reads: defaultdict[Value, list[Op]] = defaultdict(list)
    for op in ops:
        if op.name in _READS:
            reads[op.operands[0]].append(op)
    if not reads:
        return ops
    positions = {op: position for position, op in enumerate(ops)}
    unplaced = {value: op for op in ops for value in op.results}
    placed: dict[Op, None] = {}

    def place(op: Op) -> None:
        placed.setdefault(op)
        for value in op.results:
            unplaced.pop(value, None)

    for op in ops:
        for value in op.uses if op.name in _WRITES else ():
            for read in reads.pop(value, ()):
                for each in sorted(_prerequisites(read, unplaced), key=positions.__getitem__):
                    place(each)
        place(op)
    return list(placed)
