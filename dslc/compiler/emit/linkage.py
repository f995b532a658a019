"""The names that a pack's functions share, and the tables of its guide."""

from __future__ import annotations

import keyword
import re
from dataclasses import dataclass
from functools import cache

from dslc.compiler.emit.c_types import c_type
from dslc.compiler.emit.engine_api import declared_names
from dslc.compiler.plan import steps as m
from dslc.compiler.spans import Span
from dslc.compiler.typed.program import Program
from dslc.compiler.typed.symbols import Decl, Signature
from dslc.compiler.typed.types import Type
from dslc.packs.manifest import Place, Probe

_CYTHON = """api bint by cdef char cimport const cpdef ctypedef cython double enum exec extern float
    from gil include inline int long noexcept nogil object print public range readonly short signed
    sizeof struct union unsigned void volatile DEF IF ELIF ELSE NULL"""
_TEMPLATES = """c arguments at changes codecs constants labels link miss miss2 miss3
    pack packs recall recall_words register_pack subject turns via"""


@cache
def _reserved() -> frozenset[str]:
    return frozenset([*keyword.kwlist, *_CYTHON.split(), *_TEMPLATES.split(), *declared_names()])


def free_name(wanted: str, *taken: set[str] | dict[str, str]) -> str:
    """`wanted`, as far as it is an identifier that nothing else has."""
    stem = re.sub(r"\W", "_", wanted, flags=re.ASCII).lstrip("_") or "unnamed"
    stem = "n" * stem[0].isdigit() + stem + "_" * (stem in _reserved())
    name, number = stem, 1
    while any(name in each for each in taken):
        number += 1
        name = f"{stem.rstrip('_')}_{number}"
    return name


def place(at: Span) -> Place:
    return at.file, at.line, at.column


@dataclass
class Import:
    name: str
    type: str
    signature: Signature


class Linkage:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.pack = program.interface.name
        self.globals: set[str] = set()
        self.locals: set[str] = set()  # of all functions, which a global must not meet
        self.slots: dict[str | Signature, int] = {}  # of texts and constants, in each module
        self.decls: dict[Decl, str] = {}
        self.fields: dict[tuple[str, int], str] = {}  # the constants that name their indices
        self.function_types: dict[tuple[str, ...], str] = {}  # the parameters, then the result
        self.imports: dict[Signature, Import] = {}
        self.functions: dict[object, str] = {}
        self.sites: dict[Place, int] = {}
        self.probes: list[list[Probe]] = []
        self.matchers: dict[m.Matcher, int] = {}  # those that are scheduled, by their labels
        self.helpers: set[str] = set()  # those of the template's that are used

    def new_global(self, wanted: str) -> str:
        name = free_name(wanted, self.globals, self.locals)
        self.globals.add(name)
        return name

    def site(self, at: Span) -> int:
        """Lines are kept out of the code, which can then move in its file and stay compiled."""
        return self.sites.setdefault(place(at), len(self.sites))

    def slot(self, constant: str | Signature) -> str:
        return f"constants + {self.slots.setdefault(constant, len(self.slots))}"

    def decl(self, decl: Decl) -> str:
        if decl not in self.decls:
            self.decls[decl] = self.new_global(decl.name[decl.name[0] in "#!" :])
        return self.decls[decl]

    def field(self, owner: str, name: str, index: int) -> str:
        key = f"{owner.rpartition('.')[2]}_{name}".upper(), index
        if key not in self.fields:
            self.fields[key] = self.new_global(key[0])
        return self.fields[key]

    def function_type(self, type: Type) -> str:
        key = tuple(map(c_type, type.arguments))
        if key not in self.function_types:
            self.function_types[key] = self.new_global(f"Function{len(self.function_types)}")
        return self.function_types[key]

    def name_of(self, function: object, wanted: str) -> str:
        if function not in self.functions:
            self.functions[function] = self.new_global(wanted)
        return self.functions[function]

    def function(self, signature: Signature) -> str:
        name = signature.name if re.match(r"\w", signature.name) else "operator"
        name = name if signature.name else "default"
        if signature.pack == self.pack:
            return self.name_of(signature, f"{signature.kind}_{name}")
        if signature not in self.imports:
            own = self.new_global(f"{signature.pack}_{name}")
            self.imports[signature] = Import(own, self.function_type(signature.type), signature)
        return self.imports[signature].name
