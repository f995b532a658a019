"""The `.rules` files of a pack: one file, or all those of one folder."""

from __future__ import annotations

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from dslc.errors import Diagnostic, Error

MAX_FILE_BYTES = 2 << 20


@dataclass(frozen=True)
class Source:
    name: str
    path: str  # as it was given
    folder: str
    files: dict[str, str]  # a file's name to its text

    @property
    def real_path(self) -> str:
        return os.path.realpath(self.path)

    @property
    def digest(self) -> str:
        return digest(repr(self.files))

    def path_of(self, file: str) -> str:
        return os.path.join(self.folder, file)


def digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Error(
                Diagnostic(f"a .rules file has at most {MAX_FILE_BYTES >> 20} MiB", str(path))
            )
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        column = error.start - error.object.rfind(b"\n", 0, error.start)
        raise Error(Diagnostic("this file is not UTF-8 text", str(path), line, column)) from None
    except (OSError, ValueError) as error:
        raise Error(Diagnostic(getattr(error, "strerror", str(error)), str(path))) from None


def _files_in(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("*.rules") if not each.name.startswith("."))


def read_source(path: str) -> Source:
    given = Path(path)
    is_folder = os.path.isdir(path)
    files = _files_in(given) if is_folder else [given]
    if not files:
        raise Error(Diagnostic("this folder holds no .rules file", path))
    texts = {each.name: _read(each) for each in files}
    name = re.sub(r"\W", "_", given.resolve().name if is_folder else given.stem, flags=re.ASCII)
    return Source(name or "rules", path, path if is_folder else os.path.dirname(path), texts)


def read_sources(path: str) -> list[Source]:
    """One pack; or, of a folder that holds only folders, all the packs under it."""
    if not os.path.isdir(path) or _files_in(Path(path)):
        return [read_source(path)]
    folders = sorted({each.parent for each in Path(path).rglob("*.rules")})
    return [read_source(str(each)) for each in folders] or [read_source(path)]
