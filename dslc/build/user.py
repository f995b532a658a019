"""Compiling a user's packs into the cache."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from dslc.build.files import write_file
from dslc.build.manifest import manifest_of, write_interface
from dslc.build.toolchain import SUFFIX, c_flags, compile_module
from dslc.compiler.pipeline import Compilation, unclashed
from dslc.packs import installed
from dslc.sources import digest, read_source


def build_rules(path: str, folder: Path) -> list[dict[str, Any]]:
    """Compile a pack and those that it imports by path. Return the cache's entry for each."""
    source = unclashed(read_source(path), list(installed()))
    modules: dict[str, str] = {}
    entries = []
    for unit in Compilation(installed()).check([source]):
        cython = unit.cython()
        module = "dslc_pack_" + digest(cython, *(modules.get(name, name) for name in unit.needs))
        modules[unit.source.name] = module
        if not (folder / (module + SUFFIX)).exists():
            write_file(folder / f"{module}.pyx", cython.encode())
            compile_module(
                folder / f"{module}.pyx", module, folder / (module + SUFFIX), c_flags("-O1")
            )
        write_interface(unit, folder / module)
        entries.append(
            {
                "path": unit.source.path,
                "digest": unit.source.digest,
                "manifest": manifest_of(unit, module),
            }
        )
    return entries
