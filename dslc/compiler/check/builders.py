"""Expressions that make ops, declared attributes and records."""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import expressions, fields
from dslc.compiler.check.conversions import convert, make_list, none_of, to_list
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import Arity, Decl, Record, Role
from dslc.compiler.types import Type

ALL_OPERANDS, ALL_RESULTS = -1, -2  # as in the engine


def _parts(body: Body, nodes: list[s.Node], item: Type) -> c.Expr:
    """One list from items, optional items and lists."""
    values = [expressions.value_of(body, s.spread(each) or each) for each in nodes]
    pairs = list(zip(values, nodes, strict=True))
    if all(each.type.kind not in ("list", "optional") for each in values):
        return make_list(body, [convert(body, v, item, n.at) for v, n in pairs], t.list_of(item))
    lists = [to_list(body, value, item, node.at) for value, node in pairs]
    if len(lists) == 1:
        return lists[0]
    nested = make_list(body, lists, t.list_of(t.list_of(item)))
    return c.engine("list_flatten", t.list_of(item), nested)


def _set_field(body: Body, draft: c.Var, decl: Decl, index: int, nodes: list[s.Node]) -> c.Expr:
    field, place = decl.fields[index], c.number(index)
    at = nodes[0].at if nodes else None
    if field.role is Role.ATTRIBUTE:
        fields.check_cases(body, field.codec, nodes[0])
        value = c.word(expressions.check(body, nodes[0], field.type))
        return c.engine("draft_attr", t.VOID, draft, place, value, at=at)
    if field.arity is Arity.ONE:
        parts = make_list(body, [expressions.check(body, nodes[0], field.item)], t.VALUES)
    else:
        parts = _parts(body, nodes, field.item)
    return c.engine("draft_parts", t.VOID, draft, place, parts, at=at)


def _share_out(body: Body, decl: Decl, node: s.Apply) -> dict[int, list[s.Node]] | None:
    """Which arguments go to which group of operands."""
    groups = decl.with_role(Role.OPERAND)
    arguments = node.arguments or []
    flexible = [i for i, each in enumerate(groups) if each.arity is not Arity.ONE]
    fixed = len(groups) - len(flexible)
    if not arguments or len(arguments) == len(groups):
        return {i: [each] for i, each in enumerate(arguments)}
    if len(flexible) == 1 and len(arguments) >= fixed:
        start, end = flexible[0], flexible[0] + len(arguments) - fixed
        shares = [[each] for each in arguments[:start]] + [arguments[start:end]]
        return dict(enumerate(shares + [[each] for each in arguments[end:]]))
    if len(arguments) < len(groups) and all(
        i in flexible for i in range(len(arguments), len(groups))
    ):
        return {i: [each] for i, each in enumerate(arguments)}
    listed = ", ".join(each.name + each.arity.value for each in groups)
    body.error(
        node.at, f"{decl.name} takes the operands ({listed}), but {len(arguments)} are given"
    )
    return None


def _fill(
    body: Body, draft: c.Var, decl: Decl, node: s.Apply, given: dict[int, list[s.Node]]
) -> list[c.Expr]:
    """Give a draft its fields, in the order in which they are written."""
    filled = [
        c.assign(draft, c.engine("new_draft", t.DRAFT, c.DeclRef(t.OP_NAME, decl.name))),
        *(_set_field(body, draft, decl, index, nodes) for index, nodes in given.items()),
    ]
    complete = True
    for entry in node.entries:
        index = decl.index(entry.name)
        if not entry.name and decl.type.kind == "Op":
            filled.append(c.engine("draft_extra", t.VOID, draft, _extra(body, entry), at=entry.at))
            complete &= entry.quoted is not None
        elif index is None or decl.fields[index].role is Role.RESULT:
            fields.unknown(body, decl.type, entry.name, entry.at)
            complete = False
        elif index in given:
            body.error(entry.at, f"'{entry.name}' is given twice")
        else:
            given[index] = [entry.value]
            filled.append(_set_field(body, draft, decl, index, [entry.value]))
    for index, field in enumerate(decl.fields):
        needed = field.arity is Arity.ONE and field.role not in (Role.RESULT, Role.REGION)
        if field.role is Role.ATTRIBUTE:
            needed &= complete and not field.inferred and field.name != "operandSegmentSizes"
        if needed and index not in given:
            body.error(node.at, f"{decl.name} needs the {field.role.value} '{field.name}'")
    return filled


def _extra(body: Body, entry: s.Entry, known: c.Expr | None = None) -> c.Expr:
    """The dictionary of `...entries` or of `"name": value`."""
    maybe = t.optional(t.ATTR)
    value = expressions.check(body, entry.value, maybe)
    if not entry.quoted and not entry.name:
        return value if known is None else body.error(entry.at, "'...' has to come first here")
    name = c.Text(t.STR, entry.quoted.value if entry.quoted else entry.name)
    return c.engine("dictionary_with", maybe, known or none_of(maybe), name, value, at=entry.at)


def _result_types(body: Body, node: s.Apply, hint: Type | None) -> c.Expr | None:
    if node.results:
        return to_list(body, expressions.value_of(body, node.results), t.TYPE, node.results.at)
    return c.engine("op_result_types", t.TYPES, c.ROOT) if hint == t.REPLACEMENT else None


def _check_parts_alone(body: Body, node: s.Apply) -> c.Expr:
    for each in [*(node.arguments or []), *(entry.value for entry in node.entries)]:
        expressions.infer(body, s.spread(each) or each)
    return c.INVALID


def build_op(body: Body, type: Type, node: s.Apply, hint: Type | None) -> c.Expr:
    """An op with exactly one result stands for that result."""
    if len(type.names) > 1:
        body.error(node.at, "a family cannot be built: name one of its ops")
    decl = body.pack.decls(type)[0] if len(type.names) == 1 else None
    if decl is None or (given := _share_out(body, decl, node)) is None:
        return _check_parts_alone(body, node)
    body.note_effect(node.at, f"building {decl.name}")
    draft = body.fresh("draft", t.DRAFT)
    filled = _fill(body, draft, decl, node, given)
    results = decl.with_role(Role.RESULT)
    if types := _result_types(body, node, hint if results else None):
        filled.append(
            c.engine("draft_types", t.VOID, draft, c.number(ALL_RESULTS), types, at=node.at)
        )
    elif any(each.arity is Arity.ONE and not each.inferred for each in results):
        body.error(node.at, f"the result type of {decl.name} has to be given, as in '-> type'")
    op: c.Expr = c.engine("build_op", type, draft, at=node.at)
    if [each.arity for each in results] == [Arity.ONE] and t.required(hint or t.VOID).kind != "Op":
        op = c.engine("op_result", t.VALUE, op)
    return c.seq(*filled, op)


def build_named(body: Body, name: c.Expr, node: s.Apply, hint: Type | None) -> c.Expr:
    """An op whose name is a value. Its attributes are checked when it is made."""
    body.note_effect(node.at, "building an op")
    operands = _parts(body, node.arguments or [], t.VALUE)
    entries = None
    for entry in node.entries:
        entries = _extra(body, entry, entries)
    types = _result_types(body, node, hint) or make_list(body, [], t.TYPES)
    regions = make_list(body, [], t.list_of(t.REGION))
    return c.engine(
        "create_op", t.OP, name, operands, types, entries or c.NULL, regions, at=node.at
    )


def build_attribute(body: Body, name: s.Sigil, node: s.Apply) -> c.Expr:
    decl = body.pack.decl(name.name)
    arguments = node.arguments or []
    if decl is None:
        body.pack.unknown_decl(name.at, name.name)
    elif len(arguments) > len(decl.fields) or node.results:
        body.error(node.at, f"{decl.name} has {len(decl.fields)} parameters, and no results")
    else:
        draft = body.fresh("draft", t.DRAFT)
        filled = _fill(body, draft, decl, node, {i: [each] for i, each in enumerate(arguments)})
        return c.seq(*filled, c.engine("build_attr", decl.type, draft, at=node.at))
    return _check_parts_alone(body, node)


def build_record(body: Body, record: Record, node: s.Apply) -> c.Expr:
    given = dict(zip(record.fields, node.arguments or [], strict=False))
    if len(given) < len(node.arguments or []) or node.results:
        return body.error(node.at, f"{record.name} has {len(record.fields)} fields, and no results")
    for entry in node.entries:
        if entry.name not in record.fields:
            return fields.unknown(body, record.type, entry.name, entry.at)
        if entry.name in given:
            return body.error(entry.at, f"'{entry.name}' is given twice")
        given[entry.name] = entry.value
    if missing := [name for name in record.fields if name not in given]:
        return body.error(node.at, f"{record.name} needs the field '{missing[0]}'")
    values = [expressions.check(body, given[name], type) for name, type in record.fields.items()]
    return make_list(body, values, record.type)
