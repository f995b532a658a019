"""Text to syntax tree, by textX and `grammar.tx`."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import fields, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from dslc.compiler import syntax as s
from dslc.compiler.report import Report

MAX_NESTING = 40  # of brackets
MAX_CHAIN = 200  # operators, or suffixes, in a row

_PRECEDENCE = {
    "or": 1, "and": 2, "not": 3,
    **dict.fromkeys(["==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"], 4),
    "|": 5, "@": 6, "??": 7, "+": 8, "-": 8, "*": 9, "/": 9, "%": 9, "->": 10,
}  # fmt: skip
_ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\", "{": "{", "}": "}"}
_DEFINITION = re.compile(
    r"^(?:pub +)?(?:(?:native|python|interface|impl|changes) +)*"
    r"(?:import|dialect|family|record|fn|const|pattern|rules?|fold|pass|example)\b *(\w*)",
    re.MULTILINE,
)
_STRINGS_AND_COMMENTS = r'"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|//.*'
_BRACKETS = re.compile(_STRINGS_AND_COMMENTS + r"|[()\[\]{}]")
_WORDS = re.compile(_STRINGS_AND_COMMENTS + r'|[^\s"]+')


class _Mistake(Exception):
    """Its arguments are an offset in the file and a message."""


@cache
def metamodel() -> Any:
    from textx import metamodel_from_str

    grammar = Path(__file__).with_name("grammar.tx").read_text(encoding="utf-8")
    return metamodel_from_str(grammar, autokwd=True)


def parse_file(file: str, text: str, report: Report) -> list[s.Node]:
    """The file's items. After a syntax error, reading goes on at the next definition."""
    reader = _Reader(file, text)
    try:
        return reader.items(0, len(text))
    except _Mistake:
        pass
    return _parse_pieces(reader, _pieces(text), report)


def parse_examples(file: str, text: str, report: Report) -> list[s.Example]:
    """Only the file's examples, which is much quicker than all of it."""
    pieces = [each for each in _pieces(text) if text.startswith("example", each[0])]
    items = _parse_pieces(_Reader(file, text), pieces, report)
    return [each for each in items if isinstance(each, s.Example)]


def code_of(text: str) -> list[str]:
    """A file's words and strings, without its comments and examples."""
    pieces = (text[start:end] for start, end, _ in _pieces(text))
    words = (_WORDS.findall(each) for each in pieces if not each.startswith("example"))
    return [word for each in words for word in each if not word.startswith("//")]


def _pieces(text: str) -> list[tuple[int, int, str]]:
    """The start, end and name of each definition that starts a line."""
    plain = _BRACKETS.sub(lambda found: " " * len(found[0]), text)
    heads = {0: "", **{head.start(): head[1] for head in _DEFINITION.finditer(plain)}}
    return [(start, end, heads[start]) for start, end in pairwise([*heads, len(text)])]


def _parse_pieces(
    reader: _Reader, pieces: list[tuple[int, int, str]], report: Report
) -> list[s.Node]:
    items: list[s.Node] = []
    for start, end, name in pieces:
        try:
            items += reader.items(start, end)
        except _Mistake as mistake:
            report.error(reader.span(mistake.args[0]), mistake.args[1])
            items.append(s.Broken(reader.span(start), name))
    return items


def _describe(text: str, position: int, expected: list[Any]) -> str:
    token = re.match(r"\w+|\S", text[position:])
    found = f"'{token[0]}'" if token else "the end of the definition"
    if token and token[0] == '"' and not _BRACKETS.match(text, position):
        return "this string is not closed on its line"
    if token and not token[0].isprintable():
        found = f"the character U+{ord(token[0]):04X}"
    spellings = {re.sub(r"\\b$", "", getattr(rule, "to_match", "")) for rule in expected}
    words = {word for word in spellings if re.fullmatch(r"\w+|->|=>|\W", word)}
    names = {rule.rule_name for rule in expected}
    if "rewrite" in words:
        return f"expected 'match', 'where', 'let', 'for' or 'rewrite', found {found}"
    if "dialect" in words:
        return f"expected a definition, such as 'rule', 'fn' or 'pass', found {found}"
    if "case" in words:
        return f"expected {'a statement' if 'while' in words else 'an expression'}, found {found}"
    wanted = [f"'{word}'" for word in sorted(words - ({"{"} if len(words) > 1 else set()))]
    wanted += ["a name"] if names & {"Identifier", "Word", "Dotted"} else []
    return f"expected {' or '.join(wanted)}, found {found}" if wanted else f"unexpected {found}"


class _Reader:
    """Turns textX's objects into the nodes of `syntax`."""

    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self.base = 0

    def span(self, offset: int) -> s.Span:
        line = bisect_right(self.line_starts, offset)
        return s.Span(self.file, line, offset - self.line_starts[line - 1] + 1)

    def at(self, model: Any) -> s.Span:
        return self.span(self.base + model._tx_position)

    def items(self, start: int, end: int) -> list[s.Node]:
        depth = 0
        for bracket in _BRACKETS.finditer(self.text, start, end):
            depth += (bracket[0] in "([{") - (bracket[0] in ")]}")
            if depth > MAX_NESTING:
                raise _Mistake(bracket.start(), f"this is nested more than {MAX_NESTING} deep")
        model = self._parse(self.text[start:end], start)
        if getattr(model, "hole", None):
            raise _Mistake(self.text.index("$", start), "unexpected '$'")
        return [self.node(item) for item in getattr(model, "items", [])]

    def _parse(self, text: str, base: int) -> Any:
        from textx import TextXSyntaxError

        self.base = base
        try:
            return metamodel().model_from_str(text)
        except TextXSyntaxError as error:
            failure: Any = error.__cause__ or error.__context__
            position = min(failure.position, len(text.rstrip()))
            raise _Mistake(base + position, _describe(text, position, failure.rules)) from None
        except RecursionError:
            raise _Mistake(base, "this definition is nested too deeply") from None

    def node(self, model: Any) -> Any:
        if isinstance(model, list):
            return [self.node(item) for item in model]
        if not hasattr(model, "_tx_position"):
            return model
        kind = type(model).__name__
        if special := getattr(self, f"_{kind.lower()}", None):
            return special(model)
        values = {
            each.name: self._target(model)
            if each.name == "target" and hasattr(model, "targets")
            else self.node(getattr(model, each.name))
            for each in fields(getattr(s, kind))[1:]
        }
        return getattr(s, kind)(self.at(model), **values)

    def _target(self, model: Any) -> s.Node:
        targets: list[s.Node] = self.node(model.targets)
        return targets[0] if len(targets) == 1 else s.TupleLiteral(targets[0].at, targets)

    def _typeexpression(self, model: Any) -> s.Node:
        base: s.Node = self.node(model.base)
        return s.OptionalType(base.at, base) if model.optional else base

    def _step(self, model: Any) -> s.Node:
        value: s.Node = self.node(model.value)
        if model.assigned is None:
            return value
        return s.Assignment(self.at(model), model.operator, value, self.node(model.assigned))

    def _integer(self, model: Any) -> s.Node:
        digits = model.source
        value = int(digits[:40], 16 if digits.startswith("0x") else 10)
        if value >= 1 << 63 or len(digits) > 40:
            raise _Mistake(self.base + model._tx_position, "this integer does not fit in 64 bits")
        return s.Number(self.at(model), value)

    def _float(self, model: Any) -> s.Node:
        if float(model.source) == float("inf"):
            raise _Mistake(self.base + model._tx_position, "this number is too large for a float")
        return s.Number(self.at(model), float(model.source))

    def _unescape(self, text: str, offset: int) -> str:
        for escape in re.finditer(r"\\(.)", text):
            if escape[1] not in _ESCAPES:
                raise _Mistake(offset + escape.start(), f"unknown escape '{escape[0]}'")
        return re.sub(r"\\(.)", lambda escape: _ESCAPES[escape[1]], text)

    def _text(self, model: Any) -> s.Node:
        if model.source.startswith('"""'):
            return s.Text(self.at(model), model.source[3:-3])
        offset = self.base + model._tx_position + 1
        return s.Text(self.at(model), self._unescape(model.source[1:-1], offset))

    def _format(self, model: Any) -> s.Node:
        at, base = self.at(model), self.base
        parts: list[s.Node] = []
        for part in re.finditer(r"\{([^{}]*)\}|(?:\\.|[^{\\])+|\{", model.source[2:-1]):
            offset = base + model._tx_position + 2 + part.start()
            if part[0] == "{":
                raise _Mistake(offset, "this '{' is not closed; write '\\{' for a brace")
            if part[1] is None:
                parts.append(s.Text(at, self._unescape(part[0], offset)))
            else:
                parts.append(self.node(self._parse("$" + part[1], offset).hole))
        self.base = base
        return s.Format(at, parts)

    def _sequence(self, model: Any) -> list[s.Node]:
        items: list[s.Node] = self.node(model.items)
        if not model.loops:
            return items
        if len(items) != 1:
            raise _Mistake(self.base + model._tx_position, "'for' must follow exactly one item")
        return [s.Comprehension(items[0].at, items[0], self.node(model.loops))]

    def _listliteral(self, model: Any) -> s.Node:
        items = self._sequence(model)
        return items[0] if model.loops else s.ListLiteral(self.at(model), items)

    def _parenthesized(self, model: Any) -> s.Node:
        items: list[s.Node] = self.node(model.items)
        return items[0] if len(items) == 1 else s.TupleLiteral(self.at(model), items)

    def _suffixed(self, model: Any) -> s.Node:
        node: s.Node = self.node(model.atom)
        for suffix in model.suffixes:
            kind, at = type(suffix).__name__, self.at(suffix)
            if kind == "Member":
                node = s.Member(at._replace(column=at.column + 1), node, suffix.name[1:])
            elif kind == "Arguments":
                node = s.Apply(node.at, node, self._sequence(suffix), [])
            elif kind == "Subscript":
                start, end = self.node(suffix.start), self.node(suffix.end)
                node = s.Subscript(at, node, start, suffix.colon, end)
            elif kind == "Mark":
                node = s.Unary(at, suffix.symbol, node)
            else:
                node = replace(_applied(node), entries=self.node(suffix.entries))
        return node

    def _tokens(self, operand: Any) -> list[Any]:
        if len(operand.prefixes) + len(operand.suffixes) > MAX_CHAIN:
            raise _Mistake(self.base + operand._tx_position, "this expression is too long")
        return [*operand.prefixes, self._suffixed(operand)]

    def _operand(self, model: Any) -> s.Node:
        return self._climb(self._tokens(model), 0)

    def _expression(self, model: Any) -> s.Node:
        if len(model.operators) > MAX_CHAIN:
            raise _Mistake(self.base + model._tx_position, "this expression is too long")
        tokens = self._tokens(model.operands[0])
        for operator, operand in zip(model.operators, model.operands[1:], strict=True):
            tokens += [operator, *self._tokens(operand)]
        return self._climb(tokens, 0)

    def _climb(self, tokens: list[Any], floor: int) -> s.Node:
        """Take from `tokens` an expression whose operators all bind tighter than `floor`."""
        first = tokens.pop(0)
        left: s.Node = first
        if not isinstance(first, s.Node):
            operand = self._climb(tokens, _PRECEDENCE["not" if first.symbol == "not" else "->"])
            left = s.Unary(self.at(first), first.symbol, operand)
            if first.symbol == "-" and isinstance(operand, s.Number):
                left = s.Number(left.at, -operand.value)
        while tokens and _PRECEDENCE[symbol := " ".join(tokens[0].symbol.split())] > floor:
            at = self.at(tokens.pop(0))
            right = self._climb(tokens, _PRECEDENCE[symbol] - (symbol in ("@", "??")))
            if symbol == "->":
                left = replace(_applied(left, with_entries=True), results=right)
            elif symbol in ("not in", "is not"):
                left = s.Unary(
                    at, "not", s.Binary(at, symbol.replace("not", "").strip(), left, right)
                )
            else:
                left = s.Binary(at, symbol, left, right)
        return left


def _applied(node: s.Node, with_entries: bool = False) -> s.Apply:
    """The node as an application that can take entries, or result types."""
    if isinstance(node, s.Apply) and node.results is None and (with_entries or not node.entries):
        return node
    return s.Apply(node.at, node, None, [])
