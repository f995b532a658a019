"""Structured ops. Each becomes a view, matrix products, a kernel or else scalar loops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

from dslc_engine.executor.machine.opcodes import Opcode, StepKind
from dslc_engine.executor.plan.bodies import Body, is_vectorizable
from dslc_engine.executor.plan.graph import (
    AffineMap,
    Block,
    Expr,
    Op,
    Type,
    Unsupported,
    Value,
    as_dimension,
    as_linear,
    identity,
)
from dslc_engine.executor.plan.kernel import COMBINERS, Access, Kernel
from dslc_engine.executor.plan.products import contract, contraction
from dslc_engine.executor.plan.scalars import SHORT_FLOATS, convert, evaluate, working_type
from dslc_engine.executor.plan.scope import Scope

_SUMS_OF_PRODUCTS = (("addf", "arith.mulf"), ("addi", "arith.muli"))


def _access(tensor: int, exprs: Sequence[Expr]) -> Access | None:
    indices = [linear for expr in exprs if (linear := as_linear(expr)) is not None]
    return Access(tensor, indices) if len(indices) == len(exprs) else None


def as_permutation(exprs: Sequence[Expr]) -> list[int] | None:
    """The loops, if each index is a loop of its own: then every element is reached."""
    loops = [loop for expr in exprs if (loop := as_dimension(expr)) is not None]
    return loops if len(set(loops)) == len(exprs) else None


class _Nest:
    """One `linalg.generic`."""

    def __init__(self, s: Scope, op: Op) -> None:
        self.s, self.f, self.op = s, s.f, op
        self.block = op.body()
        self.maps: list[Sequence[Expr]] = [each.results for each in op.attributes["indexing_maps"]]
        self.outputs = range(len(op.operands) - len(op.results), len(op.operands))
        self.sizes = self._loop_sizes(op.attributes["indexing_maps"][0].dims)
        self.kernel = Kernel(s.f, self.sizes)
        self.body = Body(s, self.kernel)
        self.uses = Counter[Value]()
        for each in self.block.ops:
            self.uses.update(each.uses)

    def _loop_sizes(self, count: int) -> list[int]:
        sizes: dict[int, int] = {}
        for operand, exprs in zip(self.op.operands, self.maps, strict=True):
            for axis, loop in enumerate(map(as_dimension, exprs)):
                if loop is not None:
                    size = self.s.size(operand, axis)
                    first = sizes.setdefault(loop, size)
                    message = f"finds the sizes {{}} and {{}} for its loop d{loop}"
                    self.f.require(self.f.equal(first, size), message, first, size)
                    sizes[loop] = min(first, size)  # a constant, if either is
        if len(sizes) < count:
            raise Unsupported(self.op, "cannot be run: no operand gives the size of some loop")
        return [sizes[loop] for loop in range(count)]

    def plan(self) -> Sequence[int]:
        parallel = self._parallel_loops()
        if parallel is None or not is_vectorizable(self.block):
            return self._scalar_loops()
        reduced = [loop for loop in range(len(self.sizes)) if loop not in parallel]
        arguments = self.block.arguments
        self.body.values.update((each, self._element(i)) for i, each in enumerate(arguments))
        initials = [self.body[arguments[i]] for i in self.outputs]
        if not reduced:
            return self._map(parallel, self.body.run(self.block))
        combiners = [found for i in self.outputs if (found := self._combiner(i)) is not None]
        if len(combiners) == len(self.outputs):
            return self._reduce(parallel, reduced, initials, combiners)
        states = [self.kernel.state(initial) for initial in initials]
        self.body.values.update(zip(arguments[self.outputs.start :], states, strict=True))
        updates = self.kernel.assign(states, self.body.run(self.block))
        return self._finish(parallel, states, reduced, updates)

    def _parallel_loops(self) -> list[int] | None:
        """The loops that tell the results' elements apart, if they do so for each result alike."""
        accesses = [_access(0, self.maps[i]) for i in self.outputs]
        first = accesses[0]
        if first is None or any(
            each is None or each.loops != first.loops or any(len(f) > 1 for _, f in each.indices)
            for each in accesses
        ):
            return None
        return list(dict.fromkeys(loop for _, factors in first.indices for loop in factors))

    def _element(self, position: int) -> int:
        kernel, operand = self.kernel, self.op.operands[position]
        register, width = self.s[operand], operand.type.width
        if not operand.is_tensor:
            return kernel.scalar(register, width)
        if (access := _access(register, self.maps[position])) is not None:
            return kernel.load(access, width)
        loops = [kernel.index(loop) for loop in range(len(self.sizes))]
        indices = [evaluate(kernel, expr, loops) for expr in self.maps[position]]
        return kernel.fetch(register, operand.type, indices, (), self.f.site)

    def _target(self, position: int) -> Access:
        """Where a result goes. One that is not written in full starts as a copy of `outs`."""
        initial = self.op.operands[position]
        result = self.op.results[position - self.outputs.start]
        if as_permutation(self.maps[position]) is None:
            tensor = self.f.writable(self.f.new_tensor(Opcode.SHARE, self.s[initial]))
        elif result in self.s.destinations:
            tensor = self.s.destinations.pop(result)
        else:
            tensor = self.f.allocate(initial.type.width, self.s.sizes(initial))
        access = _access(tensor, self.maps[position])
        assert access is not None
        return access

    def _finish(
        self,
        parallel: Sequence[int],
        values: Sequence[int],
        reduced: Sequence[int] = (),
        updates: Sequence[int] = (),
    ) -> Sequence[int]:
        targets = [self._target(i) for i in self.outputs]
        stores = [self.kernel.store(*each) for each in zip(values, targets, strict=True)]
        self.kernel.launch(parallel, stores, reduced, updates)
        return [target.tensor for target in targets]

    def _map(self, parallel: Sequence[int], values: Sequence[int]) -> Sequence[int]:
        """A copy, a transposition, a broadcast and a fill are views."""
        if len(values) == 1 and as_permutation(self.maps[-1]) is not None:
            node, access = self.kernel.nodes[values[0]], self.kernel.loaded_from(values[0])
            if access is not None:
                return [self.kernel.view(access, parallel)]
            if node.kind == StepKind.SCALAR:
                return [self.f.splat(node.source, node.width, [self.sizes[n] for n in parallel])]
        return self._finish(parallel, values)

    def _definition(self, value: Value) -> Op | None:
        return next((op for op in self.block.ops if value in op.results), None)

    def _combiner(self, position: int) -> tuple[str, Value] | None:
        """If a result is `out = combine(out, x)` and nothing else uses `out`: the name, and x."""
        total = self.block.arguments[position]
        yielded = self.block.ops[-1].operands[position - self.outputs.start]
        op = self._definition(yielded)
        if op is None or op.name.removeprefix("arith.") not in COMBINERS:
            return None
        if total not in op.operands or self.uses[total] != 1 or self.uses[yielded] != 1:
            return None
        return op.name.removeprefix("arith."), op.operands[op.operands[0] is total]

    def _factors(self, combiner: str, term: Value) -> tuple[int, int] | None:
        """Of a term in a sum of products."""
        product = self._definition(term)
        if product is None or (combiner, product.name) not in _SUMS_OF_PRODUCTS:
            return None
        return self.body[product.operands[0]], self.body[product.operands[1]]

    def _term(self, combiner: str, term: Value) -> int:
        """In its working type. As in the BLAS, a product that is summed is not rounded first."""
        kernel, element = self.kernel, term.type.element
        if element in SHORT_FLOATS and (factors := self._factors(combiner, term)):
            return kernel.apply(
                "mulf_32", 4, *(convert(kernel, x, element, "f32") for x in factors)
            )
        return convert(kernel, self.body[term], element, working_type(element))

    def _reduce(
        self,
        parallel: Sequence[int],
        reduced: Sequence[int],
        initials: Sequence[int],
        combiners: Sequence[tuple[str, Value]],
    ) -> Sequence[int]:
        self.body.run(self.block)
        name, term = combiners[0]
        if len(combiners) == 1 and (factors := self._factors(name, term)):
            plan = contraction(self.kernel, term.type.element, factors, parallel, reduced)
            if plan is not None:
                out = self._target(self.outputs.start)
                contract(self.kernel, plan, initials[0], out)
                return [out.tensor]
        sums = [
            self.kernel.accumulate(name, term.type.element, initial, self._term(name, term))
            for (name, term), initial in zip(combiners, initials, strict=True)
        ]
        return self._finish(parallel, [total for _, total in sums], reduced, [u for u, _ in sums])

    def _scalar_loops(self) -> Sequence[int]:
        s, f, first = self.s, self.f, self.outputs.start
        results = [f.writable(s.take(self.op, value)) for value in self.op.operands[first:]]
        tensors = s.all(self.op.operands[:first]) + results
        outer = s.indices
        with ExitStack() as loops:
            s.indices = [loops.enter_context(f.count_to(size)) for size in self.sizes]
            places = [[evaluate(f, expr, s.indices) for expr in exprs] for exprs in self.maps]
            for i, argument in enumerate(self.block.arguments):
                s.registers[argument] = tensors[i]
                if self.op.operands[i].is_tensor and self.uses[argument]:
                    s.registers[argument] = f.new_scalar(Opcode.READ, tensors[i], *places[i])
            with s.block(self.block) as end:
                for i, value in enumerate(end.operands, first):
                    f.emit(Opcode.WRITE, s[value], tensors[i], *places[i])
        s.indices = outer
        return results


def generic(s: Scope, op: Op) -> Sequence[int]:
    return _Nest(s, op).plan() if op.results else []


def _over(
    s: Scope, op: Op, inputs: list[Value], sizes: Sequence[int], block: Block
) -> Sequence[int]:
    """Plan an op as a generic with identity maps. The block has arguments for the inputs only."""
    outs = [Value(result.type._replace(shape=(None,) * len(sizes))) for result in op.results]
    s.bind(outs, [s.f.splat(s.f.constant(0), each.type.width, sizes) for each in outs])
    maps = [AffineMap(len(sizes), identity(each.type.rank)) for each in inputs + outs]
    arguments = block.arguments + [Value(Type(each.type.element)) for each in outs]
    nest = op.like(
        operands=inputs + outs,
        attributes={"indexing_maps": maps},
        regions=[[Block(arguments, block.ops)]],
    )
    return generic(s, nest)


def generate(s: Scope, op: Op, sizes: Sequence[int]) -> int:
    """A tensor of what an op's region, whose arguments are the indices, yields."""
    indices = [
        op.like(name="linalg.index", operands=[], results=[v], attributes={"dim": i}, regions=[])
        for i, v in enumerate(op.body().arguments)
    ]
    return _over(s, op, [], sizes, Block([], indices + op.body().ops))[0]


def elementwise(s: Scope, op: Op) -> Sequence[int]:
    """A scalar op that is applied to tensors."""
    inputs, outputs = (
        [Value(each.type._replace(shape=None)) for each in side]
        for side in (op.operands, op.results)
    )
    ops = [op.like(operands=inputs, results=outputs), op.like(operands=outputs, results=[])]
    return _over(s, op, op.operands, s.sizes(op.operands[-1]), Block(inputs, ops))
