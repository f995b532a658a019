"""The guide of a pack: what the tools for authors know of its rules, with no source at hand."""

from __future__ import annotations

from typing import Any

from dslc.compiler import code as c
from dslc.compiler.plan import plan


def _reached_rules(program: c.Program, start: str) -> set[str]:
    """The pack's rules that a function can put into a schedule."""
    bodies = {each.name: each.body for each in program.functions}
    rules: set[str] = set()
    seen, waiting = {start}, [start]
    while waiting:
        for part in c.parts(bodies[waiting.pop()]):
            called = []
            if isinstance(part, c.AddRules):
                rules.update(part.rules)
                rewrites = [program.rules[name].rewrite for name in part.rules]
                bodies.update({each.name: each.body for each in rewrites})
                called = [each.name for each in rewrites]
            elif isinstance(part, c.FunctionRef) and part.pack == program.interface.name:
                called = [part.target]
            waiting += [name for name in called if name in bodies and name not in seen]
            seen.update(called)
    return rules


def describe_rules(program: c.Program) -> dict[str, dict[str, Any]]:
    reached = {each.name: _reached_rules(program, each.function) for each in program.passes}
    return {
        name: {
            "kind": rule.rewrite.title.partition(" ")[0],
            "at": rule.rewrite.at,
            "roots": sorted({root for matcher in plan([rule]) for root in matcher.roots}),
            "passes": [each for each, rules in reached.items() if name in rules],
        }
        for name, rule in program.rules.items()
    }
