"""The code in a declaration: defaults, inferred types, verifiers and result names."""

from __future__ import annotations

from dataclasses import replace

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import calls, expressions, fields, formats, statements
from dslc.compiler.check.conversions import convert, to_list
from dslc.compiler.check.scope import Body, Pack
from dslc.compiler.symbols import Arity, Decl, Role

SUBJECT = c.var("subject", t.ADDRESS)
DRAFT = c.cast(SUBJECT, t.DRAFT)
_MEMBERS = {
    "names": "result_names",
    "argument_names": "argument_names",
    "pure_if": "is_pure",
    "syntax_if": "fits_syntax",
}


def new_body(pack: Pack) -> Body:
    body = Body(pack, forbidden="in a declaration")
    body.used_names.add(SUBJECT.name)
    return body


def add_hook(pack: Pack, decl: Decl, purpose: str, code: c.Expr, at: s.Span) -> str:
    name = pack.c_name(f"hook_{decl.name.partition('.')[2]}_{purpose}")
    code = c.seq(code, c.number(0)) if code.type == t.VOID else c.word(code)
    pack.program.functions.append(c.Function(name, [SUBJECT], t.INT, code, decl.name, at))
    return name


def drafted(body: Body, decl: Decl, index: int, types: bool, at: s.Span) -> c.Expr:
    """What a draft has for a field so far, or the types of that."""
    field, place = decl.fields[index], c.number(index)
    if field.role is Role.ATTRIBUTE:
        return c.cast(c.engine("drafted_attr", t.INT, DRAFT, place, at=at), field.type)
    item = t.TYPE if types else field.item
    listed = c.engine("drafted", t.list_of(item), DRAFT, place, c.TRUE if types else c.FALSE, at=at)
    return by_arity(body, listed, field.arity, at)


def by_arity(body: Body, listed: c.Expr, arity: Arity, at: s.Span) -> c.Expr:
    if arity is Arity.OPTIONAL:
        return calls.call(body, "first", [listed], at, core=True)
    return listed if arity is Arity.MANY else c.item(listed, 0, listed.type.item)


def types_in(body: Body, op: c.Expr, decl: Decl, index: int, at: s.Span) -> c.Expr:
    field = decl.fields[index]
    if field.arity is Arity.ONE:
        return c.Member(t.TYPE, fields.read(body, op, field.name) or c.INVALID, "type")
    return by_arity(body, c.engine("field_types", t.TYPES, op, c.number(index)), field.arity, at)


def _with_subject(body: Body, decls: list[Decl]) -> c.Expr:
    """Bring the op or attribute into scope as `self`, and its parts by their names."""
    type = t.op_of(*(each.name for each in decls)) if decls[0].type.kind == "Op" else decls[0].type
    subject = body.declare("self", type)
    for field in decls[0].fields:
        body.define(field.name, fields.read(body, subject, field.name) or c.INVALID)
    return c.assign(subject, c.cast(SUBJECT, type))


def _self(body: Body) -> c.Expr:
    found = body.local("self")
    return found.value if found else c.INVALID


def _group_type(body: Body, decl: Decl, group: s.Group, node: s.Node) -> c.Expr:
    type = expressions.value_of(body, node)
    if type.type.kind == "list" and group.arity == "...":
        return convert(body, type, t.TYPES, node.at)
    return convert(body, type, t.TYPE, node.at)


def _inference(pack: Pack, decl: Decl, group: s.Group, node: s.Node) -> tuple[str, int]:
    """In a group's type, the names of operands and results stand for their types."""
    body = new_body(pack)
    named = {part.name for part in node.walk() if isinstance(part, s.Name)}
    needs = 0
    for i, field in enumerate(decl.fields):
        if field.name in named and field.role in (Role.OPERAND, Role.RESULT, Role.ATTRIBUTE):
            body.define(field.name, drafted(body, decl, i, True, node.at))
            needs |= (field.role is not Role.ATTRIBUTE) << i
    types = _group_type(body, decl, group, node)
    if types.type != t.TYPES:
        types = c.engine(
            "type_for_each", t.TYPES, DRAFT, c.number(decl.index(group.name) or 0), types
        )
    return add_hook(pack, decl, f"{group.name}_type", types, node.at), needs


def _group_checks(body: Body, decl: Decl, groups: list[s.Group]) -> list[c.Expr]:
    checks = []
    op = _self(body)
    for group in groups:
        parts = [fields.read(body, op, group.name) or c.INVALID, c.Text(t.STR, group.name)]
        if group.constraint:
            predicate = expressions.check(body, group.constraint, t.Type("fn", (t.TYPE, t.BOOL)))
            given = [*parts, predicate, c.Text(t.STR, group.constraint.name)]
            checks.append(calls.call(body, "verify_constraint", given, group.at, core=True))
    for group in groups:
        if group.type and group.relation == "=":
            parts = [fields.read(body, op, group.name) or c.INVALID, c.Text(t.STR, group.name)]
            with body.scope():
                for i, field in enumerate(decl.fields[: len(groups)]):
                    body.define(field.name, types_in(body, op, decl, i, group.at))
                parts.append(_group_type(body, decl, group, group.type))
            checks.append(calls.call(body, "verify_type", parts, group.at, core=True))
    return checks


def _verifier(
    pack: Pack, decls: list[Decl], groups: list[s.Group], details: list[s.CodeDetail]
) -> c.Expr | None:
    body = new_body(pack)
    start = _with_subject(body, decls)
    checks = _group_checks(body, decls[0], groups)
    for detail in details:
        if detail.message:
            checks.append(statements.require(body, detail.value, detail.message))
            continue
        check = expressions.infer(body, detail.value)
        if check.type == t.BOOL:
            body.error(detail.at, "a condition needs a message: 'verify condition, \"message\"'")
        checks.append(convert(body, check, t.VOID, detail.at))
    return c.seq(start, *checks, c.NOTHING) if checks else None


def _query(pack: Pack, decls: list[Decl], detail: s.CodeDetail) -> str:
    body = new_body(pack)
    start = _with_subject(body, decls)
    if detail.kind.endswith("_if"):
        value = expressions.check(body, detail.value, t.BOOL)
    else:
        value = to_list(body, expressions.value_of(body, detail.value), t.STR, detail.at)
    return add_hook(pack, decls[0], detail.kind, c.seq(start, value), detail.at)


def define(pack: Pack, decls: list[Decl], node: s.OpDefinition | s.AttrDefinition) -> None:
    """Ops that are declared together share their code."""
    decl = decls[0]
    definition = c.Definition(decl)
    is_op = isinstance(node, s.OpDefinition)
    groups = node.operands + node.results if isinstance(node, s.OpDefinition) else []
    for each in node.attributes if isinstance(node, s.OpDefinition) else node.parameters:
        if each.default:
            body, index = new_body(pack), decl.index(each.name) or 0
            fields.check_cases(body, decl.fields[index].codec, each.default)
            value = expressions.check(body, each.default, decl.fields[index].item)
            definition.field_hooks[index] = add_hook(pack, decl, each.name, value, each.at), 0
    for i, group in enumerate(groups):
        if group.type:
            definition.field_hooks[i] = _inference(pack, decl, group, group.type)
    checks = [d for d in node.clauses if isinstance(d, s.CodeDetail) and d.kind == "verify"]
    if verifier := _verifier(pack, decls, groups, checks):
        definition.hooks["verify"] = add_hook(pack, decl, "verify", verifier, node.at)
    for detail in node.clauses:
        assert isinstance(detail, s.CodeDetail | s.SyntaxDetail | s.PartDetail)
        if not is_op and detail.kind not in ("verify", "syntax"):
            pack.error(detail.at, f"only an op has '{detail.kind}'")
        elif isinstance(detail, s.CodeDetail) and detail.kind != "verify":
            definition.hooks[_MEMBERS[detail.kind]] = _query(pack, decls, detail)
        elif isinstance(detail, s.SyntaxDetail) and detail.kind == "syntax":
            formats.define_syntax(pack, definition, decls, detail.texts)
        elif isinstance(detail, s.SyntaxDetail):
            definition.texts[detail.kind] = detail.texts[0].value
    if not is_op and definition.syntax is None:
        listed = " `,` ".join(f"${each.name}" for each in decl.fields)
        formats.define_syntax(
            pack, definition, decls, [s.Text(node.at, listed and f"`<` {listed} `>`")]
        )
    pack.program.definitions += [replace(definition, decl=each) for each in decls]
