"""Compiled packs: finding the installed ones, and loading one into the engine."""

from __future__ import annotations

import json
import os
from functools import cache, cached_property
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from typing import Any

from dslc.errors import Diagnostic, Error

PACK_INTERFACE = 1  # as in the engine's api.pxd
INDEX = "index.json"

_capsules: dict[str, object] = {}  # by the path of the library, which is linked only once


class Pack:
    """`manifest` says what the pack offers, so that it is loaded only when that is needed."""

    def __init__(
        self, manifest: dict[str, Any], folder: str, needs: list[Pack], sources: str
    ) -> None:
        self.name: str = manifest["name"]
        self.dialects: list[str] = manifest["dialects"]
        self.passes: dict[str, dict[str, Any]] = manifest["passes"]
        self.manifest = manifest
        self.needs = needs
        self.sources = sources  # the folder of its .rules files, which may be gone
        self.stem = os.path.join(folder, manifest["module"].rpartition(".")[2])

    def read_interface(self) -> bytes:
        with open(self.stem + ".interface", "rb") as file:
            return file.read()

    @cached_property
    def guide(self) -> dict[str, Any]:
        with open(self.stem + ".guide", "rb") as file:
            return dict(json.load(file))

    def load(self) -> object:
        """The capsule by which the engine knows the pack."""
        if self.stem not in _capsules:
            name, path = self.manifest["module"], self.stem + EXTENSION_SUFFIXES[0]
            imported = [each.load() for each in self.needs]
            loader = ExtensionFileLoader(name, path)
            try:
                module = loader.create_module(ModuleSpec(name, loader, origin=path))
                loader.exec_module(module)
            except (ImportError, TypeError) as error:
                raise Error(
                    Diagnostic(f"cannot load this pack; rebuild it ({error})", path)
                ) from None
            _capsules[self.stem] = module.link(imported)
        return _capsules[self.stem]


@cache
def built_in_index() -> tuple[str, dict[str, Any]]:
    """The folder of the built-in packs, and what the build wrote about them."""
    import dslc_packs

    folder = dslc_packs.__path__[0]
    with open(os.path.join(folder, INDEX), "rb") as file:
        return folder, json.load(file)


@cache
def installed() -> dict[str, Pack]:
    folder, index = built_in_index()
    packs: dict[str, Pack] = {}
    for manifest in index["packs"]:
        needs = [packs[name] for name in manifest["needs"]]
        packs[manifest["name"]] = Pack(
            manifest, folder, needs, os.path.join(folder, "rules", manifest["name"])
        )
    return packs
