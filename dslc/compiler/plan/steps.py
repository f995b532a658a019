"""A plan: how a pack's patterns are matched, and its loops and schedules run.

A match is a row of steps. When one fails, the nearest `Each` before it goes on to its next item,
and with none the match has failed. So nothing that follows a choice is ever written twice.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from dslc.compiler.spans import Span
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import patterns as p
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import Expr, Node, Variable, parts
from dslc.compiler.typed.program import Function, Program, Rule
from dslc.compiler.typed.symbols import Decl, Signature
from dslc.compiler.typed.types import Type


@dataclass(eq=False)
class Owner:
    """A rule, named pattern or predicate, whose misses can be explained."""

    kind: str
    name: str
    tests: int = 0  # on the longest way through it


@dataclass(frozen=True)
class Shown(Node):
    label: str  # empty for the subject of a pattern
    value: Expr


@dataclass(frozen=True)
class Reason(Node):
    """What a step stands for in the source, and the values that explain its failure."""

    owner: Owner
    passed: int  # the owner's tests before it
    kind: str  # "pattern", "condition", "search" or "use"
    at: Span
    shown: tuple[Shown, ...] = ()
    lenient: bool = False  # matching can safely go on after it has failed


@dataclass(frozen=True)
class Step(Node):
    pass


@dataclass(frozen=True)
class Bind(Step):
    variable: Variable
    value: Expr


@dataclass(frozen=True)
class Test(Step):
    """A step that rules share has a reason for each."""

    condition: Expr
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Each(Step):
    """Each item of a list or key of a table; or each number from `start` up to an int."""

    variable: Variable
    items: Expr
    start: Expr | None = None
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Case(Node):
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Switch(Step):
    """The steps of one case, by its number. A case with an `Each` in it ends in a `Note`."""

    number: Expr
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class Try(Step):
    """Bind what a named pattern finds."""

    variable: Variable
    search: Search
    arguments: tuple[Expr, ...]
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Note(Step):
    """Add one way of matching to a list, and look for more."""

    ways: Expr
    way: Expr


@dataclass(frozen=True)
class Give(Step):
    """Return from the function."""

    value: Expr


@dataclass(frozen=True)
class Narrow(Step):
    """A test that only spares others, and so is left out while misses are explained."""

    condition: Expr


@dataclass(frozen=True)
class Turn(Step):
    """In a sieve: note that the rule with this number may match; or go on if it is its turn."""

    number: int


@dataclass(frozen=True)
class Apply(Step):
    """The rule has matched. If its rewrite changes nothing, matching goes on."""

    rewrite: Rewrite
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Tree(Node):
    """Steps, and then each of the children in turn. A leaf has the rule that it is for."""

    steps: tuple[Step, ...]
    children: tuple[Tree, ...] = ()
    rule: Rule | None = None


@dataclass(frozen=True)
class Producer(Expr):
    """The op that makes a value; or no op, which only `IsOp` may see."""

    value: Expr


@dataclass(frozen=True)
class IsOp(Expr):
    """Of an op or a name. With no names, whether there is an op."""

    op: Expr
    names: tuple[str, ...]


@dataclass(frozen=True)
class Operands(Expr):
    """One declared group of an op's operands. Where `swap` is 1, the other one of two."""

    op: Expr
    index: int
    decl: Decl = field(compare=False)
    swap: Expr | None = None


@dataclass(frozen=True)
class IsDeclared(Expr):
    value: Expr
    decl: Decl


@dataclass(frozen=True)
class IsGiven(Expr):
    value: Expr


@dataclass(frozen=True)
class Content(Expr):
    """Of an optional that is known to have one."""

    value: Expr


@dataclass(frozen=True)
class Argument(Expr):
    """Of the rule that is being matched."""

    index: int


@dataclass(frozen=True)
class Kept(Expr):
    """The value of a constant, which is worked out once for each module and must not change."""

    constant: Signature
    value: Expr


@dataclass(frozen=True)
class Taken(Expr):
    """The ops of a trail, as one list."""

    trail: Expr


@dataclass(frozen=True)
class Append(Expr):
    """To a list that is still being made."""

    items: Expr
    item: Expr


@dataclass(frozen=True)
class SameLength(Expr):
    """An error in the rule unless two lists are equally long."""

    first: Expr
    second: Expr


@dataclass(frozen=True)
class Branch(Expr):
    """`then` for the first way through the steps, or `otherwise` if there is none."""

    steps: tuple[Step, ...]
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Decide(Expr):
    """The whole body of a function: its steps end in a `Give`, or it gives false."""

    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Repeat(Expr):
    each: Each
    body: Expr


@dataclass(frozen=True)
class Forever(Expr):
    """Up to a `break`, or the engine's limit of turns."""

    body: Expr


@dataclass(frozen=True)
class AddGroup(Expr):
    target: Expr
    group: str


@dataclass(frozen=True)
class AddMatchers(Expr):
    target: Expr
    matchers: tuple[Matcher, ...]
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Run(Expr):
    """Make a set of rules, fill it, and run a schedule. One that `reuses` may give the memory of
    erased ops to new ones."""

    kind: str
    top_down: bool
    rules: Variable
    filling: Expr
    scope: Expr
    reuses: bool


@dataclass(eq=False)
class Search:
    """A named pattern as a function. A way of matching has its outputs, and then the trail of ops
    if the rule asks for that. The function gives whether there is a way, if that is all there is to
    it; an optional way, if there cannot be several; and else it adds them all to a list."""

    definition: p.Definition
    owner: Owner
    way: tuple[Type, ...]
    parameters: list[Variable]  # the subject, the inputs, the trail and the list
    result: Type = t.NEVER
    steps: tuple[Step, ...] = ()
    failure: Expr | None = None  # what it gives if no step has


@dataclass(eq=False)
class Rewrite:
    rule: Rule
    parameters: list[Variable]  # the root, and the variables of the match that it uses
    body: Expr


@dataclass(eq=False)
class Matcher:
    """The rules of some root ops, or of any op. A sieve is run once to find the rules that may
    match, and then once for each of those."""

    roots: tuple[str, ...]
    rules: list[Rule]
    tree: Tree
    is_sieve: bool


@dataclass
class Plan:
    program: Program
    functions: dict[Function, Expr] = field(default_factory=dict)
    recalled: set[Function] = field(default_factory=set)  # those that keep their results
    searches: dict[tuple[p.Definition, bool], Search] = field(default_factory=dict)
    rules: dict[str, Tree] = field(default_factory=dict)  # each by itself
    roots: dict[str, tuple[str, ...]] = field(default_factory=dict)  # none, for any op
    rewrites: dict[str, Rewrite] = field(default_factory=dict)
    matchers: dict[tuple[tuple[str, ...], tuple[Rule, ...]], Matcher] = field(default_factory=dict)


def has_choice(steps: Sequence[Step]) -> bool:
    return any(isinstance(each, Each) for each in steps)


def free_variables(*nodes: Node) -> list[Variable]:
    """Those that the nodes read before they give them a value."""
    free: dict[Variable, None] = {}
    bound: set[Variable] = set()
    for part in parts(*nodes):
        if isinstance(part, Bind | Each | Try | e.Assign):
            bound.add(part.variable)
        elif isinstance(part, e.NewRegion | Run):
            bound.add(part.arguments if isinstance(part, e.NewRegion) else part.rules)
        elif isinstance(part, e.Read) and part.variable not in bound:
            free[part.variable] = None
    return list(free)
