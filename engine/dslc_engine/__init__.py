"""The native engine of dslc. Nothing here is public: use the `dslc` package.

The modules outside the executor are linked into one library, since loading sixty would take a
quarter of the start-up time.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
else:  # the same, without the import of `importlib` and `warnings`
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import EXTENSION_SUFFIXES, ExtensionFileLoader

__all__ = ["CORE", "ExtensionFileLoader", "ModuleSpec", "is_in_core"]

CORE = os.path.join(__path__[0], "core" + EXTENSION_SUFFIXES[0])
_FOLDERS = [f"{__name__}.{each}" for each in ("ir", "rewrite", "runtime", "text")]


def is_in_core(module: str) -> bool:
    package, _, name = module.rpartition(".")
    if package == __name__:
        return name in ("inspection", "module", "origins")
    return package in _FOLDERS


class _CoreFinder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in _FOLDERS:  # they hold no Python
            return ModuleSpec(name, None, is_package=True)
        if not is_in_core(name):
            return None
        return ModuleSpec(name, ExtensionFileLoader(name, CORE), origin=CORE)


sys.meta_path.insert(0, _CoreFinder())
