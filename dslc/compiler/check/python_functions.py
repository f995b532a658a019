"""Functions that are declared in a pack and written in Python."""

from __future__ import annotations

import re

from dslc.compiler.check.scope import Pack
from dslc.compiler.syntax import nodes as s
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import Variable
from dslc.compiler.typed.program import Function
from dslc.compiler.typed.symbols import Signature

_PLAIN = ("int", "float", "bool", "str", "list", "tuple", "optional", "error")
_HANDLES = ("Op", "Value", "Type", "Attr")


def _is_made_of(type: t.Type, kinds: tuple[str, ...]) -> bool:
    return type.kind in kinds and all(_is_made_of(each, kinds) for each in type.arguments)


def check(pack: Pack, node: s.Function, signature: Signature) -> None:
    if not isinstance(node.body, s.Text) or not re.fullmatch(r"\w[\w.]*:[\w.]+", node.body.value):
        pack.error(node.at, 'a Python function is named in its body, as in = "module:function"')
        return
    for parameter, type in zip(node.parameters, signature.parameters, strict=True):
        if not _is_made_of(type, _PLAIN + _HANDLES):
            pack.error(parameter.at, f"{type} cannot be passed to Python")
    if node.changes or not _is_made_of(signature.result, _PLAIN):
        message = "a Python function changes nothing, and gives numbers, bools or strings"
        pack.error(node.at, f"{message}, alone or in lists, tuples and optionals")
    pairs = zip(node.parameters, signature.parameters, strict=True)
    parameters = [Variable(each.name, type, each.at) for each, type in pairs]
    called = e.CallPython(
        signature.result, node.at, node.body.value, tuple(map(e.read, parameters))
    )
    pack.own.calls_python = True
    pack.program.functions.append(Function(node.name, node.at, parameters, called, signature))
