"""Compiled packs: finding the installed ones, and loading one into the engine."""

from __future__ import annotations

import json
import os
from _thread import RLock
from functools import cache, cached_property
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec

from dslc.errors import Diagnostic, Error

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

PACK_INTERFACE = 2  # as in the engine's api.pxd
INDEX = "index.json"
ENTRY_POINTS = "dslc.packs"

_capsules: dict[str, object] = {}  # by the path of the library, which is linked only once
_linking = RLock()


class Pack:
    """`manifest` says what the pack offers, so that it is loaded only when that is needed."""

    def __init__(
        self, manifest: dict[str, Any], folder: str, needs: list[Pack], sources: str
    ) -> None:
        self.name: str = manifest["name"]
        self.dialects: list[str] = manifest["dialects"]
        self.discardables: list[str] = manifest.get("discardables", [])  # an unfit pack may lack it
        self.passes: dict[str, dict[str, Any]] = manifest["passes"]
        self.manifest = manifest
        self.needs = needs
        self.sources = sources  # the folder of its .rules files, which may be gone
        self.stem = os.path.join(folder, manifest["module"].rpartition(".")[2])
        self.notes = os.path.join(folder, manifest["notes"])  # the stem of its other files
        self.origin = ""  # the distribution that it came in, unless that is dslc
        self.unfit = ""  # why it cannot be used, if so

    @property
    def complaint(self) -> str:
        return f"the pack '{self.name}' of {self.origin} {self.unfit}; rebuild it"

    def _insist_fit(self) -> None:
        if self.unfit:
            raise Error(self.complaint)

    def _read(self, suffix: str) -> bytes:
        self._insist_fit()
        try:
            with open(self.notes + suffix, "rb") as file:
                return file.read()
        except OSError as error:
            message = f"cannot read this part of a pack; rebuild it ({error.strerror})"
            raise Error(Diagnostic(message, self.notes + suffix)) from None

    def read_interface(self) -> bytes:
        return self._read(".interface")

    @cached_property
    def guide(self) -> dict[str, Any]:
        """Its rules, and what the labels in its code stand for."""
        return dict(json.loads(self._read(".guide")))

    def point_at(self, span: list[Any], message: str, severity: str = "error") -> Diagnostic:
        """A message about a place in its source, with the line if that is still at hand."""
        place, line, column = span
        name, _, file = place.partition("/")
        owner = next((each for each in self.needs if each.name == name), self)
        path = os.path.join(owner.sources, file)
        try:
            with open(path, encoding="utf-8-sig") as source:
                shown = source.read().split("\n")[line - 1]
        except (OSError, ValueError, IndexError):
            return Diagnostic(message, place, line, column, severity=severity)
        return Diagnostic(message, path, line, column, shown, severity)

    def load(self) -> object:
        """The capsule by which the engine knows the pack."""
        with _linking:
            if self.stem not in _capsules:
                _capsules[self.stem] = self._link()
        return _capsules[self.stem]

    def _link(self) -> object:
        self._insist_fit()
        name, path = self.manifest["module"], self.stem + EXTENSION_SUFFIXES[0]
        imported = [each.load() for each in self.needs]
        loader = ExtensionFileLoader(name, path)
        try:
            module = loader.create_module(ModuleSpec(name, loader, origin=path))
            loader.exec_module(module)
        except (ImportError, TypeError) as error:
            raise Error(Diagnostic(f"cannot load this pack; rebuild it ({error})", path)) from None
        return module.link(imported)


@cache
def built_in_index() -> tuple[str, dict[str, Any]]:
    """The folder of the built-in packs, and what the build wrote about them."""
    import dslc_packs

    folder = dslc_packs.__path__[0]
    with open(os.path.join(folder, INDEX), "rb") as file:
        return folder, json.load(file)


@cache
def installed() -> dict[str, Pack]:
    """The built-in packs."""
    folder, index = built_in_index()
    packs: dict[str, Pack] = {}
    for manifest in index["packs"]:
        needs = [packs[name] for name in manifest["needs"]]
        packs[manifest["name"]] = Pack(
            manifest, folder, needs, os.path.join(folder, "rules", manifest["name"])
        )
    return packs


def every_pack() -> Iterator[Pack]:
    """The built-in packs, and then those of other distributions, which are slow to find."""
    yield from installed().values()
    from dslc.shipped import find_shipped

    yield from find_shipped().packs


def pack_named(name: str) -> Pack | None:
    return next((each for each in every_pack() if each.name == name), None)
