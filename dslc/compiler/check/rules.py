"""Rules, folds and passes."""

from __future__ import annotations

import re
from dataclasses import replace

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import (
    expressions,
    loops,
    patterns,
    reasons,
    schedules,
    statements,
    written_types,
)
from dslc.compiler.check.conversions import make_list
from dslc.compiler.check.scope import Body, Pack
from dslc.compiler.symbols import Rules

_OPTION_TYPES = [t.INT, t.FLOAT, t.BOOL, t.STR, t.list_of(t.INT), t.list_of(t.STR)]


def _clause(body: Body, node: s.Node, is_first: bool) -> patterns.Steps:
    if is_first != (isinstance(node, s.Match) and node.subject is None):
        wanted = (
            "a rule starts with 'match' and its root"
            if is_first
            else ("only the first 'match' is of the root; write 'match pattern = value'")
        )
        body.error(node.at, wanted)
    match node:
        case s.Match(subject=None):
            return patterns.match(body, node.pattern, c.ROOT, c.ROOT.name)
        case s.Match(subject=s.Node() as subject):
            return patterns.match(body, node.pattern, expressions.value_of(body, subject))
        case s.Search():
            why = replace(reasons.of_condition(body, node.items), kind="search", lenient=False)
            each = replace(loops.each(body, node.items), why=why)
            return (each, *patterns.match_anew(body, node.target, each.var))
        case s.Let():
            if node.kind == "var":
                body.error(node.at, "a variable cannot change while matching: write 'let'")
            return patterns.match_anew(body, node.target, statements.initial_value(body, node))
    assert isinstance(node, s.Where)
    return reasons.keep_sides(body, patterns.condition(body, node.condition))


def check_rule(pack: Pack, node: s.Rule, symbol: Rules) -> None:
    body = Body(pack, forbidden="while matching; do that after 'rewrite'")
    body.used_names |= {c.ROOT.name, c.MATCHED.name}
    steps: patterns.Steps = ()
    for i, type in enumerate(symbol.adder.parameters[1:]):
        given = c.cast(c.Literal(t.INT, f"arguments[{i}]"), type)
        steps += (c.Bind(body.declare(node.parameters[i].name, type), given),)
    if not node.clauses:
        body.error(node.at, "a rule starts with 'match' and its root")
    for i, clause in enumerate(node.clauses):
        steps += _clause(body, clause, i == 0)
    patterns.bounded(body, steps, node.at)
    if not body.local("matched"):
        body.define("matched", c.MATCHED)
    body.forbidden, body.result = "", t.REPLACEMENT
    rewrite = expressions.check(body, node.body, t.REPLACEMENT)
    bound = {c.MATCHED, *(p.var for p in c.parts(steps) if isinstance(p, c.Bind | c.Each))}
    used = dict.fromkeys(p for p in c.parts(rewrite) if isinstance(p, c.Var) and p in bound)
    name = pack.c_name(f"rewrite_{node.name}")
    function = c.Function(
        name, [c.ROOT, *used], t.VOID, rewrite, f"{node.kind} {node.name}", node.at
    )
    pack.program.rules[node.name] = c.Rule(node.name, steps, function, node, body.bindings)


def check_adder(pack: Pack, node: s.Rule | s.RuleSet, symbol: Rules) -> None:
    """The function through which other packs, and calls with arguments, reach the rules."""
    body = Body(pack)
    rules = body.fresh("rules", t.RULE_SET)
    types = symbol.adder.parameters[1:]
    parameters = [body.declare(each.name, types[i]) for i, each in enumerate(node.parameters)]
    if isinstance(node, s.RuleSet):
        added = schedules.add_members(body, rules, node.members)
    else:
        added = c.AddRules(t.VOID, rules, (node.name,), make_list(body, parameters, t.VALUES))
    if node.public or node.parameters:
        title = f"add {node.name}"
        pack.program.functions.append(
            c.Function(
                symbol.adder.target, [rules, *parameters], t.VOID, added, title, node.at, True
            )
        )


def add_folds(pack: Pack, folds: list[s.Rule]) -> None:
    for fold in folds:
        if fold.parameters:
            pack.error(fold.at, "a fold takes no arguments: every greedy schedule applies it")
    if folds:
        body, subject = Body(pack), c.var("subject", t.ADDRESS)
        names: list[s.Node] = [s.Name(each.at, each.name) for each in folds]
        added = schedules.add_members(body, c.cast(subject, t.RULE_SET), names)
        pack.program.add_folds = "hook_folds"
        pack.program.functions.append(
            c.Function(
                "hook_folds", [subject], t.INT, c.seq(added, c.number(0)), "folds", folds[0].at
            )
        )


def _default(pack: Pack, node: s.Node | None, type: t.Type) -> object:
    match node:
        case None:
            return {"int": 0, "float": 0.0, "bool": False, "str": ""}.get(type.kind, [])
        case s.Number() | s.Text():
            return node.value
        case s.Keyword():
            return node.word == "true"
        case s.ListLiteral():
            return [_default(pack, each, type.item) for each in node.items]
    return pack.error(node.at, "the default of an option is a plain number, string or list")


def _summary(pack: Pack, at: s.Span) -> str:
    """The first sentence of the comment above."""
    lines: list[str] = []
    while at.line > 1 and (line := pack.report.line(at := at._replace(line=at.line - 1))):
        if not line.startswith("//"):
            break
        lines.insert(0, line[2:].strip())
    return re.split(r"(?<=\.) ", " ".join(lines))[0]


def check_pass(pack: Pack, node: s.Pass) -> None:
    name = node.name.value
    if any(each.name == name for each in pack.program.passes):
        pack.error(node.name.at, f"the pass '{name}' is defined twice")
    anchor = written_types.resolve(pack, node.anchor) if node.anchor else t.OP
    if node.anchor and anchor != t.ERROR and (anchor.kind != "Op" or len(anchor.names) != 1):
        pack.error(node.anchor.at, "a pass runs on one kind of op")
    body = Body(pack)
    body.result = t.VOID
    body.scope_op = scope = body.declare("self", anchor)
    given = body.fresh("options", t.VALUES)
    options, code = [], []
    for i, option in enumerate(node.options):
        type = written_types.resolve(pack, option.type)
        if type not in _OPTION_TYPES and not type.holds(t.ERROR):
            pack.error(option.at, f"an option is one of {', '.join(map(str, _OPTION_TYPES))}")
        if option.default:
            expressions.check(Body(pack), option.default, type)
        options.append(
            (option.name.replace("_", "-"), str(type), _default(pack, option.default, type))
        )
        code.append(c.assign(body.declare(option.name, type), c.item(given, i, type)))
    run = c.seq(*code, expressions.check(body, node.body, t.VOID))
    function = c.Function(
        pack.c_name(f"pass_{name}"), [scope, given], t.VOID, run, "pass", node.at, True
    )
    pack.program.functions.append(function)
    summary = _summary(pack, node.at) if name else ""
    pack.program.passes.append(c.Pass(name, function.name, "".join(anchor.names), summary, options))
