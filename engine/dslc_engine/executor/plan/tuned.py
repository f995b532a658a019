"""The ops of the dialect `dslc` that have kernels of their own. Rules select them."""

from __future__ import annotations

from collections.abc import Sequence

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan.graph import NARROW_INTEGERS, Op, Unsupported, Value
from dslc_engine.executor.plan.scalars import SHORT_FLOATS, is_float
from dslc_engine.executor.plan.scope import Handler, Scope


def _dense(s: Scope, value: Value) -> int:
    """A register that the caller drops. The value's own stays a view, as it may be a broadcast."""
    s.f.emit(Opcode.PACK, tensor := s.f.new_tensor(Opcode.SHARE, s[value]), False)
    return tensor


def _primitive(s: Scope, op: Op, form: str) -> int:
    combiner, type = op.attributes["combiner"], op.results[0].type
    suffix, fits = str(8 * type.width), True
    if combiner != "second":
        fits = combiner.endswith("f") == is_float(type.element)
        if type.element in SHORT_FLOATS or type.element in NARROW_INTEGERS:
            suffix = type.element
    address = s.context.code.primitives.get(f"{form}{combiner}_{suffix}")
    if address is None or not fits:
        raise Unsupported(op, f"cannot be run with '{combiner}' on the type {type.element}")
    return address


def _order(s: Scope, op: Op) -> Sequence[int]:
    keys, count = op.operands
    result = s.f.allocate(8, [*s.sizes(keys)[:-1], s[count]])
    s.f.emit(Opcode.ORDER, result, dense := _dense(s, keys))
    s.f.drop(dense)
    return [s.conform(result, op.results[0])]


def _scan(s: Scope, op: Op) -> Sequence[int]:
    rows = s.f.writable(s.take(op, op.operands[0]))
    s.f.emit(Opcode.SCAN, _primitive(s, op, "scan_"), rows)
    return [rows]


def _scatter(s: Scope, op: Op) -> Sequence[int]:
    target, starts, rows = op.operands
    for needed, found in zip(s.sizes(starts), s.sizes(rows), strict=False):
        message = "needs the size {} in its rows, and finds {}"
        s.f.require(s.f.equal(needed, found), message, needed, found)
    read = _dense(s, starts), _dense(s, rows)
    result = s.f.writable(s.take(op, target))
    primitives = [_primitive(s, op, form) for form in ("scatter_", "")]
    s.f.emit(Opcode.SCATTER_ROWS, *primitives[::-1], result, *read)
    s.f.drop(*read)
    return [result]


HANDLERS: dict[str, Handler] = {"dslc.order": _order, "dslc.scan": _scan, "dslc.scatter": _scatter}
