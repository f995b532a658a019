"""Matching among very many rules of one root op.

A tree that keeps the rules' order can share little once that order interleaves unlike rules. So a
first tree, in no order, only finds the rules whose op names and constants fit. These are then tried
in full, in their order.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from dslc.compiler import code as c
from dslc.compiler import types as t
from dslc.compiler.tree import Branch, Tree, Variant

_FOUND = c.var("candidates", t.list_of(t.INT))
_CANDIDATE = c.var("candidate", t.INT)


def _sifts(step: c.Step) -> bool:
    """The steps of patterns, as opposed to searches and arbitrary conditions."""
    if isinstance(step, c.Test):
        return isinstance(step.condition, c.Infix) and isinstance(step.condition.right, c.Literal)
    return isinstance(step, c.Bind | c.IsOp)


def _compared(step: c.Step) -> tuple[c.Var, int] | None:
    match step:
        case c.Test(c.Infix(operator="==", left=c.Var() as var, right=c.Literal() as number)):
            return (var, int(number.code[:-2])) if number.code.endswith("LL") else None
    return None


def _bisected(var: c.Var, branches: Sequence[tuple[int, Branch]]) -> Tree:
    """Branches that each want another value of `var`, in the order of those values."""
    if len(branches) <= 4:
        return [branch for _, branch in branches]
    middle = len(branches) // 2
    pivot = c.number(branches[middle][0])
    return [
        Branch(c.Test(c.Infix(t.BOOL, "<", var, pivot)), _bisected(var, branches[:middle])),
        Branch(c.Test(c.Infix(t.BOOL, ">=", var, pivot)), _bisected(var, branches[middle:])),
    ]


def _unordered(paths: list[list[c.Step]]) -> Tree:
    rests: dict[c.Step, list[list[c.Step]]] = {}
    for path in filter(None, paths):
        rests.setdefault(path[0], []).append(path[1:])
    tree: Tree = []
    switches: dict[c.Var, dict[int, Branch]] = {}
    for step, rest in rests.items():
        branch = Branch(step, _unordered(rest))
        if compared := _compared(step):
            switches.setdefault(compared[0], {})[compared[1]] = branch
        else:
            tree.append(branch)
    for var, cases in switches.items():
        tree += _bisected(var, sorted(cases.items()))
    return tree


def _in_full(number: int, variant: Variant) -> Branch:
    tree: Tree = [variant]
    for step in reversed(variant.steps):
        tree = [Branch(step, tree)]
    return Branch(c.Test(c.Infix(t.BOOL, "==", _CANDIDATE, c.number(number))), tree)


def _noted(candidate: c.Expr) -> c.Step:
    return c.Test(c.seq(c.engine("push", t.VOID, _FOUND, candidate), c.TRUE))


def sieved(variants: Sequence[Variant]) -> Tree:
    paths = []
    for i, variant in enumerate(variants):
        steps = list(takewhile(_sifts, variant.steps))
        while steps and isinstance(steps[-1], c.Bind):
            steps.pop()
        paths.append([*steps, _noted(c.number(i))])
    in_order = c.engine("list_sorted_by", _FOUND.type, _FOUND, _FOUND)
    tried = _bisected(_CANDIDATE, [(i, _in_full(i, each)) for i, each in enumerate(variants)])
    any_found = c.Test(c.Infix(t.BOOL, ">", c.Member(t.INT, _FOUND, "count"), c.number(0)))
    start = c.Bind(_FOUND, c.engine("new_list", _FOUND.type, c.number(4)))
    second = Branch(any_found, [Branch(c.Each(_CANDIDATE, in_order), tried)])
    every = Branch(c.Each(_CANDIDATE, c.number(len(variants))), [Branch(_noted(_CANDIDATE))])
    watched = Branch(c.Test(c.OBSERVED), [every])  # so that each miss can be explained
    sifted = Branch(c.Test(c.Not(t.BOOL, c.OBSERVED)), _unordered(paths))
    return [Branch(start, [watched, sifted, second])]
