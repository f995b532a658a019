"""The nodes of a decision tree."""

from __future__ import annotations

from dataclasses import dataclass, field

from dslc.compiler import code as c


@dataclass(eq=False)
class Variant:
    """A rule with one choice made at each of its alternatives."""

    rule: c.Rule
    roots: tuple[str, ...]  # none, if it takes any op
    steps: list[c.Step]
    arguments: list[c.Expr]  # of the rule's rewrite
    matched: list[c.Expr]


@dataclass
class Branch:
    step: c.Step
    children: Tree = field(default_factory=list)


Tree = list[Branch | Variant]
