"""The body of a structured op as values of a kernel."""

from __future__ import annotations

from collections.abc import Sequence

from dslc_engine.executor.plan.graph import WIDTHS, Block, Op, Value
from dslc_engine.executor.plan.kernel import Kernel
from dslc_engine.executor.plan.scalars import SCALAR_OPS, lower
from dslc_engine.executor.plan.scope import Scope

_OTHER_OPS = ("arith.constant", "linalg.index", "scf.if", "tensor.dim", "tensor.extract")


def is_vectorizable(block: Block) -> bool:
    """Whether it is made of scalar ops that may all be run for every element."""
    return all(
        (op.name in SCALAR_OPS or op.name in _OTHER_OPS or _is_cast(op))
        and all(not v.is_tensor and v.type.element in WIDTHS for v in op.results)
        and all(is_vectorizable(inner) for region in op.regions for inner in region)
        for op in block.ops[:-1]
    )


def _is_cast(op: Op) -> bool:
    types = [(v.type.element, v.is_tensor) for v in (*op.operands, *op.results)]
    same = len(op.operands) == 1 and len(types) == 2 and types[0] == types[1]
    return op.name == "builtin.unrealized_conversion_cast" and same


class Body:
    def __init__(self, s: Scope, kernel: Kernel) -> None:
        self.s = s
        self.kernel = kernel
        self.values: dict[Value, int] = {}

    def __getitem__(self, value: Value) -> int:
        known = self.values.get(value)
        return self.kernel.scalar(self.s[value], value.type.width) if known is None else known

    def run(self, block: Block, mask: Sequence[int] = ()) -> list[int]:
        """What the block yields. `mask` is the condition of the branch that it is in, if any."""
        for op in block.ops[:-1]:
            self.values.update(zip(op.results, self._results(op, mask), strict=True))
        return [self[value] for value in block.ops[-1].operands]

    def _results(self, op: Op, mask: Sequence[int]) -> Sequence[int]:
        kernel, s = self.kernel, self.s
        if op.name in SCALAR_OPS:
            return lower(kernel, op, [self[value] for value in op.operands])
        if op.name == "scf.if":
            return self._select(op, mask) if op.results else []
        width = op.results[0].type.width
        if op.name == "arith.constant":
            return [kernel.scalar(s.context.handlers[op.name](s, op)[0], width)]
        if op.name == "linalg.index":
            return [kernel.index(op.attributes["dim"])]
        if op.name == "tensor.extract":
            indices = [self[value] for value in op.operands[1:]]
            source, site = op.operands[0], s.context.code.site(op)
            return [kernel.fetch(s[source], source.type, indices, mask, site)]
        if op.name == "tensor.dim":
            size = kernel.constant(0, 8)
            for axis, register in enumerate(s.sizes(op.operands[0])):
                chosen = kernel.apply("eq_64", 1, self[op.operands[1]], kernel.constant(axis, 8))
                size = kernel.apply("select_64", 8, chosen, kernel.scalar(register, 8), size)
            return [size]
        return [self[op.operands[0]]]

    def _select(self, op: Op, mask: Sequence[int]) -> Sequence[int]:
        kernel, condition = self.kernel, self[op.operands[0]]
        branches = []
        for region, taken in enumerate(
            (condition, kernel.apply("xori_8", 1, condition, kernel.constant(1, 1)))
        ):
            inner = kernel.apply("andi_8", 1, taken, *mask) if mask else taken
            branches.append(self.run(op.body(region), [inner]))
        return [
            kernel.apply(f"select_{8 * result.type.width}", result.type.width, condition, yes, no)
            for result, yes, no in zip(op.results, *branches, strict=True)
        ]
