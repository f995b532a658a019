"""Where a command's result goes."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from typing import BinaryIO


class _Output:
    def __init__(self, path: str) -> None:
        self.path = path
        self.partial = ""

    def __enter__(self) -> BinaryIO:
        if self.path == "-":
            return sys.stdout.buffer
        if os.path.isfile(self.path) or not os.path.exists(self.path):
            folder = os.path.dirname(os.path.realpath(self.path))
            self.partial = os.path.join(folder, f".dslc-{os.urandom(6).hex()}")
        try:
            self.file = open(self.partial or self.path, "wb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.path) from None
        return self.file

    def __exit__(self, kind: object, failure: BaseException | None, traceback: object) -> None:
        if self.path == "-":
            return
        target = os.path.realpath(self.path)
        try:
            self.file.close()
            if self.partial and failure is None:
                if os.path.exists(target):
                    os.chmod(self.partial, os.stat(target).st_mode)
                os.replace(self.partial, target)
        except OSError as error:
            failure = failure or error
        finally:
            if os.path.exists(self.partial):
                os.remove(self.partial)
        if isinstance(failure, OSError) and failure.filename in (None, self.partial):
            raise OSError(failure.errno, failure.strerror, self.path) from None


def open_output(path: str) -> _Output:
    """Standard output for `-`. A file is replaced at the end, and only if all went well."""
    return _Output(path)
