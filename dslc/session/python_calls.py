"""Serving the calls that rules make to a `python fn`."""

from __future__ import annotations

import json
import operator
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pkgutil import resolve_name
from typing import Any

from dslc_engine.runtime.python_calls import set_caller

from dslc.ir import Reader

_reader: ContextVar[Reader] = ContextVar("reader")  # of the module whose rules are running


@contextmanager
def serving(reader: Reader) -> Iterator[None]:
    token = _reader.set(reader)
    try:
        yield
    finally:
        _reader.reset(token)


def _word(value: Any, outline: list[Any]) -> object:
    """A result in the form that the engine takes."""
    kind, *inner = outline
    match kind, value:
        case "optional" | "boxed", None:
            return None
        case "optional", _:
            return _word(value, inner[0])
        case "boxed", _:
            return [_word(value, inner[0])]
        case "list", list() | tuple():
            return [_word(each, inner[0]) for each in value]
        case "tuple", list() | tuple() if len(value) == len(inner):
            return list(map(_word, value, inner))
        case "str", str():
            return value.encode(errors="surrogateescape")
        case "bool", _ if value is True or value is False or type(value).__name__ == "bool":
            return int(value)
        case "int", _ if hasattr(value, "__index__") and -(1 << 63) <= value < 1 << 63:
            return operator.index(value)
        case "float", _ if hasattr(value, "__float__"):
            return struct.unpack("q", struct.pack("d", value))[0]
    raise TypeError(f"it gave {value!r:.80} where {kind} is declared")


@cache
def _target(description: str) -> tuple[Callable[..., object], list[Any]]:
    name, *outlines = json.loads(description)
    return resolve_name(name), outlines


def _call(description: str, words: list[int]) -> object:
    try:
        function, outlines = _target(description)
        return _word(function(*map(_reader.get().read, words, outlines)), outlines[-1])
    except Exception as error:
        name = json.loads(description)[0]
        raise RuntimeError(f"'{name}' failed with {type(error).__name__}: {error}") from error


set_caller(_call)
