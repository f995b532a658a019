"""A function's graph for Graphviz, with the ops that rules made or changed marked."""

from __future__ import annotations

from collections.abc import Iterator

from dslc.authoring.observer import Rewrite
from dslc.errors import Error, suggestion
from dslc.ir import Op, Reader, Value

_MARKED = 'style="rounded,filled", fillcolor=gold'


def _quoted(*lines: str) -> str:
    escaped = (each[:100].replace("\\", "\\\\").replace('"', '\\"') for each in lines if each)
    return '"' + "\\n".join(" ".join(each.split()) for each in escaped) + '"'


def _symbol(op: Op) -> str:
    name = op.attributes.get("sym_name")
    return str(name.value) if name else ""


class _Graph:
    def __init__(self, reader: Reader, rewrites: list[Rewrite]) -> None:
        self.reader = reader
        self.made_by = {each.number: each.rule.name for each in rewrites}
        self.changed_by = {each.root: each.rule.name for each in rewrites}
        self.nodes: dict[Op | Value, str] = {}
        self.edges: list[str] = []

    def _node(self, part: Op | Value) -> str:
        return self.nodes.setdefault(part, f"n{len(self.nodes)}")

    def _op(self, op: Op) -> str:
        birth = self.reader.inspector.op_origin(op._address)[1]
        rule = self.changed_by.get(op._address) or self.made_by.get(birth)
        types = ", ".join(str(each.type) for each in op.results)
        label = _quoted(op.name, _symbol(op), types, f"by {rule}" if rule else "")
        for value in op.operands:
            self.edges.append(f"{self._node(value.producer or value)} -> {self._node(op)}")
        return f"{self._node(op)} [label={label}{f', {_MARKED}' if rule else ''}]"

    def lines(self, op: Op) -> Iterator[str]:
        """An op with regions is a box around what they hold."""
        blocks = [block for region in op.regions for block in region]
        if not blocks:
            yield self._op(op)
            return
        yield f"subgraph cluster_{self._node(op)} {{"
        yield f"  {self._op(op)}"
        for block in blocks:
            for each in block.arguments:
                label = _quoted(str(each), str(each.type))
                yield f"  {self._node(each)} [label={label}, shape=ellipse]"
            yield from (f"  {line}" for inner in block.ops for line in self.lines(inner))
        yield "}"


def draw(reader: Reader, rewrites: list[Rewrite], function: str) -> str:
    """The named function; with no name, all that is in the module."""
    ops = [op for region in reader.root.regions for block in region for op in block.ops]
    if function:
        known = {_symbol(op): op for op in reader.root.walk() if op.regions}
        if function not in known:
            raise Error(f"there is no function '{function}'{suggestion(function, list(known))}")
        ops = [known[function]]
    graph = _Graph(reader, rewrites)
    lines = ['node [shape=box, style=rounded, fontname="Helvetica"]', "color=gray"]
    lines += [line for op in ops for line in graph.lines(op)] + graph.edges
    return "digraph {\n" + "".join(f"  {each}\n" for each in lines) + "}\n"
