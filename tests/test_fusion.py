"""Random programs give the same numbers after each kind of fusion as before."""

import math
import random
from dataclasses import dataclass

import numpy as np
import pytest

import dslc

TEST_PASS = "test-linalg-elementwise-fusion-patterns="
PASSES = [
    "linalg-fuse-elementwise-ops",
    TEST_PASS + "fuse-generic-ops",
    TEST_PASS + "fuse-multiuse-producer",
    TEST_PASS + "fuse-with-reshape-by-expansion",
    TEST_PASS + "fuse-with-reshape-by-collapsing",
    TEST_PASS + "collapse-dimensions-control=0,1",
]


@dataclass
class Tensor:
    name: str
    shape: list[int]

    @property
    def type(self) -> str:
        return "tensor<" + "".join(f"{size}x" for size in self.shape) + "i32>"


class Program:
    """A few ops that read one another in every way: repeated, skipped, backwards, in part."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.arguments: list[Tensor] = []
        self.lines: list[str] = []
        made = [self.argument([self.random.choice([1, 2, 4, 6]) for _ in range(2)])]
        for number in range(5):
            source = made[-1] if self.chance(0.8) else self.random.choice(made)
            step = self.random.choice([self.generic] * 4 + [self.reshape] * 2 + [self.pad])
            made.append(step(f"%v{number}", source))
        self.results = [made[-1], *self.random.sample(made, self.chance(0.4))]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def argument(self, shape: list[int]) -> Tensor:
        self.arguments.append(Tensor(f"%arg{len(self.arguments)}", shape))
        return self.arguments[-1]

    def reshape(self, name: str, source: Tensor) -> Tensor:
        shape, dim = source.shape, self.random.randrange(len(source.shape))
        if dim + 1 < len(shape) and self.chance(0.6):
            new = [*shape[:dim], shape[dim] * shape[dim + 1], *shape[dim + 2 :]]
            op, sizes = "collapse", ""
        else:
            outer = math.gcd(shape[dim], 2)
            new = [*shape[:dim], outer, shape[dim] // outer, *shape[dim + 1 :]]
            op, sizes = "expand", f"output_shape {new}"
        narrow = range(min(len(shape), len(new)))
        groups = [[i, i + 1] if i == dim else [i + (i > dim)] for i in narrow]
        result = Tensor(name, new)
        self.lines.append(
            f"{name} = tensor.{op}_shape {source.name} {groups} {sizes}"
            f" : {source.type} into {result.type}"
        )
        return result

    def pad(self, name: str, source: Tensor) -> Tensor:
        low = [int(self.chance(0.3)) for _ in source.shape]
        result = Tensor(name, [size + more for size, more in zip(source.shape, low, strict=True)])
        indices = ", ".join(f"%i{dim}: index" for dim in range(len(low)))
        self.lines.append(
            f"{name} = tensor.pad {source.name} low{low} high{[0] * len(low)}"
            f" {{ ^bb0({indices}): tensor.yield %three : i32 }} : {source.type} to {result.type}"
        )
        return result

    def index(self, loop: int, size: int) -> tuple[str, int]:
        """A way to read a dimension, and the steps that the loop then has."""
        odd = [(f"{size - 1} - d{loop}", size), (f"2 * d{loop}", (size + 1) // 2), ("0", 2)]
        return self.random.choice(odd) if self.chance(0.15) else (f"d{loop}", size)

    def generic(self, name: str, source: Tensor) -> Tensor:
        reads = [self.index(loop, size) for loop, size in enumerate(source.shape)]
        steps = [count for _, count in reads] + [self.random.choice([1, 3])] * self.chance(0.2)
        loops = [f"d{loop}" for loop in range(len(steps))]
        kept = [loop for loop in range(len(steps)) if loop == 0 or self.chance(0.9)]
        if self.chance(0.25):
            self.random.shuffle(kept)
        stride = 2 if self.chance(0.1) else 1
        other = self.argument(steps)
        output = self.argument([steps[loop] * stride for loop in kept])
        picked = [[each for each, _ in reads], loops, [f"d{loop} * {stride}" for loop in kept]]
        maps = [f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in picked]
        kinds = ['"parallel"' if loop in kept else '"reduction"' for loop in range(len(steps))]
        last = "%old" if len(kept) < len(steps) or self.chance(0.25) else "%three"
        self.lines.append(f"""{name} = linalg.generic
            {{indexing_maps = [{", ".join(maps)}], iterator_types = [{", ".join(kinds)}]}}
            ins({source.name}, {other.name} : {source.type}, {other.type})
            outs({output.name} : {output.type}) {{
          ^bb0(%a: i32, %b: i32, %old: i32):
            %i = linalg.index {self.random.randrange(len(steps))} : index
            %n = arith.index_cast %i : index to i32
            %p = arith.muli %a, {self.random.choice(["%b", "%three"])} : i32
            %q = arith.addi %p, {self.random.choice(["%b", "%n"])} : i32
            %r = arith.addi %q, {last} : i32
            linalg.yield %r : i32
          }} -> {output.type}""")
        return Tensor(name, output.shape)

    def __str__(self) -> str:
        arguments = ", ".join(f"{each.name}: {each.type}" for each in self.arguments)
        types = ", ".join(each.type for each in self.results)
        return "\n".join([
            f"func.func @main({arguments}) -> ({types}) {{",
            "%three = arith.constant 3 : i32",
            *self.lines,
            f"return {', '.join(each.name for each in self.results)} : {types}\n}}",
        ])  # fmt: skip


@pytest.mark.parametrize("name", PASSES)
def test_fusion_keeps_the_numbers(name):
    changed = 0
    for seed in range(60):
        program = Program(seed)
        numbers = np.random.default_rng(seed)
        inputs = [numbers.integers(-9, 9, each.shape, np.int32) for each in program.arguments]
        module = dslc.parse(str(program))
        before, expected = str(module), dslc.load(module, fuse=False)(*inputs)
        module.apply(name)
        changed += str(module) != before
        for found, wanted in zip(dslc.load(module, fuse=False)(*inputs), expected, strict=True):
            np.testing.assert_array_equal(found, wanted, err_msg=f"{before}\nbecame\n{module}")
    assert changed > 30


def test_expansion_ends_where_a_loop_runs_over_a_part_of_itself():
    module = dslc.parse("""
      func.func @main(%x: tensor<4xi32>, %z: tensor<4x1xi32>) -> tensor<4x1xi32> {
        %0 = linalg.add ins(%x, %x : tensor<4xi32>, tensor<4xi32>)
            outs(%x : tensor<4xi32>) -> tensor<4xi32>
        %1 = tensor.expand_shape %0 [[0, 1]] output_shape [4, 1]
            : tensor<4xi32> into tensor<4x1xi32>
        %2 = linalg.elementwise kind=#linalg.elementwise_kind<mul> indexing_maps = [
              affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
            ins(%1, %0 : tensor<4x1xi32>, tensor<4xi32>) outs(%z : tensor<4x1xi32>)
            -> tensor<4x1xi32>
        return %2 : tensor<4x1xi32>
      }""")
    module.apply(TEST_PASS + "fuse-with-reshape-by-expansion")
    assert max(line.count('"parallel"') for line in str(module).splitlines()) <= 24
