"""The executor and XLA on the same StableHLO.

XLA's time varies up to fivefold from one process to the next, so each side has several processes of
its own, and its best counts.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np

import dslc
from bench.measure import Row, seconds_of

_PROCESSES, _REPEATS = 3, 7
_COMPARED = 1000  # elements of each result
_LEAST_RATIO = 0.67


class _Outcome(NamedTuple):
    preparing: float  # from the lowered text to a program
    first: float  # from there to its first result
    warm: float
    samples: list[Any]


def _prepared(lowered: Any, arguments: Any, is_ours: bool) -> tuple[Callable[[], Any], float]:
    import jax

    text, placed = lowered.as_text(), jax.block_until_ready(jax.device_put(arguments))
    arrays = jax.tree.leaves(arguments)
    start = time.perf_counter()
    program = dslc.load(dslc.parse(text)) if is_ours else lowered.compile()

    def work() -> Any:
        return program(*arrays) if is_ours else jax.block_until_ready(program(*placed))

    return work, time.perf_counter() - start


def _outcomes(is_ours: bool) -> dict[str, _Outcome]:
    import jax

    from bench.models import models

    outcomes = {}
    for name, (function, arguments) in {"": (jax.numpy.exp, (np.float32(0),)), **models()}.items():
        lowered = jax.jit(function, keep_unused=True).lower(*arguments)
        work, preparing = _prepared(lowered, arguments, is_ours)
        first, *later = [seconds_of(work) for _ in range(1 + _REPEATS)]
        results = [np.ravel(each) for each in jax.tree.leaves(work())]
        samples = [each[:: each.size // _COMPARED + 1].copy() for each in results]
        outcomes[name] = _Outcome(preparing, first, min(later), samples)
    del outcomes[""]  # which has had each side start up
    return outcomes


def executor_and_xla(folder: Path) -> Iterator[Row]:
    if find_spec("jax") is None:
        return
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        runs = list(pool.map(_outcomes, [True, False] * _PROCESSES))
    names = list(runs[0])
    for name in names:
        for got, want in zip(runs[0][name].samples, runs[1][name].samples, strict=True):
            np.testing.assert_allclose(got, want, 1e-3, 1e-3 * np.abs(want).max(), err_msg=name)

    def best(name: str, cost: Callable[[_Outcome], float]) -> list[float]:
        return [min(cost(each[name]) for each in side) for side in (runs[::2], runs[1::2])]

    def mean(cost: Callable[[_Outcome], float]) -> list[float]:
        return [geometric_mean(side) for side in zip(*(best(n, cost) for n in names), strict=True)]

    for name in names:
        yield Row(f"Executor: {name}", "XLA", *best(name, lambda o: o.warm), "s", _LEAST_RATIO)
    title = f"Executor: geometric mean of these {len(names)}"
    yield Row(title, "XLA", *mean(lambda o: o.warm), "s", 1)
    yield Row(
        f"{title}, text to first result", "XLA", *mean(lambda o: o.preparing + o.first), "s", 1
    )
    planning = best(names[0], lambda o: o.preparing)
    yield Row(f"Executor: {names[0]}, text to program", "XLA", *planning, "s", 10)
