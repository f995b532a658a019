"""A whole pack, through the templates."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2

from dslc.compiler.emit import matching, statements
from dslc.compiler.emit import values as v
from dslc.compiler.emit.c_types import WORD, c_type, shape
from dslc.compiler.emit.engine_api import modules_used_by
from dslc.compiler.emit.guide import guide_of
from dslc.compiler.emit.linkage import Linkage
from dslc.compiler.emit.spelling import comment_lines, quoted, wrapped
from dslc.compiler.emit.writer import Writer
from dslc.compiler.plan import steps as m
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import Expr, Variable
from dslc.compiler.typed.program import Function
from dslc.compiler.typed.symbols import Codec, Signature
from dslc.packs.manifest import Guide


class Emitted(NamedTuple):
    cython: str  # its `link` takes the packs that it needs, in their order
    guide: Guide


def _function(linkage: Linkage, function: Function, body: Expr, is_recalled: bool) -> Writer:
    signature, parameters = function.signature, function.parameters
    if signature is None:
        w = Writer(linkage, linkage.name_of(function, f"hook_{function.name}"), WORD, "hook")
        w.parameters["subject"] = "void*"
        for each in parameters:
            w.add("assign", f"<{c_type(each.type)}>subject", w.variable(each))
    else:
        w = Writer(linkage, linkage.function(signature), c_type(signature.result))
        w.take(parameters[:1] if signature.kind == "pass" else parameters)
        _prologue(w, function, signature)
    w.at = replace(function.at, text=function.at.text.partition("\n")[0])
    statements.run(w, body, statements.RETURN)
    if w.kind == "hook" and body.type == t.VOID:
        w.end("return_hook")
    if signature and is_recalled:
        _recall(w, signature)
    return w


def _recall(w: Writer, signature: Signature) -> None:
    """The function gives its name to one that calls it only for new arguments."""
    w.details["recaller"], w.name = w.name, w.linkage.new_global(f"work_out_{w.name[3:]}")
    types, result = signature.parameters, signature.result
    call = f"{w.name}({', '.join(['c', *w.parameters])})"
    w.details["words"] = ", ".join(map(v.word, w.parameters, types))
    w.details["shapes"] = "".join(shape(w.program, each) for each in types)
    w.details["call"] = call
    if result != t.VOID:
        w.details["call"] = f"recall.result = {v.word(call, result)}"
        w.details["result_shape"] = shape(w.program, result)
        w.details["result"] = v.from_word("recall.result", result)


def _prologue(w: Writer, function: Function, signature: Signature) -> None:
    """What a kind of function does ahead of its body."""
    if signature.kind == "pass":
        w.take([given := Variable("options", t.VALUES, function.at)])
        options = w.variable(given)
        for i, each in enumerate(function.parameters[1:]):
            w.add("assign", v.from_word(f"{options}.items[{i}]", each.type), w.variable(each))
    elif signature.kind == "interface":
        found = w.temporary("implementation", type := w.linkage.function_type(signature.type))
        call = f"{found}({', '.join([w.context(function.at), *w.parameters])})"
        key, subject = quoted(interface_key(signature)), next(iter(w.parameters))
        lookup = f"find_implementation(c, {key}, {subject})"
        w.add("assign", f"<{type}>{lookup}", found)
        w.add("dispatch", call, found).probe = w.result
        w.calls_others = True


def interface_key(signature: Signature) -> str:
    return f"{signature.pack}.{signature.key}"


def _search(linkage: Linkage, search: m.Search) -> Writer:
    definition, failure = search.definition, search.failure
    w = Writer(linkage, matching.search_name(linkage, search), c_type(search.result))
    w.at = definition.macro.at
    w.take(search.parameters)
    assert failure is not None
    matching.tree(w, m.Tree(search.steps), f"return {v.value(w, failure)}")
    w.end("return", v.value(w, failure))
    return w


def _matcher(linkage: Linkage, matcher: m.Matcher) -> Writer:
    w = Writer(linkage, matching.matcher_name(linkage, matcher), "bint", "matcher")
    w.details["roots"] = ", ".join(matcher.roots) or "any op"
    w.take([matcher.rules[0].root])
    w.parameters["arguments"] = f"{WORD}*"
    if matcher.is_sieve:
        w.kind, w.details["matcher"] = "sieve", w.name
        w.name, w.parameters["turns"] = linkage.new_global(f"sieve_{w.name[6:]}"), "Turns*"
    matching.tree(w, matcher.tree, "return False")
    w.end("return", "False")
    return w


def _rewrite(linkage: Linkage, rewrite: m.Rewrite) -> Writer:
    w = Writer(linkage, matching.rewrite_name(linkage, rewrite), "bint", "rewrite")
    w.at = replace(rewrite.rule.at, text="")
    w.take(rewrite.parameters)
    statements.run(w, rewrite.body)
    w.end("return_rewrite")
    return w


def _with_parts(w: Writer) -> Iterator[Writer]:
    yield w
    for part in w.parts:
        yield from _with_parts(part)


def _codecs(linkage: Linkage) -> dict[Codec, str]:
    """Each after the one that it holds."""
    names: dict[Codec, str] = {}

    def add(codec: Codec | None) -> None:
        if codec and codec not in names:
            add(codec.element)
            names[codec] = f"codecs[{len(names)}]"
            if decl := linkage.program.decl(codec.decl):
                linkage.decl(decl)

    for declaration in linkage.program.declarations:
        for each in declaration.decls[0].fields:
            add(each.codec)
    return names


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        quoted=quoted, comment_lines=comment_lines, interface_key=interface_key
    )
    return environment.get_template("pack.pyx.j2")


def emit_pack(plan: m.Plan) -> Emitted:
    program, linkage = plan.program, Linkage(plan.program)
    functions = [
        _function(linkage, each, body, each in plan.recalled)
        for each, body in plan.functions.items()
    ]
    functions += [_search(linkage, each) for each in plan.searches.values()]
    rewrites = [_rewrite(linkage, each) for each in plan.rewrites.values()]
    functions += [_matcher(linkage, each) for each in linkage.matchers]
    for declaration in program.declarations:
        first, *_ = map(linkage.decl, declaration.decls)
        linkage.name_of(declaration.decls[0], f"define_{first}")
    for each in program.implementations:
        linkage.decl(each.op)
    cython = _template().render(
        program=program,
        linkage=linkage,
        codecs=_codecs(linkage),
        functions=[part for each in functions + rewrites for part in _with_parts(each)],
        labels=max(len(linkage.sites), len(linkage.probes), len(linkage.matchers), 1),
        packs={name: i for i, name in enumerate(program.needs)},
        modules_used_by=modules_used_by,
    )
    return Emitted(wrapped(cython), guide_of(plan, linkage))
