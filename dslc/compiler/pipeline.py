"""The compiler's stages in order: parse, resolve imports, check, plan and emit."""

from __future__ import annotations

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dslc.compiler import syntax as s
from dslc.compiler.check.definitions import check_pack
from dslc.compiler.code import Program
from dslc.compiler.parse import parse_file
from dslc.compiler.report import Report
from dslc.compiler.symbols import CORE, Interface
from dslc.errors import Diagnostic, Error, suggestion
from dslc.packs import Pack, every_pack, pack_named
from dslc.packs.sources import Source, read_source

Parse = Callable[[str, str, Report], list[s.Node]]


@contextmanager
def deep_recursion() -> Iterator[None]:
    """A long pattern is a deep tree in every stage, Cython's included."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 6000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@dataclass
class Unit:
    """A checked pack."""

    source: Source
    program: Program
    needs: dict[str, Interface]  # all that it imports, at any remove, each after its own imports

    @cached_property
    def _emitted(self) -> tuple[str, dict[str, Any]]:
        from dslc.compiler.emit import emit

        with deep_recursion():
            return emit(self.program, self.needs)

    def cython(self) -> str:
        return self._emitted[0]

    def guide(self) -> dict[str, Any]:
        """What the sites, matchers and probes in the Cython stand for."""
        return self._emitted[1]


class Compilation:
    """Packs that are checked together. `units` holds each after those that it imports."""

    def __init__(
        self, installed: dict[str, Pack], built_in: bool = False, parse: Parse = parse_file
    ) -> None:
        self.installed = dict(installed)
        self.built_in = built_in
        self.parse = parse
        self.report = Report()
        self.sources: dict[str, Source] = {}
        self.units: dict[str, Unit] = {}
        self.interfaces: dict[str, Interface] = {}
        self.open: list[str] = []

    def check(self, sources: list[Source]) -> list[Unit]:
        """These packs can import one another by name. Raise all the mistakes in them."""
        self.sources.update({each.name: each for each in sources})
        with deep_recursion():
            for each in sources:
                self._interface(each.name)
        self.report.raise_errors()
        return list(self.units.values())

    def warnings(self) -> list[Diagnostic]:
        from dslc.compiler.warnings import warnings_of

        with deep_recursion():
            found = [each for unit in self.units.values() for each in warnings_of(unit.program)]
        return [self.report.diagnostic(*each, "warning") for each in found]

    def _interface(self, name: str) -> Interface:
        if name not in self.interfaces:
            if name in self.sources:
                self.units[name] = self._check(self.sources[name])
                self.interfaces[name] = self.units[name].program.interface
            else:
                self.interfaces[name] = pickle.loads(self.installed[name].read_interface())
        return self.interfaces[name]

    def _check(self, source: Source) -> Unit:
        items = []
        for file, text in source.files.items():
            self.report.files[f"{source.name}/{file}"] = source.path_of(file), text
            items += self.parse(f"{source.name}/{file}", text, self.report)
        self.open.append(source.name)
        imports = [CORE] * (source.name != CORE)
        for node in [each for each in items if isinstance(each, s.Import)]:
            if name := self._resolve(source, node):
                imports.append(name)
            else:
                items.append(s.Broken(node.at, node.name or "*"))
        needs: dict[str, Interface] = {}
        for name in imports:
            self._gather(name, needs)
        self.open.pop()
        own = Interface(source.name, list(dict.fromkeys(imports)))
        return Unit(source, check_pack(own, items, needs, self.report, not self.built_in), needs)

    def _gather(self, name: str, needs: dict[str, Interface]) -> None:
        if name not in needs:
            for each in self._interface(name).imports:
                self._gather(each, needs)
            needs[name] = self._interface(name)

    def _resolve(self, importer: Source, node: s.Import) -> str | None:
        name = node.name
        if node.path:
            try:
                name = self.add(read_source(importer.path_of(node.path.value))).name
            except Error as error:
                self.report.error(
                    node.path.at, f"cannot import: {str(error).replace(' error:', '')}"
                )
                return None
        elif name not in self.sources and not self._is_installed(name):
            others = [] if self.built_in else [each.name for each in every_pack()]
            hint = suggestion(name, [*self.sources, *others])
            self.report.error(node.at, f"unknown pack '{name}'{hint}")
            return None
        if name in self.open:
            cycle = " -> ".join([*self.open[self.open.index(name) :], name])
            self.report.error(node.at, f"these packs import each other: {cycle}")
            return None
        return name

    def _is_installed(self, name: str) -> bool:
        if name not in self.installed and not self.built_in and (pack := pack_named(name)):
            self.installed |= {each.name: each for each in [*pack.needs, pack]}
        return name in self.installed

    def add(self, source: Source) -> Source:
        """The source under a name that no other pack has."""
        for known in self.sources.values():
            if known.real_path == source.real_path:
                return known
        while source.name in self.sources or source.name in self.installed:
            source = Source(source.name + "_", source.path, source.folder, source.files)
        self.sources[source.name] = source
        return source
