"""Planning the structured ops of one form just once, as a function that each of them calls."""

from __future__ import annotations

from collections.abc import Sequence

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan import nests
from dslc_engine.executor.plan.assembler import CALLERS_SITE, Function
from dslc_engine.executor.plan.graph import Op, Value
from dslc_engine.executor.plan.scope import Scope


def _planned(
    outer: Scope, op: Op, known: Sequence[int | None], placed: list[Value]
) -> tuple[int, list[bool]]:
    """The function takes the tensors, the places for some results, and the scalars that are not
    known. Gives its number, and which of those places it uses."""
    tensors = [value for value in op.uses if value.is_tensor]
    first_result = len(tensors) + len(placed)
    f = Function(outer.context.code, op, first_result + len(op.results))
    s = Scope(outer.context, f)
    f.site = CALLERS_SITE
    s.bind(tensors, range(len(tensors)))
    scalars = [value for value in op.uses if not value.is_tensor]
    s.bind(scalars, [f.scalar() if bits is None else f.constant(bits) for bits in known])
    s.destinations.update(zip(placed, range(len(tensors), first_result), strict=True))
    for i, register in enumerate(nests.generic(s, op)):
        f.emit(Opcode.SHARE if register < first_result else Opcode.MOVE, first_result + i, register)
    f.emit(Opcode.RETURN)
    return f.number, [value not in s.destinations for value in placed]


def generic(s: Scope, op: Op) -> Sequence[int]:
    if op.form is None or not op.results:
        return nests.generic(s, op)
    tensors = [s[value] for value in op.uses if value.is_tensor]
    scalars = [s[value] for value in op.uses if not value.is_tensor]
    known = tuple(map(s.f.known, scalars))
    placed = [value for value in op.results if value in s.destinations]
    key = op.form, op.results[0].type, known, *(value in placed for value in op.results)
    if key not in s.context.forms:
        s.context.forms[key] = _planned(s, op, known, placed)
    function, uses_places = s.context.forms[key]
    tensors += [s.destinations[value] for value in placed]
    scalars = [register for register in scalars if register >= 0]
    results = [s.f.tensor() for _ in op.results]
    counts = len(tensors), len(scalars)
    s.f.emit(Opcode.CALL_FORM, function, *counts, *tensors, *scalars, *results)
    for value, is_used in zip(placed, uses_places, strict=True):
        if is_used:
            s.f.drop(s.destinations.pop(value))
    return results
