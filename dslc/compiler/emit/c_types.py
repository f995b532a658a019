"""How the values of the language are held in C. Any of them fits one word."""

from __future__ import annotations

from dslc.compiler.typed import types as t
from dslc.compiler.typed.program import Program
from dslc.compiler.typed.types import Type
from dslc.packs.manifest import Outline

_C_TYPES = {
    "float": "double",
    "bool": "bint",
    "nothing": "void",
    "OpName": "Decl*",
    "Point": "Cursor*",
    **dict.fromkeys(t.INTERNED, "Attr*"),
    **dict.fromkeys(["list", "tuple", "record"], "List*"),
    **dict.fromkeys(["map", "set"], "Table*"),
    **dict.fromkeys(["fn", "changes fn"], "void*"),
    **dict.fromkeys(["Parser", "Printer", "Parameter"], "void*"),
    **{name: f"{name}*" for name in ["Op", "Value", "Use", "Block", "Region", "Draft", "RuleSet"]},
}
WORD = "Int"


def c_type(type: Type) -> str:
    if type.kind == "optional":
        return "List*" if is_boxed(type) else c_type(type.item)
    return _C_TYPES.get(type.kind, WORD)


def is_boxed(optional: Type) -> bool:
    """Whether its content cannot be told from none, and so is kept in a list of one."""
    return optional.item.kind == "optional" or not c_type(optional.item).endswith("*")


def shape(program: Program, type: Type, within: tuple[Type, ...] = ()) -> str:
    """How the engine compares values of a type. A record within itself goes by identity."""
    if type.kind == "list" or (type.kind == "optional" and is_boxed(type)):
        return "L" + shape(program, type.item, within)
    if type.kind == "optional":
        return shape(program, type.item, within)
    if type.kind == "tuple" or (type.kind == "record" and type not in within):
        items = type.arguments or program.record(type).fields.values()
        return "(" + "".join(shape(program, each, (*within, type)) for each in items) + ")"
    return "w"


def whole_shape(program: Program, type: Type) -> str:
    """The same for copying, which also goes into a table."""
    if type.kind not in ("map", "set"):
        return shape(program, type)
    return "T" + "".join(shape(program, each) for each in (*type.arguments, t.INT)[:2])


def outline(type: Type) -> Outline:
    kind = "boxed" if type.kind == "optional" and is_boxed(type) else type.kind
    return [kind, *map(outline, type.arguments)]
