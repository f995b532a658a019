"""From typed code to plain statements, whose order of evaluation does not depend on C's."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from dslc.compiler import code as c
from dslc.compiler import types as t
from dslc.compiler.linkage import Linkage, quoted
from dslc.compiler.symbols import CORE


@dataclass
class Statement:
    """`kind` says which of the template's forms it takes."""

    kind: str  # line, assign, if, for, forever or comment
    code: str = ""
    target: str = ""
    body: list[Statement] = field(default_factory=list)
    otherwise: list[Statement] = field(default_factory=list)


def _is_inline(expr: c.Expr) -> bool:
    """Whether it becomes a C expression with no statement before it."""
    match expr:
        case c.Call():
            return (
                expr.site is None and expr.type != t.NEVER and all(map(_is_inline, expr.arguments))
            )
        case c.If():
            return (
                expr.type == t.BOOL
                and bool(expr.steps)
                and all(map(_is_test, expr.steps))
                and (expr.then == c.TRUE and _is_inline(expr.otherwise))
            )
        case c.Infix():
            return _is_inline(expr.left) and _is_inline(expr.right)
        case c.Cast() | c.Not():
            return _is_inline(expr.value)
        case c.Member():
            return _is_inline(expr.owner)
    return isinstance(expr, c.Literal | c.Text | c.Slot | c.Var | c.DeclRef | c.FunctionRef)


def _is_test(step: c.Step) -> bool:
    return isinstance(step, c.IsOp) or (isinstance(step, c.Test) and _is_inline(step.condition))


def _converted(code: str, old: str, new: str) -> str:
    if old == new:
        return code
    if "double" in (old, new):
        return f"float_to_word({code})" if old == "double" else f"word_to_float({code})"
    if "bint" in (old, new):
        return f"(<{new}>({code} != 0))"
    return f"(<{new}>{code})"


class Lowering:
    """The statements and the variables of one C function."""

    def __init__(self, linkage: Linkage, add_rules: Callable[[Lowering, c.AddRules], None]) -> None:
        self.linkage = linkage
        self.add_rules = add_rules
        self.names: dict[tuple[str, str], str] = {}
        self.variables: dict[str, str] = {}  # a name to its C type
        self.statements: list[Statement] = []

    def emit(self, kind: str, code: str = "", target: str = "") -> Statement:
        self.statements.append(Statement(kind, code, target))
        return self.statements[-1]

    @contextmanager
    def into(self, statements: list[Statement]) -> Iterator[None]:
        outer, self.statements = self.statements, statements
        yield
        self.statements = outer

    def name(self, var: c.Var) -> str:
        if (var.name, var.c) not in self.names:
            name = var.name
            while name in self.variables:
                name += "_"
            self.names[var.name, var.c] = name
            self.variables[name] = var.c
        return self.names[var.name, var.c]

    def temporary(self, c_type: str) -> str:
        name = f"t{len(self.variables)}"
        self.variables[name] = c_type
        return name

    def values(self, exprs: Sequence[c.Expr]) -> list[str]:
        """Left to right: what is followed by statements is computed ahead of them."""
        codes = []
        for i, expr in enumerate(exprs):
            code = self.value(expr)
            is_fixed = code.isidentifier() or isinstance(expr, c.Literal | c.Text)
            if not is_fixed and not all(map(_is_inline, exprs[i + 1 :])):
                code = self.emit("assign", code, self.temporary(expr.type.c)).target
            codes.append(code)
        return codes

    def value(self, expr: c.Expr) -> str:
        match expr:
            case c.Literal():
                return f"({expr.code})" if expr.code.startswith("-") else expr.code
            case c.Text():
                size = len(expr.value.encode(errors="replace"))
                return f"literal(c, {self.linkage.slot(expr)}, {quoted(expr.value)}, {size})"
            case c.Slot():
                return self.linkage.slot(expr)
            case c.Var():
                return self.name(expr)
            case c.DeclRef():
                return self.linkage.decl(expr.name)
            case c.FunctionRef():
                return f"(<void*>{self.linkage.function(expr)})"
            case c.Member():
                return f"{self.value(expr.owner)}.{expr.name}"
            case c.Cast():
                return _converted(self.value(expr.value), expr.value.type.c, expr.type.c)
            case c.Not():
                return f"(not {self.value(expr.value)})"
            case c.Infix(operator="[]", left=c.Member() as words):
                items, index = self.values([words.owner, expr.right])
                return f"{items}.{words.name}[{index}]"
            case c.Infix():
                return "({} {operator} {})".format(
                    *self.values([expr.left, expr.right]), operator=expr.operator
                )
            case c.Seq(items=[*leading, last]):
                for each in leading:
                    self.run(each)
                return self.value(last)
            case c.Call(site=None) if expr.type != t.NEVER:
                return self._call(expr)
            case c.If() if _is_inline(expr):
                tests = " and ".join(self._test(step) for step in expr.steps)
                return (
                    f"({tests})"
                    if expr.otherwise == c.FALSE
                    else f"({tests} or {self.value(expr.otherwise)})"
                )
        if expr.type == t.NEVER:
            self.run(expr)
            return "0"
        target = self.temporary(expr.type.c)
        self.run(expr, target)
        return target

    def _call(self, call: c.Call) -> str:
        if isinstance(call.target, str):
            callee = call.target
        elif isinstance(call.target, c.FunctionRef):
            callee = self.linkage.function(call.target)
        else:
            callee = f"(<{self.linkage.function_type(call.target.type)}>{self.value(call.target)})"
        arguments = self.values(call.arguments)
        if call.site and self.linkage.pack != CORE:  # a mistake in the core is its caller's
            self.emit("assign", self.linkage.site(call.site), "c.trap.site")
        return f"{callee}({', '.join(arguments)})"

    def run(self, expr: c.Expr, target: str = "") -> None:
        """Compute an expression, and keep its value in `target` if that is given."""
        target = "" if expr.type in (t.VOID, t.NEVER) else target
        match expr:
            case c.Seq():
                for i, each in enumerate(expr.items, 1):
                    self.run(each, target if i == len(expr.items) else "")
            case c.Call():
                self.emit("assign" if target else "line", self._call(expr), target)
            case c.Assign():
                self.run(expr.value, self.name(expr.var))
            case c.If() if not (target and _is_inline(expr)):
                self._branch(expr, target)
            case c.For():
                with self.into(self.each(expr.each).body):
                    self.run(expr.body)
            case c.Forever():
                with self.into(self.emit("forever").body):
                    self.run(expr.body)
            case c.Jump(value=c.Expr() as value) if value.type not in (t.VOID, t.NEVER):
                self.emit("line", f"return {self.value(value)}")
            case c.Jump():
                self.run(expr.value or c.NOTHING)
                if not expr.value or expr.value.type == t.VOID:
                    self.emit("line", expr.keyword)
            case c.AddRules():
                self.add_rules(self, expr)
            case c.Cast() if expr.value.type == t.NEVER:
                self.run(expr.value)
            case _:
                code = self.value(expr)
                if target:
                    self.emit("assign", code, target)

    def each(self, each: c.Each) -> Statement:
        """A loop with its variable set. It goes through the items that the list has now."""
        name = self.name(each.var)
        if each.items.type == t.INT:
            return self.emit("for", self.value(each.items), name)
        items, words, index = (self.temporary(c_type) for c_type in ("List*", "Int*", "Int"))
        self.run(each.items, items)
        self.emit("assign", f"{items}.items", words)
        loop = self.emit("for", f"{items}.count", index)
        loop.body.append(
            Statement("assign", _converted(f"{words}[{index}]", "Int", each.var.c), name)
        )
        return loop

    def _test(self, step: c.Step) -> str:
        if isinstance(step, c.Test):
            return self.value(step.condition)
        assert isinstance(step, c.IsOp)
        decl = self.value(step.op) + ("" if step.op.type == t.OP_NAME else ".decl")
        tests = [f"{decl} == {self.linkage.decl(name)}" for name in step.names] or ["True"]
        return tests[0] if len(tests) == 1 else f"({' or '.join(tests)})"

    def step(self, step: c.Step) -> list[Statement]:
        """Take a step that is no alternative. Return where what depends on it goes."""
        if isinstance(step, c.Bind):
            self.run(step.value, self.name(step.var))
            return self.statements
        if isinstance(step, c.Each):
            return self.each(step).body
        test = self._test(step)
        return self.statements if test == "True" else self.emit("if", test).body

    def _match(self, steps: tuple[c.Step, ...], found: str) -> None:
        """Set `found` if the steps can be taken, and then stop searching."""
        if not steps:
            self.emit("assign", "True", found)
        elif isinstance(steps[0], c.Either):
            for i, choice in enumerate(steps[0].choices):
                with self.into(self.emit("if", f"not {found}").body if i else self.statements):
                    self._match(choice + steps[1:], found)
        else:
            with self.into(self.step(steps[0])):
                self._match(steps[1:], found)
                if isinstance(steps[0], c.Each):
                    self.emit("if", found).body.append(Statement("line", "break"))

    def _branch(self, expr: c.If, target: str) -> None:
        steps = list(expr.steps)
        while steps and isinstance(steps[0], c.Bind):
            self.step(steps.pop(0))
        if not steps:
            self.run(expr.then, target)
            return
        if (len(steps) == 1 and isinstance(steps[0], c.Test)) or all(map(_is_test, steps)):
            condition = " and ".join(self._test(each) for each in steps)
        else:
            condition = self.emit("assign", "False", self.temporary("bint")).target
            self._match(tuple(steps), condition)
        if target and (expr.then, expr.otherwise) == (c.TRUE, c.FALSE):
            self.emit("assign", condition, target)
            return
        branch = self.emit("if", condition)
        with self.into(branch.body):
            self.run(expr.then, target)
        with self.into(branch.otherwise):
            self.run(expr.otherwise, target)


def merged(statements: list[Statement]) -> list[Statement]:
    """Join each `if` that only holds another."""
    for each in statements:
        while each.kind == "if" and not each.otherwise and len(each.body) == 1:
            inner = each.body[0]
            if inner.kind != "if" or inner.otherwise:
                break
            each.code, each.body = f"{each.code} and {inner.code}", inner.body
        merged(each.body)
        merged(each.otherwise)
    return statements
