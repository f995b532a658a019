"""Running a chain of ops on one block of rows after the other.

Fusion stops at a reduction, so a softmax is still several ops. If each of them treats the rows of
its first dimension apart, a block can go through all of them while it is in the cache, and the
tensors between them never exist in full.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan.assembler import Function
from dslc_engine.executor.plan.bodies import is_vectorizable
from dslc_engine.executor.plan.graph import (
    WIDTHS,
    Block,
    Form,
    Op,
    Type,
    Value,
    as_dimension,
    as_linear,
)
from dslc_engine.executor.plan.nests import as_permutation
from dslc_engine.executor.plan.scope import Handler, Scope

_BLOCK_BYTES = 1 << 18  # of the largest tensor
_WORTH_WHILE_BYTES = 1 << 19
_SMALL_BYTES = 1 << 16  # an operand that each block may read in full
_RESHAPES = ("tensor.collapse_shape", "tensor.expand_shape")


def _static_shape(value: Value) -> list[int]:
    return [size or 0 for size in value.type.shape or ()]


def _bytes(value: Value) -> int:
    return _bytes_of(value.type)


@lru_cache(1024)
def _bytes_of(type: Type) -> int:
    return math.prod(size or 0 for size in type.shape or ()) * WIDTHS.get(type.element, 0)


def _rows(op: Op) -> int:
    return _static_shape(op.results[0])[0]


def _sliced_operands(op: Op) -> list[bool] | None:
    """If the op can be run on some rows alone: which of its operands are cut to these rows."""
    if op.name not in ("linalg.generic", *_RESHAPES) or not op.results:
        return None
    if not all(map(_bytes, op.operands + op.results)) or not op.results[0].type.rank:
        return None
    if op.name in _RESHAPES:
        return [True] if _static_shape(op.operands[0])[:1] == [_rows(op)] else None
    maps = [each.results for each in op.attributes["indexing_maps"]]
    outputs = [as_permutation(each) for each in maps[-len(op.results) :]]
    if not all(outputs) or len({each[0] for each in outputs if each}) != 1:
        return None
    loop = as_dimension(maps[-1][0])
    if not is_vectorizable(op.body()) or any(
        each.name.startswith("tensor.") or each.attributes.get("dim", -1) == loop
        for each in op.nested()
    ):
        return None
    sliced = [bool(exprs) and as_dimension(exprs[0]) == loop for exprs in maps]
    for operand, exprs, cut in zip(op.operands, maps, sliced, strict=True):
        if any(linear is None or loop in linear[1] for linear in map(as_linear, exprs[cut:])):
            return None
        if not cut and _bytes(operand) > _SMALL_BYTES:
            return None
    return sliced


def _computes(op: Op) -> bool:
    return bool(op.regions) and len(op.body().ops) > 1


class _Chain:
    def __init__(self) -> None:
        self.members: dict[Op, list[bool]] = {}
        self.results: set[Value] = set()

    def admits(self, op: Op, sliced: list[bool]) -> bool:
        if not self.members:
            return _computes(op)
        whole = [value for value, cut in zip(op.operands, sliced, strict=True) if not cut]
        follows = _computes(op) or not self.results.isdisjoint(op.operands)
        same_rows = _rows(op) == _rows(next(iter(self.members)))
        return follows and same_rows and self.results.isdisjoint(whole)

    def close(self, last_users: dict[Value, Op], threads: int) -> list[Op]:
        """One op that stands for the chain; or its members, if it is not worth while."""
        ops = list(self.members)
        if sum(map(_computes, ops)) < 2:
            return ops
        largest = max(
            _bytes(value)
            for op, sliced in self.members.items()
            for value, cut in zip(op.operands, sliced, strict=True)
            if cut
        )
        rows = _rows(ops[0])
        step = max(_BLOCK_BYTES * rows // largest, 1)
        blocks = -(-rows // step)
        if (
            largest < _WORTH_WHILE_BYTES
            or blocks < 2
            or (blocks < 4 * threads and blocks % threads)
        ):
            return ops
        used = dict.fromkeys(value for op in ops for value in op.uses if value not in self.results)
        leaving = [v for op in ops for v in op.results if last_users.get(v, op) not in self.members]
        attributes = {"members": self.members, "rows": rows, "step": step}
        return [
            ops[0].like(
                name="executor.rows",
                operands=list(used),
                results=leaving,
                attributes=attributes,
                regions=[],
            )
        ]


def schedule(ops: list[Op], threads: int) -> list[Op]:
    """A block's ops with each chain as one. An op in between that does not need it goes first."""
    if not any(_bytes(value) >= _WORTH_WHILE_BYTES for op in ops for value in op.operands):
        return ops
    last_users = {value: op for op in ops for value in op.uses}
    scheduled: list[Op] = []
    chain = _Chain()
    by_form: dict[Form | Op, list[bool] | None] = {}
    for op in ops:
        if (form := op.form or op) not in by_form:
            by_form[form] = _sliced_operands(op)
        sliced = by_form[form]
        joins = sliced is not None and chain.admits(op, sliced)
        if not joins and (op is ops[-1] or not chain.results.isdisjoint(op.uses)):
            scheduled += chain.close(last_users, threads)
            chain = _Chain()
        if sliced is not None and chain.admits(op, sliced):
            chain.members[op] = sliced
            chain.results.update(op.results)
        else:
            scheduled.append(op)
    return scheduled


def _reduces(op: Op) -> bool:
    maps = op.attributes.get("indexing_maps")
    return maps is not None and len(maps[-1].results) < maps[-1].dims


def _overwritable(op: Op, users: dict[Value, list[Op]]) -> Value | None:
    """An operand in whose place the op's result may be computed, element by element.

    Only reductions may have used it before, since any other op may have made a view of it.
    """
    if op.name != "linalg.generic" or len(op.results) != 1 or _reduces(op):
        return None
    maps = op.attributes["indexing_maps"]
    moved = {value for value, each in zip(op.operands, maps, strict=True) if each != maps[-1]}
    for value in op.operands:
        if value in users and value not in moved and value.type.width == op.results[0].type.width:
            *earlier, last = users[value]
            if last is op and all(map(_reduces, earlier)):
                return value
    return None


def _places(ops: Sequence[Op], leaving: Sequence[Value]) -> dict[Value, int]:
    """The values that are computed in the memory of one that leaves, with that one's position."""
    places = {value: position for position, value in enumerate(leaving)}
    users: dict[Value, list[Op]] = {v: [] for op in ops for v in op.results if v not in places}
    for op in ops:
        for value in users.keys() & op.operands:
            users[value].append(op)
    for op in reversed(ops):
        if op.results[0] in places and (operand := _overwritable(op, users)):
            places[operand] = places[op.results[0]]
    return places


class _Rows:
    """The function that runs a chain on one block. It gets all the op's operands and results."""

    def __init__(self, outer: Scope, op: Op) -> None:
        self.f = Function(outer.context.code, op, len(op.operands) + len(op.results))
        self.s = Scope(outer.context, self.f)
        self.first, self.count = self.f.scalar(), self.f.scalar()
        self.parts: dict[Value, Value] = {}
        for register, value in enumerate(op.operands):
            self.s.registers[value] = register
            if not value.is_tensor and (bits := outer.f.known(outer[value])) is not None:
                self.s.registers[value] = self.f.constant(bits)
            elif not value.is_tensor:
                self.s.registers[value] = self.f.new_scalar(Opcode.READ, register)

    def window(self, value: Value, register: int) -> int:
        rest = [self.f.constant(size) for size in _static_shape(value)[1:]]
        starts = [self.first, *[self.f.constant(0)] * len(rest)]
        return self.f.window(register, starts, [self.count, *rest])

    def part(self, value: Value) -> Value:
        """The value's rows of this block."""
        if value not in self.parts:
            part = Value(value.type._replace(shape=(None, *_static_shape(value)[1:])))
            self.parts[value] = part
            if value in self.s.registers:
                self.s.registers[part] = self.window(value, self.s[value])
        return self.parts[value]

    def on_parts(self, op: Op, sliced: Sequence[bool]) -> Op:
        pairs = zip(op.operands, sliced, strict=True)
        return op.like(
            name="executor.reshape_rows" if op.name in _RESHAPES else op.name,
            operands=[self.part(value) if cut else value for value, cut in pairs],
            results=list(map(self.part, op.results)),
            form=op.form,
        )

    def plan(self, op: Op) -> None:
        s, ops = self.s, [self.on_parts(*each) for each in op.attributes["members"].items()]
        leaving = list(map(self.part, op.results))
        for part, position in _places(ops, leaving).items():
            s.destinations[part] = self.window(op.results[position], len(op.operands) + position)
        with s.block(Block([], [*ops, op.like(operands=leaving, results=[])])):
            for part in leaving:
                if part in s.destinations:
                    self.f.copy_into(s.destinations[part], s[part])
        self.f.emit(Opcode.RETURN)


def _run_blocks(s: Scope, op: Op) -> Sequence[int]:
    rows = _Rows(s, op)
    rows.plan(op)
    boxes = {v: s.f.box(s[v], v.type.width) for v in op.operands if not v.is_tensor}
    shared = [boxes.get(value, s[value]) for value in op.operands]
    results = [s.f.allocate(value.type.width, s.sizes(value)) for value in op.results]
    counts = op.attributes["rows"], op.attributes["step"]
    s.f.emit(Opcode.CALL_BLOCKS, rows.f.number, *counts, *shared, *results)
    s.f.drop(*boxes.values())
    return results


def _reshape_rows(s: Scope, op: Op) -> Sequence[int]:
    rest = map(s.f.constant, _static_shape(op.results[0])[1:])
    return [s.f.reshape(s[op.operands[0]], [s.size(op.operands[0], 0), *rest])]


HANDLERS: dict[str, Handler] = {
    "executor.rows": _run_blocks,
    "executor.reshape_rows": _reshape_rows,
}
