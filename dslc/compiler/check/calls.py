"""Calls: choosing among overloads, and reaching native functions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from dslc.compiler import code as c
from dslc.compiler import types as t
from dslc.compiler.check.conversions import convert, is_int_literal, none_of
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import CORE, Signature
from dslc.compiler.syntax import Span
from dslc.compiler.types import Type

_NATIVE = re.compile(r"(?P<form>plain |infix |constant |\.|)(?P<name>[^<]*|<)(?:<(?P<shape>\w)>)?")


def _bind(parameter: Type, found: Type, bound: dict[Type, Type], widen: bool) -> None:
    if parameter.kind == "variable":
        known = bound.get(parameter, t.NEVER)
        bound[parameter] = (t.join(known, found) if widen or known == t.NEVER else None) or known
    elif parameter.kind == found.kind:
        for inner, part in zip(parameter.arguments, found.arguments, strict=False):
            _bind(inner, part, bound, widen)
    elif found == t.ERROR:
        for inner in parameter.arguments:
            _bind(inner, found, bound, widen)


def _instantiate(signature: Signature, arguments: Sequence[c.Expr]) -> dict[Type, Type]:
    """A function with no result changes its first argument, whose type therefore stays."""
    bound: dict[Type, Type] = {}
    for parameter, argument in zip(signature.parameters, arguments, strict=True):
        _bind(parameter, argument.type, bound, signature.result != t.VOID)
    return bound


def _cost(signature: Signature, arguments: Sequence[c.Expr]) -> int | None:
    bound = _instantiate(signature, arguments)
    total = len(bound)
    for parameter, argument in zip(signature.parameters, arguments, strict=True):
        wanted = t.substitute(parameter, bound)
        promoted = wanted == t.FLOAT and is_int_literal(argument)
        step = 1 if promoted else t.distance(argument.type, wanted)
        if step is None or argument.type == t.VOID:
            return None
        total += step
    return total


def choose(candidates: list[Signature], arguments: Sequence[c.Expr]) -> Signature | None:
    """The overload that needs the least conversion; of equals, the first."""
    costs = [
        (cost, i)
        for i, each in enumerate(candidates)
        if len(each.parameters) == len(arguments) and (cost := _cost(each, arguments)) is not None
    ]
    return candidates[min(costs)[1]] if costs else None


def call(
    body: Body, name: str, arguments: Sequence[c.Expr], at: Span, core: bool = False
) -> c.Expr:
    """Call the function of that name that fits the arguments."""
    candidates = body.pack.functions(name, CORE) if core else body.functions(name)
    candidates = [each for each in candidates if each.kind != "const"]
    if not candidates:
        return body.pack.unknown(at, "function", name, body.pack.names(body.frame.pack))
    if any(each.type.holds(t.ERROR) for each in arguments):
        return c.INVALID
    if chosen := choose(candidates, arguments):
        return invoke(body, chosen, arguments, at)
    given = ", ".join(str(each.type) for each in arguments)
    counts = sorted({len(each.parameters) for each in candidates})
    if len(arguments) not in counts:
        takes = " or ".join(map(str, counts)) + " argument" + "s" * (counts != [1])
        return body.error(at, f"'{name}' takes {takes}, not {len(arguments)}")
    if not name.isidentifier():
        return body.error(at, f"'{name}' does not apply to ({given})")
    offered = "; ".join(str(each) for each in candidates[:5])
    return body.error(at, f"'{name}' does not take ({given}); there is {offered}")


def reference(signature: Signature) -> c.FunctionRef:
    return c.FunctionRef(signature.type, signature.pack, signature.target)


def wrapped(body: Body, native: Signature, at: Span) -> c.FunctionRef:
    """A native function as a value: a function of this pack that calls it."""
    parameters = [c.var(f"argument{i}", type) for i, type in enumerate(native.parameters)]
    name = body.pack.c_name(f"fn_{native.name}")
    code = _native(body, native, list(parameters), {}, at)
    body.pack.program.functions.append(c.Function(name, parameters, native.result, code, name, at))
    return c.FunctionRef(native.type, body.pack.own.name, name)


def invoke(body: Body, signature: Signature, arguments: Sequence[c.Expr], at: Span) -> c.Expr:
    bound = _instantiate(signature, arguments)
    converted = [
        convert(body, argument, t.substitute(parameter, bound), at)
        for parameter, argument in zip(signature.parameters, arguments, strict=True)
    ]
    body.note_effect(at, f"'{signature.name}'", signature)
    if signature.kind == "native" or signature.target.startswith("constant "):
        return _native(body, signature, converted, bound, at)
    return c.Call(signature.result, reference(signature), (c.CONTEXT, *converted), at)


def invoke_value(body: Body, function: c.Expr, arguments: Sequence[c.Expr], at: Span) -> c.Expr:
    *parameters, result = function.type.arguments
    if len(parameters) != len(arguments):
        return body.error(
            at, f"this function takes {len(parameters)}, not {len(arguments)} arguments"
        )
    if function.type.kind == "changes fn":
        body.note_effect(at, "this function")
    converted = [convert(body, *pair, at) for pair in zip(arguments, parameters, strict=True)]
    return c.Call(result, function, (c.CONTEXT, *converted), at)


def _native(
    body: Body, signature: Signature, arguments: list[c.Expr], bound: dict[Type, Type], at: Span
) -> c.Expr:
    spec = _NATIVE.fullmatch(signature.target)
    assert spec
    form, name = spec["form"].strip(), spec["name"]
    result = t.substitute(signature.result, bound)
    if form == "constant":
        return c.Literal(result, name)
    if form == ".":
        return c.Member(result, arguments[0], name)
    if form == "infix":
        return c.Infix(result, name, *arguments)
    if name == "cast":
        return c.cast(arguments[0], result)
    passed = [
        c.word(argument) if parameter.kind == "variable" else argument
        for parameter, argument in zip(signature.parameters, arguments, strict=True)
    ]
    if spec["shape"]:
        passed.insert(0, body.shape(bound.get(Type("variable", names=(spec["shape"],)), t.NEVER)))
    if not arguments or arguments[0].type.kind not in ("Parser", "Printer"):
        passed.insert(0, c.CONTEXT)
    made = c.Call(signature.result, name, tuple(passed), None if form == "plain" else at)
    if signature.result.kind != "optional" or not signature.result.is_boxed or result.is_boxed:
        return c.cast(made, result)
    box = body.fresh("box", signature.result)
    found = (c.Bind(box, made), c.Test(c.is_given(box)))
    return c.If(result, found, c.item(box, 0, result), none_of(result))
