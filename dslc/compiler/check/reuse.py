"""When a greedy schedule may give the memory of erased ops to new ones.

An erased op normally keeps its memory, because code may still hold it. A schedule that stands in a
pass with nothing of the IR at hand is the common case in which no code can.
"""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import Rules
from dslc.compiler.types import Type

_PLAIN = {"int", "float", "bool", "str", "OpName", "Attr", "Type", "Map", "Expr", "Loc", "RuleSet"}
_CONTAINERS = {"list", "tuple", "optional", "map", "set"}


def _is_plain(type: Type) -> bool:
    if type.kind in _CONTAINERS:
        return all(map(_is_plain, type.arguments))
    return type.kind in _PLAIN or type.kind.endswith("fn")


def with_reuse(body: Body, node: s.Schedule, schedule: c.Expr) -> c.Expr:
    if node.kind != "greedy" or body.scope_op is None or node.scope or body.in_loop:
        return schedule
    held = [each.value.type for each in body.locals.values() if each.value != body.scope_op]
    for member in node.members:
        head = member.callee if isinstance(member, s.Apply) else member
        if isinstance(rules := body.symbol(s.dotted(head) or ""), Rules):
            held += rules.adder.parameters
    some_are_hidden = sum(name.startswith("v_") for name in body.used_names) > len(body.locals)
    if some_are_hidden or not all(map(_is_plain, held)):
        return schedule
    return c.seq(c.engine("allow_reuse", t.VOID), schedule)
