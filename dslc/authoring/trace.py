"""Each rewrite as a small diff."""

from __future__ import annotations

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache

from dslc.authoring.observer import Observer, Rewrite, Rule, Watcher
from dslc.ir import Reader

_WIDEST_LINE = 240


def _outermost(reader: Reader, op: int) -> int:
    """The op directly in the module that holds this one; or the module, if it is such an op."""
    chain = [op]
    while parent := reader.inspector.parent_of(chain[-1]):
        chain.append(parent)
    return chain[-2] if len(chain) > 2 else chain[-1]


def _made_beside(reader: Reader, scope: int, rewrite: Rewrite) -> list[int]:
    """Such as a function that the rewrite has outlined."""
    inspector = reader.inspector
    if scope == inspector.root():
        return []
    (block,) = inspector.blocks_in(inspector.regions_of(inspector.root())[0])
    ops = inspector.ops_in(block)
    return [each for each in ops if inspector.op_origin(each)[1] >= rewrite.number]


def _changed_lines(old: list[bytes], new: list[bytes]) -> list[bytes]:
    shortest = min(len(old), len(new))
    start = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    ends = range(shortest - start)
    end = next((i for i in ends if old[-1 - i] != new[-1 - i]), len(ends))
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    lines = []
    for kind, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            lines += [b"-" + each for each in old[i:j]] + [b"+" + each for each in new[k:m]]
    return lines


class Tracer(Watcher):
    """Gives `show` the heading and the diff of each rewrite that `wanted` picks."""

    def __init__(
        self, show: Callable[[str, str], object], wanted: Callable[[Rewrite], bool] | None = None
    ) -> None:
        self.show = show
        self.wanted = wanted or (lambda _: True)
        self.before: list[tuple[int, bytes]] = []
        self.place = cache(Rule.place.fget)  # type: ignore[attr-defined]

    def rewriting(self, observer: Observer, rewrite: Rewrite) -> None:
        if self.wanted(rewrite):
            scope = _outermost(observer.reader, rewrite.root)
            self.before.append((scope, observer.reader.numbered_text(scope)))

    def rewritten(self, observer: Observer, rewrite: Rewrite, changed: bool) -> None:
        if not self.wanted(rewrite):
            return
        reader = observer.reader
        scope, before = self.before.pop()
        if not changed:
            return
        ops = dict.fromkeys([scope, *_made_beside(reader, scope, rewrite)])
        after = b"".join(reader.numbered_text(op) for op in ops if reader.inspector.is_live(op))
        lines = map(reader.with_names, _changed_lines(before.splitlines(), after.splitlines()))
        at = reader.text.point_at(rewrite.position, "")
        rule = rewrite.rule
        self.show(
            f"{at.file}:{at.line}:{at.column}: {rule.name} ({self.place(rule)})",
            "\n".join(shortened(each) for each in lines),
        )


def shortened(line: str) -> str:
    return line if len(line) <= _WIDEST_LINE else f"{line[: _WIDEST_LINE - 64]} ... {line[-59:]}"
