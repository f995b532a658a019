"""The Python interface."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from dslc.document import Document
from dslc.errors import Diagnostic, UsageError
from dslc.packs import Pack
from dslc.passes import default_passes, parse_pass

if TYPE_CHECKING:
    from dslc.execution.program import Program

Rules = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def _load(rules: Rules) -> list[list[Pack]]:
    """For each path: the packs that it imports, and then its own."""
    paths = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
    if not paths:
        return []
    from dslc.cache import load_rules

    return [load_rules(os.fspath(each)) for each in paths]


class Module:
    """An MLIR module, made by `parse`. `str(module)` is its text."""

    def __init__(self, document: Document, own: list[list[Pack]]) -> None:
        self._document = document
        self._own = own

    def apply(self, *passes: str, rules: Rules = ()) -> list[Diagnostic]:
        """Run passes in place and return their remarks. After an error the module is as before.

        A pass is written as on the command line: `"name"`, `"name=options"`, or a pipeline.
        `rules` adds `.rules` files; if no pass is named, their rules run greedily.
        """
        added = _load(rules)
        packs = [pack for each in self._own + added for pack in each]
        if not passes and not added + self._own:
            raise UsageError("name a pass, or give rules")
        requests = [request for each in passes for request in parse_pass(each, packs)]
        if not passes:
            requests = default_passes([each[-1] for each in added or self._own])
        document = self._document
        if document.misses(packs):
            document = Document(document.write(bytes, True, True), document.file, packs[::-1])
        document.attach(packs)
        document.native.save()
        try:
            remarks = [remark for each in requests for remark in document.run(each)]
        except BaseException:
            document.native.restore()
            raise
        self._document = document
        self._own += added
        return remarks

    def text(self, *, generic: bool = False, locations: bool = False) -> str:
        """As `--mlir-print-op-generic` and `--mlir-print-debuginfo` print it."""
        return self._document.write(
            lambda view: str(view, "utf-8", "surrogateescape"), generic, locations
        )

    def __str__(self) -> str:
        return self.text()


def parse(text: str | bytes, *, filename: str = "<text>", rules: Rules = ()) -> Module:
    """Read and verify MLIR text. `rules` are `.rules` files whose dialects and passes it may use."""
    own = _load(rules)
    source = (
        text.encode("utf-8", "surrogateescape")
        if isinstance(text, str)
        else bytes(memoryview(text))
    )
    return Module(Document(source, filename, [pack for each in own for pack in each]), own)


def load(
    module: Module,
    *,
    entry: str = "main",
    fuse: bool = True,
    sharding: Literal["whole", "per-device", "ignore"] = "whole",
    backend: Literal["threads", "mpi"] = "threads",
    threads: int | None = None,
) -> Program:
    """Prepare a function of a module as `dslc run` does. The module is left as it is.

    The program is called with NumPy arrays, and gives a list of them. `threads` is the number for
    each device; by default the devices share the cores.
    """
    from dslc.execution.program import Program

    if not isinstance(module, Module):
        raise TypeError(f"expected a module from dslc.parse, not {type(module).__name__}")
    return Program(module._document, entry, fuse, sharding, backend, threads)
