"""Functions, constants, interfaces and their implementations."""

from __future__ import annotations

from dslc.compiler import code as c
from dslc.compiler import syntax as s
from dslc.compiler import types as t
from dslc.compiler.check import expressions, written_types
from dslc.compiler.check.scope import Body, Pack
from dslc.compiler.symbols import CORE, Signature


def declare(pack: Pack, node: s.Function | s.Constant) -> Signature:
    own = pack.own.name
    if isinstance(node, s.Constant):
        type = written_types.resolve(pack, node.type)
        target = pack.c_name(f"const_{node.name}")
        if own == CORE and isinstance(node.value, s.Text) and type != t.STR:
            target = f"constant {node.value.value}"
        signature = Signature(node.name, own, node.public, "const", [], type, target)
    else:
        signature = _signature(pack, node)
    if signature.kind != "impl":
        overloads = pack.own.functions.setdefault(signature.name, [])
        if any(each.parameters == signature.parameters for each in overloads):
            pack.error(node.at, f"'{signature}' is defined twice")
        overloads.append(signature)
    return signature


def _signature(pack: Pack, node: s.Function) -> Signature:
    generics = tuple(node.generics)
    name = node.operator.value if node.operator else node.name
    parameters = [written_types.resolve(pack, each.type, generics) for each in node.parameters]
    result = written_types.resolve(pack, node.result, generics)
    target = pack.c_name(f"fn_{name}")
    if node.kind == "native" and pack.own.name == CORE and isinstance(node.body, s.Text):
        target = node.body.value
    elif node.kind == "native" or generics:
        pack.error(node.at, "only the built-in functions are native or generic")
        result = t.ERROR
    elif node.body is None and node.kind != "interface":
        pack.error(node.at, f"'{name}' has no body")
    if node.kind in ("interface", "impl") and (
        not parameters or parameters[0].kind not in ("Op", "error")
    ):
        pack.error(node.at, "the first parameter of an interface is an op")
    check_parameters(pack, node.parameters)
    kind = node.kind or "fn"
    return Signature(
        name, pack.own.name, node.public, kind, parameters, result, target, node.changes
    )


def check_parameters(pack: Pack, parameters: list[s.Parameter]) -> None:
    for i, each in enumerate(parameters):
        if each.default:
            pack.error(each.default.at, "only attributes and the options of a pass have defaults")
        if any(each.name == other.name != "_" for other in parameters[:i]):
            pack.error(each.at, f"'{each.name}' is named twice")


def check(pack: Pack, node: s.Function | s.Constant, signature: Signature) -> None:
    if signature.kind == "native" or signature.target.startswith("constant "):
        return
    body = Body(pack, owner=signature)
    body.result = signature.result
    parameters: list[c.Var] = []
    if isinstance(node, s.Constant):
        body.forbidden, body.result = "in a constant", None
        code = _remembered(signature.target, expressions.check(body, node.value, signature.result))
    else:
        pairs = zip(node.parameters, signature.parameters, strict=True)
        parameters = [body.declare(each.name, type) for each, type in pairs]
        interface = _implemented(pack, node, signature) if node.kind == "impl" else signature
        if node.kind and interface and not interface.changes:
            body.forbidden = "in an interface that is not declared 'interface changes fn'"
        code = (
            _missing(node)
            if node.body is None
            else expressions.check(body, node.body, signature.result)
        )
        if node.kind == "interface" and parameters:
            code = _dispatched(body, signature, parameters, code, node.at)
    title = f"{signature.kind} {signature.name}"
    pack.program.functions.append(
        c.Function(signature.target, parameters, signature.result, code, title, node.at, True)
    )


def _remembered(key: str, value: c.Expr) -> c.Expr:
    """A constant that is interned is computed once for each module."""
    if value.type.c != "Attr*" or value.type.kind == "optional":
        return value
    slot, known = c.Slot(t.INT, key), c.var("known", value.type)
    found = (c.Bind(known, c.engine("known_constant", value.type, slot)), c.Test(c.is_given(known)))
    return c.If(value.type, found, known, c.engine("keep_constant", value.type, slot, value))


def _missing(node: s.Function) -> c.Expr:
    return c.engine(
        "fail_rule", t.NEVER, c.Text(t.STR, f"this op has no '{node.name}'"), at=node.at
    )


def interface_key(signature: Signature) -> str:
    return f"{signature.pack}.{signature.target}"


def _dispatched(
    body: Body, signature: Signature, parameters: list[c.Var], default: c.Expr, at: s.Span
) -> c.Expr:
    found = body.fresh("implementation", signature.type)
    key = c.Literal(t.ADDRESS, f'b"{interface_key(signature)}"')
    lookup = c.Bind(found, c.engine("find_implementation", found.type, key, parameters[0]))
    called = c.Call(signature.result, found, (c.CONTEXT, *parameters), at)
    return c.If(signature.result, (lookup, c.Test(c.is_given(found))), called, default)


def _implemented(pack: Pack, node: s.Function, signature: Signature) -> Signature | None:
    own = pack.own.name
    interfaces = [each for each in pack.functions(node.name, own) if each.kind == "interface"]
    if not interfaces:
        known = [
            n for n in pack.names(own) if any(f.kind == "interface" for f in pack.functions(n, own))
        ]
        pack.unknown(node.at, "interface", node.name, known)
        return None
    interface = interfaces[0]
    if signature.type.holds(t.ERROR) or not signature.parameters:
        return interface
    if interface.type.arguments[1:] != signature.type.arguments[1:]:
        pack.error(node.at, f"this does not fit the interface {interface} -> {interface.result}")
    if not signature.parameters[0].names:
        pack.error(node.at, "the first parameter names the op, or the family, that this is for")
    for op in signature.parameters[0].names:
        if any(each[:2] == (interface_key(interface), op) for each in pack.program.implementations):
            pack.error(node.at, f"'{node.name}' is implemented twice for {op}")
        pack.program.implementations.append((interface_key(interface), op, signature.target))
    return interface
