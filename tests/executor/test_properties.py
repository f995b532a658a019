"""Seeded random programs give the same numbers after each fusion mode, and when partitioned."""

import math

import numpy as np
import pytest
from programs import generic, load, tensor

import dslc

PATTERNS = "test-linalg-elementwise-fusion-patterns="
FUSIONS = [
    "linalg-fuse-elementwise-ops",
    PATTERNS + "fuse-generic-ops",
    PATTERNS + "fuse-generic-ops-control",
    PATTERNS + "fuse-with-reshape-by-expansion",
    PATTERNS + "control-fusion-by-expansion",
    PATTERNS + "fuse-with-reshape-by-collapsing",
    PATTERNS + "fuse-with-reshape-by-collapsing-control",
    PATTERNS + "fuse-multiuse-producer",
    PATTERNS + "collapse-dimensions-control=0,1",
]


class Writer:
    """Writes a program on i64, where any order of operations gives the same bits."""

    def __init__(self, seed, sizes, dynamic=0.0):
        self.rng = np.random.default_rng(seed)
        self.sizes, self.dynamic = sizes, dynamic
        self.lines, self.arguments, self.arrays = [], [], []
        self.shapes, self.types = {}, {}

    def pick(self, choices):
        return choices[self.rng.integers(len(choices))]

    def name(self, shape, written=None):
        name = f"%t{len(self.shapes)}"
        self.shapes[name], self.types[name] = tuple(shape), tensor(written or shape, "i64")
        return name

    def written(self, name):
        return self.types[name].removeprefix("tensor<").split("x")[:-1]

    def defined(self, name):
        return name

    def argument(self, shape):
        name = self.name(shape, ["?" if self.rng.random() < self.dynamic else n for n in shape])
        self.arguments.append(f"{name}: {self.types[name]}")
        self.arrays.append(self.rng.integers(-9, 9, shape))
        return self.defined(name)

    def filled(self, shape):
        empty, name, number = self.name(shape), self.name(shape), self.rng.integers(3)
        self.lines += [
            f"{empty} = tensor.empty() : {self.types[empty]}",
            f"{name}_k = arith.constant {number} : i64",
            f"{name} = linalg.fill ins({name}_k : i64) outs({empty} : {self.types[name]})"
            f" -> {self.types[name]}",
        ]
        return self.defined(name)

    def operand(self, shape, values):
        known = [name for name in values if self.shapes[name] == tuple(shape)]
        if known and self.rng.random() < 0.6:
            return self.pick(known)
        return self.pick([self.argument, self.filled])(shape)

    def structured(self, source, values):
        """It may transpose, broadcast, reduce, and use an index or the values of `outs`."""
        rng, shape = self.rng, self.shapes[source]
        extra = [self.pick(self.sizes)] * (len(shape) < 3 and rng.random() < 0.4)
        sizes = dict(zip("ijklmnpq", [*shape, *extra], strict=False))
        loops = list(sizes)
        other = [
            n for n in rng.permutation(loops) if rng.random() < 0.7 or n in loops[len(shape) :]
        ]
        reduced = [self.pick(loops)] if len(loops) > 1 and rng.random() < 0.3 else []
        kept = [n for n in self.pick([loops, rng.permutation(loops)]) if n not in reduced]
        second, outs = (self.operand([sizes[n] for n in side], values) for side in (other, kept))
        body = f"%w = arith.{self.pick(['addi', 'muli', 'subi', 'xori'])} %x, %y : i64\n"
        body += f"%i = linalg.index {rng.integers(len(loops))} : index\n"
        body += "%n = arith.index_cast %i : index to i64\n"
        body += f"%u = arith.addi %w, {self.pick(['%n', '%x', '%x'])} : i64\n"
        combiner = self.pick(["addi", "maxsi", "minui", "andi"] if reduced else ["addi"])
        body += (
            f"%v = arith.{combiner} %u, {'%o' if reduced else self.pick(['%o', '%y', '%y'])} : i64"
        )
        sides = (source, loops[: len(shape)]), (second, other), (outs, kept)
        operands = [(name, self.types[name], ", ".join(side)) for name, side in sides]
        name = self.name(self.shapes[outs], self.written(outs))
        order = self.pick([loops, list(rng.permutation(loops))])
        self.lines.append(generic(name, order, operands[:2], operands[2], body, reduced))
        return self.defined(name)

    def reshape(self, source, values):
        shape, written = list(self.shapes[source]), self.written(source)
        axis = int(self.rng.integers(len(shape)))
        collapses = axis + 1 < len(shape) and (len(shape) > 3 or self.rng.random() < 0.5)
        if collapses:
            shape[axis : axis + 2] = [math.prod(shape[axis : axis + 2])]
            written[axis : axis + 2] = ["?" if "?" in written[axis : axis + 2] else shape[axis]]
        else:
            factor = self.pick([n for n in (1, 2, 3) if shape[axis] % n == 0])
            shape[axis : axis + 1] = [shape[axis] // factor, factor]
            written[axis : axis + 1] = ["?" if written[axis] == "?" else shape[axis], factor]
        rank = len(shape) - (not collapses)
        groups = [[i, i + 1] if i == axis else [i + (i > axis)] for i in range(rank)]
        name = self.name(shape, written)
        op = f"collapse_shape {source} {groups}"
        if not collapses:
            self.lines += [f"{name}_{i} = arith.constant {n} : index" for i, n in enumerate(shape)]
            sizes = [f"{name}_{i}" if n == "?" else str(n) for i, n in enumerate(written)]
            op = f"expand_shape {source} {groups} output_shape [{', '.join(sizes)}]"
        self.lines.append(f"{name} = tensor.{op} : {self.types[source]} into {self.types[name]}")
        return name

    def pad(self, source, values):
        low, high = self.rng.choice([0, 0, 1], (2, len(self.shapes[source]))).tolist()
        shape = np.add(self.shapes[source], low) + high
        written = ["?" if w == "?" else n for w, n in zip(self.written(source), shape, strict=True)]
        name, indices = (
            self.name(shape, written),
            ", ".join(f"%i{i}: index" for i in range(len(low))),
        )
        self.lines += [
            f"{name}_k = arith.constant 5 : i64",
            f"{name} = tensor.pad {source} low{low} high{high} {{ ^bb0({indices}):",
            f"tensor.yield {name}_k : i64 }} : {self.types[source]} to {self.types[name]}",
        ]
        return name

    def program(self, steps):
        values = [self.argument([self.pick(self.sizes) for _ in range(self.rng.integers(1, 4))])]
        for _ in range(self.rng.integers(2, 7)):
            source = values[-1] if self.rng.random() < 0.8 else self.pick(values)
            values.append(self.pick(steps)(source, values))
        results = [values[-1], *[each for each in values[:-1] if self.rng.random() < 0.15]]
        types = ", ".join(self.types[each] for each in results)
        self.lines.append(f"return {', '.join(results)} : {types}")
        body = "\n".join(self.lines)
        return f"func.func @main({', '.join(self.arguments)}) -> ({types}) {{\n{body}\n}}"


class AnnotatingWriter(Writer):
    def defined(self, name):
        """Most values get a sharding, and some another one for their users."""
        for users in ["", "annotate_for_users"][: self.pick([0, 1, 1, 1, 2])]:
            axes = [[] for _ in self.shapes[name]] or [[]]
            for axis in self.rng.permutation(2).tolist():
                if self.shapes[name] and self.rng.random() < 0.7:
                    self.pick(axes).append(axis)
            source, name = name, self.name(self.shapes[name])
            self.lines += [
                f"{name}_s = shard.sharding @g split_axes = {axes} : !shard.sharding",
                f"{name} = shard.shard {source} to {name}_s {users} : {self.types[name]}",
            ]
        return name


def agree(got, want):
    return all(np.array_equal(*pair) for pair in zip(got, want, strict=True))


@pytest.mark.parametrize("seed", range(100))
def test_fusion_keeps_the_numbers(seed):
    writer = Writer(seed, [1, 2, 3, 4, 6], dynamic=0.3 * (seed % 2))
    text = writer.program([writer.structured] * 4 + [writer.reshape] * 2 + [writer.pad])
    want = load(text, fuse=False)(*writer.arrays)
    for fusion in FUSIONS:
        module = dslc.parse(text)
        module.apply(fusion)
        assert agree(dslc.load(module, fuse=False)(*writer.arrays), want), f"{fusion}\n{text}"


@pytest.mark.parametrize("seed", range(100))
def test_partitioning_keeps_the_numbers(seed):
    writer = AnnotatingWriter(seed, [6, 12])
    text = "shard.grid @g(shape = 2x3)\n" + writer.program([writer.structured])
    want = load(text, sharding="ignore", fuse=False)(*writer.arrays)
    assert agree(load(text)(*writer.arrays), want), text
