"""The types of expressions."""

from __future__ import annotations

from dataclasses import replace

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import builders, calls, fields, loops, patterns, statements
from dslc.compiler.check.conversions import (
    common_type,
    convert,
    equal,
    make_list,
    unwrap,
    wrap,
)
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import Family, Record, Signature
from dslc.compiler.types import Type


def check(body: Body, node: s.Node, wanted: Type) -> c.Expr:
    return convert(body, infer(body, node, wanted), wanted, node.at)


def value_of(body: Body, node: s.Node, hint: Type | None = None) -> c.Expr:
    """An expression that must have a value."""
    value = infer(body, node, hint)
    return body.error(node.at, "this has no value") if value.type == t.VOID else value


def infer(body: Body, node: s.Node, hint: Type | None = None) -> c.Expr:
    """`hint` is the type that the caller will convert the result to, if it knows."""
    if isinstance(node, s.Block | s.If | s.Case | s.For | s.While | s.At | s.Schedule):
        return statements.infer(body, node, hint)
    scope_op, body.scope_op = body.scope_op, None  # a schedule is a statement; see `reuse`
    value = _operation(body, node, hint)
    body.scope_op = scope_op
    return value


def _operation(body: Body, node: s.Node, hint: Type | None) -> c.Expr:
    match node:
        case s.Number(value=int(number)):
            return c.number(number)
        case s.Number():
            return c.Literal(t.FLOAT, repr(node.value))
        case s.Text():
            return c.Text(t.STR, node.value)
        case s.Keyword(word="true" | "false" | "none"):
            return {"true": c.TRUE, "false": c.FALSE, "none": c.NULL}[node.word]
        case s.Format():
            return _format(body, node)
        case s.Name():
            return _name(body, node, hint)
        case s.Member():
            return _member(body, node)
        case s.Sigil():
            return builders.build_attribute(body, node, s.Apply(node.at, node, None, []))
        case s.Apply():
            return _apply(body, node, hint)
        case s.Subscript():
            return _subscript(body, node)
        case s.ListLiteral():
            return _list(body, node, hint)
        case s.TupleLiteral():
            return _tuple(body, node, hint)
        case s.Comprehension():
            return loops.comprehension(body, node, item_hint(hint))
        case s.Unary():
            return _unary(body, node)
        case s.Binary():
            return _binary(body, node)
    return statements.infer(body, node, hint)


def item_hint(hint: Type | None) -> Type | None:
    if hint == t.REPLACEMENT:
        return t.VALUE
    return t.required(hint).item if hint and t.required(hint).kind == "list" else None


def _format(body: Body, node: s.Format) -> c.Expr:
    parts = [value_of(body, part) for part in node.parts]
    texts = [
        each if each.type == t.STR else calls.call(body, "text", [each], part.at)
        for each, part in zip(parts, node.parts, strict=True)
    ]
    listed = make_list(
        body, [convert(body, each, t.STR, node.at) for each in texts], t.list_of(t.STR)
    )
    return c.engine("text_join", t.STR, listed, c.Text(t.STR, ""), at=node.at)


def constant(body: Body, name: str) -> Signature | None:
    return next((each for each in body.functions(name) if each.kind == "const"), None)


def _name(body: Body, node: s.Name, hint: Type | None) -> c.Expr:
    if local := body.local(node.name):
        return local.value
    if node.name in body.frame.arguments:
        argument, frame = body.frame.arguments[node.name]
        with body.inside(frame):
            return infer(body, argument, hint)
    if known := constant(body, node.name):
        return calls.invoke(body, known, [], node.at)
    if op := op_type(body, node):
        return _op_name(body, op, node)
    if body.functions(node.name) and (hint is None or "fn" in t.required(hint).kind):
        return _function_value(body, node, hint and t.required(hint))
    names = [*body.local_names(), *body.pack.names(body.frame.pack)]
    return body.pack.unknown(node.at, "name", node.name, [n for n in names if n != node.name])


def _op_name(body: Body, op: Type, node: s.Node) -> c.Expr:
    if len(op.names) == 1:
        return c.DeclRef(t.OP_NAME, op.names[0])
    return c.INVALID if op == t.ERROR else body.error(node.at, "a family of ops is not a value")


def _function_value(body: Body, node: s.Name, hint: Type | None) -> c.Expr:
    candidates = body.functions(node.name)
    fitting = [each for each in candidates if hint and each.type.arguments == hint.arguments]
    if not fitting and candidates[0].kind == "native":
        return body.error(node.at, f"'{node.name}' is not a variable here, but a built-in function")
    chosen = (fitting or candidates)[0]
    if not hint or hint.kind == "fn":
        outer, body.forbidden = body.forbidden, "in a function whose type is not 'changes fn'"
        body.note_effect(node.at, f"'{node.name}'", chosen)
        body.forbidden = outer
    return (
        calls.wrapped(body, chosen, node.at) if chosen.kind == "native" else calls.reference(chosen)
    )


def op_type(body: Body, node: s.Node) -> Type | None:
    """The ops that a name stands for; ERROR for a wrong op name; None for anything else."""
    name = s.dotted(node)
    if name is None:
        return None
    head, dot, _ = name.partition(".")
    if dot and (decl := body.pack.decl(name)):
        return decl.type
    if body.local(head) or head in body.frame.arguments:
        return None
    if not dot:
        symbol = body.symbol(name)
        return symbol.type if isinstance(symbol, Family) else None
    prefixes = [name.rsplit(".", n)[0] for n in range(1, name.count("."))]
    if constant(body, head) or body.symbol(head) or any(map(body.pack.decl, prefixes)):
        return None
    if not body.pack.is_dialect(head) and isinstance(node, s.Member) and body.functions(node.name):
        return None
    return body.pack.unknown_decl(_start(node), name).type


def _start(node: s.Node) -> s.Span:
    return _start(node.owner) if isinstance(node, s.Member) else node.at


def _member(body: Body, node: s.Member) -> c.Expr:
    if op := op_type(body, node):
        return _op_name(body, op, node)
    owner = value_of(body, node.owner)
    if found := fields.read(body, owner, node.name):
        return found
    if owner.type.holds(t.ERROR):
        return c.INVALID
    if calls.choose(body.functions(node.name), [owner]):
        return calls.call(body, node.name, [owner], node.at)
    if owner.type.kind == "optional":
        return body.error(
            node.at, f"this is {owner.type}; unwrap it with '!', '??' or 'is some(x)'"
        )
    names = body.pack.names(body.frame.pack)
    known = [name for name in names if calls.choose(body.functions(name), [owner])]
    what = f"property of {owner.type}:"
    return body.pack.unknown(node.at, what, node.name, [*fields.names(body, owner.type), *known])


def _apply(body: Body, node: s.Apply, hint: Type | None) -> c.Expr:
    callee = node.callee
    if isinstance(callee, s.Sigil):
        return builders.build_attribute(body, callee, node)
    if op := op_type(body, callee):
        return builders.build_op(body, op, replace(node, at=_start(callee)), hint)
    if isinstance(callee, s.Name) and isinstance(record := body.symbol(callee.name), Record):
        return builders.build_record(body, record, node)
    given: list[c.Expr] = []
    if isinstance(callee, s.Member):
        given.append(value_of(body, callee.owner))
        function = fields.read(body, given[0], callee.name)
    elif isinstance(callee, s.Name):
        function = local.value if (local := body.local(callee.name)) else None
    else:
        function = value_of(body, callee)
    if function and function.type == t.OP_NAME:
        return builders.build_named(body, function, node, hint)
    if node.entries or node.results or node.arguments is None:
        if function and function.type == t.ERROR:
            return c.INVALID
        if isinstance(callee, s.Name) and not function and not body.functions(callee.name):
            return body.pack.unknown(node.at, "name", callee.name, body.pack.names(body.frame.pack))
        return body.error(node.at, "only an op, an attribute or a record takes '{...}' or '->'")
    if function and "fn" in function.type.kind:
        wanted = [*function.type.arguments[:-1], *[None] * len(node.arguments)]
        given = [value_of(body, *pair) for pair in zip(node.arguments, wanted, strict=False)]
        return calls.invoke_value(body, function, given, node.at)
    if not isinstance(callee, s.Name | s.Member):
        return body.error(node.at, "this is not a function")
    return _call(body, callee.name, given, node.arguments, node.at)


def _call(body: Body, name: str, given: list[c.Expr], nodes: list[s.Node], at: s.Span) -> c.Expr:
    if not given and len(nodes) == 1:
        if name in loops.SEARCHES and isinstance(nodes[0], s.Comprehension):
            return loops.search(body, name, nodes[0])
        if name == "some":
            inner = value_of(body, nodes[0])
            return wrap(inner, t.optional(inner.type))
    fitting = [each for each in body.functions(name) if len(each.parameters) == len(given + nodes)]
    if len(fitting) != 1 or fitting[0].kind == "native":
        return calls.call(body, name, given + [value_of(body, each) for each in nodes], at)
    wanted = fitting[0].parameters[len(given) :]
    given += [check(body, *pair) for pair in zip(nodes, wanted, strict=True)]
    return calls.call(body, name, given, at)


def _subscript(body: Body, node: s.Subscript) -> c.Expr:
    owner = value_of(body, node.owner)
    if node.colon:
        start = check(body, node.start, t.INT) if node.start else c.number(0)
        end = check(body, node.end, t.INT) if node.end else c.number((1 << 63) - 1)
        return calls.call(body, "[:]", [owner, start, end], node.at)
    if node.start is None or node.end:
        return body.error(node.at, "expected an index, or two bounds with ':' between them")
    if owner.type.kind != "tuple":
        return calls.call(body, "[]", [owner, value_of(body, node.start)], node.at)
    items = owner.type.arguments
    index = node.start.value if isinstance(node.start, s.Number) else None
    if not isinstance(index, int) or not 0 <= index < len(items):
        return body.error(
            node.at, f"this tuple takes an index from 0 to {len(items) - 1}, as a number"
        )
    return c.item(owner, index, items[index])


def _list(body: Body, node: s.ListLiteral, hint: Type | None) -> c.Expr:
    wanted = item_hint(hint)
    items = [value_of(body, each, wanted) for each in node.items]
    item = wanted or common_type(body, items, node.at)
    converted = [convert(body, each, item, n.at) for each, n in zip(items, node.items, strict=True)]
    return make_list(body, converted, t.list_of(item))


def _tuple(body: Body, node: s.TupleLiteral, hint: Type | None) -> c.Expr:
    wanted = t.required(hint or t.VOID)
    if wanted.kind == "tuple" and len(wanted.arguments) == len(node.items):
        items = [check(body, *pair) for pair in zip(node.items, wanted.arguments, strict=True)]
    else:
        items = [value_of(body, each) for each in node.items]
    return make_list(body, items, Type("tuple", tuple(each.type for each in items)))


def _unary(body: Body, node: s.Unary) -> c.Expr:
    if node.operator == "not":
        return c.Not(t.BOOL, check(body, node.operand, t.BOOL))
    if node.operator == "...":
        return body.error(node.at, "'...' belongs in a pattern, or among the operands of an op")
    operand = value_of(body, node.operand)
    if node.operator == "-":
        return calls.call(body, "-", [operand], node.at)
    return _or_else(body, operand, c.engine("refuse_none", t.NEVER, at=node.at), node.at)


def _or_else(body: Body, first: c.Expr, fallback: c.Expr, at: s.Span) -> c.Expr:
    if first.type.kind != "optional":
        return c.INVALID if first.type == t.ERROR else body.error(at, f"{first.type} is never none")
    held = body.fresh("held", first.type)
    type = common_type(body, [unwrap(held), fallback], at)
    given = (c.Bind(held, first), c.Test(c.is_given(held)))
    return c.If(
        type, given, convert(body, unwrap(held), type, at), convert(body, fallback, type, at)
    )


def _binary(body: Body, node: s.Binary) -> c.Expr:
    operator = node.operator
    if operator in ("and", "is"):
        with body.scope():
            return c.holds(patterns.condition(body, node))
    if operator == "or":
        first = (c.Test(check(body, node.left, t.BOOL)),)
        return c.If(t.BOOL, first, c.TRUE, check(body, node.right, t.BOOL))
    if operator in ("|", "@"):
        return body.error(node.at, f"'{operator}' belongs in a pattern")
    return operate(body, operator, value_of(body, node.left), value_of(body, node.right), node.at)


def operate(body: Body, operator: str, left: c.Expr, right: c.Expr, at: s.Span) -> c.Expr:
    if operator == "??":
        return _or_else(body, left, right, at)
    if operator in ("==", "!="):
        same = equal(body, left, right, at)
        return same if operator == "==" else c.Not(t.BOOL, same)
    if operator == "in":
        return calls.call(body, "in", [right, left], at)
    if operator in ("<", "<=", ">", ">="):
        type = common_type(body, [left, right], at)
        if type not in (t.INT, t.FLOAT, t.ERROR):
            return body.error(at, f"'{operator}' compares numbers, not {type}")
        return c.Infix(
            t.BOOL, operator, convert(body, left, type, at), convert(body, right, type, at)
        )
    return calls.call(body, operator, [left, right], at)
