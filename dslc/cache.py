"""The cache behind `--rules`: a user's packs are compiled once, and again when a file changes.

An entry lists the packs that one path needs, with the digests of their sources. Libraries are
named for their content, and every file appears by a rename, so builds may overlap or be cut off.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from dslc.errors import Diagnostic, Error
from dslc.packs import Pack, built_in_index, installed
from dslc.sources import digest, read_source


def cache_folder() -> Path:
    default = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(os.environ.get("DSLC_CACHE") or os.path.join(default, "dslc")).absolute()


def _packs_of(entries: list[dict[str, Any]], folder: Path) -> list[Pack] | None:
    """The packs of an entry, unless one is out of date."""
    packs = dict(installed())
    for entry in entries:
        source, manifest = read_source(entry["path"]), entry["manifest"]
        needs = [packs[name] for name in manifest["needs"]]
        pack = packs[manifest["name"]] = Pack(manifest, str(folder), needs, source.folder)
        if source.digest != entry["digest"] or not any(folder.glob(manifest["module"] + ".*.so")):
            return None
    return [*(each for each in pack.needs if each.name not in installed()), pack]


def load_rules(path: str) -> list[Pack]:
    """The pack of a `.rules` file or folder, last, after the uninstalled packs that it imports."""
    build = built_in_index()[1]["build"]
    folder = cache_folder() / build
    record = folder / f"{digest(path, os.getcwd(), os.path.realpath(path))}.json"
    try:
        if packs := _packs_of(json.loads(record.read_bytes()), folder):
            return packs
    except (OSError, ValueError, Error):
        pass  # the build below says what is wrong, if anything still is

    from dslc.build.files import write_file
    from dslc.build.user import build_rules

    try:
        entries = build_rules(path, folder)
        write_file(record, json.dumps(entries).encode())
    except OSError as error:
        message = f"cannot write to the cache ({error.strerror}); set DSLC_CACHE to another folder"
        raise Error(Diagnostic(message, str(folder))) from None
    if packs := _packs_of(entries, folder):
        return packs
    raise Error(Diagnostic("the rules changed while they were compiled", path))
