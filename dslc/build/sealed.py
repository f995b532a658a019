"""Files that end in a checksum of their content, so that a damaged one is never used."""

from __future__ import annotations

import os
from binascii import crc32

_SEAL = 4  # bytes; the loader of a library does not mind them


def sealed(content: bytes) -> bytes:
    return content + crc32(content).to_bytes(_SEAL)


def read_sealed(path: str | os.PathLike[str]) -> bytes | None:
    """The content, unless the file is missing or damaged."""
    try:
        with open(path, "rb") as file:
            whole = file.read()
    except OSError:
        return None
    content = whole[:-_SEAL]
    return content if content and sealed(content) == whole else None
