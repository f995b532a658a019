"""Patterns, as steps of a match. Its variables are named for their place in the pattern."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import prod

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import calls, expressions, fields, op_patterns, reasons
from dslc.compiler.check.conversions import common_type, convert, count_of, equal, unwrap
from dslc.compiler.check.scope import Body, Frame, Local
from dslc.compiler.symbols import Macro, Record

MAX_VARIANTS = 256

Steps = tuple[c.Step, ...]
Matched = tuple[Steps, c.Expr]  # and what `name @ pattern` binds


def condition(body: Body, node: s.Node) -> Steps:
    """A condition whose `is` patterns bind their names for what follows."""
    match node:
        case s.Binary(operator="and"):
            steps = condition(body, node.left) + condition(body, node.right)
        case s.Binary(operator="is"):
            steps = match(body, node.right, expressions.value_of(body, node.left))
        case _:
            why = reasons.of_condition(body, node)
            steps = (c.Test(expressions.check(body, node, t.BOOL), why),)
    return bounded(body, steps, node.at)


def _variants(steps: Steps) -> int:
    return prod(sum(map(_variants, e.choices)) for e in steps if isinstance(e, c.Either))


def bounded(body: Body, steps: Steps, at: s.Span) -> Steps:
    if _variants(steps) > MAX_VARIANTS:
        body.error(at, f"the alternatives here combine in more than {MAX_VARIANTS} ways")
    return steps


def match(body: Body, node: s.Node, subject: c.Expr, place: str = "subject") -> Steps:
    if isinstance(node, s.Name) and node.name == "_" and place != "subject":
        return ()
    if isinstance(subject, c.Var) and subject.name == place:
        return match_var(body, node, subject)[0]
    var = body.fresh(place, subject.type)
    return (c.Bind(var, subject), *match_var(body, node, var)[0])


def match_anew(body: Body, node: s.Node, subject: c.Expr, mutable: bool = False) -> Steps:
    """As `let` and `for` match: the names at the pattern's top level hide those from outside."""
    names = _plain_names(node)
    for name in names:
        body.locals[body.frame.number, name] = Local(_UNBOUND)
    steps = match(body, node, subject)
    for name in names:
        bound = body.locals[body.frame.number, name].value
        body.define(name, c.INVALID if bound is _UNBOUND else bound, mutable)
    return steps


_UNBOUND = c.Literal(t.ERROR, "unbound")


def _plain_names(node: s.Node) -> list[str]:
    if isinstance(node, s.ListLiteral | s.TupleLiteral):
        return [name for each in node.items for name in _plain_names(s.spread(each) or each)]
    return [node.name] if isinstance(node, s.Name) and node.name != "_" else []


def give_up(body: Body, *nodes: s.Node) -> Matched:
    """Bind the names of a faulty pattern, so that their uses cause no more errors."""
    parts = [part for node in nodes for part in node.walk()]
    heads = [id(part.callee) for part in parts if isinstance(part, s.Apply)]
    heads += [id(part.owner) for part in parts if isinstance(part, s.Member)]
    for part in parts:
        if isinstance(part, s.Name) and id(part) not in heads and _binds(body, part):
            body.define(part.name, c.INVALID)
    return (), c.INVALID


def _binds(body: Body, node: s.Name) -> bool:
    if local := body.local(node.name):
        return local.value is _UNBOUND
    return not expressions.constant(body, node.name) and not op_patterns.op_set(body, node)


def match_var(body: Body, node: s.Node, subject: c.Var) -> Matched:
    steps, value = _match_any(body, node, subject)
    return reasons.for_pattern(steps, node, subject), value


def _match_any(body: Body, node: s.Node, subject: c.Var) -> Matched:
    match node:
        case s.Name(name="_"):
            return (), subject
        case s.Name() if node.name in body.frame.arguments and not body.local(node.name):
            argument, frame = body.frame.arguments[node.name]
            with body.inside(frame):
                matched = match_var(body, argument, subject)
            body.define(node.name, subject)
            return matched
        case s.Name() if _binds(body, node):
            var = body.declare(node.name, subject.type)
            body.bindings += [(node, var)] * (body.frame.number == 0)
            return (c.Bind(var, subject),), subject
        case s.Binary(operator="@"):
            steps, value = match_var(body, node.right, subject)
            held = body.fresh(f"{subject.name}_as", value.type)
            return (*steps, c.Bind(held, value), *match_var(body, node.left, held)[0]), value
        case s.Binary(operator="|") if not op_patterns.op_set(body, node):
            choices = [node.left, node.right]
            return either(body, lambda i: match_var(body, choices[i], subject), subject, node.at)
        case s.Keyword(word="none"):
            return (c.Test(equal(body, subject, c.NULL, node.at)),), subject
        case s.Apply(callee=s.Name(name=name)) if isinstance(macro := body.symbol(name), Macro):
            return _expand(body, macro, node, subject)
    if subject.type.holds(t.ERROR):
        return give_up(body, node)
    is_value = isinstance(node, s.Name) and not op_patterns.op_set(body, node)
    if subject.type.kind == "optional" and not is_value:
        return _match_content(body, node, subject)
    return _match_structure(body, node, subject)


def _match_content(body: Body, node: s.Node, subject: c.Var) -> Matched:
    match node:
        case s.Apply(callee=s.Name(name="some"), arguments=[inner]):
            node = inner
    content = body.fresh(f"{subject.name}_some", subject.type.item)
    steps, value = match_var(body, node, content)
    return (c.Test(c.is_given(subject)), c.Bind(content, unwrap(subject)), *steps), value


def _match_structure(body: Body, node: s.Node, subject: c.Var) -> Matched:
    applied = node if isinstance(node, s.Apply) else s.Apply(node.at, node, None, [])
    head = applied.callee
    if ops := op_patterns.op_set(body, head):
        return op_patterns.match_op(body, ops, applied, subject)
    if isinstance(head, s.Sigil):
        return _match_declared(body, head, applied, subject)
    if isinstance(node, s.ListLiteral | s.TupleLiteral):
        return _match_sequence(body, node, subject)
    if isinstance(node, s.Apply) and isinstance(head, s.Name):
        if isinstance(record := body.symbol(head.name), Record):
            if record.type == subject.type:
                return match_fields(body, node, subject, list(record.fields)), subject
            body.error(node.at, f"expected a pattern for {subject.type}, found {record.name}")
            return give_up(body, node)
        if head.name == "some":
            body.error(node.at, f"{subject.type} is never none")
            return give_up(body, node)
        if found := _match_function(body, head.name, node, subject):
            return found
    if s.spread(node):
        body.error(node.at, "'...' belongs in a list or among the operands of an op")
        return give_up(body, node)
    same = equal(body, subject, expressions.value_of(body, node), node.at)
    return (c.Test(same, reasons.of_value(body, node, subject)),), subject


def either(body: Body, choose: Callable[[int], Matched], subject: c.Var, at: s.Span) -> Matched:
    """Two ways to match. A name is bound afterwards if both bind it."""
    outer, used = body.locals, body.used_names
    choices: list[tuple[Steps, c.Expr, dict[tuple[int, str], Local]]] = []
    all_used = set(used)
    for i in range(2):
        body.locals, body.used_names = dict(outer), set(used)
        steps, value = choose(i)
        new = {key: local for key, local in body.locals.items() if outer.get(key) is not local}
        choices.append((steps, value, new))
        all_used |= body.used_names
    body.locals, body.used_names = outer, all_used
    (first, first_value, first_new), (second, second_value, second_new) = choices
    shared = [key for key in first_new if key in second_new]
    pairs = [(first_new[key].value, second_new[key].value) for key in shared]
    if first_value.type.kind == second_value.type.kind == "Op" and subject.type.kind != "Op":
        pairs.append((first_value, second_value))
    merged = []
    for a, b in pairs:
        var = body.fresh("either", common_type(body, [a, b], at))
        first += (c.Bind(var, convert(body, a, var.type, at)),)
        second += (c.Bind(var, convert(body, b, var.type, at)),)
        merged.append(var)
    body.locals.update({key: Local(var) for key, var in zip(shared, merged, strict=False)})
    whole = merged[-1] if len(merged) > len(shared) else subject
    if subject.type.kind == "Op":
        whole = replace(subject, type=t.join(first_value.type, second_value.type) or subject.type)
    elif not pairs:
        return (c.Test(c.If(t.BOOL, first, c.TRUE, c.holds(second))),), whole
    return (c.Either((first, second)),), whole


def _expand(body: Body, macro: Macro, node: s.Apply, subject: c.Var) -> Matched:
    definition, arguments = macro.definition, node.arguments or []
    if len(arguments) != len(definition.parameters) or node.entries or node.results:
        count = len(definition.parameters)
        body.error(node.at, f"'{macro.name}' takes {count} argument{'s' * (count != 1)}")
        return give_up(body, node)
    if macro.name in body.frame.within or body.frames > 1000:
        body.error(node.at, f"the pattern '{macro.name}' holds itself, or too many others")
        return give_up(body, node)
    body.frames += 1
    given = {name: (arguments[i], body.frame) for i, name in enumerate(definition.parameters)}
    with body.inside(Frame(macro.pack, body.frames, given, (*body.frame.within, macro.name))):
        steps, value = match_var(body, definition.body, subject)
        steps += condition(body, definition.condition) if definition.condition else ()
    return steps, value


def _match_function(body: Body, name: str, node: s.Apply, subject: c.Var) -> Matched | None:
    """A predicate, which takes the subject first; or an extractor, whose result is matched."""
    nodes = node.arguments or []
    for signature in body.functions(name):
        extracts = signature.result.kind == "optional" and bool(nodes)
        given = nodes[:-1] if extracts else nodes
        if (extracts or signature.result == t.BOOL) and len(signature.parameters) == len(given) + 1:
            arguments = [subject, *(expressions.value_of(body, each) for each in given)]
            result = calls.call(body, name, arguments, node.at)
            if not extracts:
                why = reasons.of_value(body, node, subject)
                return (c.Test(convert(body, result, t.BOOL, node.at), why),), subject
            inner = s.Apply(nodes[-1].at, s.Name(node.at, "some"), [nodes[-1]], [])
            steps = match(body, inner, result, f"{subject.name}_{name}")
            return reasons.disowned(steps, inner), subject
    if body.functions(name):
        return None
    body.pack.unknown(node.at, "pattern", name, body.pack.names(body.frame.pack))
    return give_up(body, node)


def _match_declared(body: Body, name: s.Sigil, node: s.Apply, subject: c.Var) -> Matched:
    decl = body.pack.decl(name.name)
    if decl is None:
        body.pack.unknown_decl(name.at, name.name)
        return give_up(body, node)
    if not t.is_subtype(decl.type, subject.type):
        body.error(node.at, f"expected a pattern for {subject.type}, found {decl.name}")
        return give_up(body, node)
    test = c.Test(c.Call(t.BOOL, "is_declared_as", (subject, c.DeclRef(t.OP_NAME, decl.name))))
    known = replace(subject, type=decl.type)
    return (test, *match_fields(body, node, known, [each.name for each in decl.fields])), known


def match_fields(body: Body, node: s.Apply, owner: c.Var, in_order: list[str] | None) -> Steps:
    """The entries in braces; and, given the fields' order, the arguments too."""
    entries = node.entries
    if in_order is not None and node.arguments:
        if len(node.arguments) > len(in_order):
            body.error(node.at, f"{owner.type} has only {len(in_order)} fields")
            return give_up(body, node)[0]
        pairs = zip(in_order, node.arguments, strict=False)
        entries = [s.Entry(each.at, name, None, each) for name, each in pairs] + entries
    steps: Steps = ()
    for entry in entries:
        value = fields.read(body, owner, entry.name)
        if entry.quoted and owner.type.kind == "Op":
            name = c.Text(t.STR, entry.quoted.value)
            value = c.engine("attribute_of", t.optional(t.ATTR), owner, name)
        elif field := fields.shared(body.pack.decls(owner.type), entry.name):
            fields.check_cases(body, field.codec, entry.value)
        value = value or fields.unknown(body, owner.type, entry.name, entry.at)
        steps += match(body, entry.value, value, f"{owner.name}_{entry.name or 'attribute'}")
    return steps


def _match_sequence(body: Body, node: s.ListLiteral | s.TupleLiteral, subject: c.Var) -> Matched:
    type = subject.type
    if isinstance(node, s.ListLiteral) and type.kind == "list":
        return match_items(body, node.items, subject, node.at), subject
    if (
        isinstance(node, s.ListLiteral)
        or type.kind != "tuple"
        or len(type.arguments) != len(node.items)
    ):
        body.error(node.at, f"this pattern does not have the form of {type}")
        return give_up(body, node)
    steps: Steps = ()
    for i, each in enumerate(node.items):
        steps += match(body, each, c.item(subject, i, type.arguments[i]), f"{subject.name}_{i}")
    return steps, subject


def match_items(body: Body, nodes: list[s.Node], items: c.Var, at: s.Span) -> Steps:
    """A list's items; one `rest...` takes those that the others leave."""
    rests = [i for i, each in enumerate(nodes) if s.spread(each)]
    if len(rests) > 1:
        body.error(at, "only one '...' can stand here")
        return give_up(body, *nodes)[0]
    least = c.number(len(nodes) - len(rests))
    steps: Steps = (c.Test(c.Infix(t.BOOL, ">=" if rests else "==", count_of(items), least)),)
    for i, each in enumerate(nodes):
        from_end = c.Infix(
            t.INT, "-", count_of(items), c.number(len(nodes) - i - bool(s.spread(each)))
        )
        if s.spread(each):
            value: c.Expr = c.engine("list_slice", items.type, items, c.number(i), from_end)
        else:
            value = c.item(items, from_end if rests and i > rests[0] else i, items.type.item)
        steps += match(body, s.spread(each) or each, value, f"{items.name}_{i}")
    return steps
