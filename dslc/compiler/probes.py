"""Probes: a test that fails tells an observer, if there is one. The guide says what each means."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dslc.compiler import code as c
from dslc.compiler import types as t
from dslc.compiler.linkage import Linkage
from dslc.compiler.spelling import spelling
from dslc.compiler.tree import Branch, Variant

_MOST_VALUES = 3  # as `report_miss` takes
_UNSHOWN = ("fn", "changes fn", "nothing", "never")


def outline(type: t.Type) -> list[Any]:
    """A type as the tools know it: its kind, and then its arguments."""
    kind = "boxed" if type.kind == "optional" and type.is_boxed else type.kind
    return [kind, *map(outline, type.arguments)]


def variants_in(node: Branch | Variant) -> Iterator[Variant]:
    if isinstance(node, Variant):
        yield node
    else:
        for child in node.children:
            yield from variants_in(child)


def _why(step: c.Step) -> c.Why | None:
    if isinstance(step, c.IsOp) and not step.names:
        return None
    return step.why if isinstance(step, c.Test | c.IsOp | c.Each) else None


def _is_explicable(steps: tuple[c.Step, ...]) -> bool:
    """Whether they cannot fail without a probe telling so."""
    return all(
        all(map(_is_explicable, step.choices))
        if isinstance(step, c.Either)
        else isinstance(step, c.Bind) or (isinstance(step, c.Test | c.IsOp) and bool(step.why))
        for step in steps
    )


class Probes:
    def __init__(self, linkage: Linkage) -> None:
        self.linkage = linkage
        self.tests: list[list[dict[str, Any]]] = []  # for each probe, what it is to each owner
        self.matchers: list[list[str]] = []  # for each matcher, its rules
        self.depths: dict[Variant, int] = {}  # how many of its steps the matcher has taken so far

    def matcher(self, tree: list[Branch | Variant]) -> str:
        self.depths = {}
        rules = [variant.rule.name for node in tree for variant in variants_in(node)]
        self.matchers.append(list(dict.fromkeys(rules)))
        return self.linkage.label(len(self.matchers) - 1)

    def _report(self, step: c.Step, owners: list[tuple[c.Why, dict[str, Any]]]) -> c.Expr:
        shown = [value for why, _ in owners for _, value in why.values]
        values = [each for each in dict.fromkeys(shown) if each.type.kind not in _UNSHOWN]
        values = values[:_MOST_VALUES]
        called = getattr(getattr(step, "condition", None), "target", None)
        for why, entry in owners:
            entry |= {"at": why.node.at, "kind": why.kind, "text": spelling(why.node)}
            entry["lenient"] = why.lenient
            entry["values"] = [
                [spelling(node), values.index(value), outline(value.type)]
                for node, value in why.values
                if value in values
            ]
            if isinstance(called, c.FunctionRef):
                entry["calls"] = f"{called.pack}.{called.target}"
        self.tests.append([entry for _, entry in owners])
        label = c.Literal(t.ADDRESS, self.linkage.label(len(self.tests) - 1))
        words = [*map(c.word, values), *[c.Literal(t.INT, "0")] * (_MOST_VALUES - len(values))]
        return c.Infix(t.BOOL, "and", c.OBSERVED, c.engine("report_miss", t.BOOL, label, *words))

    def in_tree(self, branch: Branch) -> list[c.Step]:
        """The steps that stand for a branch of a matcher. Branches come here from the top down."""
        owners = []
        for variant in variants_in(branch):
            depth = self.depths.get(variant, 0)
            if variant.steps[depth : depth + 1] != [branch.step]:
                continue  # the planner has added this step
            self.depths[variant] = depth + 1
            if why := _why(variant.steps[depth]):
                tests = [bool(_why(each)) for each in variant.steps]
                entry = {"rule": variant.rule.name, "passed": sum(tests[:depth]), "of": sum(tests)}
                owners.append((why, entry))
        if not owners:
            return [branch.step]
        report = self._report(branch.step, owners)
        if isinstance(branch.step, c.Each):  # any miss in the loop outranks this one
            return [c.Bind(c.var("reported", t.BOOL), report), branch.step]
        return [c.Test(c.If(t.BOOL, (branch.step,), c.TRUE, report))]

    def _in_steps(self, steps: tuple[c.Step, ...], function: str) -> tuple[c.Step, ...]:
        probed = []
        for step in steps:
            if isinstance(step, c.Either):
                step = c.Either(tuple(self._in_steps(each, function) for each in step.choices))
            elif why := _why(step):
                report = self._report(step, [(why, {"function": function})])
                step = c.Test(c.If(t.BOOL, (step,), c.TRUE, report))
            probed.append(step)
        return tuple(probed)

    def in_function(self, function: c.Function) -> c.Expr:
        """The body, which tells what failed if it is a chain of conditions."""
        match function.body:
            case c.If(then=c.TRUE, otherwise=c.FALSE) as body if function.title.startswith(
                "fn "
            ) and _is_explicable(body.steps):
                name = f"{self.linkage.pack}.{function.name}"
                return replace(body, steps=self._in_steps(body.steps, name))
        return function.body
