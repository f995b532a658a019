"""Functions that are declared in a pack and written in Python."""

from __future__ import annotations

import json
import re

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check.conversions import make_list
from dslc.compiler.check.scope import Body, Pack
from dslc.compiler.probes import outline
from dslc.compiler.symbols import Signature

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
    body = Body(pack)
    parameters = [body.fresh("argument", each) for each in signature.parameters]
    target = c.Text(t.STR, json.dumps([node.body.value, *map(outline, signature.type.arguments)]))
    words = make_list(body, parameters, t.list_of(t.INT))
    code = c.cast(c.engine("call_python", t.INT, target, words, at=node.at), signature.result)
    title = f"python fn {node.name}"
    pack.program.calls_python = True
    pack.program.functions.append(
        c.Function(signature.target, parameters, signature.result, code, title, node.at, True)
    )
