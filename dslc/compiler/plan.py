"""From rules to decision trees: one for each root op, in which rules share their first steps.

The tree tries the rules in their given order, so the first that matches is still the one applied.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from dslc.compiler import code as c
from dslc.compiler.sieve import sieved
from dslc.compiler.tree import Branch, Tree, Variant

_MOST_IN_ORDER = 24  # variants of one root op; more go through a sieve


@dataclass
class Matcher:
    roots: tuple[str, ...]
    tree: Tree


def _expand(steps: tuple[c.Step, ...]) -> Iterator[tuple[c.Step, ...]]:
    for i, step in enumerate(steps):
        if isinstance(step, c.Either):
            for choice in step.choices:
                yield from (steps[:i] + rest for rest in _expand(choice + steps[i + 1 :]))
            return
    yield steps


def _variant(rule: c.Rule, steps: tuple[c.Step, ...]) -> Variant:
    """The rule's own names give way to those of the places, which other rules have too."""
    copies: dict[c.Var, c.Expr] = {}
    variant = Variant(rule, (), [], [], [])
    for written in steps:
        step = c.rename(written, lambda var: copies.get(var, var))
        if isinstance(step, c.Bind) and isinstance(step.value, c.Var):
            copies[step.var] = step.value
            continue
        if isinstance(step, c.IsOp) and step.op.type.kind == "Op":
            variant.matched.append(step.op)
        if isinstance(step, c.IsOp) and step.op == c.ROOT and not variant.roots:
            variant.roots = step.names
        else:
            variant.steps.append(step)
    variant.arguments = [copies.get(each, each) for each in rule.rewrite.parameters]
    return variant


def _exclusive(step: c.Step, other: Branch | Variant) -> bool:
    """Whether no op can pass both."""
    rival = other.step if isinstance(other, Branch) else None
    if not isinstance(step, c.IsOp) or not isinstance(rival, c.IsOp):
        return False
    return (
        step.op == rival.op
        and bool(step.names and rival.names)
        and not {*step.names} & {*rival.names}
    )


def _insert(tree: Tree, variant: Variant) -> None:
    for step in variant.steps:
        found = None
        for sibling in reversed(tree):
            # In a shared loop, a later rule would get an earlier turn.
            if (
                isinstance(sibling, Branch)
                and sibling.step == step
                and not isinstance(step, c.Each)
            ):
                found = sibling
            if found or not _exclusive(step, sibling):
                break
        if found is None:
            tree.append(found := Branch(step))
        tree = found.children
    tree.append(variant)


def _in_order(variants: tuple[Variant, ...]) -> Tree:
    tree: Tree = []
    for variant in variants:
        _insert(tree, variant)
    return tree


def plan(rules: list[c.Rule]) -> list[Matcher]:
    """Root ops that have the same rules share a matcher."""
    variants = [_variant(rule, steps) for rule in rules for steps in _expand(rule.steps)]
    matchers = []
    for _, run in groupby(variants, lambda each: bool(each.roots)):
        by_root: dict[str, list[Variant]] = {}
        for variant in run:
            for root in variant.roots or [""]:
                by_root.setdefault(root, []).append(variant)
        alike: dict[tuple[Variant, ...], list[str]] = {}
        for root, tried in by_root.items():
            alike.setdefault(tuple(tried), []).append(root)
        for shared, roots in alike.items():
            tree = sieved(shared) if len(shared) > _MOST_IN_ORDER else _in_order(shared)
            matchers.append(Matcher(tuple(filter(None, roots)), tree))
    return matchers
