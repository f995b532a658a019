"""Packs that other distributions offer through an entry point, and whether they fit this dslc."""

from __future__ import annotations

import json
import os
import sys
from functools import cache
from importlib.util import find_spec

from dslc.packs.built_in import installed
from dslc.packs.pack import INDEX, Pack

ENTRY_POINTS = "dslc.packs"
_STAMPS = {
    "python": "was built for another version of Python or another platform",
    "interface": "was built for another interface of dslc's engine",
    "engine": "was built for another interface of dslc's engine",
}


class Shipped:
    def __init__(self) -> None:
        self.packs: list[Pack] = []
        self.problems: list[str] = []  # with entry points that lead to no pack


def _may_be_offered() -> bool:
    """False if no metadata on the path names the group. That spares a slow import."""
    for folder in sys.path:
        if os.path.isfile(folder):
            return True
        names = os.listdir(folder or ".") if os.access(folder or ".", os.R_OK) else []
        for name in (each for each in names if each.endswith((".dist-info", ".egg-info"))):
            try:
                with open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    if ENTRY_POINTS.encode() in file.read():
                        return True
            except OSError:
                continue
    return False


def _read_packs(package: str, origin: str) -> list[Pack]:
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ImportError(f"there is no package '{package}'")
    folder = next(iter(spec.submodule_search_locations))
    with open(os.path.join(folder, INDEX), "rb") as file:
        packs = [Pack(each, folder, [], folder) for each in json.load(file)["packs"]]
    for pack in packs:
        pack.origin = origin
    return packs


def _connect(pack: Pack, known: dict[str, Pack]) -> None:
    """Find what the pack imports, or note why it must not be loaded."""
    current = next(iter(installed().values())).manifest
    for stamp, complaint in _STAMPS.items():
        if pack.manifest.get(stamp) != current.get(stamp):
            pack.unfit = complaint
            return
    for name, fingerprint in pack.manifest["needs"].items():
        if name not in known:
            pack.unfit = f"imports the pack '{name}', which is not installed"
        elif known[name].manifest.get("fingerprint") != fingerprint:
            pack.unfit = f"was built against another version of the pack '{name}'"
        else:
            pack.needs.append(known[name])


@cache
def find_shipped() -> Shipped:
    found = Shipped()
    if not _may_be_offered():
        return found
    from importlib.metadata import entry_points

    groups = []
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        origin = entry.dist.name if entry.dist else entry.name
        try:
            groups.append(_read_packs(entry.value, origin))
        except (ImportError, OSError, ValueError, LookupError, TypeError) as error:
            found.problems.append(f"the packs of {origin} cannot be read; rebuild it ({error})")
    found.packs = [pack for group in groups for pack in group]
    for group in groups:
        known = {each.name: each for each in [*found.packs, *installed().values(), *group]}
        for pack in group:
            _connect(pack, known)
    return found
