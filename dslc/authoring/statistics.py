"""How often each rule was tried, and how often it fired."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

from dslc.authoring.observer import Attempt, Observer, Rule, Watcher


@dataclass
class RuleCounts:
    attempts: int = 0  # ops of the root's kind that it was tried on, once for each try
    hits: int = 0


class Statistics:
    """`rules` has the counts of each rule that a pass has scheduled, under `pack.rule`.

    `str` gives them as a table. One object can gather the counts of several runs.
    """

    def __init__(self) -> None:
        self.rules: dict[str, RuleCounts] = {}
        self._folds: set[str] = set()

    @property
    def never_fired(self) -> list[str]:
        """Folds are left out: every greedy schedule has all of them."""
        idle = [name for name, counts in self.rules.items() if not counts.hits]
        return sorted(set(idle) - self._folds)

    def __str__(self) -> str:
        shown = [
            (name, counts)
            for name, counts in sorted(self.rules.items(), key=lambda e: (-e[1].hits, e[0]))
            if counts.hits or (counts.attempts and name not in self._folds)
        ]
        lines = [f"{'attempts':>10}{'hits':>8}  rule"]
        lines += [f"{counts.attempts:10}{counts.hits:8}  {name}" for name, counts in shown]
        if idle := self.never_fired:
            lines += textwrap.wrap(f"never fired: {', '.join(idle)}", 100, subsequent_indent="  ")
        return "\n".join(lines)


class Counter(Watcher):
    def __init__(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self.counts: dict[Rule, RuleCounts] = {}

    def scheduled(self, rules: list[Rule]) -> None:
        for rule in rules:
            self.counts[rule] = self.statistics.rules.setdefault(str(rule), RuleCounts())
            self.statistics._folds.update([str(rule)] * rule.is_fold)

    def attempted(self, observer: Observer, attempt: Attempt) -> None:
        for rule in attempt.rules:
            counts = self.counts[rule]
            counts.attempts += 1
            if rule == attempt.applied:
                counts.hits += 1
                break
