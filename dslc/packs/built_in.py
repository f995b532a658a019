"""The packs that come with dslc."""

from __future__ import annotations

import json
import os
from functools import cache

from dslc.packs.pack import INDEX, Pack

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from dslc.packs.manifest import Index


@cache
def built_in_index() -> tuple[str, Index]:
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
