"""What names mean: in a pack, and in the body that is being checked."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.report import Report
from dslc.compiler.symbols import Decl, Interface, Record, Signature, Symbol
from dslc.compiler.types import Type
from dslc.errors import suggestion


@dataclass
class Effect:
    """A call that may change the IR, or an action that does."""

    at: s.Span
    what: str
    callee: Signature | None
    caller: Signature | None
    forbidden: str  # where it stands, if the IR must not change there


class Pack:
    """The pack being checked, among all those that it imports."""

    def __init__(self, own: Interface, imported: dict[str, Interface], report: Report) -> None:
        self.own = own
        self.interfaces = {**imported, own.name: own}
        self.report = report
        self.program = c.Program(own)
        self.effects: list[Effect] = []
        self.broken: set[str] = set()  # names whose definitions failed; "*" stands for any
        self.rule_sets: dict[str, s.Rule | s.RuleSet] = {}
        self.c_names: set[str] = set()

    def error(self, at: s.Span, message: str) -> c.Expr:
        self.report.error(at, message)
        return c.INVALID

    def unknown(self, at: s.Span, what: str, name: str, known: list[str]) -> c.Expr:
        if {name.lstrip("#!").partition(".")[0], "*"} & self.broken:
            return c.INVALID
        return self.error(at, f"unknown {what} '{name}'{suggestion(name, known)}")

    def c_name(self, wanted: str) -> str:
        stem = "".join(each if each.isascii() and each.isalnum() else "_" for each in wanted)
        names = (stem + (f"_{n}" if n > 1 else "") for n in range(1, len(self.c_names) + 2))
        name = next(each for each in names if each not in self.c_names)
        self.c_names.add(name)
        return name

    def _visible(self, pack: str) -> list[Interface]:
        return [self.interfaces[name] for name in [pack, *self.interfaces[pack].imports]]

    def functions(self, name: str, pack: str) -> list[Signature]:
        """The pack's own first."""
        found = [each for seen in self._visible(pack) for each in seen.functions.get(name, [])]
        return [each for each in found if each.public or each.pack == pack]

    def symbol(self, name: str, pack: str) -> Symbol | None:
        found = (seen.symbols[name] for seen in self._visible(pack) if name in seen.symbols)
        return next((each for each in found if each.public or each.pack == pack), None)

    def names(self, pack: str) -> list[str]:
        every = [name for seen in self._visible(pack) for name in [*seen.functions, *seen.symbols]]
        return [name for name in every if self.functions(name, pack) or self.symbol(name, pack)]

    def decl(self, name: str) -> Decl | None:
        return next((i.decls[name] for i in self.interfaces.values() if name in i.decls), None)

    def decls(self, type: Type) -> list[Decl]:
        """What a value of an op, attribute or type type may be; nothing if it may be anything."""
        sigil = {"Op": "", "Attr": "#", "Type": "!"}.get(type.kind)
        found = [self.decl(sigil + name) for name in type.names] if sigil is not None else []
        return [each for each in found if each]

    def is_dialect(self, name: str) -> bool:
        return any(name in each.dialects for each in self.interfaces.values())

    def unknown_decl(self, at: s.Span, name: str) -> c.Expr:
        what = {"#": "attribute", "!": "type"}.get(name[0], "op")
        dialect = name.lstrip("#!").partition(".")[0]
        if {dialect, "*"} & self.broken:
            return c.INVALID
        if not self.is_dialect(dialect):
            dialects = [each for seen in self.interfaces.values() for each in seen.dialects]
            hint = suggestion(dialect, dialects) or f"; is 'import {dialect}' missing?"
            return self.error(at, f"unknown dialect '{dialect}'{hint}")
        prefix = name[: name.index(dialect) + len(dialect) + 1]
        known = [each for seen in self.interfaces.values() for each in seen.decls]
        hint = suggestion(
            name[len(prefix) :], [each[len(prefix) :] for each in known if each.startswith(prefix)]
        )
        return self.error(at, f"unknown {what} '{name}'" + hint.replace("'", f"'{prefix}", 1))

    def record(self, type: Type) -> Record:
        found = self.interfaces[type.names[0]].symbols[type.names[1]]
        assert isinstance(found, Record)
        return found

    def shape(self, type: Type, within: tuple[Type, ...] = ()) -> str:
        """How the engine compares values of a type. A record within itself goes by identity."""
        if type.kind == "list" or (type.kind == "optional" and type.is_boxed):
            return "L" + self.shape(type.item, within)
        if type.kind == "optional":
            return self.shape(type.item, within)
        if type.kind == "tuple" or (type.kind == "record" and type not in within):
            items = type.arguments or self.record(type).fields.values()
            return "(" + "".join(self.shape(each, (*within, type)) for each in items) + ")"
        return "w"


@dataclass
class Frame:
    """Where source text comes from: the body itself, or one use of a named pattern."""

    pack: str
    number: int = 0
    arguments: dict[str, tuple[s.Node, Frame]] = field(default_factory=dict)
    within: tuple[str, ...] = ()


@dataclass(frozen=True)
class Local:
    value: c.Expr
    mutable: bool = False


class Body:
    """The state of checking one function, rule, pass or hook."""

    def __init__(self, pack: Pack, forbidden: str = "", owner: Signature | None = None) -> None:
        self.pack = pack
        self.forbidden = forbidden
        self.owner = owner
        self.frame = Frame(pack.own.name)
        self.frames = 0
        self.locals: dict[tuple[int, str], Local] = {}
        self.used_names: set[str] = set()
        self.result: Type | None = None  # None where `return` cannot stand
        self.in_loop = False
        self.scope_op: c.Expr | None = None  # what a schedule runs on by default
        self.bindings: list[tuple[s.Node, c.Var]] = []  # the names that its own patterns bind
        self.splits = 0  # commutative ops whose two orders were written out

    def error(self, at: s.Span, message: str) -> c.Expr:
        return self.pack.error(at, message)

    def fresh(self, name: str, type: Type) -> c.Var:
        names = (name + (f"_{n}" if n > 1 else "") for n in range(1, len(self.used_names) + 2))
        unused = next(each for each in names if each not in self.used_names)
        self.used_names.add(unused)
        return c.var(unused, type)

    def declare(self, name: str, type: Type, mutable: bool = False) -> c.Var:
        var = self.fresh(f"v_{name}", type)
        self.define(name, var, mutable)
        return var

    def define(self, name: str, value: c.Expr, mutable: bool = False) -> None:
        self.locals[self.frame.number, name] = Local(value, mutable)

    def local(self, name: str) -> Local | None:
        return self.locals.get((self.frame.number, name))

    def local_names(self) -> list[str]:
        return [name for frame, name in self.locals if frame == self.frame.number]

    def functions(self, name: str) -> list[Signature]:
        return self.pack.functions(name, self.frame.pack)

    def symbol(self, name: str) -> Symbol | None:
        return self.pack.symbol(name, self.frame.pack)

    def note_effect(self, at: s.Span, what: str, callee: Signature | None = None) -> None:
        self.pack.effects.append(Effect(at, what, callee, self.owner, self.forbidden))

    def shape(self, type: Type) -> c.Expr:
        return c.Literal(t.ADDRESS, f'b"{self.pack.shape(type)}"')

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = self.locals
        self.locals = dict(outer)
        yield
        self.locals = outer

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        yield
        self.frame = outer

    @contextmanager
    def jumps(self, in_loop: bool, may_return: bool = True) -> Iterator[None]:
        outer = self.in_loop, self.result
        self.in_loop, self.result = in_loop, self.result if may_return else None
        yield
        self.in_loop, self.result = outer
