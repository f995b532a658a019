"""Which uses of a constant share one value.

A constant's list or table is new at each use, since its user may change it. Where a use can only
look into it, nobody can tell, and the one from the first use serves.
"""

from __future__ import annotations

from dataclasses import replace

from dslc.compiler.plan import steps as m
from dslc.compiler.plan.recall import is_content
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed.nodes import Expr
from dslc.compiler.typed.program import Program
from dslc.compiler.typed.symbols import CORE, Signature
from dslc.compiler.typed.types import Type

_READERS = ("[]", "in", "len", "get", "first", "index_of")  # of their first argument


def is_fixed(type: Type) -> bool:
    """Whether no part of such a value can be changed."""
    return type.kind not in ("list", "map", "set", "record") and all(map(is_fixed, type.arguments))


def _can_keep(program: Program, type: Type) -> bool:
    parts = type.arguments if type.kind in ("map", "set") else (type,)
    return all(is_content(program, each) for each in parts)


def _is_reader(function: Signature) -> bool:
    return function.pack == CORE and bool(function.native) and function.name in _READERS


def only_read(program: Program, node: Expr) -> Expr:
    """The node for a place from which no part of its value that can be changed gets further."""
    match node:
        case e.Call(function=Signature(kind="const")) if not is_fixed(node.type):
            keeps = _can_keep(program, node.type)
            return m.Kept(node.type, node.at, node.function, node) if keeps else node
        case e.Call() if _is_reader(node.function):
            first, *others = node.arguments
            return replace(node, arguments=(only_read(program, first), *others))
        case e.Field() | e.Item():
            return replace(node, owner=only_read(program, node.owner))
    return node


def body_of(program: Program, constant: Signature, body: Expr) -> Expr:
    """A constant that cannot be changed is worked out once, whatever its uses."""
    type = constant.result
    if isinstance(body, e.Constant) or not is_fixed(type) or not _can_keep(program, type):
        return body
    return m.Kept(type, body.at, constant, body)
