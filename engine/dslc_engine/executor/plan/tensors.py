"""Constants and the tensor dialect. Slices, reshapes and splats are views; nothing is copied."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan.graph import NARROW_INTEGERS, Dense, Op, Unsupported, Value
from dslc_engine.executor.plan.nests import generate
from dslc_engine.executor.plan.scalars import convert
from dslc_engine.executor.plan.scope import Handler, Scope


def _constant(s: Scope, op: Op) -> Sequence[int]:
    value, type = op.attributes["value"], op.results[0].type
    if isinstance(value, int):
        return [s.f.constant(value % (1 << NARROW_INTEGERS.get(type.element, 64)))]
    if not isinstance(value, Dense):
        raise Unsupported(op, f"cannot be run: {value or 'its value is not a dense constant'}")
    sizes = s.sizes(op.results[0])
    if value.is_splat:
        return [s.f.splat(s.f.constant(int.from_bytes(value.data, "little")), type.width, sizes)]
    address = s.context.code.address_of(value.data)
    return [s.f.new_tensor(Opcode.CONSTANT, address, type.width, *sizes)]


def cast(s: Scope, op: Op) -> Sequence[int]:
    """An op that gives its operand's bits another type."""
    kinds = {(v.type.width, v.is_tensor, v.type.rank) for v in (op.operands[0], *op.results)}
    if len(kinds) != 1 or len(op.results) != 1:
        raise Unsupported(op, "cannot be run: it must keep the rank and the width of the elements")
    result = s.take(op, op.operands[0])
    same = op.operands[0].type.shape == op.results[0].type.shape
    return [result if same else s.conform(result, op.results[0])]


def _unrealized_cast(s: Scope, op: Op) -> Sequence[int]:
    elements = [value.type.element for value in (*op.operands, *op.results)]
    if len(elements) != 2 or len(op.operands) != 1 or elements[0] != elements[1]:
        raise Unsupported(op, "cannot be run: it may change only the signedness of one value")
    return cast(s, op)


def _result_sizes(s: Scope, op: Op, dynamic: Sequence[Value]) -> list[int]:
    return s.mixed(op.results[0].type.shape or (), iter(dynamic))


def _empty(s: Scope, op: Op) -> Sequence[int]:
    return [s.f.splat(s.f.constant(0), op.results[0].type.width, _result_sizes(s, op, op.operands))]


def _splat(s: Scope, op: Op) -> Sequence[int]:
    sizes = _result_sizes(s, op, op.operands[1:])
    return [s.f.splat(s[op.operands[0]], op.results[0].type.width, sizes)]


def _from_elements(s: Scope, op: Op) -> Sequence[int]:
    flat = s.f.allocate(op.results[0].type.width, [s.f.constant(len(op.operands))])
    for i, value in enumerate(op.operands):
        s.f.emit(Opcode.WRITE, s[value], flat, s.f.constant(i))
    result = s.f.reshape(flat, s.sizes(op.results[0]))
    s.f.drop(flat)
    return [result]


def _insert(s: Scope, op: Op) -> Sequence[int]:
    result = s.f.writable(s.take(op, op.operands[1]))
    s.f.emit(Opcode.WRITE, s[op.operands[0]], result, *s.all(op.operands[2:]))
    return [result]


def _slice(s: Scope, op: Op, tensor: int, part: Value, dynamic: Iterator[Value]) -> int:
    """The view that an op's offsets, sizes and strides describe, with the rank of `part`."""
    names = ("static_offsets", "static_sizes", "static_strides")
    offsets, sizes, strides = (s.mixed(op.attributes[name], dynamic) for name in names)
    shape, kept = part.type.shape or (), dict[int, int]()
    for axis, size in enumerate(op.attributes["static_sizes"]):
        spare = len(sizes) - axis > len(shape) - len(kept)
        if not (size == 1 and spare and shape[len(kept) : len(kept) + 1] != (1,)):
            kept[axis] = len(kept)
    if len(kept) != len(shape):
        raise Unsupported(op, "cannot be run: its sizes do not fit the rank of the slice")
    indices = [(at, {kept[i]: strides[i]} if i in kept else {}) for i, at in enumerate(offsets)]
    return s.f.view(tensor, [sizes[axis] for axis in kept], indices)


def _extract_slice(s: Scope, op: Op) -> Sequence[int]:
    return [_slice(s, op, s[op.operands[0]], op.results[0], iter(op.operands[1:]))]


def insert_slice(s: Scope, op: Op, target: int) -> Sequence[int]:
    s.f.copy_into(_slice(s, op, target, op.operands[0], iter(op.operands[2:])), s[op.operands[0]])
    return [target]


def _pad(s: Scope, op: Op) -> Sequence[int]:
    source, dynamic = op.operands[0], iter(op.operands[1:])
    low, high = (s.mixed(op.attributes[name], dynamic) for name in ("static_low", "static_high"))
    inner = s.sizes(source)
    sizes = [s.f.add(s.f.add(a, b), size) for a, b, size in zip(low, high, inner, strict=True)]
    result = s.f.writable(generate(s, op, sizes))
    s.f.copy_into(s.f.window(result, low, inner), s[source])
    return [s.conform(result, op.results[0])]


def _concat(s: Scope, op: Op) -> Sequence[int]:
    axis, sizes = op.attributes["dim"], s.sizes(op.operands[0])
    starts = [s.f.constant(0)]
    for value in op.operands:
        starts.append(s.f.add(starts[-1], s.size(value, axis)))
    sizes[axis] = starts[-1]
    result = s.f.allocate(op.results[0].type.width, sizes)
    offsets = [s.f.constant(0)] * len(sizes)
    for value, start in zip(op.operands, starts, strict=False):
        offsets[axis], sizes[axis] = start, s.size(value, axis)
        s.f.copy_into(s.f.window(result, offsets, sizes), s[value])
    return [s.conform(result, op.results[0])]


def _collapse_shape(s: Scope, op: Op) -> Sequence[int]:
    source = op.operands[0]
    groups = op.attributes["reassociation"]
    sizes = [s.f.multiply(*(s.size(source, axis) for axis in group)) for group in groups]
    return [s.f.reshape(s[source], sizes)]


def _expand_shape(s: Scope, op: Op) -> Sequence[int]:
    source = op.operands[0]
    sizes = s.mixed(op.attributes["static_output_shape"], iter(op.operands[1:]))
    if None not in (*(source.type.shape or ()), *(op.results[0].type.shape or ())):
        return [s.f.reshape(s[source], s.sizes(op.results[0]))]
    for axis, group in enumerate(op.attributes["reassociation"]):
        given, made = s.size(source, axis), s.f.multiply(*(sizes[each] for each in group))
        s.f.require(
            s.f.equal(given, made), "cannot split the size {} into {} elements", given, made
        )
    return [s.conform(s.f.reshape(s[source], sizes), op.results[0])]


def _read_index(s: Scope, tensor: Value, *indices: int) -> int:
    index = s.f.new_scalar(Opcode.READ, s[tensor], *indices)
    return convert(s.f, index, tensor.type.element, "i64", not tensor.type.unsigned)


def _reshape(s: Scope, op: Op) -> Sequence[int]:
    source, shape = op.operands
    sizes = [_read_index(s, shape, s.f.constant(i)) for i in range(op.results[0].type.rank)]
    return [s.conform(s.f.reshape(s[source], sizes), op.results[0])]


def _slices_shape(
    s: Scope, indices: Value, sizes: Sequence[int], axes: Sequence[int], rank: int
) -> list[int]:
    """Of what `tensor.gather` takes from a tensor of these sizes, and `tensor.scatter` puts in."""
    outer = s.sizes(indices)[:-1]
    if rank < len(outer) + len(sizes):
        return outer + [size for axis, size in enumerate(sizes) if axis not in axes]
    return outer + [s.f.constant(1) if axis in axes else size for axis, size in enumerate(sizes)]


def _move_slices(
    s: Scope, op: Op, whole: int, sizes: Sequence[int], slices: int, axes: Sequence[int]
) -> None:
    """The loop of `tensor.gather` and `tensor.scatter`, whose last operand has the indices."""
    f, indices, gathers = s.f, op.operands[-1], op.name == "tensor.gather"
    zero, one = f.constant(0), f.constant(1)
    rest = {axis: i for i, axis in enumerate(a for a in range(len(sizes)) if a not in axes)}
    rank = (op.results if gathers else op.operands)[0].type.rank
    squeezed = rank < indices.type.rank - 1 + len(sizes)
    with ExitStack() as loops:
        at = [loops.enter_context(f.count_to(size)) for size in s.sizes(indices)[:-1]]
        starts = {axis: _read_index(s, indices, *at, f.constant(i)) for i, axis in enumerate(axes)}
        terms = {axis: {rest[axis]: one} if axis in rest else {} for axis in range(len(sizes))}
        inner = [(zero, terms[axis]) for axis in (rest if squeezed else terms)]
        shape = [sizes[axis] for axis in rest]
        there = f.view(whole, shape, [(starts.get(axis, zero), terms[axis]) for axis in terms])
        here = f.view(slices, shape, [*((each, {}) for each in at), *inner])
        f.emit(Opcode.COPY, *((here, there) if gathers else (there, here)))
        f.drop(here, there)


def _gather(s: Scope, op: Op) -> Sequence[int]:
    (source, indices), type, axes = op.operands, op.results[0].type, op.attributes["gather_dims"]
    sizes = s.sizes(source)
    result = s.f.allocate(type.width, _slices_shape(s, indices, sizes, axes, type.rank))
    _move_slices(s, op, s[source], sizes, result, axes)
    return [result]


def _scatter(s: Scope, op: Op) -> Sequence[int]:
    (source, target, indices), axes = op.operands, op.attributes["scatter_dims"]
    sizes = s.sizes(target)
    shape = _slices_shape(s, indices, sizes, axes, source.type.rank)
    for needed, found in zip(shape, s.sizes(source), strict=True):
        message = "needs the size {} in its source, and finds {}"
        s.f.require(s.f.equal(needed, found), message, needed, found)
    result = s.f.writable(s.take(op, target))
    _move_slices(s, op, result, sizes, s[source], axes)
    return [result]


HANDLERS: dict[str, Handler] = {
    "arith.constant": _constant,
    "builtin.unrealized_conversion_cast": _unrealized_cast,
    "tensor.bitcast": cast,
    "tensor.cast": cast,
    "tensor.collapse_shape": _collapse_shape,
    "tensor.concat": _concat,
    "tensor.dim": lambda s, op: [s.f.new_scalar(Opcode.SIZE, *s.all(op.operands))],
    "tensor.empty": _empty,
    "tensor.expand_shape": _expand_shape,
    "tensor.extract": lambda s, op: [s.f.new_scalar(Opcode.READ, *s.all(op.operands))],
    "tensor.extract_slice": _extract_slice,
    "tensor.from_elements": _from_elements,
    "tensor.gather": _gather,
    "tensor.generate": lambda s, op: [generate(s, op, _result_sizes(s, op, op.operands))],
    "tensor.insert": _insert,
    "tensor.insert_slice": lambda s, op: insert_slice(
        s, op, s.f.writable(s.take(op, op.operands[1]))
    ),
    "tensor.pad": _pad,
    "tensor.rank": lambda s, op: [s.f.constant(op.operands[0].type.rank)],
    "tensor.reshape": _reshape,
    "tensor.scatter": _scatter,
    "tensor.splat": _splat,
}
