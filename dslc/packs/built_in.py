"""The packs that come with dslc."""

from __future__ import annotations

import marshal
import os

from dslc.lazy import once
from dslc.packs.pack import Pack

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from dslc.packs.manifest import Index

BUILT_IN_INDEX = "index.marshal"  # JSON would add a twentieth to the start-up time


@once
def built_in_index() -> tuple[str, Index]:
    """The folder of the built-in packs, and what the build wrote about them."""
    import dslc_packs

    folder = dslc_packs.__path__[0]
    with open(os.path.join(folder, BUILT_IN_INDEX), "rb") as file:
        return folder, marshal.loads(file.read())


@once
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
