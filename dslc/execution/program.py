"""A module that is planned once and run many times."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import accumulate
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from dslc_engine.executor.arrays import joined, split
from dslc_engine.executor.devices.team import Device, Failure
from dslc_engine.executor.plan.graph import COMPLEX, WIDTHS, Op, Unsupported, parts_of
from dslc_engine.executor.plan.grids import grid_shape
from dslc_engine.executor.plan.libraries import blas, usable_cores
from dslc_engine.executor.plan.planner import plan, symbols_of

from dslc.errors import Diagnostic, Error, UsageError
from dslc.execution.arrays import Array, array_type, unshared
from dslc.execution.threads import Threads
from dslc.session.document import Document
from dslc.session.lowering import lowered

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from dslc.execution.mpi import Ranks

_CHOICES = {"sharding": ("whole", "per-device", "ignore"), "backend": ("threads", "mpi")}


class Cost(NamedTuple):
    """What one op took in a run: the time on its slowest device, and the bytes that all devices
    received from others."""

    op: str
    place: str
    seconds: float
    bytes_moved: int


class Program:
    """Made by `dslc.load`. Call it with an array for each of `inputs` to get one for each of
    `outputs`. `grid` is the shape of its grid of devices, and `()` if it has none.

    The document that it is made from is used up."""

    def __init__(
        self,
        document: Document,
        entry: str = "main",
        fuse: bool = True,
        sharding: str = "whole",
        backend: str = "threads",
        threads: int | None = None,
    ) -> None:
        for name, value in (("sharding", sharding), ("backend", backend)):
            if value not in _CHOICES[name]:
                raise UsageError(f"{name} is one of {', '.join(_CHOICES[name])}, not {value!r}")
        if threads is not None and not 1 <= threads <= 1024:
            raise UsageError(f"the number of threads is from 1 to 1024, not {threads}")
        self._text = document.text
        self._name = f"@{entry}"
        module, inputs, results, warnings, self._report = lowered(document, entry, fuse, sharding)
        self._types = inputs, results
        self.warnings = [self._text.point_at(*each, "warning") for each in warnings]
        symbols = symbols_of(module)
        self._entry = symbols[entry]
        grids = [op for op in symbols.values() if op.name == "shard.grid"]
        try:
            self._check_signature()
            self._plan = plan(module, entry, fuse, threads or usable_cores())
            self.grid = self._plan.grid or ()
            if sharding == "per-device" and grids and not self.grid:
                self.grid = grid_shape(grids[0])
        except Unsupported as refusal:
            raise self._error(refusal.op, f"'{refusal.op.name}' {refusal.message}") from None
        except RecursionError:
            raise self._error(self._entry, "the program is nested too deeply to be run") from None
        if slow := self._plan.code.misses_blas:
            message = f"matrix products will be slow, as OpenBLAS cannot be loaded: {blas()}"
            self.warnings.append(self._text.about_op(slow.position, message, "warning"))
        if sharding == "ignore" and self.grid:
            raise self._error(grids[0], "the program is already partitioned for this grid")
        self._leading = self.grid if sharding == "per-device" else ()
        self.inputs, self.outputs = (
            tuple(array_type(type, self._leading) for type in side) for side in self._types
        )
        self._backend = self._connect(backend, threads, grids[0] if grids else self._entry)

    @cached_property
    def report(self) -> list[Diagnostic]:
        """Each collective that partitioning has left, and each op that it has left whole."""
        return [
            self._text.about_op(*each, "remark") for each in sorted(self._report, key=itemgetter(0))
        ]

    def _check_signature(self) -> None:
        for type in (each for side in self._types for each in side):
            if type.element not in WIDTHS and type.element not in COMPLEX:
                raise Unsupported(self._entry, f"cannot be run on the type {type.element}")

    def _connect(self, backend: str, threads: int | None, grid: Op) -> Threads | Ranks:
        count = math.prod(self.grid)
        if backend == "threads":
            return Threads(count, threads)
        from dslc.execution.mpi import Ranks

        try:
            return Ranks(count, threads)
        except ValueError as ranks:
            message = f"the program runs on {count} device(s), but MPI has started {ranks} rank(s)"
            raise self._error(grid, message) from None

    def _diagnostic(self, op: Op, message: str) -> Diagnostic:
        if op.position < 0 and op.location is not None:
            return Diagnostic(message, *op.location)
        return self._text.about_op(op.position, message)

    def _error(self, op: Op, message: str) -> Error:
        return Error(self._diagnostic(op, message))

    def _admit(self, arguments: Sequence[ArrayLike]) -> list[Array]:
        if len(arguments) != len(self.inputs):
            message = f"{self._name} takes {len(self.inputs)} argument(s), not {len(arguments)}"
            raise self._error(self._entry, message)
        arrays = []
        for i, (type, given) in enumerate(zip(self.inputs, arguments, strict=True)):
            try:
                arrays.append(type.admit(given))
            except TypeError as found:
                message = f"{self._name} takes {type} as arg{i}, not {found}"
                raise self._error(self._entry, message) from None
        return split(arrays)

    def _place(self, device: int) -> list[int]:
        return [int(each) for each in np.unravel_index(device, self.grid)]

    def _explain(self, failure: Failure, device: int) -> Exception:
        message, number = failure.args
        if number < 0:
            return failure
        op, template = self._plan.code.sites[number]
        if template:
            message = template.format(*message[1:].split())
        where = f" (on device {self._place(device)})" if self.grid else ""
        return self._error(op, f"'{op.name}' {message}{where}")

    def _donated(self, arrays: Sequence[Array], donate: Collection[int]) -> set[int]:
        """Among the parts of the arguments, those that may be written to. Devices share theirs."""
        if wrong := [each for each in donate if each not in range(len(self.inputs))]:
            raise UsageError(f"{self._name} has no argument {wrong[0]!r} to donate")
        if self.grid or not donate:
            return set()
        starts = list(accumulate((len(parts_of([each])) for each in self._types[0]), initial=0))
        return unshared(arrays, [starts[each] for each in donate])

    def _run(
        self, arguments: Sequence[ArrayLike], counters: Array | None, donate: Collection[int] = ()
    ) -> list[Array]:
        admitted = cache(lambda: self._admit(arguments))  # in the run, so that all ranks hear of it

        count = len(parts_of(self._types[1]))

        def work(device: Device, number: int, watches_signals: bool) -> list[Array]:
            own = arrays = admitted()
            if self._leading:
                place: tuple[Any, ...] = (*self._place(number), ...)
                own = [array[place] for array in arrays]
            if counters is not None:
                device.measure(counters[number])
            try:
                results = device.run(own, count, watches_signals, self._donated(own, donate))
            except Failure as failure:
                raise self._explain(failure, number) from None
            return joined(results, self._types[1])

        pieces = self._backend.run(self._plan, work, math.prod(self._leading))
        if not self._leading:
            return pieces[0]
        return [self._stack(i, each) for i, each in enumerate(zip(*pieces, strict=True))]

    def _stack(self, number: int, pieces: Sequence[Array]) -> Array:
        if len({piece.shape for piece in pieces}) > 1:
            raise self._error(self._entry, f"out{number} has different shapes on different devices")
        return np.stack(pieces).reshape(self._leading + pieces[0].shape)

    def __call__(self, *arguments: ArrayLike, donate: Collection[int] = ()) -> list[Array]:
        """The arguments at the positions `donate` are given up: results may take their memory."""
        return self._run(arguments, None, donate)

    def profile(self, *arguments: ArrayLike) -> tuple[list[Array], list[Cost]]:
        """Run, and also tell what each op cost, the slowest first."""
        sites = self._plan.code.sites
        counters = np.zeros((math.prod(self.grid), 2, len(sites)), np.longlong)
        results = self._run(arguments, counters)
        counters = self._backend.combine(counters)
        times: Counter[tuple[str, str]] = Counter()
        moved: Counter[tuple[str, str]] = Counter()
        for site in np.flatnonzero(counters.any((0, 1))):
            at = self._diagnostic(sites[site].op, "")
            key = sites[site].op.name, f"{at.file}:{at.line}:{at.column}"
            times[key] += int(counters[:, 0, site].max())
            moved[key] += int(counters[:, 1, site].sum())
        return results, [Cost(*key, time / 1e9, moved[key]) for key, time in times.most_common()]
