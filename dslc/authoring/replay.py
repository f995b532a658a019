"""Running a module's passes again, to find the rewrite at which something went wrong.

Passes are deterministic, so the state at any rewrite can be had from its history.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from dslc_engine.module import EngineError, InUse

from dslc.authoring.observer import Log, Observer, Rewrite, Watcher
from dslc.authoring.trace import Tracer
from dslc.errors import Diagnostic, Error
from dslc.ir import Reader
from dslc.session.document import Document


class _Reached(Exception):
    """Its argument is the reader of the module, which stays as it is."""


class _Stopper(Watcher):
    def __init__(self, number: int, early: bool) -> None:
        self.number = number
        self.early = early

    def rewriting(self, observer: Observer, rewrite: Rewrite) -> None:
        if self.early and rewrite.number == self.number:
            raise _Reached(observer.reader)

    def rewritten(self, observer: Observer, rewrite: Rewrite, changed: bool) -> None:
        if rewrite.number == self.number:
            raise _Reached(observer.reader)


class Replay:
    """`rewrites` has those of each pass in the document's history."""

    def __init__(self, document: Document) -> None:
        self.document = document
        logs = [Log() for _ in document.history]
        self._run(logs)
        self.rewrites = [each.rewrites for each in logs]

    def _run(self, watchers: Sequence[Watcher], *also: Watcher) -> None:
        """There is a watcher for each pass."""
        copy = self.document.before_history()
        for run, watcher in zip(self.document.history, watchers, strict=True):
            copy.attach(run.packs)
            Observer(copy, [*also, watcher], run.disabled)
            copy.apply(run.request)

    def at(self, rewrite: Rewrite, early: bool = False, *also: Watcher) -> Reader:
        """The module just after a rewrite; or, if `early`, just before it."""
        try:
            self._run([_Stopper(rewrite.number, early)] * len(self.rewrites), *also)
        except _Reached as reached:
            return reached.args[0]  # type: ignore[no-any-return]
        raise Error("the passes do not do the same each time, so they cannot be bisected")

    def accuse(self, rewrite: Rewrite, deed: str) -> list[Diagnostic]:
        """Notes on the rule, its root and what it changed."""
        place = self.document.text.point_at(rewrite.position, "when it rewrote this", "note")
        tracer = Tracer(
            lambda _, diff: setattr(place, "detail", diff),
            lambda each: each.number == rewrite.number,
        )
        self.at(rewrite, False, tracer)
        return [rewrite.rule.point_at(f"the rule '{rewrite.rule.name}' {deed}"), place]


def _complaint(reader: Reader) -> tuple[object, ...]:
    try:
        reader.inspector.verify()
    except EngineError as error:
        return error.args
    return ()


def culprit(document: Document) -> list[Diagnostic]:
    """Notes on the rewrite after which the verifier first says what it says of the document now.

    Other complaints do not count, since a conversion is not valid until it is complete.
    """
    complaint = _complaint(document.reader)
    try:
        replay = Replay(document)
        rewrites = replay.rewrites[-1]
        first = bisect_left(rewrites, True, key=lambda r: _complaint(replay.at(r)) == complaint)
        if first == len(rewrites) or _complaint(replay.at(rewrites[first], True)) == complaint:
            return []  # it was the pass's own code
        return replay.accuse(rewrites[first], "made the IR invalid")
    except (Error, InUse):
        return []
