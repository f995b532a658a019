"""Functions, scf and assertions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan.graph import Op, Unsupported, Value
from dslc_engine.executor.plan.scalars import convert, lower
from dslc_engine.executor.plan.scope import Context, Handler, Scope, check_types
from dslc_engine.executor.plan.tensors import insert_slice


def _boxed(s: Scope, op: Op, value: Value) -> int:
    """Only tensors pass between functions."""
    return s.take(op, value) if value.is_tensor else s.f.box(s[value], value.type.width)


def _unboxed(s: Scope, value: Value, tensor: int) -> int:
    return tensor if value.is_tensor else s.f.new_scalar(Opcode.READ, tensor)


def plan_function(context: Context, op: Op, is_entry: bool) -> None:
    """The results of the entry are dense, and share no memory with anything."""
    if not op.regions[0]:
        raise Unsupported(op, f"cannot be run: @{op.attributes['sym_name']} has no body")
    s = Scope(context, context.function(op))
    arguments = op.body().arguments
    check_types(op, arguments)
    s.bind(arguments, [_unboxed(s, value, i) for i, value in enumerate(arguments)])
    with s.block(op.body()) as end:
        results = range(len(arguments), len(arguments) + len(end.operands))
        for register, value in zip(results, end.operands, strict=True):
            s.f.emit(Opcode.MOVE, register, _boxed(s, end, value))
        s.f.site = context.code.site(end)
        s.f.drop(*s.all(s.dying))
        for register in results if is_entry else ():
            s.f.writable(register)
    s.f.emit(Opcode.RETURN)


def _call(s: Scope, op: Op) -> Sequence[int]:
    callee = s.context.function(s.context.symbols[op.attributes["callee"]])
    arguments = [_boxed(s, op, value) for value in op.operands]
    results = [s.f.tensor() for _ in op.results]
    s.f.emit(Opcode.CALL, callee.number, len(arguments), *arguments, *results)
    return [_unboxed(s, *each) for each in zip(op.results, results, strict=True)]


def _assert(s: Scope, op: Op) -> Sequence[int]:
    text = op.attributes["msg"].replace("{", "{{").replace("}", "}}")
    s.f.require(s[op.operands[0]], f"failed: {text}")
    return []


def _choose(s: Scope, op: Op, cases: Sequence[tuple[int | None, int]]) -> Sequence[int]:
    """Run the region of the first condition that holds. The last one needs none."""
    results, ends = s.fresh(op.results), []
    for condition, region in cases:
        with ExitStack() as guard:
            if condition is not None:
                guard.enter_context(s.f.when(condition))
            if op.regions[region]:
                with s.block(op.body(region), s.dying) as end:
                    s.transfer(end, end.operands, results)
            if condition is not None:
                ends.append(s.f.jump())
    for end_jump in ends:
        s.f.land(end_jump)
    return results


def _switch(s: Scope, op: Op) -> Sequence[int]:
    tests = [s.f.equal(s[op.operands[0]], s.f.constant(case)) for case in op.attributes["cases"]]
    return _choose(s, op, [*((test, 1 + i) for i, test in enumerate(tests)), (None, 0)])


@contextmanager
def _counting(s: Scope, low: int, high: int, step: int, signed: bool = True) -> Iterator[int]:
    """A loop over 64-bit integers."""
    f, zero = s.f, s.f.constant(0)
    less = "slt_64" if signed else "ult_64"
    f.require(f.apply(less, 1, zero, step), "needs a positive step, not {}", step)
    with f.when(f.apply(less, 1, low, high)), f.counting(low, high, step) as counter:
        yield counter


def _for(s: Scope, op: Op) -> Sequence[int]:
    element, signed = op.operands[0].type.element, "unsignedCmp" not in op.attributes
    low, high, step = (convert(s.f, s[v], element, "i64", signed) for v in op.operands[:3])
    carried = [s.take(op, value) for value in op.operands[3:]]
    with _counting(s, low, high, step, signed) as counter:
        s.bind(op.body().arguments, [convert(s.f, counter, "i64", element), *carried])
        with s.block(op.body()) as end:
            s.transfer(end, end.operands, carried)
    return carried


def _while(s: Scope, op: Op) -> Sequence[int]:
    """If the condition passes its arguments on, they stay in their registers."""
    carried = passed = [s.take(op, value) for value in op.operands]
    if op.body(0).ops[-1].operands[1:] != op.body(0).arguments:
        passed = s.fresh(op.results)
    s.bind(op.body(0).arguments, carried)
    s.bind(op.body(1).arguments, passed)
    top = len(s.f.words)
    with s.block(op.body(0)) as end:
        goes_on = s[end.operands[0]]
        s.transfer(end, end.operands[1:], passed)
    with s.f.when(goes_on):
        with s.block(op.body(1)) as end:
            s.transfer(end, end.operands, carried)
        s.f.land(s.f.jump(), top)
    return passed


def _nest(s: Scope, stack: ExitStack, bounds: Sequence[int]) -> list[int]:
    """Enter a loop for each lower bound. The upper bounds follow them, and then the steps."""
    rank = len(bounds) // 3
    loops = zip(bounds[:rank], bounds[rank : 2 * rank], bounds[2 * rank :], strict=True)
    return [stack.enter_context(_counting(s, low, high, step)) for low, high, step in loops]


def _parallel(s: Scope, op: Op) -> Sequence[int]:
    count = 3 * len(op.body().arguments)
    totals = [s.take(op, value) for value in op.operands[count:]]
    with ExitStack() as loops:
        s.bind(op.body().arguments, _nest(s, loops, s.all(op.operands[:count])))
        end = loops.enter_context(s.block(op.body()))
        for i, value in enumerate(end.operands):
            s.bind(end.body(i).arguments, [totals[i], s.take(end, value)])
            with s.block(end.body(i)) as combined:
                s.transfer(combined, combined.operands, [totals[i]])
    return totals


def _forall(s: Scope, op: Op) -> Sequence[int]:
    operands = iter(op.operands)
    names = ("staticLowerBound", "staticUpperBound", "staticStep")
    bounds = [each for name in names for each in s.mixed(op.attributes[name], operands)]
    shared = [s.take(op, value) for value in operands]
    with ExitStack() as loops:
        s.bind(op.body().arguments, [*_nest(s, loops, bounds), *shared])
        outputs = op.body().arguments[len(bounds) // 3 :]
        end = loops.enter_context(s.block(op.body()._replace(arguments=[])))
        for insertion in end.body().ops:
            if insertion.operands[1:2] and insertion.operands[1] in outputs:
                insert_slice(s, insertion, s.f.writable(s[insertion.operands[1]]))
            else:
                raise Unsupported(insertion, "cannot be run here")
    return shared


def select_whole(s: Scope, op: Op) -> Sequence[int]:
    """`arith.select` with one condition."""
    if not op.results[0].is_tensor:
        return lower(s.f, op, s.all(op.operands))
    result = s.f.new_tensor(Opcode.SHARE, s[op.operands[2]])
    with s.f.when(s[op.operands[0]]):
        s.f.emit(Opcode.SHARE, result, s[op.operands[1]])
    return [result]


HANDLERS: dict[str, Handler] = {
    "func.call": _call,
    "cf.assert": _assert,
    "scf.if": lambda s, op: _choose(s, op, [(s[op.operands[0]], 0), (None, 1)]),
    "scf.execute_region": lambda s, op: _choose(s, op, [(None, 0)]),
    "scf.index_switch": _switch,
    "scf.for": _for,
    "scf.while": _while,
    "scf.parallel": _parallel,
    "scf.forall": _forall,
}
