"""What a pack declares. This is all that a pack which imports it gets to see."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from enum import Enum

from dslc.compiler.spans import Span
from dslc.compiler.syntax import nodes as s
from dslc.compiler.typed import types as t
from dslc.compiler.typed.types import Type

CORE = "core"  # the pack that every other imports, and the only one with native functions


class Role(Enum):
    OPERAND = "operand"
    RESULT = "result"
    ATTRIBUTE = "attribute"
    REGION = "region"
    SUCCESSOR = "successor"


class Arity(Enum):
    ONE = ""
    OPTIONAL = "?"
    MANY = "..."

    def of(self, item: Type) -> Type:
        return {"": item, "?": t.optional(item), "...": t.list_of(item)}[self.value]


@dataclass(frozen=True)
class Codec:
    """How a declared attribute is stored. `storage` names one of the engine's STORE_ constants."""

    storage: str
    type: Type  # what it reads as
    width: int = 0
    signedness: str = "SIGNLESS"
    element: Codec | None = None
    decl: str = ""  # with its sigil
    cases: tuple[tuple[str, int], ...] = ()
    separator: str = ", "


@dataclass(frozen=True)
class Field:
    name: str
    role: Role
    arity: Arity
    codec: Codec | None = None
    inferred: bool = False  # it has a default, or a rule for its type

    @property
    def item(self) -> Type:
        if self.codec:
            return self.codec.type
        return {Role.REGION: t.REGION, Role.SUCCESSOR: t.NAMED["Block"]}.get(self.role, t.VALUE)

    @property
    def type(self) -> Type:
        if self.codec and (self.inferred or self.codec.storage == "UNIT"):
            return self.item
        return self.arity.of(self.item)


@dataclass(eq=False)
class Decl:
    """An op; or, with `#` or `!` in front of its name, an attribute or a type."""

    name: str
    pack: str
    fields: list[Field]
    traits: list[str]
    at: Span = field(repr=False)

    @property
    def type(self) -> Type:
        kind = {"#": "Attr", "!": "Type"}.get(self.name[0], "Op")
        return Type(kind, names=(self.name.lstrip("#!"),))

    def with_role(self, role: Role) -> list[Field]:
        return [each for each in self.fields if each.role is role]

    def index(self, name: str) -> int | None:
        return next((i for i, each in enumerate(self.fields) if each.name == name), None)


@dataclass(eq=False)
class Symbol:
    name: str
    pack: str
    public: bool
    at: Span = field(repr=False)  # the name's definition


@dataclass(eq=False)
class Signature(Symbol):
    kind: str  # "fn", "native", "interface", "impl", "const", "rules" or "pass"
    parameters: list[Type]
    result: Type
    number: int = 0  # how many of this kind and name come before it in its pack
    native: str = ""  # what the engine has for it; see rules/core
    changes: bool = False

    @property
    def key(self) -> str:
        """By which other packs find it."""
        return f"{self.kind} {self.name}" + f" {self.number}" * bool(self.number)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parameters))})"

    @property
    def type(self) -> Type:
        return Type("fn", (*self.parameters, self.result))


@dataclass(eq=False)
class Family(Symbol):
    type: Type


@dataclass(eq=False)
class Record(Symbol):
    fields: dict[str, Type]

    @property
    def type(self) -> Type:
        return Type("record", names=(self.pack, self.name))


@dataclass(eq=False)
class Macro(Symbol):
    """A named pattern. It has no types until it is used, so an importer checks it anew."""

    definition: s.Macro


@dataclass(eq=False)
class Rules(Symbol):
    """A rule or a named set of rules. `adder` puts them into a rule set."""

    adder: Signature


@dataclass
class Interface:
    name: str
    imports: list[str]
    functions: dict[str, list[Signature]] = field(default_factory=dict)
    symbols: dict[str, Symbol] = field(default_factory=dict)
    decls: dict[str, Decl] = field(default_factory=dict)
    enums: dict[str, Codec] = field(default_factory=dict)
    discardables: list[str] = field(default_factory=list)
    calls_python: bool = False

    @property
    def fingerprint(self) -> str:
        """Changes when a pack compiled against this one has to be compiled again."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    @property
    def dialects(self) -> list[str]:
        return sorted({name.lstrip("#!").partition(".")[0] for name in self.decls})
