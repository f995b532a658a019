"""`custom<name>(...)` in a syntax: the calls of `parse_name` and `print_name`."""

from __future__ import annotations

from dataclasses import dataclass

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import calls, fields, hooks
from dslc.compiler.check.conversions import convert, to_list
from dslc.compiler.check.scope import Body, Pack
from dslc.compiler.symbols import Decl, Role
from dslc.compiler.types import Type


@dataclass
class Argument:
    kind: str  # "part", "types", "attr-dict" or "self"
    index: int
    only_read: bool  # the parser takes it, rather than gives it


def shows_values(decl: Decl, argument: Argument) -> bool:
    """Whether a hook can see more through the argument than types and attributes."""
    if argument.kind == "part":
        return decl.fields[argument.index].role is not Role.ATTRIBUTE
    return argument.kind == "self" and decl.type.kind == "Op"


def _type(decl: Decl, argument: Argument) -> Type:
    if argument.kind == "attr-dict":
        return t.optional(t.ATTR)
    if argument.kind == "part":
        return decl.fields[argument.index].type
    return t.TYPES if argument.index < 0 else decl.fields[argument.index].arity.of(t.TYPE)


def _store(body: Body, decl: Decl, argument: Argument, value: c.Expr, at: s.Span) -> c.Expr:
    index = c.number(argument.index)
    if argument.kind == "attr-dict":
        return c.engine("draft_extra", t.VOID, hooks.DRAFT, value)
    if argument.kind == "types":
        return c.engine("draft_types", t.VOID, hooks.DRAFT, index, to_list(body, value, t.TYPE, at))
    field = decl.fields[argument.index]
    if field.role is Role.ATTRIBUTE:
        return c.engine("draft_attr", t.VOID, hooks.DRAFT, index, c.word(value))
    return c.engine("draft_parts", t.VOID, hooks.DRAFT, index, to_list(body, value, field.item, at))


def _parse(pack: Pack, decl: Decl, name: str, arguments: list[Argument], at: s.Span) -> c.Expr:
    body = hooks.new_body(pack)
    body.forbidden = ""  # it may build the regions that the syntax implies
    parser = c.Member(t.NAMED["Parser"], hooks.DRAFT, "parser")
    read = [each for each in arguments if each.only_read and each.kind != "self"]
    if any(each.index < 0 for each in read):
        return body.error(at, "'ref' takes one part, or the type of one")
    taken = [hooks.drafted(body, decl, each.index, each.kind == "types", at) for each in read]
    given = [each for each in arguments if not each.only_read]
    types = tuple(_type(decl, each) for each in given)
    wanted = Type("tuple", types) if len(types) > 1 else types[0] if types else t.VOID
    parsed = convert(body, calls.call(body, f"parse_{name}", [parser, *taken], at), wanted, at)
    if not given:
        return parsed
    held = body.fresh("parsed", wanted)
    values = [c.item(held, i, each) for i, each in enumerate(types)] if len(types) > 1 else [held]
    stores = [_store(body, decl, *pair, at) for pair in zip(given, values, strict=True)]
    blame = c.Call(t.VOID, "blame", (parser, c.Member(t.INT, parser, "op_position")))
    return c.seq(c.assign(held, parsed), blame, *stores)


def _print(
    pack: Pack, decls: list[Decl], name: str, arguments: list[Argument], at: s.Span
) -> c.Expr:
    body, decl = hooks.new_body(pack), decls[0]
    type = t.op_of(*(each.name for each in decls)) if decl.type.kind == "Op" else decl.type
    subject = body.fresh("printed", type)
    values: list[c.Expr] = [c.Member(t.NAMED["Printer"], c.CONTEXT, "printer")]
    for each in arguments:
        if each.kind == "self":
            values.append(subject)
        elif each.kind == "attr-dict":
            values.append(c.engine("unshown_attributes", t.optional(t.ATTR), subject))
        elif each.kind == "part":
            values.append(fields.read(body, subject, decl.fields[each.index].name) or c.INVALID)
        elif each.index < 0:
            values.append(c.engine("field_types", t.TYPES, subject, c.number(each.index)))
        else:
            values.append(hooks.types_in(body, subject, decl, each.index, at))
    printed = convert(body, calls.call(body, f"print_{name}", values, at), t.VOID, at)
    return c.seq(c.assign(subject, c.cast(hooks.SUBJECT, type)), printed)


def define_hooks(
    pack: Pack, decls: list[Decl], name: str, arguments: list[Argument], at: s.Span
) -> tuple[str, str]:
    parse = _parse(pack, decls[0], name, arguments, at)
    write = _print(pack, decls, name, arguments, at)
    return (
        hooks.add_hook(pack, decls[0], f"parse_{name}", parse, at),
        hooks.add_hook(pack, decls[0], f"print_{name}", write, at),
    )
