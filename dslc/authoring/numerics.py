"""Running a program before and after its passes, and finding the rewrite that changed a result."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import ml_dtypes
import numpy as np
from dslc_engine.executor.plan.snapshot import snapshot
from dslc_engine.module import EngineError

from dslc.authoring.replay import Replay
from dslc.authoring.samples import KINDS, Sampler, constants_in
from dslc.errors import Diagnostic, Error
from dslc.execution.arrays import Array, is_integer
from dslc.execution.program import Program
from dslc.ir import Op
from dslc.session.document import Document
from dslc.session.options import spelled
from dslc.session.passes import request

_TOLERANCES = {  # relative and absolute
    "float64": (1e-9, 1e-12),
    "float32": (1e-4, 1e-5),
    "float16": (1e-2, 1e-3),
    "bfloat16": (5e-2, 1e-2),
}
_LEAST_PATIENCE = 5.0  # seconds that a run may take, besides _SLOWDOWN times the first run's
_SLOWDOWN = 50


class CannotRun(Error):
    """Nothing is known about the numbers."""


@dataclass
class Settings:
    inputs: list[Array] | None = None
    entry: str = ""
    seed: int = 0
    rtol: float | None = None
    atol: float | None = None
    kinds: Collection[str] = tuple(KINDS)

    def tolerances(self, dtype: np.dtype[np.generic]) -> tuple[float, float] | None:
        """None for the types that are compared exactly."""
        if dtype.kind == "b" or is_integer(dtype):
            return None
        limits = ml_dtypes.finfo(dtype)  # type: ignore[no-untyped-call]
        one_step = float(limits.eps), float(limits.smallest_subnormal)
        rtol, atol = _TOLERANCES.get(limits.dtype.name, one_step)
        return rtol if self.rtol is None else self.rtol, atol if self.atol is None else self.atol


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """A seeded input may be the bound of a loop. Zero is no limit."""

    def give_up(*_: object) -> None:
        raise Error(f"it does not finish in {seconds:.0f} s")

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)


def _mismatches(old: Array, new: Array, tolerances: tuple[float, float] | None) -> Array:
    """A NaN equals only a NaN. The sign of a zero counts only if there is no tolerance."""
    if tolerances is None:
        return np.asarray(old != new)
    with np.errstate(all="ignore"):
        wide = np.complex128 if old.dtype.kind == "c" else np.float64
        old, new = old.astype(wide), new.astype(wide)
        wrong = ~np.isclose(new, old, *tolerances, equal_nan=True)
    signs_differ = np.zeros(old.shape, bool)
    for a, b in (old.real, new.real), (old.imag, new.imag):
        signs_differ |= (np.signbit(a) != np.signbit(b)) & (a == 0)
    return np.asarray(wrong if any(tolerances) else wrong | signs_differ)


@dataclass
class _Trial:
    """One set of arguments, and what the original program makes of it."""

    title: str
    arguments: list[Array]
    expected: list[Array]
    patience: float
    settings: Settings

    def difference(self, program: Program) -> list[str]:
        """Lines that tell the first difference, if there is one."""
        try:
            with _time_limit(self.patience):
                results = program(*self.arguments)
        except Error as error:
            return [f"it ran before, and now {error.diagnostics[0].message}"]
        for i, (old, new) in enumerate(zip(self.expected, results, strict=True)):
            if old.shape != new.shape:
                return [f"out{i} had the shape {list(old.shape)}, and now has {list(new.shape)}"]
            wrong = _mismatches(old, new, self.settings.tolerances(old.dtype))
            if wrong.any():
                return self._describe(f"out{i}", old, new, wrong)
        return []

    def _describe(self, name: str, old: Array, new: Array, wrong: Array) -> list[str]:
        index = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
        at = str(list(index)) if index else ""
        lines = [f"{name}{at} was {old[index]!s}, and is now {new[index]!s}"]
        given = [
            f"arg{i}{at} = {each[index]!s}" if each.ndim else f"arg{i} = {each[()]!s}"
            for i, each in enumerate(self.arguments)
            if each.shape in (old.shape, ())
        ]
        lines += [f"with {', '.join(given[:6])}"] * bool(given)
        tolerances = self.settings.tolerances(old.dtype)
        beyond = " by more than rtol {:g}, atol {:g}".format(*tolerances) if tolerances else ""
        return [*lines, f"{wrong.sum()} of {wrong.size} elements differ{beyond}"]


def _functions(document: Document) -> dict[str, Op]:
    found: dict[str, Op] = {}
    modules = [document.reader.root]
    for module in modules:
        for op in (op for blocks in module.regions for block in blocks for op in block.ops):
            if op.name == "builtin.module":
                modules.append(op)
            elif "function_type" in op.attributes and any(op.regions):
                found.setdefault(str(op.attributes["sym_name"].value), op)
    return found


def _are_sizes(function: Op, count: int) -> list[bool]:
    """Where shapes are computed, any integer may come to be a size."""
    types = [result.type for op in function.walk() for result in op.results]
    is_dynamic = any(None in (each.shape or ()) for each in types)
    arguments = function.regions[0][0].arguments
    if len(arguments) != count:  # tuples have been taken apart
        return [is_dynamic] * count
    return [is_dynamic or str(each.type.element) == "index" for each in arguments]


class _Comparison:
    """Of one function."""

    def __init__(self, document: Document, entry: str, settings: Settings) -> None:
        self.document = document
        self.entry = entry
        self.settings = settings
        before = document.before_history()
        self.constants = constants_in(snapshot(before.native))
        try:
            before.apply(request("extract-function", spelled({"name": entry}), []))
            before.apply(request("assert-no-poison", "", []))
            self.original = Program(before, entry, fuse=False)
        except Error as error:
            raise self._refusal("cannot be run", *error.diagnostics) from None

    def _refusal(self, why: str, *causes: Diagnostic) -> CannotRun:
        message = f"the numbers are not verified: @{self.entry} {why}"
        return CannotRun(Diagnostic(message, self.document.file), *causes)

    def _program(self, text: bytes) -> Program:
        """The function in a later state of the module."""
        packs = list(self.document.attached.packs.values())
        try:
            program = Program(Document(text, "<after the passes>", packs), self.entry, fuse=False)
        except Error as error:
            raise self._refusal("cannot be run after the passes", *error.diagnostics) from None
        if (program.inputs, program.outputs) != (self.original.inputs, self.original.outputs):
            raise self._refusal("has other arguments or results after the passes")
        return program

    def run(self, function: Op) -> str:
        """Say what has been verified, or raise. Inputs that the original refuses do not count."""
        result = self._program(self.document.write(bytes, False, False))
        rng = np.random.default_rng(self.settings.seed)
        types = self.original.inputs
        sampler = Sampler(types, _are_sizes(function, len(types)), self.constants, rng)
        sets = sampler.samples(self.settings.kinds)
        if self.settings.inputs is not None:
            sets = iter([("the given inputs", self.settings.inputs)])
        agreed, patience = 0, 0.0
        refusals: list[Error] = []
        for title, arguments in sets:
            start = time.perf_counter()
            try:
                with _time_limit(patience):
                    expected = self.original(*arguments)
            except Error as error:
                refusals.append(error)
                if patience and time.perf_counter() - start >= patience:
                    break
                continue
            finally:
                patience = patience or _LEAST_PATIENCE + _SLOWDOWN * (time.perf_counter() - start)
            trial = _Trial(title, arguments, expected, patience, self.settings)
            if difference := trial.difference(result):
                raise self._finding(trial, difference)
            agreed += 1
        if not agreed and not refusals:
            raise self._refusal("takes none of these kinds of sample")
        if not agreed:
            raise self._refusal("fails on every input", *refusals[0].diagnostics)
        return self._verdict(agreed, len(refusals))

    def _verdict(self, agreed: int, refused: int) -> str:
        ways = {
            "{} within rtol {:g}, atol {:g}".format(each.dtype, *tolerances)
            if (tolerances := self.settings.tolerances(each.dtype))
            else f"{each.dtype} exactly"
            for each in self.original.outputs
        }
        sets = f"{agreed} set{'s' * (agreed != 1)} of inputs"
        rest = f"; the original fails or is poison on {refused} more" * bool(refused)
        return f"@{self.entry} agrees on {sets} ({'; '.join(sorted(ways)) or 'no results'}){rest}"

    def _differs(self, trial: _Trial, text: Callable[[], bytes]) -> list[str] | None:
        """None if that state cannot be run, as in the middle of a conversion."""
        try:
            return trial.difference(self._program(text()))
        except (CannotRun, EngineError):
            return None

    def _finding(self, trial: _Trial, difference: list[str]) -> Error:
        replay = Replay(self.document)
        rewrites = [each for of_pass in replay.rewrites for each in of_pass]

        def state(i: int, early: bool = False) -> list[str] | None:
            return self._differs(trial, replay.at(rewrites[i], early).inspector.module_text)

        good, bad = _bisect(len(rewrites), state)
        head = f"the passes change the result of @{self.entry} on {trial.title}"
        notes = [Diagnostic("no rule did it, but the code of a pass", severity="note")]
        if bad < len(rewrites) and not (before := state(bad, early=True)):
            difference = state(bad) or difference
            rule = rewrites[bad].rule
            if before is None and (others := {r.rule.name for r in rewrites[good + 1 : bad]}):
                deed = f"or one just before it did it: {', '.join(sorted(others))}"
            else:
                head = (
                    f"the rule '{rule.name}' changes the result of @{self.entry} on {trial.title}"
                )
                deed = f"made the first difference, in rewrite {bad + 1} of {len(rewrites)}"
            notes = replay.accuse(rewrites[bad], deed)
        position = rewrites[bad].position if len(notes) > 1 else -1
        error = self.document.text.point_at(position, head)
        error.source_line, error.detail = None, "\n".join(f"  {each}" for each in difference)
        return Error(error, *notes)


def _bisect(count: int, differs: Callable[[int], Sequence[str] | None]) -> tuple[int, int]:
    """The last state known to agree, or -1; and the first known to differ, or `count`."""
    good, bad = -1, count
    waiting = list(range(count))
    while waiting:
        middle = waiting.pop(len(waiting) // 2)
        if (difference := differs(middle)) is not None:
            good, bad = (good, middle) if difference else (middle, bad)
            waiting = [each for each in waiting if good < each < bad]
    return good, bad


def verify_numerics(document: Document, settings: Settings) -> list[str]:
    """Compare the document with the text that it was read from. Return a line for each function."""
    functions = _functions(document.before_history())
    names = [
        name
        for name, op in functions.items()
        if str(op.attributes.get("sym_visibility")) != '"private"'
    ]
    if settings.entry or (settings.inputs is not None and len(names) > 1):
        names = [settings.entry or "main"]
    if not names:
        message = "the numbers are not verified: the module has no public function"
        raise CannotRun(Diagnostic(message, document.file))
    return [_Comparison(document, name, settings).run(functions[name]) for name in names]
