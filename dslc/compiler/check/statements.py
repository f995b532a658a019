"""Blocks, bindings, assignments and control flow. All of them are expressions too."""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import (
    calls,
    expressions,
    fields,
    loops,
    patterns,
    reuse,
    schedules,
    written_types,
)
from dslc.compiler.check.conversions import common_type, convert
from dslc.compiler.check.scope import Body
from dslc.compiler.types import Type

_Branch = tuple[tuple[c.Step, ...], c.Expr, s.Span]


def infer(body: Body, node: s.Node, hint: Type | None) -> c.Expr:
    match node:
        case s.Block():
            return _block(body, node, hint)
        case s.Let():
            value = initial_value(body, node)
            return unpack(body, node.target, value, mutable=node.kind == "var")
        case s.Assignment():
            return _assignment(body, node)
        case s.If():
            return _if(body, node, hint)
        case s.Case():
            return _case(body, node, hint)
        case s.For():
            return loops.check_for(body, node)
        case s.While():
            return loops.check_while(body, node)
        case s.Require():
            return require(body, node.condition, node.message)
        case s.Schedule():
            return reuse.with_reuse(body, node, schedules.check_schedule(body, node))
        case s.At():
            return _at(body, node, hint)
        case s.RegionLiteral():
            return _region(body, node)
        case s.Return():
            return _return(body, node)
    assert isinstance(node, s.Keyword)
    if not body.in_loop:
        return body.error(node.at, f"'{node.word}' cannot stand here: it belongs in a loop")
    return c.Jump(t.NEVER, node.word)


def _fitted(body: Body, node: s.Node, hint: Type | None) -> c.Expr:
    return expressions.check(body, node, hint) if hint else expressions.infer(body, node)


def _block(body: Body, node: s.Block, hint: Type | None) -> c.Expr:
    if not node.statements:
        return c.Literal(t.EMPTY_TABLE, "NULL")
    with body.scope():
        *leading, last = node.statements
        done = [expressions.check(body, each, t.VOID) for each in leading]
        return c.seq(*done, _fitted(body, last, hint))


def initial_value(body: Body, node: s.Let) -> c.Expr:
    if node.type:
        return expressions.check(body, node.value, written_types.resolve(body.pack, node.type))
    value = expressions.value_of(body, node.value)
    if value.type.holds(t.NEVER):
        return body.error(node.at, "the type of this variable has to be given, as in 'x: [int]'")
    return value


def unpack(body: Body, target: s.Node, value: c.Expr, mutable: bool = False) -> c.Expr:
    """Bind a name, or the names in a pattern that has to match."""
    if isinstance(target, s.Name):
        return c.assign(body.declare(target.name, value.type, mutable), value)
    steps = patterns.match_anew(body, target, value, mutable)
    if all(isinstance(step, c.Bind) for step in steps):
        return c.If(t.VOID, steps, c.NOTHING, c.NOTHING)
    message = c.Text(t.STR, "the value does not match this pattern")
    return c.If(t.VOID, steps, c.NOTHING, c.engine("fail_rule", t.NEVER, message, at=target.at))


def _assignment(body: Body, node: s.Assignment) -> c.Expr:
    def new_value(old: c.Expr) -> c.Expr:
        if node.operator == "=":
            return expressions.check(body, node.value, old.type)
        change = expressions.value_of(body, node.value)
        changed = expressions.operate(body, node.operator[0], old, change, node.at)
        return convert(body, changed, old.type, node.at)

    target = node.target
    if isinstance(target, s.Name):
        local = body.local(target.name)
        if local is None:
            return body.pack.unknown(target.at, "variable", target.name, body.local_names())
        if not local.mutable or not isinstance(local.value, c.Var):
            return body.error(target.at, f"'{target.name}' cannot change: declare it with 'var'")
        return c.assign(local.value, new_value(local.value))
    if not isinstance(target, s.Member | s.Subscript):
        return body.error(node.at, "only a variable, a field or an item can be assigned to")
    value = expressions.value_of(body, target.owner)
    owner = body.fresh("owner", value.type)
    if isinstance(target, s.Member):
        old = fields.read(body, owner, target.name)
        if old is None:
            return fields.unknown(body, owner.type, target.name, target.at)
        written = fields.write(body, owner, target.name, new_value(old), node.at)
        return c.seq(c.assign(owner, value), written)
    if target.colon or target.end or not target.start:
        return body.error(target.at, "only one item at a time can be assigned to")
    index = expressions.value_of(body, target.start)
    key = body.fresh("key", index.type)
    new = new_value(calls.call(body, "[]", [owner, key], target.at))
    stored = calls.call(body, "[]=", [owner, key, new], target.at)
    return c.seq(c.assign(owner, value), c.assign(key, index), stored)


def _choose(body: Body, branches: list[_Branch], last: c.Expr, hint: Type | None) -> c.Expr:
    values = [*(value for _, value, _ in branches), last]
    if hint in (t.VOID, t.REPLACEMENT) or any(each.type == t.VOID for each in values):
        type = t.VOID if hint in (None, t.REPLACEMENT) else hint
    else:
        type = hint or common_type(body, values, branches[0][2])
    assert type
    result = convert(body, last, type, branches[0][2])
    for steps, value, at in reversed(branches):
        result = c.If(type, steps, convert(body, value, type, at), result)
    return result


def _if(body: Body, node: s.If, hint: Type | None) -> c.Expr:
    with body.scope():
        steps = patterns.condition(body, node.condition)
        then = _fitted(body, node.then, hint)
    if node.otherwise:
        otherwise = _fitted(body, node.otherwise, hint)
    elif hint and hint.kind not in ("optional", "nothing", "replacement", "error"):
        otherwise = body.error(node.at, f"expected {hint}, but this 'if' has no 'else'")
    else:
        otherwise = c.NOTHING if then.type in (t.VOID, t.NEVER) else c.NULL
    return _choose(body, [(steps, then, node.at)], otherwise, hint)


def _case(body: Body, node: s.Case, hint: Type | None) -> c.Expr:
    value = expressions.value_of(body, node.subject)
    subject = body.fresh("subject", value.type)
    branches: list[_Branch] = []
    for arm in node.arms:
        with body.scope():
            steps = patterns.match(body, arm.pattern, subject)
            steps += patterns.condition(body, arm.condition) if arm.condition else ()
            branches.append(
                (patterns.bounded(body, steps, arm.at), _fitted(body, arm.value, hint), arm.at)
            )
    unmatched = c.engine("fail_rule", t.NEVER, c.Text(t.STR, "no case matches"), at=node.at)
    return c.seq(c.assign(subject, value), _choose(body, branches, unmatched, hint))


def require(body: Body, condition: s.Node, message: s.Node) -> c.Expr:
    """What the condition binds stays bound."""
    text = expressions.check(body, message, t.STR)
    refusal = c.engine("refuse_input", t.NEVER, text, at=condition.at)
    return c.If(t.VOID, patterns.condition(body, condition), c.NOTHING, refusal)


def _return(body: Body, node: s.Return) -> c.Expr:
    if body.result is None:
        return body.error(node.at, "'return' cannot stand here")
    if node.value:
        value = expressions.check(body, node.value, body.result)
    else:
        value = convert(body, c.NOTHING, body.result, node.at)
    return c.Jump(t.NEVER, "return", value)


def _elsewhere(body: Body, moved: c.Expr, inside: c.Expr) -> c.Expr:
    """Move the cursor, compute `inside`, and move it back."""
    saved = body.fresh("point", t.POINT)
    save = c.assign(saved, c.engine("current_point", t.POINT))
    restore = c.engine("move_cursor", t.VOID, saved)
    if inside.type == t.VOID:
        return c.seq(save, moved, inside, restore)
    result = body.fresh("result", inside.type)
    return c.seq(save, moved, c.assign(result, inside), restore, result)


def _at(body: Body, node: s.At, hint: Type | None) -> c.Expr:
    moved = c.engine("move_cursor", t.VOID, expressions.check(body, node.point, t.POINT))
    with body.jumps(in_loop=False, may_return=False):
        return _elsewhere(body, moved, _fitted(body, node.body, hint))


def _region(body: Body, node: s.RegionLiteral) -> c.Expr:
    body.note_effect(node.at, "making a region")
    region = body.fresh("region", t.REGION)
    types = expressions.check(body, node.types, t.TYPES)
    opened = c.assign(region, c.engine("open_region", t.REGION, types, at=node.at))
    with body.scope(), body.jumps(in_loop=False, may_return=False):
        entry = c.Member(t.NAMED["Block"], region, "first")
        unpacked = unpack(body, node.target, c.engine("block_arguments", t.VALUES, entry))
        filled = c.seq(unpacked, expressions.check(body, node.body, t.VOID), region)
    return _elsewhere(body, opened, filled)
