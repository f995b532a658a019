"""Where a command's result goes."""

from __future__ import annotations

import errno
import os
import stat
import sys
from codecs import BOM_UTF8

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    import signal
    from collections.abc import Sequence
    from typing import BinaryIO

    Pieces = Sequence[bytes | memoryview]
else:
    import _signal as signal  # the same without `enum`, which would add as much again

_MOST_LINKS = 40  # as the system has it
_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def end_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # native code would not see Python's handler


def _own_descriptor(path: str) -> int | None:
    """The open file that a path such as /dev/stdout names. Opening that again would empty it."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _reserve(descriptor: int, size: int) -> None:
    """Meet a full disk before any of the old content is gone."""
    old_size = os.fstat(descriptor).st_size
    try:
        if size > old_size and hasattr(os, "posix_fallocate"):
            os.posix_fallocate(descriptor, 0, size)
    except OSError as error:
        os.ftruncate(descriptor, old_size)
        if error.errno in _NO_ROOM:
            raise


def _overwrite(file: BinaryIO, pieces: Pieces) -> None:
    """A signal that would end the process waits until the file is whole."""
    caught: list[int] = []
    before = {each: signal.signal(each, lambda n, _: caught.append(n)) for each in _ENDINGS}
    try:
        _reserve(file.fileno(), sum(map(len, pieces)))
        file.writelines(pieces)
        file.truncate()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for each in caught:
            signal.raise_signal(each)


def _write_path(path: str, pieces: Pieces) -> None:
    own, is_new = _own_descriptor(path), not os.path.lexists(path)
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o666) if own is None else os.dup(own)
    try:
        with open(descriptor, "wb") as file:
            if own is None and stat.S_ISREG(os.fstat(descriptor).st_mode):
                _overwrite(file, pieces)
            else:
                file.writelines(pieces)
    except OSError:
        if is_new:
            os.remove(path)
        raise


def write_output(path: str, *pieces: bytes | memoryview) -> None:
    """A whole result; to standard output for `-`. A file is written in place, so that it keeps its
    links, owner and permissions."""
    if path == "-":
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        _write_path(path, pieces)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def save_rules(path: str, text: str) -> None:
    """With the line ends and the byte-order mark that the file had."""
    with open(path, "rb") as file:
        old = file.read()
    text = text.replace("\n", "\r\n") if b"\r\n" in old else text
    write_output(os.path.abspath(path), BOM_UTF8 * old.startswith(BOM_UTF8), text.encode())
