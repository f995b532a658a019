"""Which functions keep their latest results: those that can, and that cost more than a look-up.

A function that is given no part of the IR and changes none can reach nothing but its arguments.
"""

from __future__ import annotations

from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import parts
from dslc.compiler.typed.program import Function, Program
from dslc.compiler.typed.symbols import CORE, Signature
from dslc.compiler.typed.types import Type

_PLAIN = ("int", "float", "bool", "OpName", *t.INTERNED)
_LOOPS = (e.For, e.While, e.Comprehension)
_WORTH_KEEPING = 6  # in calls of small functions


def is_content(program: Program, type: Type, within: tuple[Type, ...] = ()) -> bool:
    """Whether such a value holds nothing of the IR, and is compared by its contents alone."""
    if type.kind == "record":
        fields = program.record(type).fields.values()
        return type not in within and all(is_content(program, x, (*within, type)) for x in fields)
    if type.kind in ("list", "tuple", "optional"):
        return all(is_content(program, each, within) for each in type.arguments)
    return type.kind in _PLAIN


def _can_recall(program: Program, signature: Signature) -> bool:
    types = [*signature.parameters, *[signature.result] * (signature.result != t.VOID)]
    is_function = signature.kind == "fn" and not signature.changes and bool(signature.parameters)
    return is_function and all(is_content(program, each) for each in types)


def _cost(function: Function, costs: dict[Signature, int]) -> int:
    total = 0
    for node in parts(function.body):
        if isinstance(node, _LOOPS):
            total += 2
        elif isinstance(node, e.Build):
            total += _WORTH_KEEPING
        elif isinstance(node, e.Call) and node.function.kind == "fn":
            total += costs.get(node.function, node.function.pack != CORE)
    return total


def recalled(program: Program) -> set[Function]:
    """None in a pack that could reach Python, whose functions may give anything."""
    if any(each.calls_python for each in (program.interface, *program.needs.values())):
        return set()
    functions = {each.signature: each for each in program.functions if each.signature}
    own = {signature: max(_cost(function, {}), 1) for signature, function in functions.items()}
    return {
        function
        for signature, function in functions.items()
        if _can_recall(program, signature) and _cost(function, own) >= _WORTH_KEEPING
    }
