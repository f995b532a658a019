"""What is valid in a pack, but cannot be what its author meant."""

from __future__ import annotations

from collections.abc import Iterator

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler.plan import plan
from dslc.compiler.probes import variants_in
from dslc.compiler.spelling import spelling
from dslc.compiler.tree import Variant

Warning = tuple[s.Span, str]


def _variants(rule: c.Rule) -> list[Variant]:
    found = (
        each for matcher in plan([rule]) for node in matcher.tree for each in variants_in(node)
    )
    return list(dict.fromkeys(found))


def _demands(variant: Variant) -> list[c.Step]:
    """Its tests and searches in terms of the root alone, so that two rules can be compared."""
    values: dict[c.Var, c.Expr] = {}
    demands = []
    for step in variant.steps:
        step = c.rename(step, lambda var: values.get(var, var))
        if not isinstance(step, c.Bind):
            demands.append(step)
        elif sum(1 for _ in c.parts(step.value)) < 200:
            values[step.var] = step.value
        else:
            demands.append(step)
    return demands


def _contradicts(a: c.Step, b: c.Step) -> bool:
    match a, b:
        case c.IsOp(), c.IsOp():
            return a.op == b.op and bool(a.names and b.names) and not {*a.names} & {*b.names}
        case c.Test(c.Not(value=denied)), c.Test(affirmed):
            return denied == affirmed
        case c.Test(c.Infix(operator="==") as x), c.Test(c.Infix(operator="==") as y):
            are_constants = all(isinstance(e.right, c.Literal | c.Text) for e in (x, y))
            return are_constants and x.left == y.left and x.right != y.right
    return False


def _is_impossible(variant: Variant) -> bool:
    demands = [c.IsOp(c.ROOT, variant.roots), *_demands(variant)]
    pairs = ((a, b) for a in demands for b in demands)
    return c.Test(c.FALSE) in demands or any(_contradicts(*pair) for pair in pairs)


def _always_applies(rule: c.Rule) -> bool:
    """Whether its rewrite ends in a replacement, with no way out before that."""
    last = rule.rewrite.body
    while isinstance(last, c.Seq) and last.items:
        last = last.items[-1]
    leaves = any(
        isinstance(p, c.Jump) and p.keyword == "return" for p in c.parts(rule.rewrite.body)
    )
    return isinstance(last, c.Call) and last.target == "replace_root" and not leaves


def _shadowed(program: c.Program, variants: dict[str, list[Variant]]) -> Iterator[Warning]:
    """Wherever it is scheduled, an earlier rule demands nothing that it does not demand itself."""
    demands = {each: set(_demands(each)) for own in variants.values() for each in own}
    sure = {name for name, rule in program.rules.items() if _always_applies(rule)}

    def covers(earlier: Variant, later: Variant) -> bool:
        roots = not earlier.roots or (bool(later.roots) and {*later.roots} <= {*earlier.roots})
        return roots and demands[earlier] <= demands[later]

    default = [each.function for each in program.passes if not each.name]
    rivals: dict[str, list[str | None]] = {}
    for function in sorted(program.functions, key=lambda each: each.name in default):
        for group in [p.rules for p in c.parts(function.body) if isinstance(p, c.AddRules)]:
            for i, name in enumerate(group):
                if function.name in default and name in rivals:
                    continue
                found = (
                    other
                    for other in group[:i]
                    if other in sure and other != name
                    if all(any(covers(e, v) for e in variants[other]) for v in variants[name])
                )
                if len(group) > 1 or not function.name.startswith("adds_"):
                    rivals.setdefault(name, []).append(next(found, None))
    for name, each in rivals.items():
        if all(each):
            message = f"'{name}' never fires: '{each[0]}' comes first, and matches all that it does"
            yield program.rules[name].rewrite.at, message


def _subsumes(pattern: s.Node, built: s.Node, bound: dict[str, s.Node]) -> bool:
    """Whether the pattern is sure to match what an expression builds."""
    match pattern, built:
        case s.Name(name=name), _:
            return name == "_" or bound.setdefault(name, built) == built
        case s.Binary(operator="@"), _:
            return _subsumes(pattern.right, built, bound)
        case s.Member(), s.Apply():
            return pattern == built.callee
        case s.Apply(results=None), s.Apply() if pattern.callee == built.callee:
            given = {entry.name: entry.value for entry in built.entries}
            wanted = [(e.value, given.get(e.name)) for e in pattern.entries]
            if pattern.arguments is not None:
                if len(pattern.arguments) != len(built.arguments or []):
                    return False
                wanted += zip(pattern.arguments, built.arguments or [], strict=True)
            return all(b is not None and _subsumes(p, b, bound) for p, b in wanted)
    return isinstance(pattern, s.Number | s.Text) and pattern == built


def _is_endless(rule: c.Rule, variants: list[Variant]) -> bool:
    assert isinstance(rule.source, s.Rule)
    clauses, built = rule.source.clauses, rule.source.body
    if len(clauses) != 1 or not isinstance(clauses[0], s.Match) or not _always_applies(rule):
        return False
    pattern = clauses[0].pattern
    names = {id(node) for node, _ in rule.bindings}
    callees = {id(p.callee) for p in pattern.walk() if isinstance(p, s.Apply)}
    callees |= {id(p.owner) for p in pattern.walk() if isinstance(p, s.Member)}
    binders = {p.name for p in pattern.walk() if isinstance(p, s.Name) and id(p) in names} | {"_"}
    others = [p for p in pattern.walk() if isinstance(p, s.Name) and id(p) not in callees]
    is_structural = all(
        not isinstance(step, c.Test) or isinstance(step.condition, c.Infix)
        for variant in variants
        for step in variant.steps
    )
    is_plain = is_structural and all(each.name in binders for each in others)
    return is_plain and isinstance(built, s.Apply) and _subsumes(pattern, built, {})


def _greedy_rules(program: c.Program) -> set[str]:
    """The rules that stand in a greedy schedule of the pack, and its folds."""
    sequences = (p for f in program.functions for p in c.parts(f.body) if isinstance(p, c.Seq))
    greedy = [
        each
        for each in sequences
        if each.items and getattr(each.items[-1], "target", "") == "run_greedy"
    ]
    groups = [p.rules for each in greedy for p in c.parts(each) if isinstance(p, c.AddRules)]
    folds = {name for name, rule in program.rules.items() if rule.rewrite.title.startswith("fold")}
    return folds.union(*groups)


def _once_only(program: c.Program) -> set[str]:
    """The rules that the named passes schedule, but never greedily."""
    default = {each.function for each in program.passes if not each.name}
    named = c.Program(program.interface, [f for f in program.functions if f.name not in default])
    named.rules = program.rules
    parts = (p for function in named.functions for p in c.parts(function.body))
    return {n for p in parts if isinstance(p, c.AddRules) for n in p.rules} - _greedy_rules(named)


def _unused(rule: c.Rule) -> Iterator[Warning]:
    """A name is used if anything but another unused name is computed from it."""
    copies: list[tuple[c.Var, c.Var]] = []
    reads: dict[c.Expr | c.Step, int] = {}
    for part in c.parts((rule.steps, rule.rewrite.body)):
        reads[part] = reads.get(part, 0) + 1 if isinstance(part, c.Var) else 0
        if isinstance(part, c.Bind | c.Assign):
            reads[part.var] = reads.get(part.var, 0) - 1
            if isinstance(part.value, c.Var) and part.var.name.startswith("either"):
                reads[part.value] = reads.get(part.value, 0) - 1
                copies.append((part.var, part.value))
    used = {var for var, count in reads.items() if count > 0}
    while more := {source for copy, source in copies if copy in used} - used:
        used |= more
    places = {node.at for node, var in rule.bindings if var in used}
    for node, _ in rule.bindings:
        if node.at not in places and not (name := spelling(node)).startswith("_"):
            yield node.at, f"'{name}' is bound but not used; write '_', or start its name with '_'"


def warnings_of(program: c.Program) -> list[Warning]:
    variants = {name: _variants(rule) for name, rule in program.rules.items()}
    found = list(_shadowed(program, variants))
    repeated = _greedy_rules(program) - _once_only(program)
    for name, rule in program.rules.items():
        at = rule.rewrite.at
        if all(map(_is_impossible, variants[name])):
            found.append((at, f"'{name}' can never match: its conditions contradict each other"))
        elif name in repeated and _is_endless(rule, variants[name]):
            found.append((at, f"'{name}' matches its own output, so it would fire without end"))
        found += _unused(rule)
    return sorted(set(found))
