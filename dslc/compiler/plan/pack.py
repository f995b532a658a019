"""A whole pack."""

from __future__ import annotations

from dslc.compiler.plan import constants, control, matching, recall, rules, schedules
from dslc.compiler.plan import steps as m
from dslc.compiler.plan.planner import Planner
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import types as t
from dslc.compiler.typed.nodes import Expr, parts
from dslc.compiler.typed.program import Function, Program
from dslc.compiler.typed.symbols import CORE


def _function(plan: m.Plan, function: Function) -> Expr:
    """A predicate that is a chain of conditions tells which of them has failed."""
    body, signature = function.body, function.signature
    kind = signature.kind if signature else ""
    is_chain = isinstance(body, e.And | e.Is) and e.Return not in map(type, parts(body))
    if signature and kind == "fn" and signature.pack != CORE and is_chain:
        owner = m.Owner("function", f"{signature.pack}.{signature.key}")
        steps = matching.condition(Planner(plan, owner), body)
        return m.Decide(t.BOOL, body.at, (*steps, m.Give(e.constant(True, body.at))))
    planner = Planner(plan)
    planner.reusing = schedules.reusing(function) if kind == "pass" else set()
    body = control.planned(planner, body)
    return (
        constants.body_of(plan.program, signature, body) if signature and kind == "const" else body
    )


def plan_pack(program: Program) -> m.Plan:
    """All rules come first, since a rewrite may schedule any of them."""
    plan = m.Plan(program)
    for rule in program.rules.values():
        rules.plan_rule(plan, rule)
    for rewrite in plan.rewrites.values():
        rewrite.body = control.planned(Planner(plan), rewrite.body)
    for function in program.functions:
        plan.functions[function] = _function(plan, function)
    plan.recalled = recall.recalled(program)
    return plan
