"""The names that a pack's generated code shares: constants, declarations and imported functions."""

from __future__ import annotations

from dataclasses import dataclass, field

from dslc.compiler import code as c
from dslc.compiler.syntax import Span
from dslc.compiler.types import Type


def quoted(text: str) -> str:
    """A Cython bytes literal. Whatever the text holds, it stays data."""
    plain = b" !#$%&()*+,-./:;<=>@[]^_`{|}~"
    escaped = (
        chr(byte) if bytes([byte]).isalnum() or byte in plain else f"\\{byte:03o}"
        for byte in text.encode(errors="replace")
    )
    return f'b"{"".join(escaped)}"'


@dataclass
class Linkage:
    pack: str
    slots: dict[c.Text | c.Slot, int] = field(default_factory=dict)
    decls: dict[str, str] = field(default_factory=dict)
    function_types: dict[tuple[str, ...], str] = field(default_factory=dict)
    imports: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)  # name and type
    sites: dict[Span, int] = field(default_factory=dict)

    def label(self, number: int) -> str:
        """How the code names an entry of one of the tables in the pack's guide."""
        return quoted(f"{self.pack}#{number}")

    def site(self, at: Span) -> str:
        """Lines are kept out of the code, which can then move in its file and stay compiled."""
        return self.label(self.sites.setdefault(at, len(self.sites)))

    def slot(self, constant: c.Text | c.Slot) -> str:
        return f"constants + {self.slots.setdefault(constant, len(self.slots))}"

    def decl(self, name: str) -> str:
        readable = name.lstrip("#!").replace(".", "_")
        return self.decls.setdefault(name, f"D{len(self.decls)}_{readable}")

    def function_type(self, type: Type) -> str:
        """The key is the C types of the parameters, and then that of the result."""
        key = tuple(each.c for each in type.arguments)
        return self.function_types.setdefault(key, f"Function{len(self.function_types)}")

    def function(self, function: c.FunctionRef) -> str:
        if function.pack == self.pack:
            return function.target
        entry = f"I{len(self.imports)}_{function.target}", self.function_type(function.type)
        return self.imports.setdefault((function.pack, function.target), entry)[0]
