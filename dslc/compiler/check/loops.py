"""Loops, comprehensions, and the searches `any`, `all` and `first`."""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import calls, expressions, patterns, statements
from dslc.compiler.check.conversions import append, convert, count_of, make_list, none_of, wrap
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import CORE
from dslc.compiler.types import Type

SEARCHES = ("any", "all", "first")


def each(body: Body, node: s.Node) -> c.Each:
    """Go through a list, the keys of a map or set, or a range."""
    match node:
        case s.Apply(callee=s.Name(name="range"), arguments=[end], entries=[], results=None):
            return c.Each(body.fresh("turn", t.INT), expressions.check(body, end, t.INT))
    items = expressions.value_of(body, node)
    if items.type.kind in ("map", "set"):
        items = c.engine("map_keys", t.list_of(items.type.item), items)
    elif items.type.kind != "list" and items.type != t.ERROR:
        items = body.error(node.at, f"expected a list, a map or a set, found {items.type}")
    return c.Each(body.fresh("item", items.type.item), items)


def _is_core(body: Body, name: str) -> bool:
    return all(function.pack == CORE for function in body.functions(name))


def _side_by_side(body: Body, target: s.Node, node: s.Node) -> tuple[c.Each, c.Expr] | None:
    """`for a, b in zip(...)` and `for i, x in enumerate(...)`, without making the pairs."""
    match target, node:
        case s.TupleLiteral(items=[first, second]), s.Apply(
            callee=s.Name(name="zip" | "enumerate" as name), entries=[], results=None
        ) if len(node.arguments or []) == 1 + (name == "zip") and _is_core(body, name):
            values = [expressions.value_of(body, each) for each in node.arguments or []]
        case _:
            return None
    if any(each.type.kind != "list" for each in values):
        calls.call(body, name, values, node.at)
        patterns.give_up(body, target)
        return c.Each(body.fresh("turn", t.INT), c.INVALID), c.NOTHING
    lists = [body.fresh("items", each.type) for each in values]
    start: list[c.Expr] = [c.assign(*pair) for pair in zip(lists, values, strict=True)]
    if name == "zip":
        start.append(c.engine("check_same_length", t.VOID, *lists, at=node.at))
    turn = body.fresh("turn", t.INT)
    items = [c.cast(c.engine("list_item", t.INT, e, turn, at=node.at), e.type.item) for e in lists]
    pairs = zip([first, second], [turn, *items][-2:], strict=True)
    unpacked = [statements.unpack(body, *pair) for pair in pairs]
    return c.Each(turn, c.seq(*start, count_of(lists[0]))), c.seq(*unpacked)


def _header(body: Body, target: s.Node, items: s.Node) -> tuple[c.Each, c.Expr]:
    """The loop, and what binds its names at the start of each turn."""
    if found := _side_by_side(body, target, items):
        return found
    header = each(body, items)
    return header, statements.unpack(body, target, header.var)


def check_for(body: Body, node: s.For) -> c.Expr:
    with body.scope():
        header, unpacked = _header(body, node.target, node.items)
        with body.jumps(in_loop=True):
            return c.For(
                t.VOID, header, c.seq(unpacked, expressions.check(body, node.body, t.VOID))
            )


def check_while(body: Body, node: s.While) -> c.Expr:
    turns = body.fresh("turns", t.INT)
    with body.scope():
        with body.jumps(in_loop=False):
            condition = patterns.condition(body, node.condition)
        with body.jumps(in_loop=True):
            repeated = expressions.check(body, node.body, t.VOID)
    count = c.assign(turns, c.engine("next_turn", t.INT, turns, at=node.at))
    turn = c.If(t.VOID, condition, repeated, c.Jump(t.NEVER, "break"))
    return c.seq(c.assign(turns, c.number(0)), c.Forever(t.VOID, c.seq(count, turn)))


def _headers(body: Body, loops: list[s.Loop]) -> list[tuple[c.Each, c.Expr, tuple[c.Step, ...]]]:
    headers = []
    for loop in loops:
        header, unpacked = _header(body, loop.target, loop.items)
        condition = patterns.condition(body, loop.condition) if loop.condition else ()
        headers.append((header, unpacked, condition))
    return headers


def comprehension(body: Body, node: s.Comprehension, wanted: Type | None) -> c.Expr:
    with body.scope(), body.jumps(in_loop=False):
        headers = _headers(body, node.loops)
        item = expressions.value_of(body, node.item, wanted)
    item = convert(body, item, wanted or item.type, node.at)
    target = body.fresh("items", t.list_of(item.type))
    loop = append(target, item)
    for header, unpacked, condition in reversed(headers):
        loop = c.For(t.VOID, header, c.seq(unpacked, c.If(t.VOID, condition, loop, c.NOTHING)))
    return c.seq(c.assign(target, make_list(body, [], target.type)), loop, target)


def search(body: Body, name: str, node: s.Comprehension) -> c.Expr:
    """These stop at the first item that settles the answer."""
    steps: tuple[c.Step, ...] = ()
    with body.scope(), body.jumps(in_loop=False):
        for header, unpacked, condition in _headers(body, node.loops):
            steps += (header, c.Test(c.seq(unpacked, c.TRUE)), *condition)
        if name == "first":
            item = expressions.value_of(body, node.item)
            found = t.optional(item.type)
            return c.If(found, steps, wrap(item, found), none_of(found))
        test = expressions.check(body, node.item, t.BOOL)
    if name == "any":
        return c.holds((*steps, c.Test(test)))
    return c.Not(t.BOOL, c.holds((*steps, c.Test(c.Not(t.BOOL, test)))))
