"""Steps as flat code: a test that fails leaves for the next choice, by `continue`, `break` or
`return`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from dslc.compiler.emit import probes, statements
from dslc.compiler.emit import values as v
from dslc.compiler.emit.c_types import WORD
from dslc.compiler.emit.linkage import Linkage
from dslc.compiler.emit.spelling import quoted
from dslc.compiler.emit.writer import Statement, Writer
from dslc.compiler.plan import steps as m
from dslc.compiler.typed import expressions as e
from dslc.compiler.typed import types as t

_AMBIENT = ("arguments", "turns")  # the parameters that steps use with no variable
_DEEPEST = 5  # levels in one function of a matcher; what lies deeper goes on in another
_MOST_RULES = 32  # in one function, since the C compiler's time grows faster than its length


def search_name(linkage: Linkage, search: m.Search) -> str:
    return linkage.name_of(search, f"pattern_{search.definition.macro.name}")


def rewrite_name(linkage: Linkage, rewrite: m.Rewrite) -> str:
    return linkage.name_of(rewrite, f"rewrite_{rewrite.rule.name}")


def bind(w: Writer, step: m.Step) -> str:
    """Take a step that cannot fail, and so leaves nothing to test."""
    if isinstance(step, m.Bind):
        statements.run(w, step.value, w.variable(step.variable))
    else:
        assert isinstance(step, m.Try)
        arguments = ", ".join(v.values(w, step.arguments, for_call=True))
        call = f"{search_name(w.linkage, step.search)}({probes.entry(w, step)}, {arguments})"
        w.add("assign", call, w.variable(step.variable))
    return ""


def loop(w: Writer, each: m.Each) -> Statement:
    """A loop with its variable set. It goes through the items that a list has now."""
    name = w.variable(each.variable)
    if each.items.type == t.INT:
        return w.add("for", ", ".join(v.values(w, [*filter(None, [each.start]), each.items])), name)
    items = v.named(w, each.items)
    if each.items.type.kind != "list":
        items = w.add("assign", f"map_keys(c, {items})", w.temporary("keys", "List*")).target
    words = w.add("assign", f"{items}.items", w.temporary(f"{items}_words", f"{WORD}*")).target
    header = w.add("for", f"{items}.count", index := w.temporary("i", WORD))
    if each.variable.type.kind == "Op":
        header.body.append(Statement("line", f"fetch_ahead({items}, {index})"))
    header.body.append(
        Statement("assign", v.from_word(f"{words}[{index}]", each.variable.type), name)
    )
    return header


def _guard(w: Writer, step: m.Test, leave: str) -> None:
    fails = v.negation(w, step.condition)
    if fails != "not True":
        is_lenient = any(each.lenient for each in step.reasons)
        w.add("doubt" if is_lenient else "guard", fails, leave).probe = probes.miss(w, step)


def _step(w: Writer, step: m.Step, leave: str) -> None:
    match step:
        case m.Test():
            _guard(w, step, leave)
        case m.Narrow():
            w.add("narrow", v.negation(w, step.condition), leave)
        case m.Turn():
            w.add("turn", str(step.number), leave)
        case m.Switch():
            switch = w.add("switch", v.value(w, step.number))
            for case in step.cases:
                switch.body.append(Statement("case"))
                with w.into(switch.body[-1].body):
                    _row(w, case.steps, leave, lambda _: None)
        case m.Note():
            statements.run(w, m.Append(t.VOID, step.way.at, step.ways, step.way))
        case m.Give():
            w.add("return", v.value(w, step.value))
        case m.Apply():
            arguments = ", ".join(v.values(w, step.arguments))
            call = f"{rewrite_name(w.linkage, step.rewrite)}(c, {arguments})"
            w.add("apply", call, quoted(step.rewrite.rule.name)).probe = v.value(
                w, step.arguments[0]
            )
        case _:
            bind(w, step)


def _row(
    w: Writer,
    steps: Sequence[m.Step],
    leave: str,
    finish: Callable[[str], None],
    cut: Callable[[Sequence[m.Step]], bool] = lambda _: False,
) -> None:
    """The steps, and then `finish`. `cut` may take over the steps from a loop on."""
    for i, step in enumerate(steps):
        if not isinstance(step, m.Each):
            _step(w, step, leave)
        elif cut(steps[i:]):
            return
        else:
            if report := probes.miss(w, step):  # any miss in the loop outranks this one
                w.add("line", report)
            with w.into(loop(w, step).body):
                _row(w, steps[i + 1 :], "continue", finish, cut)
            if w.searches and leave == "continue":
                w.add("guard", w.searches[-1].found, "break")
            return
    finish(leave)


def first_way(w: Writer, steps: Sequence[m.Step], found: str) -> None:
    """Set `found` at the first way through the steps, and stop there."""

    def finish(_: str) -> None:
        w.add("assign", "1", found)
        w.add("line", "break")

    _block(w, lambda: _row(w, steps, "break", finish))


def _block(w: Writer, write: Callable[[], None]) -> None:
    """Statements that a `break` can leave. They need no block if none does."""
    with w.into(body := list[Statement]()):
        write()
    if any(_breaks(each) for each in body):
        w.add("block").body += body
    else:
        w.body += body


def _breaks(statement: Statement) -> bool:
    if "break" in (statement.target, statement.code):
        return True
    is_loop = statement.kind in ("for", "forever", "block")
    return not is_loop and any(map(_breaks, statement.body + statement.otherwise))


def _size(node: m.Tree) -> int:
    return sum(map(_size, node.children)) or 1


def _moved(w: Writer, node: m.Tree) -> None:
    """Go on in another function, which gives whether this one is to return true."""
    part = Writer(w.linkage, w.linkage.new_global(re.sub(r"_\d+$", "", w.name)), "bint", "part")
    part.details["whole"] = w.name
    part.parameters = {name: type for name, type in w.parameters.items() if name in _AMBIENT}
    passed = [*part.parameters, *map(w.variable, variables := m.free_variables(node))]
    part.take(variables)
    w.parts.append(part)
    tree(part, node, "return False")
    part.end("return", "False")
    call = f"{part.name}({', '.join(['c', *passed])})"
    w.add(*(("guard", call, "return True") if w.result == "bint" else ("line", call)))


def tree(w: Writer, node: m.Tree, leave: str) -> None:
    """`leave` goes on after it has failed."""

    def cut(rest: Sequence[m.Step]) -> bool:
        if w.depth >= _DEEPEST:
            _moved(w, m.Tree(tuple(rest), node.children))
        return w.depth >= _DEEPEST

    def finish(inner: str) -> None:
        for child in node.children:
            with w.scope():
                if child.rule:
                    w.add("quote").at = child.rule.at
                if child.children and (w.depth >= _DEEPEST or _size(node) > _MOST_RULES):
                    _moved(w, child)
                elif child is node.children[-1]:
                    tree(w, child, inner)
                else:
                    _block(w, partial(tree, w, child, "break"))

    _row(w, node.steps, leave, finish, cut)


def add_matchers(w: Writer, node: m.AddMatchers) -> None:
    linkage, target = w.linkage, v.value(w, node.target)
    arguments = v.named(w, e.Sequence(t.VALUES, node.at, node.arguments))
    for matcher in node.matchers:
        name, label = (
            matcher_name(linkage, matcher),
            linkage.matchers.setdefault(matcher, len(linkage.matchers)),
        )
        roots = [linkage.decl(each) for each in w.program.decls(t.op_of(*matcher.roots))]
        for root in roots or ["NULL"]:
            w.add(
                "line", f"add_matcher(c, {target}, {root}, {name}, {arguments}, labels + {label})"
            )


def matcher_name(linkage: Linkage, matcher: m.Matcher) -> str:
    root = matcher.roots[0].rpartition(".")[2] if matcher.roots else "any"
    wanted = f"rule_{matcher.rules[0].name}" if len(matcher.rules) == 1 else f"match_{root}"
    return linkage.name_of(matcher, wanted)
