"""What each test of a match stands for in the source, so that a miss can be explained."""

from __future__ import annotations

from dataclasses import replace

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check.scope import Body

Steps = tuple[c.Step, ...]

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def _variables(body: Body, node: s.Node) -> tuple[tuple[s.Node, c.Expr], ...]:
    names = {part.name: part for part in node.walk() if isinstance(part, s.Name)}
    bound = [(part, local.value) for name, part in names.items() if (local := body.local(name))]
    return tuple(each for each in bound if isinstance(each[1], c.Var))


def of_condition(body: Body, node: s.Node) -> c.Why:
    return c.Why(node, "condition", _variables(body, node), lenient=True)


def of_value(body: Body, node: s.Node, subject: c.Expr) -> c.Why:
    """For a pattern that only tests its subject, and so is no guard for what follows."""
    return c.Why(node, "pattern", ((None, subject), *_variables(body, node)), lenient=True)


def for_pattern(steps: Steps, node: s.Node, subject: c.Expr) -> Steps:
    """The tests that no part of a pattern has claimed are those of the whole."""
    why = c.Why(node, "pattern", ((None, subject),))
    return tuple(
        replace(step, why=why) if isinstance(step, c.Test | c.IsOp) and not step.why else step
        for step in steps
    )


def disowned(steps: Steps, node: s.Node) -> Steps:
    """Leave the tests of a node that the checker made up to the pattern around it."""
    return tuple(
        replace(step, why=None)
        if isinstance(step, c.Test) and step.why and step.why.node is node
        else step
        for step in steps
    )


def _with_sides(body: Body, test: c.Test, node: s.Binary) -> Steps:
    negated = isinstance(test.condition, c.Not)
    compared = test.condition.value if isinstance(test.condition, c.Not) else test.condition
    if not isinstance(compared, c.Infix):
        return (test,)
    sides = [compared.left, compared.right]
    order = compared.left if isinstance(compared.left, c.Call) else None
    if order := order if order and order.target == "compare_words" else None:
        sides = [each.value if isinstance(each, c.Cast) else each for each in order.arguments[1:]]
    binds: list[c.Step] = []
    shown: list[tuple[s.Node | None, c.Expr]] = []
    for i, written in enumerate([node.left, node.right]):
        if not isinstance(written, s.Number | s.Text | s.Keyword):
            held = body.fresh("side", sides[i].type)
            binds.append(c.Bind(held, sides[i]))
            shown.append((written, held))
            sides[i] = held
    if order:
        sides = [replace(order, arguments=(order.arguments[0], *map(c.word, sides))), c.number(0)]
    condition: c.Expr = replace(compared, left=sides[0], right=sides[1])
    why = c.Why(node, "condition", tuple(shown), lenient=True)
    return (*binds, c.Test(c.Not(t.BOOL, condition) if negated else condition, why))


def keep_sides(body: Body, steps: Steps) -> Steps:
    """Have each comparison of a rule keep its two values, which say more than its variables."""
    kept: Steps = ()
    for step in steps:
        match step:
            case c.Test(why=c.Why(node=s.Binary() as node, kind="condition")) if (
                node.operator in _COMPARISONS
            ):
                kept += _with_sides(body, step, node)
            case _:
                kept += (step,)
    return kept
