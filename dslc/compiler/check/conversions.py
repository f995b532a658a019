"""Fitting a value to the type that is wanted, and making lists and optionals."""

from __future__ import annotations

from collections.abc import Sequence

from dslc.compiler import code as c
from dslc.compiler import types as t
from dslc.compiler.check.scope import Body
from dslc.compiler.syntax import Span
from dslc.compiler.types import Type


def make_list(body: Body, items: Sequence[c.Expr], type: Type) -> c.Expr:
    """A list, a tuple or a record."""
    if len(items) == 1:
        return c.engine("list_of_one", type, c.word(items[0]))
    made = c.engine("new_list", type, c.number(len(items)))
    if not items:
        return made
    target = body.fresh("items", type)
    return c.seq(c.assign(target, made), *(append(target, each) for each in items), target)


def append(items: c.Expr, item: c.Expr) -> c.Expr:
    return c.engine("push", t.VOID, items, c.word(item))


def wrap(value: c.Expr, type: Type) -> c.Expr:
    return c.engine("list_of_one", type, c.word(value)) if type.is_boxed else c.cast(value, type)


def unwrap(value: c.Expr) -> c.Expr:
    """The content of an optional that is known to have one."""
    item = value.type.item
    return c.item(value, 0, item) if value.type.is_boxed else c.cast(value, item)


def none_of(type: Type) -> c.Expr:
    return c.Literal(type, "NULL")


def count_of(items: c.Expr) -> c.Expr:
    return c.Member(t.INT, items, "count")


def replaces_root(body: Body, value: c.Expr, at: Span) -> c.Expr:
    if value.type in (t.VOID, t.NEVER, t.ERROR, t.EMPTY_TABLE):
        return convert(body, value, t.VOID, at)
    values = to_list(body, value, t.VALUE, at)
    return c.engine("replace_root", t.VOID, c.ROOT, values, at=at)


def to_list(body: Body, value: c.Expr, item: Type, at: Span) -> c.Expr:
    """A list from a list, from one item, or from an optional one."""
    wanted = t.list_of(item)
    if t.distance(value.type, wanted) is not None:
        return convert(body, value, wanted, at)
    if value.type.kind != "optional":
        return make_list(body, [convert(body, value, item, at)], wanted)
    held = body.fresh("held", value.type)
    given = (c.Bind(held, value), c.Test(c.is_given(held)))
    return c.If(wanted, given, to_list(body, unwrap(held), item, at), make_list(body, [], wanted))


def convert(body: Body, value: c.Expr, wanted: Type, at: Span) -> c.Expr:
    found = value.type
    if found == wanted:
        return value
    if wanted == t.REPLACEMENT:
        return replaces_root(body, value, at)
    if wanted == t.VOID:
        return c.NOTHING if found == t.EMPTY_TABLE else c.seq(value, c.NOTHING)
    if found.holds(t.ERROR) or wanted.holds(t.ERROR):
        return c.Literal(wanted, "0")
    if t.required(wanted) == t.FLOAT and is_int_literal(value):
        return convert(body, c.engine("int_to_float", t.FLOAT, value), wanted, at)
    if t.distance(found, wanted) is None:
        hint = "; unwrap it with '!', '??' or 'is some(x)'" * (
            found.kind == "optional"
            and found != t.NONE
            and t.distance(found.item, wanted) is not None
        )
        body.error(at, f"expected {wanted}, found {found}{hint}")
        return c.Literal(wanted, "0")
    if found == t.NEVER or t.is_subtype(found, wanted):
        return c.cast(value, wanted)
    if found == t.EMPTY_TABLE and wanted.kind != "optional":
        return c.engine("new_map", wanted, body.shape(wanted.item))
    if wanted.kind == "optional":
        return _to_optional(body, value, wanted, at)
    if found.kind == "Op":
        return c.engine("op_result" if wanted == t.VALUE else "op_results", wanted, value, at=at)
    return _convert_items(body, value, wanted, at)


def is_int_literal(value: c.Expr) -> bool:
    return isinstance(value, c.Literal) and value.code.endswith("LL") and value.type == t.INT


def _to_optional(body: Body, value: c.Expr, wanted: Type, at: Span) -> c.Expr:
    found = value.type
    if found == t.NONE:
        return c.seq(value, none_of(wanted)) if value != c.NULL else none_of(wanted)
    if found.kind != "optional" or t.distance(found.item, wanted.item) is None:
        return wrap(convert(body, value, wanted.item, at), wanted)
    if t.is_subtype(found.item, wanted.item):
        return c.cast(value, wanted)
    held = body.fresh("held", found)
    inner = wrap(convert(body, unwrap(held), wanted.item, at), wanted)
    return c.If(wanted, (c.Bind(held, value), c.Test(c.is_given(held))), inner, none_of(wanted))


def _convert_items(body: Body, value: c.Expr, wanted: Type, at: Span) -> c.Expr:
    """A copy, since a wider item stored in the original would break its type."""
    found = value.type
    if found.kind == "tuple":
        held = body.fresh("held", found)
        pairs = enumerate(zip(found.arguments, wanted.arguments, strict=True))
        items = [convert(body, c.item(held, i, old), new, at) for i, (old, new) in pairs]
        return c.seq(c.assign(held, value), make_list(body, items, wanted))
    if found.item == t.NEVER:
        return c.seq(value, make_list(body, [], wanted))
    if t.is_subtype(found.item, wanted.item):
        return c.engine("list_copy", wanted, value)
    target, each = body.fresh("items", wanted), body.fresh("item", found.item)
    loop = c.For(t.VOID, c.Each(each, value), append(target, convert(body, each, wanted.item, at)))
    return c.seq(c.assign(target, make_list(body, [], wanted)), loop, target)


def common_type(body: Body, values: Sequence[c.Expr], at: Span) -> Type:
    if any(each.type == t.FLOAT for each in values):
        values = [each for each in values if not is_int_literal(each)]
    common = t.NEVER
    for each in values:
        joined = t.join(common, each.type)
        if joined is None:
            return body.error(at, f"{common} and {each.type} have no type in common").type
        common = joined
    return common


def equal(body: Body, left: c.Expr, right: c.Expr, at: Span) -> c.Expr:
    if t.VOID in (left.type, right.type):
        return body.error(at, "there is no value here to compare")
    if right == c.NULL and left.type.kind != "optional" and left.type != t.ERROR:
        return body.error(at, f"{left.type} is never none")
    type = common_type(body, [left, right], at)
    left, right = convert(body, left, type, at), convert(body, right, type, at)
    if type == t.BOOL:
        left, right = c.word(left), c.word(right)
    if body.pack.shape(type) == "w":
        return c.Infix(t.BOOL, "==", left, right)
    order = c.Call(t.INT, "compare_words", (body.shape(type), c.word(left), c.word(right)))
    return c.Infix(t.BOOL, "==", order, c.number(0))
