"""From a checked pack to Cython, through the templates."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from dslc.compiler import code as c
from dslc.compiler import types as t
from dslc.compiler.engine_api import modules_used_by
from dslc.compiler.guide import describe_rules
from dslc.compiler.linkage import Linkage, quoted
from dslc.compiler.lower import Lowering, Statement, merged
from dslc.compiler.plan import Matcher, plan
from dslc.compiler.probes import Probes
from dslc.compiler.symbols import CORE, Codec, Interface
from dslc.compiler.syntax import Span
from dslc.compiler.tree import Branch, Variant

_KINDS = {"Op": "OP_DECL", "Attr": "ATTR_DECL", "Type": "TYPE_DECL"}


@dataclass
class _Function:
    title: str
    name: str
    result: str
    parameters: dict[str, str]
    variables: dict[str, str]
    statements: list[Statement]


def _place(at: Span) -> str:
    return re.sub(r"[^\w./-]", "?", at.file, flags=re.ASCII) + f":{at.line}"


class _Emitter:
    def __init__(self, program: c.Program) -> None:
        self.program = program
        self.linkage = Linkage(program.interface.name)
        self.probes = Probes(self.linkage)
        self.functions: list[_Function] = []
        self.matchers: dict[tuple[str, ...], list[tuple[str, str, Matcher]]] = {}
        self.codecs: dict[Codec, str] = {}

    def _finish(
        self, title: str, name: str, result: str, code: Lowering, parameters: dict[str, str]
    ) -> None:
        variables = {each: type for each, type in code.variables.items() if each not in parameters}
        self.functions.append(
            _Function(title, name, result, parameters, variables, merged(code.statements))
        )

    def function(self, function: c.Function) -> None:
        code = Lowering(self.linkage, self._add_rules)
        parameters = {code.name(each): each.c for each in function.parameters}
        if any(
            isinstance(p, c.Call) and not isinstance(p.target, str) for p in c.parts(function.body)
        ):
            code.emit("line", "check_stack(c)")
        body = function.body if self.linkage.pack == CORE else self.probes.in_function(function)
        code.run(body if function.result == t.VOID else c.Jump(t.NEVER, "return", body))
        self._finish(
            f"{function.title}, {_place(function.at)}",
            function.name,
            function.result.c,
            code,
            parameters,
        )

    def _add_rules(self, code: Lowering, node: c.AddRules) -> None:
        if node.rules not in self.matchers:
            self.matchers[node.rules] = []
            for matcher in plan([self.program.rules[name] for name in node.rules]):
                label = self.probes.matcher(matcher.tree)
                self.matchers[node.rules].append((self._matcher(matcher), label, matcher))
        arguments = code.temporary("List*")
        code.run(node.arguments, arguments)
        for name, label, matcher in self.matchers[node.rules]:
            for root in [self.linkage.decl(each) for each in matcher.roots] or ["NULL"]:
                target = code.value(node.target)
                code.emit("line", f"add_matcher(c, {target}, {root}, {name}, {arguments}, {label})")

    def _matcher(self, matcher: Matcher) -> str:
        code = Lowering(self.linkage, self._add_rules)
        parameters = {code.name(c.ROOT): c.ROOT.c, "arguments": "Int*"}
        self._tree(code, matcher.tree)
        code.emit("line", "return False")
        root = matcher.roots[0].replace(".", "_") if matcher.roots else "any"
        name = f"match{len(self.functions)}_{root}"
        self._finish(
            f"the rules of {', '.join(matcher.roots) or 'any op'}", name, "bint", code, parameters
        )
        return name

    def _tree(self, code: Lowering, tree: list[Branch | Variant]) -> None:
        for node in tree:
            if isinstance(node, Branch):
                inner = [code.step(each) for each in self.probes.in_tree(node)][-1]
                with code.into(inner):
                    self._tree(code, node.children)
            else:
                self._apply(code, node)

    def _apply(self, code: Lowering, variant: Variant) -> None:
        rewrite = variant.rule.rewrite
        code.emit("comment", f"{rewrite.title}, {_place(rewrite.at)}")
        if c.MATCHED in variant.arguments:
            code.run(c.assign(c.MATCHED, c.engine("new_list", c.MATCHED.type, c.number(8))))
            for op in variant.matched:
                code.run(c.engine("push", t.VOID, c.MATCHED, c.word(op)))
        changes, name = c.var("changes", t.INT), c.Literal(t.ADDRESS, quoted(variant.rule.name))
        code.run(c.assign(changes, c.engine("begin_rewrite", t.INT, c.ROOT, name)))
        with code.into(code.step(c.Test(c.Infix(t.BOOL, ">=", changes, c.number(0))))):
            code.run(c.engine(rewrite.name, t.VOID, *variant.arguments))
            applied = (c.Test(c.engine("end_rewrite", t.BOOL, changes)),)
            code.run(c.If(t.VOID, applied, c.Jump(t.NEVER, "return", c.TRUE), c.NOTHING))

    def codec(self, codec: Codec | None) -> None:
        """Name a codec, after the one that it holds."""
        if codec and codec not in self.codecs:
            self.codec(codec.element)
            self.codecs[codec] = f"codec{len(self.codecs)}"
            if codec.decl:
                self.linkage.decl(codec.decl)


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = quoted
    return environment.get_template("pack.pyx.j2")


def emit(program: c.Program, imported: dict[str, Interface]) -> tuple[str, dict[str, Any]]:
    """The pack's Cython source and its guide. Its `link` takes the imported packs in this order."""
    emitter = _Emitter(program)
    linkage = emitter.linkage
    for function in [*program.functions, *(rule.rewrite for rule in program.rules.values())]:
        emitter.function(function)
    for definition in program.definitions:
        linkage.decl(definition.decl.name)
        for each in definition.decl.fields:
            emitter.codec(each.codec)
    for _, op, _ in program.implementations:
        linkage.decl(op)
    known = {name: decl for seen in imported.values() for name, decl in seen.decls.items()}
    cython = _template().render(
        program=program,
        linkage=linkage,
        functions=emitter.functions,
        codecs=emitter.codecs,
        packs={name: i for i, name in enumerate(imported)},
        foreign_decls=[known[name] for name in linkage.decls if name in known],
        kinds=_KINDS,
        modules_used_by=modules_used_by,
    )
    return cython, {
        "rules": describe_rules(program),
        "sites": list(linkage.sites),
        "matchers": emitter.probes.matchers,
        "tests": emitter.probes.tests,
    }
