"""A dialect's discardable attributes: what each describes, and the function that carries it."""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import calls, hooks
from dslc.compiler.check.conversions import convert
from dslc.compiler.check.scope import Pack

_GIVEN = (t.OP, t.VALUES, t.ATTR)


def _carrier(pack: Pack, title: str, node: s.Name) -> str:
    body = hooks.new_body(pack)
    body.forbidden = ""
    given = c.cast(hooks.SUBJECT, t.Type("tuple", _GIVEN))
    arguments = [c.item(given, i, each) for i, each in enumerate(_GIVEN)]
    values = convert(body, calls.call(body, node.name, arguments, node.at), t.VALUES, node.at)
    name = pack.c_name(f"hook_carry_{node.name}")
    function = c.Function(name, [hooks.SUBJECT], t.INT, c.word(values), title, node.at)
    pack.program.functions.append(function)
    return name


def define(pack: Pack, dialect: str, node: s.Discardable) -> None:
    if node.carrier and node.subject != "results":
        pack.error(node.carrier.at, "only an attribute that describes results can be carried")
    hook = _carrier(pack, f"{dialect}.{node.names[0]}", node.carrier) if node.carrier else ""
    for name in (f"{dialect}.{each}" for each in node.names):
        for seen in pack.interfaces.values():
            if name in seen.discardables:
                pack.error(node.at, f"{name} is already declared, in '{seen.name}'")
        pack.own.discardables.append(name)
        pack.program.discardables.append((name, node.subject, hook))
