"""The cache behind `--rules`: a user's packs are compiled once, and again when a file changes.

A record lists the packs that one path needs, with their sources. Libraries are named for their
content, and every file appears by a rename, so builds may overlap or be cut off.
"""

from __future__ import annotations

import json
import os
from binascii import crc32
from importlib.machinery import EXTENSION_SUFFIXES

from dslc.errors import Diagnostic, Error
from dslc.packs import Pack, built_in_index, pack_named
from dslc.sources import read_source

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from typing import Any


def cache_folder() -> str:
    """The folder for this build of dslc."""
    default = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    top = os.environ.get("DSLC_CACHE") or os.path.join(default, "dslc")
    return os.path.abspath(os.path.join(top, built_in_index()[1]["build"]))


def _is_whole(pack: Pack, size: int) -> bool:
    """A library that was cut short, as by a crash of the machine, is removed."""
    library = pack.stem + EXTENSION_SUFFIXES[0]
    if os.path.getsize(library) != size:
        os.remove(library)
        return False
    return all(os.path.getsize(pack.notes + suffix) for suffix in (".guide", ".interface"))


def _packs_of(entries: list[dict[str, Any]], folder: str) -> list[Pack] | None:
    """The packs of a record, unless one is out of date."""
    own: dict[str, Pack] = {}
    for entry in entries:
        source, manifest = read_source(entry["path"]), entry["manifest"]
        pack = Pack(manifest, folder, [], source.folder)
        for name, fingerprint in manifest["needs"].items():
            need = own.get(name) or pack_named(name)
            if need is None or need.manifest["fingerprint"] != fingerprint:
                return None
            pack.needs.append(need)
        if not _is_whole(pack, entry["size"]) or source.files != entry["files"]:
            return None
        own[pack.name] = pack
    return [*(each for each in pack.needs if each.name in own or each.origin), pack]


def load_rules(path: str, show_progress: bool = False) -> list[Pack]:
    """The pack of a `.rules` file or folder, last, after its imports that are not built in."""
    folder = cache_folder()
    key = ascii([path, os.getcwd(), os.path.realpath(path)])
    record = os.path.join(folder, f"{crc32(key.encode()):08x}.json")
    try:
        with open(record, "rb") as file:
            kept_key, entries = json.load(file)
        if kept_key == key and (packs := _packs_of(entries, folder)):
            return packs
    except (OSError, ValueError, LookupError, TypeError, Error):
        pass  # the build below says what is wrong, if anything still is

    from dslc.build.toolchain import start_cython

    start_cython()

    from pathlib import Path

    from dslc.build.files import write_file
    from dslc.build.user import build_rules

    try:
        entries = build_rules([path], Path(folder), "-O1", show_progress)
        write_file(Path(record), json.dumps([key, entries]).encode())
    except OSError as error:
        message = f"cannot write to the cache ({error.strerror}); set DSLC_CACHE to another folder"
        raise Error(Diagnostic(message, folder)) from None
    if packs := _packs_of(entries, folder):
        return packs
    raise Error(Diagnostic("the rules changed while they were compiled", path))
