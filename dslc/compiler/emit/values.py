"""Expressions as C expressions, with statements ahead of them where they need any."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from dslc.compiler.emit import building, statements
from dslc.compiler.emit.c_types import WORD, c_type, is_boxed, outline, shape, whole_shape
from dslc.compiler.emit.spelling import atom, cast, operand, quoted
from dslc.compiler.emit.writer import Statement, Writer
from dslc.compiler.plan import steps as m
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import Expr
from dslc.compiler.typed.types import Type

_NATIVE = re.compile(
    r"(?P<form>plain |bare |infix |constant |\.|)(?P<name>[^<]*|<)(?:<(?P<shape>\w)>)?"
)
_FIXED = re.compile(r"[\w.-]*\d|\w+|literal\(c, [^,]*, b\"[^\"]*\", \d+\)")
_LISTS = {1: "list_of_one", 2: "list_of_two", 3: "list_of_three"}
_COUNTS = {
    "plain op_operands": "operand_count",
    "plain op_results": "result_count",
    "plain op_result_types": "result_count",
    "plain op_regions": "region_count",
}
_OPPOSITES = {"==": "!=", "!=": "=="}


def values(w: Writer, nodes: Sequence[Expr], for_call: bool = False) -> list[str]:
    """From left to right, which C does not promise: a value is computed ahead where it could be
    changed by a later one, or change it. For a call that may fail, so is each that may."""
    codes, marks, effects = [], [], []
    for node in nodes:
        before = w.effects
        codes.append(value(w, node))
        marks.append(len(w.body))
        effects.append(w.effects > before and not codes[-1].isidentifier())
    is_open = [
        not _FIXED.fullmatch(code) or (isinstance(node, e.Read) and node.variable.mutable)
        for code, node in zip(codes, nodes, strict=True)
    ]
    end = len(w.body)
    for i in reversed(range(len(nodes))):
        is_overtaken = marks[i] < end or (any(effects[i + 1 :]) and not codes[i].isidentifier())
        if is_open[i] and (is_overtaken or (effects[i] and (for_call or sum(is_open) > 1))):
            name = w.holder(nodes[i].type, _name_for(nodes[i]))
            w.body.insert(marks[i], Statement("assign", codes[i], name))
            codes[i] = name
    return codes


def _name_for(node: Expr) -> str:
    if isinstance(node, e.Convert | e.Some):
        return _name_for(node.value)
    if isinstance(node, e.Build):
        return node.decl.name.rpartition(".")[2]
    name = node.function.name if isinstance(node, e.Call) else getattr(node, "name", "")
    return name if isinstance(name, str) and name.isidentifier() else ""


def named(w: Writer, node: Expr) -> str:
    """A value that can be written twice."""
    code = value(w, node)
    return (
        code
        if code.isidentifier()
        else w.add("assign", code, w.holder(node.type, _name_for(node))).target
    )


def word(code: str, type: Type) -> str:
    return cast(code, c_type(type), WORD)


def from_word(code: str, type: Type) -> str:
    return cast(code, WORD, c_type(type))


def text(w: Writer, content: str) -> str:
    size = len(content.encode(errors="replace"))
    return f"literal(c, {w.linkage.slot(content)}, {quoted(content)}, {size})"


def _constant(w: Writer, node: e.Constant) -> str:
    if isinstance(node.value, str):
        return text(w, node.value)
    if node.value is None:
        return "NULL"
    return repr(node.value) + "LL" * (node.type == t.INT and abs(node.value) >= 1 << 31)


def value(w: Writer, node: Expr) -> str:
    if node.type == t.NEVER:
        statements.run(w, node)
        return "0"
    match node:
        case e.Read():
            return w.variable(node.variable)
        case e.Constant():
            return _constant(w, node)
        case e.Call() | e.CallValue() | e.CallPython():
            return call(w, node)
        case e.Convert():
            return _converted(w, node)
        case e.OpName():
            return w.linkage.decl(node.decl)
        case e.FunctionValue():
            return f"<void*>{w.linkage.function(node.function)}"
        case e.Some():
            code = value(w, node.value)
            return f"list_of_one(c, {word(code, node.value.type)})" if is_boxed(node.type) else code
        case m.Content():
            code = value(w, node.value)
            return (
                from_word(f"{atom(code)}.items[0]", node.type)
                if is_boxed(node.value.type)
                else code
            )
        case e.Sequence():
            return listed(w, node.items)
        case m.Kept():
            return _kept(w, node)
        case m.Taken():
            return f"ops_taken(c, {value(w, node.trail)})"
        case e.EmptyTable():
            return f"new_map(c, {quoted(shape(w.program, node.type.item))})"
        case e.Item(index=index):
            items = atom(value(w, node.owner)) if index >= 0 else named(w, node.owner)
            position = index if index >= 0 else f"{items}.count - {-index}"
            return from_word(f"{items}.items[{position}]", node.type)
        case m.Argument():
            return from_word(f"arguments[{node.index}]", node.type)
        case m.Producer():
            return f"producer_of({value(w, node.value)})"
        case m.IsOp():
            return _is_op(w, node)
        case m.IsDeclared():
            return f"is_declared_as({value(w, node.value)}, {w.linkage.decl(node.decl)})"
        case m.IsGiven():
            return f"{operand(value(w, node.value))} != NULL"
        case e.Compare():
            return _compared(w, node)
        case e.Not():
            return negation(w, node.value)
        case e.Or() | e.Block() | m.Branch() | e.At():
            return statements.value(w, node)
    return building.value(w, node)


def _kept(w: Writer, node: m.Kept) -> str:
    cell, type = w.temporary("known", "Attr*"), node.type
    with w.into(w.add("once", w.linkage.slot(node.constant), cell).body):
        code = value(w, node.value)
        if type.kind not in t.INTERNED:
            form = quoted(whole_shape(w.program, type))
            code = f"lasting_copy({w.context(node.at)}, {form}, {word(code, type)})"
        w.add("assign", code, cell)
    return cell if type.kind in t.INTERNED else from_word(f"kept_word({cell})", type)


def negation(w: Writer, node: Expr) -> str:
    match node:
        case e.Not():
            return value(w, node.value)
        case e.Compare(operator="==" | "!="):
            return _compared(w, replace(node, operator=_OPPOSITES[node.operator]))
        case m.IsGiven():
            return f"{operand(value(w, node.value))} == NULL"
    return f"not {operand(value(w, node))}"


def _length(w: Writer, items: Expr) -> str:
    """The parts of an op are counted without a list of them."""
    if isinstance(items, e.Call) and (count := _COUNTS.get(items.function.native)):
        return f"{atom(value(w, items.arguments[0]))}.{count}"
    if isinstance(items, e.Field) and (size := building.size_of(w, items)):
        return size
    return f"{atom(value(w, items))}.count"


def _compared(w: Writer, node: e.Compare) -> str:
    type, sides = node.left.type, [node.left, node.right]
    if isinstance(node.right, e.Sequence) and not node.right.items and type.kind == "list":
        return f"{_length(w, node.left)} {node.operator} 0"
    left, right = values(w, sides)
    is_none = any(isinstance(each, e.Constant) and each.value is None for each in sides)
    if not is_none and (form := shape(w.program, type)) != "w":
        order = f"compare_words({quoted(form)}, {word(left, type)}, {word(right, type)})"
        return f"{order} {node.operator} 0"
    if type == t.BOOL:
        left, right = word(left, type), word(right, type)
    return f"{operand(left)} {node.operator} {operand(right)}"


def _is_op(w: Writer, node: m.IsOp) -> str:
    op = named(w, node.op)
    decls = [w.linkage.decl(each) for each in w.program.decls(t.op_of(*node.names))]
    if node.op.type == t.OP_NAME:
        return f"{op} in ({', '.join(decls)},)"
    if len(decls) == 1:
        return f"is_op({op}, {decls[0]})"
    return f"{op} != NULL" + f" and {op}.decl in ({', '.join(decls)})" * bool(decls)


def listed(w: Writer, items: Sequence[Expr]) -> str:
    if len(items) in _LISTS:
        words = map(word, values(w, items), [each.type for each in items])
        return f"{_LISTS[len(items)]}(c, {', '.join(words)})"
    if not items:
        return "new_list(c, 4)"  # it is likely to grow
    target = w.add("assign", f"new_list(c, {len(items)})", w.temporary("items", "List*")).target
    for each in items:
        w.add("line", f"push(c, {target}, {word(value(w, each), each.type)})")
    return target


def _converted(w: Writer, node: e.Convert) -> str:
    found, wanted = node.value.type, node.type
    if found == t.NEVER:
        statements.run(w, node.value)
        return "NULL" if c_type(wanted).endswith("*") else "0"
    if found.kind == "Op" and wanted in (t.VALUE, t.VALUES):
        if (
            isinstance(node.value, e.Build)
            and wanted == t.VALUE
            and building.has_one_result(node.value)
        ):
            return f"{value(w, node.value)}.results"
        (op,) = values(w, [node.value], for_call=True)
        return f"op_result{'s' * (wanted == t.VALUES)}({w.context(node.at)}, {op})"
    code = value(w, node.value)
    if wanted.kind == "list":
        return f"list_copy(c, {code})"
    return f"<double>{operand(code)}" if wanted == t.FLOAT else code


def call(w: Writer, node: e.Call | e.CallValue | e.CallPython) -> str:
    if isinstance(node, e.CallPython):
        types = [*(each.type for each in node.arguments), node.type]
        target = text(w, json.dumps([node.target, *map(outline, types)]))
        words = listed(w, node.arguments)
        return from_word(f"call_python({w.context(node.at)}, {target}, {words})", node.type)
    if isinstance(node, e.CallValue):
        function, *arguments = values(w, [node.function, *node.arguments], for_call=True)
        callee = f"(<{w.linkage.function_type(node.function.type)}>{operand(function)})"
    elif node.function.native:
        return _native(w, node)
    else:
        callee, arguments = w.linkage.function(node.function), values(w, node.arguments, True)
    w.calls_others = True
    return f"{callee}({', '.join([w.context(node.at), *arguments])})"


def _native(w: Writer, node: e.Call) -> str:
    """See the top of `rules/core/numbers.rules` for the forms."""
    signature = node.function
    spec = _NATIVE.fullmatch(signature.native)
    assert spec
    form, name = spec["form"].strip(), spec["name"]
    if form == "constant":
        return name
    if (form, name) == (".", "count"):
        return _length(w, node.arguments[0])
    can_fail = not form and name != "cast"
    codes = values(w, node.arguments, for_call=can_fail)
    if form == ".":
        return f"{atom(codes[0])}.{name}"
    if form == "infix":
        return f"{operand(codes[0])} {name} {operand(codes[1])}"
    if form == "bare":
        return f"{name}({', '.join(codes)})"
    if name == "cast":
        return codes[0]
    passed = [
        word(code, argument.type) if parameter.kind == "variable" else code
        for code, argument, parameter in zip(
            codes, node.arguments, signature.parameters, strict=True
        )
    ]
    if spec["shape"]:
        passed.insert(0, quoted(shape(w.program, dict(node.generics).get(spec["shape"], t.NEVER))))
    context = w.context(node.at) if can_fail else "c"
    if not passed or signature.parameters[0].kind not in ("Parser", "Printer"):
        passed.insert(0, context)
    elif context != "c":
        w.add("line", context)
    return _as_result(w, f"{name}({', '.join(passed)})", signature.result, node.type)


def _as_result(w: Writer, code: str, declared: Type, type: Type) -> str:
    """A generic function gives a word, or an optional word in a box."""
    if declared.kind != "optional" or not is_boxed(declared) or is_boxed(type):
        return cast(code, c_type(declared), c_type(type))
    return f"<{c_type(type)}>unboxed({code})"
