"""Patterns that match an op: its name, operands, attributes and result types."""

from __future__ import annotations

from dataclasses import replace

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import expressions, patterns
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import Arity, Decl, Role
from dslc.compiler.types import Type

# The two orders of this many commutative ops in a body are written out, which lets rules share
# their tests. Further ones are loops, which keeps the code of a large pattern small.
_MOST_SPLITS = 2


def op_set(body: Body, node: s.Node) -> Type | None:
    """The ops that `a.b`, a family, `Op` or alternatives of these stand for."""
    if isinstance(node, s.Binary) and node.operator == "|":
        left, right = op_set(body, node.left), op_set(body, node.right)
        return t.join(left, right) if left and right else None
    if isinstance(node, s.Name) and node.name == "Op":
        return t.OP
    return expressions.op_type(body, node)


def match_op(body: Body, type: Type, node: s.Apply, subject: c.Var) -> patterns.Matched:
    if subject.type == t.OP_NAME and node.arguments is None and type.names:
        return (c.IsOp(subject, type.names),), subject
    if subject.type.kind not in ("Op", "Value") and type != t.ERROR:
        body.error(node.at, f"expected a pattern for {subject.type}, found an op")
        type = t.ERROR
    if type == t.ERROR:
        for each in [*(node.arguments or []), *(entry.value for entry in node.entries)]:
            _check_nested(body, each)
        return patterns.give_up(body, node)
    steps: patterns.Steps = ()
    op = replace(subject, type=type if type.names else t.OP)
    if subject.type == t.VALUE:
        op = body.fresh(f"{subject.name}_op", type)
        steps = (c.Bind(op, c.engine("value_producer", t.OP, subject)), c.Test(c.is_given(op)))
    steps += (c.IsOp(op, type.names),)
    if node.arguments is not None:
        steps += _match_operands(body, node.arguments, op, node.at)
    steps += patterns.match_fields(body, node, op, None)
    if node.results:
        types = body.fresh(f"{op.name}_types", t.TYPES)
        wanted = node.results.items if isinstance(node.results, s.ListLiteral) else [node.results]
        steps += (c.Bind(types, c.engine("op_result_types", t.TYPES, op)),)
        steps += patterns.match_items(body, wanted, types, node.at)
    return steps, op


def _check_nested(body: Body, node: s.Node) -> None:
    """Find the mistakes in the op patterns under a faulty one."""
    if isinstance(node, s.Apply) and (type := op_set(body, node.callee)):
        match_op(body, type, node, body.fresh("operand", t.VALUE))


def _fits(decl: Decl, count: int, open_ended: bool) -> bool:
    arities = [each.arity for each in decl.with_role(Role.OPERAND)]
    enough = open_ended or count >= arities.count(Arity.ONE)
    return enough and (Arity.MANY in arities or count <= len(arities))


def _match_operands(body: Body, nodes: list[s.Node], op: c.Var, at: s.Span) -> patterns.Steps:
    decls = body.pack.decls(op.type)
    layouts = {tuple(each.arity for each in decl.with_role(Role.OPERAND)) for decl in decls}
    rests = [s.spread(each) is not None for each in nodes]
    if len(layouts) == 1 and [each is Arity.MANY for each in next(iter(layouts))] == rests:
        return _match_groups(body, nodes, op, next(iter(layouts)), at)
    if decls and not any(_fits(decl, rests.count(False), any(rests)) for decl in decls):
        listed = ", ".join(
            each.name + each.arity.value for each in decls[0].with_role(Role.OPERAND)
        )
        body.error(at, f"{decls[0].name} has the operands ({listed}), but {len(nodes)} are given")
        return patterns.give_up(body, *nodes)[0]
    operands = body.fresh(f"{op.name}_operands", t.VALUES)
    listing = c.Bind(operands, c.engine("op_operands", t.VALUES, op))
    return (listing, *patterns.match_items(body, nodes, operands, at))


def _match_groups(
    body: Body, nodes: list[s.Node], op: c.Var, layout: tuple[Arity, ...], at: s.Span
) -> patterns.Steps:
    """One pattern for each declared group of operands."""

    def in_order(places: list[c.Expr], names: list[object]) -> patterns.Steps:
        steps: patterns.Steps = ()
        for i, node in enumerate(nodes):
            if set(layout[: i + 1]) == {Arity.ONE}:
                value: c.Expr = c.engine("operand_at", t.VALUE, op, places[i])
            elif layout[i] is Arity.MANY:
                value = c.engine("field_parts", t.VALUES, op, places[i])
            else:
                value = c.cast(c.engine("field_part", t.INT, op, places[i]), layout[i].of(t.VALUE))
            steps += patterns.match(body, s.spread(node) or node, value, f"{op.name}_{names[i]}")
        return steps

    commutes = all("commutative" in decl.traits for decl in body.pack.decls(op.type))
    if not commutes or layout != (Arity.ONE, Arity.ONE) or nodes[0] == nodes[1]:
        return in_order([c.number(i) for i in range(len(nodes))], list(range(len(nodes))))
    if body.splits < _MOST_SPLITS:
        body.splits += 1
        return patterns.either(
            body, lambda i: (in_order([c.number(i), c.number(1 - i)], [i, 1 - i]), op), op, at
        )[0]
    order = body.fresh(f"{op.name}_order", t.INT)
    other = c.Infix(t.INT, "-", c.number(1), order)
    return (c.Each(order, c.number(2)), *in_order([order, other], ["one", "other"]))
