"""One text in the engine: the packs attached to it, and the engine's errors with their places."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from dslc_engine.module import EngineError, NativeModule

from dslc.errors import Diagnostic, Error
from dslc.packs import Pack, installed
from dslc.passes import PassRequest

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_BYTECODE = b"ML\xefR"
_Result = TypeVar("_Result")


class _Attached:
    """The packs of a module. The engine asks here for each dialect that it meets."""

    def __init__(self) -> None:
        self.packs: dict[str, Pack] = {}
        self.asked: set[str] = set()

    def add(self, packs: Sequence[Pack]) -> list[object]:
        """The capsules that are new."""
        new = {p.stem: p for pack in packs for p in [*pack.needs, pack] if p.stem not in self.packs}
        capsules = [each.load() for each in new.values()]
        self.packs.update(new)
        return capsules

    def __call__(self, dialect: str) -> list[object]:
        self.asked.add(dialect)
        return self.add([each for each in installed().values() if dialect in each.dialects])


class Document:
    """A parsed and verified module."""

    def __init__(
        self, source: bytes, file: str, packs: Sequence[Pack] = (), first_line: int = 1
    ) -> None:
        self._open(source, file, packs, first_line)
        self._call(self.native.parse)
        self._call(self.native.verify)

    @classmethod
    def survey(
        cls, source: bytes, file: str, packs: Sequence[Pack], first_line: int
    ) -> list[tuple[str, int, str, int, bool]]:
        """The values of bare ops, as `NativeModule.survey` gives them."""
        document = cls.__new__(cls)
        document._open(source, file, packs, first_line)
        return document._call(document.native.survey)

    def _open(self, source: bytes, file: str, packs: Sequence[Pack], first_line: int) -> None:
        if source.startswith(_BYTECODE):
            raise Error(
                Diagnostic(
                    "this is MLIR bytecode; `mlir-opt FILE -o OUT.mlir` turns it into text", file
                )
            )
        self.source = source.removeprefix(_BYTE_ORDER_MARK)
        self.file = file
        self.first_line = first_line
        self.attached = _Attached()
        self.native = NativeModule(self.source, os.fsencode(file), first_line, self.attached)
        self.attach(packs)

    def attach(self, packs: Sequence[Pack]) -> None:
        for capsule in self.attached.add(packs):
            self.native.attach(capsule)

    def misses(self, packs: Sequence[Pack]) -> bool:
        """Whether the packs declare more of a dialect whose ops were read without them."""
        new = [each for each in packs if each.stem not in self.attached.packs]
        return any(self.attached.asked.intersection(each.dialects) for each in new)

    def run(self, request: PassRequest) -> list[Diagnostic]:
        """Run a pass, verify what it leaves, and return its remarks."""
        self.attach([request.pack])
        path = b"".join(name.encode() + b"\0" for name in request.path)
        arguments = (
            request.function.encode(),
            path,
            request.anchor.encode(),
            request.options.encode(),
        )
        self._call(lambda: self.native.run(request.pack.load(), *arguments))
        self._call(self.native.verify, f"after the pass '{request.name}', ")
        return [
            self._in_text(text, position, "remark") for position, text in self.native.take_remarks()
        ]

    def fold(self) -> None:
        """Apply all the folds, and nothing else."""
        self._call(self.native.fold)
        self._call(self.native.verify, "after folding, ")

    def write(
        self, consume: Callable[[memoryview], _Result], generic: bool, locations: bool
    ) -> _Result:
        return self._call(lambda: self.native.write(consume, generic, locations))

    def _call(self, action: Callable[[], _Result], prefix: str = "") -> _Result:
        try:
            return action()
        except EngineError as error:
            message, position, site = error.args
        if site is None:
            raise Error(self._in_text(prefix + message, position))
        notes = [self._in_text("while working on this", position, "note")] if position >= 0 else []
        raise Error(self._in_rules(prefix + message, site), *notes)

    def _in_text(self, message: str, position: int, severity: str = "error") -> Diagnostic:
        if position < 0:
            return Diagnostic(message, self.file, severity=severity)
        start = self.source.rfind(b"\n", 0, position) + 1
        before = self.source[start:position].decode(errors="replace")
        after = self.source[position : position + 400].partition(b"\n")[0].decode(errors="replace")
        line = self.first_line + self.source.count(b"\n", 0, position)
        return Diagnostic(message, self.file, line, len(before) + 1, before + after, severity)

    def _in_rules(self, message: str, site: str) -> Diagnostic:
        place, line, column = site.rsplit(":", 2)
        name, _, file = place.partition("/")
        folders = [each.sources for each in self.attached.packs.values() if each.name == name]
        path = os.path.join(folders[-1], file) if folders else place
        try:
            with open(path, encoding="utf-8-sig") as source:
                return Diagnostic(
                    message, path, int(line), int(column), source.readlines()[int(line) - 1]
                )
        except (OSError, ValueError, IndexError):
            return Diagnostic(message, place, int(line), int(column))
