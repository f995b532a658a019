"""The executor against itself: fused and not, and two devices and one thread."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

import dslc
from bench.measure import Row, seconds_of

Work = Callable[[], Any]

_ROUNDS, _REPEATS = 5, 5


def gelu(x: str, type: str) -> str:
    """The tanh form, from the value `x` to %gelu."""
    return f"""
      %cubic = stablehlo.constant dense<0.044715> : {type}
      %scale = stablehlo.constant dense<0.797884583> : {type}
      %one = stablehlo.constant dense<1.0> : {type}
      %half = stablehlo.constant dense<0.5> : {type}
      %0 = stablehlo.multiply {x}, {x} : {type}
      %1 = stablehlo.multiply %0, {x} : {type}
      %2 = stablehlo.multiply %1, %cubic : {type}
      %3 = stablehlo.add %2, {x} : {type}
      %4 = stablehlo.multiply %3, %scale : {type}
      %5 = stablehlo.tanh %4 : {type}
      %6 = stablehlo.add %5, %one : {type}
      %7 = stablehlo.multiply %6, %half : {type}
      %gelu = stablehlo.multiply %7, {x} : {type}"""


def gelu_program() -> str:
    type = "tensor<2048x2048xf32>"
    return f"func.func @main(%x: {type}) -> {type} {{ {gelu('%x', type)}\nreturn %gelu : {type} }}"


def tensor_parallel_mlp(tokens: int = 512, width: int = 1024, hidden: int = 4096) -> str:
    """The first weights are split by columns, and the second by rows."""
    x, h = f"tensor<{tokens}x{width}xf32>", f"tensor<{tokens}x{hidden}xf32>"
    up, down = f"tensor<{width}x{hidden}xf32>", f"tensor<{hidden}x{width}xf32>"
    return f"""shard.grid @g(shape = 2)
    func.func @main(%x: {x}, %w1: {up}, %w2: {down}) -> {x} {{
      %whole = shard.sharding @g split_axes = [[]] : !shard.sharding
      %columns = shard.sharding @g split_axes = [[], [0]] : !shard.sharding
      %rows = shard.sharding @g split_axes = [[0]] : !shard.sharding
      %in = shard.shard %x to %whole : {x}
      %up = shard.shard %w1 to %columns : {up}
      %down = shard.shard %w2 to %rows : {down}
      %p = stablehlo.dot_general %in, %up, contracting_dims = [1] x [0] : ({x}, {up}) -> {h}
      %h = shard.shard %p to %columns : {h}
      {gelu("%h", h)}
      %a = shard.shard %gelu to %columns : {h}
      %q = stablehlo.dot_general %a, %down, contracting_dims = [1] x [0] : ({h}, {down}) -> {x}
      %out = shard.shard %q to %whole : {x}
      return %out : {x}
    }}"""


def _arguments(program: Any) -> list[Any]:
    rng = np.random.default_rng(0)
    return [rng.standard_normal(each.shape, np.float32) / 4 for each in program.inputs]


def compare(ours: Work, theirs: Work) -> tuple[float, float]:
    """The median time of each, taken in turns, after checking that they agree."""
    for got, want in zip(ours(), theirs(), strict=True):
        np.testing.assert_allclose(got, want, 1e-3, 1e-3)
    times: tuple[list[float], list[float]] = [], []
    for _ in range(_ROUNDS):
        for work, kept in zip((ours, theirs), times, strict=True):
            time.sleep(0.1)  # the other side's threads go to sleep
            kept += [seconds_of(work) for _ in range(_REPEATS)]
    return statistics.median(times[0]), statistics.median(times[1])


def _against_itself(text: str, **options: Any) -> tuple[float, float]:
    module = dslc.parse(text)
    ours, theirs = dslc.load(module), dslc.load(module, **options)
    arrays = _arguments(ours)
    return compare(lambda: ours(*arrays), lambda: theirs(*arrays))


def data_parallel_step() -> str:
    """A step of gradient descent on an MLP, as JAX writes it for two devices."""
    import jax

    def step(x: Any, *weights: Any) -> list[Any]:
        gradients = jax.grad(lambda w: ((jax.nn.gelu(x @ w[0]) @ w[1] - x) ** 2).mean())(weights)
        return [w - 0.1 * g for w, g in zip(weights, gradients, strict=True)]

    mesh = jax.sharding.AbstractMesh((2,), ("data",), (jax.sharding.AxisType.Auto,))
    arguments = [
        jax.ShapeDtypeStruct(shape, np.float32, sharding=jax.NamedSharding(mesh, jax.P(*axes)))
        for shape, axes in (((2048, 256), ["data"]), ((256, 1024), []), ((1024, 256), []))
    ]
    return str(jax.jit(step).trace(*arguments).lower(lowering_platforms=("cpu",)).as_text())


def executor_alone(folder: Path) -> Iterator[Row]:
    times = _against_itself(gelu_program(), fuse=False)
    yield Row("Executor: GELU of 4 million elements", "`--no-fuse`", *times, "s", 3)
    programs = {"tensor-parallel MLP": tensor_parallel_mlp()}
    if find_spec("jax"):
        programs["data-parallel training step"] = data_parallel_step()
    for name, text in programs.items():
        times = _against_itself(text, sharding="ignore", threads=1)
        yield Row(f"Executor: {name} on two devices", "One thread", *times, "s", 1.6)
