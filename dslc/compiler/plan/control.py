"""Expressions, with their conditions as steps and all their loops of two kinds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dslc.compiler.plan import constants, matching, schedules
from dslc.compiler.plan import steps as m
from dslc.compiler.plan.planner import Planner, holds
from dslc.compiler.spans import Span
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import patterns as p
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import Expr, Node, Pattern, Variable, rebuilt
from dslc.compiler.typed.symbols import CORE


def planned(planner: Planner, node: Expr) -> Expr:
    with planner.aside():
        result: Expr = _planned(planner, node)
    return result


def _planned(planner: Planner, node: Node | Variable) -> Any:
    match node:
        case Variable():
            return node
        case e.Read():
            found = planner.stand_ins.get(node.variable)
            return _planned(planner, replace(found, type=node.type, at=node.at)) if found else node
        case e.Subject():
            return planner.subject
        case e.And() | e.Is():
            return holds(matching.condition(planner, node), node.at)
        case e.If():
            steps = matching.condition(planner, node.condition)
            sides = _planned(planner, node.then), _planned(planner, node.otherwise)
            return m.Branch(node.type, node.at, steps, *sides)
        case e.Let(pattern=p.Anything()):
            return e.Convert(t.VOID, node.at, _planned(planner, node.value))
        case e.Let():
            return _unpack(planner, node.pattern, _planned(planner, node.value))
        case e.For():
            each, start = _loop(planner, node.loop)
            return m.Repeat(t.VOID, node.at, each, e.block(start, _planned(planner, node.body)))
        case e.While():
            steps, end = (
                matching.condition(planner, node.condition),
                e.Jump(t.NEVER, node.at, "break"),
            )
            turn = m.Branch(t.VOID, node.at, steps, _planned(planner, node.body), end)
            return m.Forever(t.VOID, node.at, turn)
        case e.Comprehension(kind="list"):
            return _comprehension(planner, node)
        case e.Comprehension():
            return _search(planner, node)
        case e.Schedule():
            return schedules.run(planner, node)
        case e.AddRules():
            return schedules.add(planner, node.target, node.members)
    result = rebuilt(node, lambda child: _planned(planner, child))
    if isinstance(result, Expr) and constants.is_fixed(result.type):
        return constants.only_read(planner.plan.program, result)
    return result


def _unpack(planner: Planner, pattern: Pattern, value: Expr) -> Expr:
    at = pattern.at
    mismatch = e.Fail(t.NEVER, at, "the value does not match this pattern")
    return m.Branch(t.VOID, at, matching.match(planner, pattern, value), e.nothing(at), mismatch)


def _built_in(node: Expr, *names: str) -> tuple[Expr, ...]:
    """The arguments, if it is a call of one of these."""
    if isinstance(node, e.Call) and node.function.pack == CORE and node.function.name in names:
        return node.arguments
    return ()


def each_of(planner: Planner, items: Expr, pattern: Pattern) -> tuple[m.Each, bool]:
    """A loop, and whether it has bound the pattern itself. A range needs no list."""
    is_name = isinstance(pattern, p.Bind) and not pattern.variable.mutable
    variable = Variable("item", items.type.item, items.at)
    if isinstance(pattern, p.Bind) and is_name:
        variable = pattern.variable
    bounds = [planned(planner, each) for each in _built_in(items, "range")]
    if bounds:
        return m.Each(variable, bounds[-1], bounds[0] if bounds[1:] else None), is_name
    source = planned(planner, items)
    if constants.is_fixed(variable.type):
        source = constants.only_read(planner.plan.program, source)
    return m.Each(variable, source), is_name


def _loop(planner: Planner, loop: e.Loop) -> tuple[m.Each, Expr]:
    """The loop, and what binds its names at the start of each turn."""
    lists = _built_in(loop.items, "zip", "enumerate")
    if lists and isinstance(loop.pattern, p.Items):
        return _side_by_side(planner, lists, loop.pattern, loop.items.at)
    each, is_bound = each_of(planner, loop.items, loop.pattern)
    at = loop.pattern.at
    return each, e.nothing(at) if is_bound else _unpack(
        planner, loop.pattern, e.read(each.variable)
    )


def _side_by_side(
    planner: Planner, lists: Sequence[Expr], pattern: p.Items, at: Span
) -> tuple[m.Each, Expr]:
    """`for a, b in zip(...)` and `for i, x in enumerate(...)`, without making the pairs."""
    names = [e.read(Variable("items", each.type, at)) for each in lists]
    start: list[Expr] = [
        e.Assign(t.VOID, at, name.variable, planned(planner, each))
        for name, each in zip(names, lists, strict=True)
    ]
    start += [m.SameLength(t.VOID, at, *names)] if names[1:] else []
    turn = e.read(Variable("turn", t.INT, at))
    values = [turn, *(planner.core("[]", each.type.item, each, turn) for each in names)][-2:]
    unpacked = [_unpack(planner, *pair) for pair in zip(pattern.items, values, strict=True)]
    count = e.block(*start, planner.core("len", t.INT, names[0]))
    return m.Each(turn.variable, count), e.block(*unpacked)


def _headers(planner: Planner, node: e.Comprehension) -> list[tuple[m.Each, Expr, matching.Steps]]:
    return [
        (
            *_loop(planner, loop),
            matching.condition(planner, loop.condition) if loop.condition else (),
        )
        for loop in node.loops
    ]


def _comprehension(planner: Planner, node: e.Comprehension) -> Expr:
    at, headers = node.at, _headers(planner, node)
    items = e.read(Variable("items", node.type, at))
    inner: Expr = m.Append(t.VOID, at, items, _planned(planner, node.item))
    for each, start, steps in reversed(headers):
        turn = e.block(start, m.Branch(t.VOID, at, steps, inner, e.nothing(at)))
        inner = m.Repeat(t.VOID, at, each, turn)
    return e.block(
        e.Assign(t.VOID, at, items.variable, e.Sequence(node.type, at, ())), inner, items
    )


def _search(planner: Planner, node: e.Comprehension) -> Expr:
    at = node.at
    steps: matching.Steps = ()
    for each, start, tests in _headers(planner, node):
        steps += (each, m.Test(e.block(start, e.constant(True, at))), *tests)
    item = _planned(planner, node.item)
    if node.kind == "first":
        return m.Branch(node.type, at, steps, e.Some(node.type, at, item), e.none(node.type, at))
    if node.kind == "any":
        return holds((*steps, m.Test(item)), at)
    return e.Not(t.BOOL, at, holds((*steps, m.Test(e.Not(t.BOOL, at, item))), at))
