"""Patterns and conditions as short text, for messages."""

from __future__ import annotations

from dslc.compiler import syntax as s


def _listed(nodes: list[s.Node], depth: int) -> str:
    return ", ".join(spelling(each, depth) for each in nodes) if depth or not nodes else "..."


def _operand(node: s.Node, depth: int) -> str:
    text = spelling(node, depth)
    return f"({text})" if isinstance(node, s.Binary) else text


def _application(node: s.Apply, depth: int) -> str:
    text = _operand(node.callee, depth)
    if node.arguments is not None:
        plain = all(not isinstance(each, s.Apply) for each in node.arguments)
        text += f"({_listed(node.arguments, depth if plain else max(depth - 1, 0))})"
    if node.entries:
        text += f" {{{_listed(list(node.entries), depth)}}}"
    return text + (f" -> {spelling(node.results, depth)}" if node.results else "")


def spelling(node: s.Node | None, depth: int = 2) -> str:
    """What lies under more than `depth` calls is left out."""
    match node:
        case None:
            return ""
        case s.Name(name=word) | s.Sigil(name=word) | s.Keyword(word=word):
            return word
        case s.Number():
            return str(node.value)
        case s.Text():
            return f'"{node.value}"'
        case s.Member():
            return f"{_operand(node.owner, depth)}.{node.name}"
        case s.Subscript():
            index = spelling(node.start, depth) + ":" * node.colon + spelling(node.end, depth)
            return f"{_operand(node.owner, depth)}[{index}]"
        case s.Unary(operator="!" | "..."):
            return _operand(node.operand, depth) + node.operator
        case s.Unary():
            return node.operator + " " * (node.operator == "not") + _operand(node.operand, depth)
        case s.Binary():
            return f"{_operand(node.left, depth)} {node.operator} {_operand(node.right, depth)}"
        case s.ListLiteral():
            return f"[{_listed(node.items, depth)}]"
        case s.TupleLiteral():
            return f"({_listed(node.items, depth)})"
        case s.Comprehension():
            return f"{spelling(node.item, depth)} for ..."
        case s.Entry():
            return f"{spelling(node.quoted) or node.name}: {spelling(node.value, depth)}"
        case s.Apply():
            return _application(node, depth)
    return "..."
