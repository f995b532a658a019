"""A checked pack."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from dslc.compiler.spans import Span
from dslc.compiler.typed.expressions import Loop
from dslc.compiler.typed.nodes import Expr, Variable
from dslc.compiler.typed.symbols import Decl, Interface, Record, Signature
from dslc.compiler.typed.types import Type


@dataclass(eq=False)
class Function:
    """Also a constant, a pass, a set of rules, or, with no signature, a declaration's hook."""

    name: str
    at: Span
    parameters: list[Variable]
    body: Expr
    signature: Signature | None = None


@dataclass(eq=False)
class Rule:
    """A clause is a condition, such as the `Is` of a `match`, or the loop of a `for`."""

    name: str
    kind: str  # "rule", "fold" or "meaning"
    at: Span
    root: Variable
    parameters: list[Variable]
    clauses: tuple[Expr | Loop, ...]
    matched: Variable
    rewrite: Expr
    over_reals: bool


@dataclass
class Directive:
    """One step of a declared syntax, as the engine's `Directive` holds it."""

    action: str
    spaced: bool = False
    text: str | None = None
    field: int = 0
    other: int = 0
    length: int = 0
    parse: Function | None = None
    write: Function | None = None


@dataclass
class Declaration:
    """Ops that are declared together, or one attribute or type. A field goes by its index."""

    decls: list[Decl]
    hooks: dict[str, Function] = field(default_factory=dict)  # by their detail, such as "verify"
    texts: dict[str, str] = field(default_factory=dict)  # the same, such as "old_name"
    defaults: dict[int, Function] = field(default_factory=dict)
    inferences: dict[int, tuple[Function, set[int]]] = field(default_factory=dict)  # and needs
    syntax: list[Directive] | None = None
    in_syntax: set[int] = field(default_factory=set)


@dataclass
class Discardable:
    name: str
    subject: str  # "results" or "op"
    carrier: Function | None


@dataclass
class Implementation:
    interface: Signature
    op: Decl
    function: Signature


@dataclass
class Pass:
    """Its function takes the op that it runs on, and then the options."""

    name: str
    function: Function
    anchor: str
    summary: str
    options: list[tuple[str, str, Any]]  # name, type, default
    key: str  # of its function
    is_meaning: bool


@dataclass
class Program:
    interface: Interface
    interfaces: dict[str, Interface]  # all that it imports, each after its own imports; then itself
    comments: list[Span]
    functions: list[Function] = field(default_factory=list)
    rules: dict[str, Rule] = field(default_factory=dict)
    declarations: list[Declaration] = field(default_factory=list)
    discardables: list[Discardable] = field(default_factory=list)
    implementations: list[Implementation] = field(default_factory=list)
    passes: list[Pass] = field(default_factory=list)
    groups: dict[str, Function] = field(default_factory=dict)  # add its "folds" and "canonicals"
    owners: dict[Span, Type] = field(default_factory=dict)  # of each `x.name` that is unknown
    runs_canonicals: bool = False

    @property
    def needs(self) -> dict[str, Interface]:
        return {name: each for name, each in self.interfaces.items() if each is not self.interface}

    def decl(self, name: str) -> Decl | None:
        return next((i.decls[name] for i in self.interfaces.values() if name in i.decls), None)

    def decls(self, type: Type) -> list[Decl]:
        """What a value of an op, attribute or type type may be; nothing if it may be anything."""
        found = map(self.decl, type.decl_names if type.kind in ("Op", "Attr", "Type") else [])
        return [each for each in found if each]

    def record(self, type: Type) -> Record:
        found = self.interfaces[type.names[0]].symbols[type.names[1]]
        assert isinstance(found, Record)
        return found

    def comment_above(self, at: Span) -> str:
        """The lines of comment that stand right above a definition, as one."""
        own = {
            each.line: each for each in self.comments if (each.file, each.column) == (at.file, 1)
        }
        lines: list[str] = []
        while comment := own.get(at.line - 1 - len(lines)):
            lines.insert(0, comment.text[2:].strip())
        return " ".join(lines)
