"""Read-only handles to the parts of a module. One to an op that is gone raises when it is used."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

from dslc_engine.inspection import Inspector
from dslc_engine.module import EngineError, NativeModule

from dslc.errors import Diagnostic, Error
from dslc.text import Text

_STRING_OR_NUMBER = re.compile(r'"(?:[^"\\\n]|\\.)*"|%(\d+)')
_RESULT_NAMES = re.compile(rb"((?:%[\w$.-]+(?::\d+)?\s*,?\s*)+)=\s*\Z")
_NAME = re.compile(rb"(%[\w$.-]+)(?::(\d+))?")


def _decoded(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


class Reader:
    """What the handles of one module share. Values keep the names that they have in its text."""

    def __init__(self, native: NativeModule, text: Text) -> None:
        self.inspector = Inspector(native)
        self.text = text
        self._names: dict[int, str] = {}
        self._claimed: set[tuple[int, int]] = set()
        self._new_values = 0

    @property
    def root(self) -> Op:
        return Op(self, self.inspector.root())

    def _written_name(self, op: int, index: int, position: int) -> bytes | None:
        source = self.text.source
        if not op:
            found = _NAME.match(source, position)
            return found[1] if found else None
        start = max(source.rfind(b"\n", 0, position) + 1, position - 2000)
        results = _RESULT_NAMES.search(source, start, position)
        if results is None or self.inspector.op_origin(op)[1]:
            return None
        for name, count in _NAME.findall(results[1]):
            if index < int(count or 1):
                return bytes(name + (b"#%d" % index if count else b""))
            index -= int(count or 1)
        return None

    def name_of(self, value: int) -> str:
        if value not in self._names:
            op, index, position = self.inspector.value_origin(value)
            is_first = position >= 0 and (position, index) not in self._claimed
            name = self._written_name(op, index, position) if is_first else None
            if name:
                self._claimed.add((position, index))
            else:
                self._new_values += 1
            self._names[value] = _decoded(name) if name else f"%new{self._new_values}"
        return self._names[value]

    def numbered_text(self, op: int) -> bytes:
        """An op that is not valid may not fit its custom form."""
        try:
            return self.inspector.op_text(op, False)
        except EngineError:
            return self.inspector.op_text(op, True)

    def with_names(self, numbered: bytes) -> str:
        def named(found: re.Match[str]) -> str:
            value = self.inspector.numbered(int(found[1][:18])) if found[1] else 0
            return self.name_of(value) if value else found[0]

        return _STRING_OR_NUMBER.sub(named, _decoded(numbered))

    def read(self, word: int, outline: list[Any]) -> object:
        """A value of the rule language. What has no counterpart in Python is `...`."""
        kind, *inner = outline
        items = self.inspector.list_items
        match kind:
            case "int":
                return word
            case "bool":
                return bool(word)
            case "float":
                return struct.unpack("d", struct.pack("q", word))[0]
            case "optional" | "boxed":
                content = items(word)[0] if word and kind == "boxed" else word
                return self.read(content, inner[0]) if word else None
            case "list":
                return [self.read(each, inner[0]) for each in items(word)]
            case "tuple":
                return tuple(map(self.read, items(word), inner))
            case "str":
                return _decoded(self.inspector.attribute_value(word))
            case "OpName":
                return self.inspector.declared_name(word)
            case "Use":
                return Value(self, self.inspector.use_value(word))
        return _HANDLES[kind](self, word) if kind in _HANDLES else ...


class Location(NamedTuple):
    """Where an op stands in the text that was parsed. A new op has that of the op it came from."""

    file: str
    line: int
    column: int


class _Handle:
    def __init__(self, reader: Reader, address: int) -> None:
        self._reader = reader
        self._inspector = reader.inspector
        self._address = address

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and hash(other) == hash(self)

    def __hash__(self) -> int:
        return self._address


class Attribute(_Handle):
    """`str` gives its MLIR text."""

    @property
    def value(self) -> bool | int | float | str | list[Any] | None:
        """Of a number, a string, or an array of such; otherwise None."""

        def plain(value: Any) -> Any:
            if isinstance(value, list):
                return [plain(each) for each in value]
            return _decoded(value) if isinstance(value, bytes) else value

        return plain(self._inspector.attribute_value(self._address))  # type: ignore[no-any-return]

    def __str__(self) -> str:
        return _decoded(self._inspector.text_of(self._address))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Type(Attribute):
    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """Of a ranked tensor, memref or vector, with None for a dynamic size; otherwise None."""
        sizes = self._inspector.type_parts(self._address)[0]
        return None if sizes is None else tuple(sizes)

    @property
    def element(self) -> Type:
        """The type itself, if it has no elements."""
        return Type(self._reader, self._inspector.type_parts(self._address)[1])


class Value(_Handle):
    """`str` gives its name."""

    @property
    def type(self) -> Type:
        return Type(self._reader, self._inspector.value_type(self._address))

    @property
    def producer(self) -> Op | None:
        """None for the argument of a block."""
        op = self._inspector.value_origin(self._address)[0]
        return Op(self._reader, op) if op else None

    @property
    def users(self) -> list[Op]:
        """An op for each use, in no particular order."""
        return [Op(self._reader, each) for each in self._inspector.value_users(self._address)]

    def __str__(self) -> str:
        return self._reader.name_of(self._address)

    def __repr__(self) -> str:
        return f"<Value {self}: {self.type}>"


class Block(_Handle):
    @property
    def arguments(self) -> list[Value]:
        return [Value(self._reader, v) for v in self._inspector.arguments_in(self._address)]

    @property
    def ops(self) -> list[Op]:
        return [Op(self._reader, each) for each in self._inspector.ops_in(self._address)]


class Op(_Handle):
    """`str` gives its MLIR text."""

    @property
    def _live(self) -> int:
        if self.is_erased:
            name = self._inspector.op_name(self._address)
            raise Error(self._point_at(f"this '{name}' is no longer in the module", "error"))
        return self._address

    @property
    def is_erased(self) -> bool:
        return not self._inspector.is_live(self._address)

    @property
    def name(self) -> str:
        return self._inspector.op_name(self._live)

    @property
    def operands(self) -> list[Value]:
        return [Value(self._reader, each) for each in self._inspector.operands_of(self._live)]

    @property
    def results(self) -> list[Value]:
        return [Value(self._reader, each) for each in self._inspector.results_of(self._live)]

    @property
    def attributes(self) -> dict[str, Attribute]:
        """Both the declared and the discardable ones."""
        words = [Attribute(self._reader, a) for a in self._inspector.attributes_of(self._live)]
        return {str(key.value): value for key, value in zip(words[::2], words[1::2], strict=True)}

    @property
    def regions(self) -> list[list[Block]]:
        regions = map(self._inspector.blocks_in, self._inspector.regions_of(self._live))
        return [[Block(self._reader, each) for each in blocks] for blocks in regions]

    @property
    def parent(self) -> Op | None:
        parent = self._inspector.parent_of(self._live)
        return Op(self._reader, parent) if parent else None

    @property
    def location(self) -> Location:
        place = self._point_at("", "note")
        return Location(place.file, place.line, place.column)

    def walk(self, name: str | None = None) -> Iterator[Op]:
        """This op and all those in it, in the order of the text; or only those with that name."""
        waiting = [self]
        while waiting:
            op = waiting.pop()
            if name is None or op.name == name:
                yield op
            inner = [each for blocks in op.regions for block in blocks for each in block.ops]
            waiting += reversed(inner)

    def _point_at(self, message: str, severity: str) -> Diagnostic:
        position = self._inspector.op_origin(self._address)[0]
        return self._reader.text.point_at(position, message, severity)

    def __str__(self) -> str:
        return self._reader.with_names(self._reader.numbered_text(self._live)).rstrip("\n")

    def __repr__(self) -> str:
        return f"<Op {self._inspector.op_name(self._address)}>"


_HANDLES: dict[str, type[_Handle]] = {
    "Op": Op,
    "Value": Value,
    "Type": Type,
    **dict.fromkeys(["Attr", "Map", "Loc"], Attribute),
}
