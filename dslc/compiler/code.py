"""Typed code: what the checker makes of a pack. Only calls into the engine are left in it.

Two expressions are equal if they compute the same, whatever their types and places in the source.
The planner relies on that to share tests between rules.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from dslc.compiler import types as t
from dslc.compiler.symbols import Decl, Interface
from dslc.compiler.syntax import Node, Span
from dslc.compiler.types import Type


@dataclass(frozen=True)
class Expr:
    type: Type = field(compare=False)


@dataclass(frozen=True)
class Literal(Expr):
    code: str


@dataclass(frozen=True)
class Text(Expr):
    value: str


@dataclass(frozen=True)
class Slot(Expr):
    """The number under which each module keeps one of the pack's constants."""

    key: str


@dataclass(frozen=True)
class Var(Expr):
    name: str
    c: str


@dataclass(frozen=True)
class DeclRef(Expr):
    name: str


@dataclass(frozen=True)
class FunctionRef(Expr):
    pack: str
    target: str


@dataclass(frozen=True)
class Call(Expr):
    """A call of an engine function or of a function value. Without a site it cannot fail."""

    target: str | Expr
    arguments: tuple[Expr, ...]
    site: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Member(Expr):
    owner: Expr
    name: str


@dataclass(frozen=True)
class Cast(Expr):
    """The same bits as another type. An int stands for a word of a list."""

    value: Expr


@dataclass(frozen=True)
class Infix(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Not(Expr):
    value: Expr


@dataclass(frozen=True)
class Seq(Expr):
    """Has the value of its last item."""

    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Assign(Expr):
    var: Var
    value: Expr


@dataclass(frozen=True)
class Why:
    """What a step stands for in the source, and the values that explain its failure."""

    node: Node
    kind: str  # pattern, condition or search
    values: tuple[tuple[Node | None, Expr], ...]  # the subject of a pattern has no node
    lenient: bool = False  # matching can safely go on after it has failed


@dataclass(frozen=True)
class Step:
    """One step of a match. When a later step fails, an earlier one tries its next choice."""


@dataclass(frozen=True)
class Test(Step):
    condition: Expr
    why: Why | None = field(default=None, compare=False)


@dataclass(frozen=True)
class IsOp(Step):
    op: Expr
    names: tuple[str, ...]
    why: Why | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Bind(Step):
    var: Var
    value: Expr


@dataclass(frozen=True)
class Each(Step):
    """Try each item of a list, or each number from zero up to an int."""

    var: Var
    items: Expr
    why: Why | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Either(Step):
    choices: tuple[tuple[Step, ...], ...]


@dataclass(frozen=True)
class If(Expr):
    steps: tuple[Step, ...]
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class For(Expr):
    each: Each
    body: Expr


@dataclass(frozen=True)
class Forever(Expr):
    body: Expr


@dataclass(frozen=True)
class Jump(Expr):
    keyword: str  # return, break or continue
    value: Expr | None = None


@dataclass(frozen=True)
class AddRules(Expr):
    """Put rules of this pack into a rule set, merged into one matcher per root op."""

    target: Expr
    rules: tuple[str, ...]
    arguments: Expr


def var(name: str, type: Type) -> Var:
    return Var(type, name, type.c)


def number(value: int) -> Literal:
    return Literal(t.INT, f"{value}LL")


def engine(target: str, type: Type, *arguments: Expr, at: Span | None = None) -> Call:
    """A call of an engine function that takes the context first."""
    return Call(type, target, (CONTEXT, *arguments), at)


def cast(value: Expr, type: Type) -> Expr:
    return (
        replace(value, type=type)
        if isinstance(value, Var) and value.c == type.c
        else (value if value.type == type else Cast(type, value))
    )


def word(value: Expr) -> Expr:
    return cast(value, t.INT)


def seq(*items: Expr) -> Seq:
    return Seq(items[-1].type if items else t.VOID, items)


def assign(target: Var, value: Expr) -> Assign:
    return Assign(t.VOID, target, value)


def is_given(value: Expr) -> Expr:
    return Infix(t.BOOL, "!=", value, NULL)


def holds(steps: tuple[Step, ...]) -> Expr:
    if len(steps) == 1 and isinstance(steps[0], Test):
        return steps[0].condition
    return If(t.BOOL, steps, TRUE, FALSE)


def item(items: Expr, index: int | Expr, type: Type) -> Expr:
    """An item that is known to be there."""
    place = number(index) if isinstance(index, int) else index
    return cast(Infix(t.INT, "[]", Member(t.ADDRESS, items, "items"), place), type)


CONTEXT = Literal(t.ADDRESS, "c")
NULL = Literal(t.NONE, "NULL")
TRUE, FALSE = Literal(t.BOOL, "True"), Literal(t.BOOL, "False")
NOTHING = Seq(t.VOID, ())
INVALID = Literal(t.ERROR, "0")
OBSERVED = is_given(Member(t.ADDRESS, CONTEXT, "observer"))
ROOT = var("root", t.OP)
MATCHED = var("matched", t.list_of(t.OP))  # the planner gives it its value

_Tree = TypeVar("_Tree")


def parts(tree: Any) -> Iterator[Expr | Step]:
    """Every expression and step in a tree."""
    if isinstance(tree, tuple) and not isinstance(tree, Span):
        for each in tree:
            yield from parts(each)
    elif isinstance(tree, Expr | Step):
        yield tree
        for each in fields(tree):
            yield from parts(getattr(tree, each.name))


def rename(tree: _Tree, new: Callable[[Var], Expr]) -> _Tree:
    """The tree with each variable replaced."""
    result: Any = tree
    if isinstance(tree, Var):
        result = cast(new(tree), tree.type)
    elif isinstance(tree, tuple) and not isinstance(tree, Span):
        result = tuple(rename(each, new) for each in tree)
    elif isinstance(tree, Expr | Step | Why):
        result = type(tree)(*(rename(getattr(tree, each.name), new) for each in fields(tree)))
    return result  # type: ignore[no-any-return]


@dataclass
class Function:
    name: str
    parameters: list[Var]
    result: Type
    body: Expr
    title: str
    at: Span
    exported: bool = False


@dataclass
class Rule:
    name: str
    steps: tuple[Step, ...]
    rewrite: Function  # takes the root, and then the variables of the match that it uses
    source: Node
    bindings: list[tuple[Node, Var]]  # the names that it binds


@dataclass
class Directive:
    """One step of a declared syntax, as the engine's `Directive` holds it."""

    action: str
    spaced: bool = False
    text: str | None = None
    field: int = 0
    other: int = 0
    length: int = 0
    parse: str = ""
    write: str = ""


@dataclass
class Definition:
    """All that the engine is told about a declaration."""

    decl: Decl
    hooks: dict[str, str] = field(default_factory=dict)  # a member of Decl to a function
    texts: dict[str, str] = field(default_factory=dict)  # a member of Decl to its text
    field_hooks: dict[int, tuple[str, int]] = field(
        default_factory=dict
    )  # with the fields it needs
    syntax: list[Directive] | None = None
    in_syntax: set[int] = field(default_factory=set)


@dataclass
class Pass:
    name: str
    function: str
    anchor: str
    summary: str
    options: list[tuple[str, str, object]]  # name, type, default


@dataclass
class Program:
    interface: Interface
    functions: list[Function] = field(default_factory=list)
    rules: dict[str, Rule] = field(default_factory=dict)
    definitions: list[Definition] = field(default_factory=list)
    discardables: list[tuple[str, str, str]] = field(default_factory=list)  # name, subject, hook
    implementations: list[tuple[str, str, str]] = field(default_factory=list)  # interface, op, code
    passes: list[Pass] = field(default_factory=list)
    add_folds: str = ""
    calls_python: bool = False
