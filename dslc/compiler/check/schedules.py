"""Sets of rules, and the statements that run them."""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import calls, expressions
from dslc.compiler.check.conversions import make_list
from dslc.compiler.check.scope import Body
from dslc.compiler.symbols import Rules


def check_schedule(body: Body, node: s.Schedule) -> c.Expr:
    body.note_effect(node.at, f"'{node.kind}'")
    scope = expressions.check(body, node.scope, t.OP) if node.scope else body.scope_op
    if scope is None:
        return body.error(node.at, "outside a pass, say where the rules run, as in 'on op'")
    rules = body.fresh("rules", t.RULE_SET)
    members = node.members
    if node.kind == "greedy":
        members = [s.Name(node.at, "folds"), *(m for m in members if s.dotted(m) != "folds")]
    order = [c.TRUE if node.top_down else c.FALSE]
    if node.kind == "convert":
        order = []
        if node.top_down:
            body.error(node.at, "'convert' always goes from the top down; leave out 'top_down'")
    return c.seq(
        c.assign(rules, c.engine("new_rule_set", t.RULE_SET)),
        add_members(body, rules, members),
        c.engine(f"run_{node.kind}", t.VOID, rules, scope, *order, at=node.at),
    )


def _flattened(body: Body, members: list[s.Node], within: tuple[str, ...]) -> list[s.Node]:
    """The members, with this pack's sets that take no arguments written out."""
    flat = []
    for member in members:
        found = body.pack.rule_sets.get(member.name) if isinstance(member, s.Name) else None
        if not isinstance(found, s.RuleSet) or found.parameters:
            flat.append(member)
        elif found.name in within:
            body.error(member.at, f"the set of rules '{found.name}' holds itself")
        else:
            flat += _flattened(body, found.members, (*within, found.name))
    return flat


def add_members(body: Body, rules: c.Expr, members: list[s.Node]) -> c.Expr:
    """Neighbouring rules of this pack go in together, so that they share a decision tree."""
    added: list[c.Expr] = []
    no_arguments = make_list(body, [], t.list_of(t.INT))
    for member in _flattened(body, members, ()):
        own = body.pack.rule_sets.get(member.name) if isinstance(member, s.Name) else None
        if own is None or own.parameters:
            added.append(_add_by_call(body, rules, member))
            continue
        last = added.pop() if added and isinstance(added[-1], c.AddRules) else None
        earlier = last.rules if isinstance(last, c.AddRules) else ()
        added.append(c.AddRules(t.VOID, rules, (*earlier, own.name), no_arguments))
    return c.seq(*added)


def _add_by_call(body: Body, rules: c.Expr, member: s.Node) -> c.Expr:
    head = member.callee if isinstance(member, s.Apply) else member
    nodes = member.arguments or [] if isinstance(member, s.Apply) else []
    if not isinstance(head, s.Name):
        return body.error(member.at, "expected the name of a rule or of a set of rules")
    symbol = body.symbol(head.name)
    if head.name == "folds" and symbol is None:
        return c.engine("add_folds", t.VOID, rules)
    if not isinstance(symbol, Rules):
        known = [n for n in body.pack.names(body.frame.pack) if isinstance(body.symbol(n), Rules)]
        return body.pack.unknown(head.at, "rule", head.name, known)
    wanted = symbol.adder.parameters[1:]
    if len(nodes) != len(wanted):
        listed = ", ".join(map(str, wanted))
        return body.error(member.at, f"'{head.name}' takes the arguments ({listed})")
    arguments = [expressions.check(body, *pair) for pair in zip(nodes, wanted, strict=True)]
    return calls.invoke(body, symbol.adder, [rules, *arguments], member.at)
