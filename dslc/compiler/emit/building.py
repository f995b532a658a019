"""The parts of ops, attributes and records: reading them, setting them, and making new ones."""

from __future__ import annotations

from dslc.compiler.emit import statements
from dslc.compiler.emit import values as v
from dslc.compiler.emit.spelling import atom
from dslc.compiler.emit.writer import Writer
from dslc.compiler.plan import steps as m
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import hooks as h
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import Expr
from dslc.compiler.typed.symbols import Arity, Decl, Field, Role
from dslc.compiler.typed.types import Type

_WHOLE = {e.ALL_OPERANDS: "ALL_OPERANDS", e.ALL_RESULTS: "ALL_RESULTS"}
_STORES = {"attribute": "draft_attr", "parts": "draft_parts", "types": "draft_types"}


def value(w: Writer, node: Expr) -> str:
    match node:
        case e.Field():
            return _field(w, node)
        case m.Operands():
            return _group(w, v.value(w, node.op), [node.decl], node.index, node.swap)
        case e.Build():
            return _build(w, node)
        case e.BuildNamed():
            given = [node.name, node.operands, node.attributes, *filter(None, [node.results])]
            arguments = [*v.values(w, given, for_call=True), "NULL"][:4]
            return f"build_named({w.context(node.at)}, {', '.join(arguments)})"
        case e.NewRegion():
            return _region(w, node)
        case h.Drafted(kind="parts" | "types"):
            arguments = [v.value(w, node.draft), str(node.index), str(node.kind == "types")]
            return f"drafted({w.context(node.at)}, {', '.join(arguments)})"
        case h.Drafted():
            code = f"drafted_attr({w.context(node.at)}, {v.value(w, node.draft)}, {node.index})"
            return v.from_word(code, node.type)
        case h.ForEachPart():
            draft, type = v.values(w, [node.draft, node.value])
            return f"type_for_each(c, {draft}, {node.index}, {type})"
        case h.FieldTypes():
            return f"written_types(c, {v.value(w, node.op)}, {_WHOLE.get(node.index, node.index)})"
        case h.Unshown():
            return f"unwritten_attributes(c, {v.value(w, node.op)})"
        case h.Parser():
            return f"{v.value(w, node.draft)}.parser"
    assert isinstance(node, h.Printer), node
    return "c.printer"


def _index(w: Writer, owner: str, type: Type, name: str) -> str:
    """Of a field; in a family it may differ from op to op."""
    if type.kind == "record":
        return w.linkage.field(type.names[1], name, list(w.program.record(type).fields).index(name))
    decls = w.program.decls(type)
    if len({decl.index(name) for decl in decls}) > 1:
        return f"field_index(c, {owner}, {v.text(w, name)})"
    return w.linkage.field(decls[0].name, name, decls[0].index(name) or 0)


def _is_fixed(decls: list[Decl], name: str) -> bool:
    """Whether it is an operand whose position is its index."""
    groups = [each for decl in decls for each in decl.fields[: (decl.index(name) or 0) + 1]]
    return all(each.role is Role.OPERAND and each.arity is Arity.ONE for each in groups)


def _parts(op: str, index: str, field: Field, is_fixed: bool) -> str:
    if field.arity is Arity.MANY:
        return f"field_parts(c, {op}, {index})"
    if is_fixed:
        return f"operand_at({op}, {index})"
    return v.from_word(f"field_part(c, {op}, {index})", field.type)


def _group(w: Writer, op: str, decls: list[Decl], position: int, swap: Expr | None) -> str:
    field = decls[0].fields[position]
    index = w.linkage.field(decls[0].name, field.name, position)
    index += f" ^ {v.value(w, swap)}" if swap else ""
    return _parts(op, index, field, _is_fixed(decls, field.name))


def _field(w: Writer, node: e.Field) -> str:
    type, decls = node.owner.type, w.program.decls(node.owner.type)
    owner = v.named(w, node.owner) if decls[1:] else v.value(w, node.owner)
    index = _index(w, owner, type, node.name)
    if type.kind == "record":
        return v.from_word(f"{atom(owner)}.items[{index}]", node.type)
    field = decls[0].fields[decls[0].index(node.name) or 0]
    if field.role is not Role.ATTRIBUTE:
        return _parts(owner, index, field, _is_fixed(decls, node.name))
    reader = "op_field" if type.kind == "Op" else "attr_field"
    return v.from_word(f"{reader}(c, {owner}, {index})", node.type)


def size_of(w: Writer, node: e.Field) -> str | None:
    """Of a group of an op's operands, results, regions or successors."""
    type, decls = node.owner.type, w.program.decls(node.owner.type)
    if type.kind != "Op" or decls[0].fields[decls[0].index(node.name) or 0].role is Role.ATTRIBUTE:
        return None
    op = v.named(w, node.owner)
    return f"field_size({op}, {op}.decl.fields + {_index(w, op, type, node.name)})"


def set_field(w: Writer, node: e.SetField) -> None:
    type = node.owner.type
    owner, code = v.values(w, [node.owner, node.value], for_call=True)
    setter = "list_set"
    if type.kind != "record":
        decl = w.program.decls(type)[0]
        is_attribute = decl.fields[decl.index(node.name) or 0].role is Role.ATTRIBUTE
        setter = "set_field" if is_attribute else "set_operands"
    code = code if setter == "set_operands" else v.word(code, node.value.type)
    w.add(
        "line",
        f"{setter}({w.context(node.at)}, {owner}, {_index(w, owner, type, node.name)}, {code})",
    )


def has_one_result(node: e.Build) -> bool:
    return [each.arity for each in node.decl.with_role(Role.RESULT)] == [Arity.ONE]


def _is_plain(node: e.Build) -> bool:
    """Whether it is an op that is given all its operands, one each and in order, and no more."""
    groups = node.decl.with_role(Role.OPERAND)
    is_op = node.type.kind == "Op" and all(each.arity is Arity.ONE for each in groups)
    return is_op and [each.name for each in node.parts] == [each.name for each in groups]


def _build(w: Writer, node: e.Build) -> str:
    decl, at = node.decl, node.at
    if _is_plain(node):
        operands = e.Sequence(t.VALUES, at, tuple(each.value for each in node.parts))
        given = v.values(w, [operands, node.results or e.none(t.NONE, at)], for_call=True)
        return f"build_plain({w.context(at)}, {w.linkage.decl(decl)}, {', '.join(given)})"
    draft = w.temporary("draft", "Draft*")
    w.add("assign", f"new_draft(c, {w.linkage.decl(decl)})", draft)
    for each in node.parts:
        (code,) = v.values(w, [each.value], for_call=True)
        context = w.context(each.value.at)
        if (position := decl.index(each.name)) is None:
            w.add("line", f"draft_extra({context}, {draft}, {code})")
            continue
        field, index = decl.fields[position], w.linkage.field(decl.name, each.name, position)
        if field.role is Role.ATTRIBUTE:
            w.add("line", f"draft_attr({context}, {draft}, {index}, {v.word(code, field.type)})")
        else:
            code = (
                f"list_of_one(c, {v.word(code, field.type)})" if field.arity is Arity.ONE else code
            )
            w.add("line", f"draft_parts({context}, {draft}, {index}, {code})")
    if node.results:
        (code,) = v.values(w, [node.results], for_call=True)
        w.add("line", f"draft_types({w.context(at)}, {draft}, ALL_RESULTS, {code})")
    return f"build_{'op' if node.type.kind == 'Op' else 'attr'}({w.context(at)}, {draft})"


def _region(w: Writer, node: e.NewRegion) -> str:
    region, (types,) = w.holder(t.REGION), v.values(w, [node.types], for_call=True)
    with statements.elsewhere(w):
        w.add("assign", f"open_region({w.context(node.at)}, {types})", region)
        w.add("assign", f"block_arguments(c, {region}.first)", w.variable(node.arguments))
        statements.run(w, node.body)
    return region


def store(w: Writer, node: h.Store) -> None:
    draft = v.value(w, node.draft)
    w.add("line", f"blame_op({draft}.parser)")
    for each in node.values:
        code = v.value(w, each.value)
        if each.kind == "attr-dict":
            w.add("line", f"draft_extra(c, {draft}, {code})")
        else:
            code = v.word(code, each.value.type) if each.kind == "attribute" else code
            w.add(
                "line",
                f"{_STORES[each.kind]}(c, {draft}, {_WHOLE.get(each.index, each.index)}, {code})",
            )
