"""The declared parts of ops, attributes and records: finding, reading and setting them."""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check.conversions import to_list
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import Arity, Codec, Decl, Field, Role
from dslc.compiler.types import Type
from dslc.errors import suggestion


def names(body: Body, type: Type) -> list[str]:
    """The fields that every value of the type has."""
    if type.kind == "record":
        return list(body.pack.record(type).fields)
    decls = body.pack.decls(type)
    return [each.name for each in decls[0].fields if shared(decls, each.name)] if decls else []


def shared(decls: list[Decl], name: str) -> Field | None:
    """The field of that name, if all have it and it reads alike."""
    found = [each for decl in decls for each in decl.fields if each.name == name]
    alike = len({(each.role, each.type) for each in found}) == 1
    return found[0] if alike and len(found) == len(decls) else None


def unknown(body: Body, type: Type, name: str, at: s.Span) -> c.Expr:
    if type.holds(t.ERROR):
        return c.INVALID
    noun = "field" if type.kind == "record" else "attribute"
    hint = suggestion(name, names(body, type))
    if not hint and type.kind == "Op":
        hint = f'; a discardable one is written in quotes, as "{name}"'
    return body.error(at, f"{type} has no {noun} '{name}'{hint}")


def _index(owner: c.Expr, decls: list[Decl], name: str) -> c.Expr:
    places = {decl.index(name) or 0 for decl in decls}
    if len(places) == 1:
        return c.number(places.pop())
    return c.engine("field_index", t.INT, owner, c.Text(t.STR, name))


def read(body: Body, owner: c.Expr, name: str) -> c.Expr | None:
    """The field's value, if the owner has such a field."""
    if name not in names(body, owner.type):
        return None
    if not isinstance(owner, c.Var) and len(owner.type.names) > 1:
        held = body.fresh("owner", owner.type)
        return c.seq(c.assign(held, owner), read(body, held, name) or c.INVALID)
    if owner.type.kind == "record":
        declared = body.pack.record(owner.type).fields
        return c.item(owner, list(declared).index(name), declared[name])
    decls = body.pack.decls(owner.type)
    field, index = shared(decls, name), _index(owner, decls, name)
    assert field
    if field.role is Role.ATTRIBUTE:
        reader = "op_field" if owner.type.kind == "Op" else "attr_field"
        return c.cast(c.engine(reader, t.INT, owner, index), field.type)
    if field.arity is Arity.MANY:
        return c.engine("field_parts", field.type, owner, index)
    groups = [each for decl in decls for each in decl.fields[: (decl.index(name) or 0) + 1]]
    if field.role is Role.OPERAND and all(each.arity is Arity.ONE for each in groups):
        return c.engine("operand_at", t.VALUE, owner, index)
    return c.cast(c.engine("field_part", t.INT, owner, index), field.type)


def write(body: Body, owner: c.Expr, name: str, value: c.Expr, at: s.Span) -> c.Expr:
    """Set a field in place. The owner is a variable, and the value has the field's type."""
    if owner.type.kind == "record":
        place = c.number(names(body, owner.type).index(name))
        return c.engine("list_set", t.VOID, owner, place, c.word(value), at=at)
    decls = body.pack.decls(owner.type)
    field, index = shared(decls, name), _index(owner, decls, name)
    if owner.type.kind != "Op" or not field or field.role not in (Role.ATTRIBUTE, Role.OPERAND):
        return body.error(at, "only the operands and attributes of an op can be set")
    body.note_effect(at, f"setting '{name}'")
    if field.role is Role.ATTRIBUTE:
        return c.engine("set_field", t.VOID, owner, index, c.word(value), at=at)
    return c.engine("set_operands", t.VOID, owner, index, to_list(body, value, t.VALUE, at), at=at)


def check_cases(body: Body, codec: Codec | None, node: s.Node) -> None:
    """Insist that the strings given for an enum are among its cases."""
    if codec is None:
        return
    if not codec.cases:
        check_cases(body, codec.element, node)
        return
    match node:
        case s.Text() if node.value not in dict(codec.cases):
            body.pack.unknown(node.at, "case", node.value, list(dict(codec.cases)))
        case s.ListLiteral():
            for each in node.items:
                check_cases(body, codec, each)
        case s.Binary(operator="|"):
            check_cases(body, codec, node.left)
            check_cases(body, codec, node.right)
