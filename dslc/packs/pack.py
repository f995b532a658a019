"""One compiled pack, and loading it into the engine."""

from __future__ import annotations

import os
import sys
from _thread import RLock

from dslc_engine import ExtensionFileLoader, ModuleSpec

from dslc.errors import Diagnostic, Error
from dslc.lazy import cached_property

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from typing import Any

    from dslc.packs.manifest import Guide, Manifest, Place

FORMAT = 1  # of what a shipped pack stores; see docs/shipping.md
INDEX = "index.json"
ENGINE_STAMPS = "engine.json"
PLATFORM = f"{sys.platform}-{os.uname().machine}"

_capsules: dict[str, object] = {}  # by the path of the library, which is linked only once
_linking = RLock()


class Pack:
    """`manifest` says what the pack offers, so that it is loaded only when that is needed."""

    def __init__(self, manifest: Manifest, folder: str, needs: list[Pack], sources: str) -> None:
        self.name = manifest["name"]
        self.dialects = manifest["dialects"]
        self.discardables = manifest.get("discardables", [])  # one of 0.1.0 lacks it
        self.passes = manifest["passes"]
        self.manifest = manifest
        self.needs = needs
        self.sources = sources  # the folder of its .rules files, which may be gone
        self.stem = os.path.join(folder, manifest["module"].rpartition(".")[2])
        self.notes = os.path.join(folder, manifest["notes"])  # the stem of its other files
        self.is_built_in = manifest["module"].startswith("dslc_packs.")
        self.origin = ""  # the distribution that it came in, unless that is dslc
        self.unfit = ""  # why its code cannot be used, if so
        self.rules_path = ""  # of a shipped one: what it can be built again from

    @property
    def complaint(self) -> str:
        problem = f"the pack '{self.name}' of {self.origin} {self.unfit}"
        return f"{problem}, and came without its rules; rebuild it"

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

    def _read_json(self, suffix: str) -> Any:
        import json  # which `dslc opt` mostly does without

        return json.loads(self._read(suffix))

    def read_interface(self) -> bytes:
        return self._read(".interface")

    @cached_property
    def stamps(self) -> dict[str, str]:
        """A digest of each of its declarations."""
        stamps: dict[str, str] = self._read_json(".stamps")
        return stamps

    def read_tree(self) -> bytes:
        """Its typed tree. Only a built-in pack has one."""
        return self._read(".tree")

    @cached_property
    def guide(self) -> Guide:
        """Its rules, and what the labels in its code stand for."""
        guide: Guide = self._read_json(".guide")
        return guide

    def point_at(self, at: Place, message: str, severity: str = "error") -> Diagnostic:
        """A message about a place in its source, with the line if that is still at hand."""
        place, line, column = at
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
        name, path = self.manifest["module"], self.stem + self.manifest["suffix"]
        imported = [each.load() for each in self.needs]
        loader = ExtensionFileLoader(name, path)
        try:
            module = loader.create_module(ModuleSpec(name, loader, origin=path))
            loader.exec_module(module)
        except (ImportError, TypeError) as error:
            raise Error(Diagnostic(f"cannot load this pack; rebuild it ({error})", path)) from None
        capsule = module.link(imported)
        if self.is_built_in:
            from dslc_engine.module import mark_built_in  # not there while the engine is built

            mark_built_in(capsule)
        return capsule
