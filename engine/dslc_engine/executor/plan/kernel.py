"""A kernel while it is built: a graph of values over a nest of loops."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from dslc_engine.executor.machine.opcodes import Opcode, StepKind
from dslc_engine.executor.plan.assembler import Function
from dslc_engine.executor.plan.graph import NARROW_INTEGERS, WIDTHS, Linear, Type, combined
from dslc_engine.executor.plan.scalars import Math, convert, working_type

_ON_BITS = {"addi": "xori", "muli": "andi", "maxui": "ori", "minui": "andi"}
_ON_BITS |= {"maxsi": "andi", "minsi": "ori"}
_COMMUTATIVE = ("addf", "mulf", "addi", "andi", "ori", "xori")
_LINEAR = {"addi_64": "+", "subi_64": "-", "muli_64": "*"}
_WITH_OPERAND = (StepKind.LOAD, StepKind.STORE, StepKind.GATHER_ROW)
_LINK_FORMS = ("link_", "back_link_", "one_link_")

# The operations that a reduction may apply in any order.
COMBINERS = frozenset([*_ON_BITS, "andi", "ori", "xori", "addf", "mulf", "maximumf", "minimumf"])


class Access(NamedTuple):
    """A tensor register, and for each of its axes a constant and a factor for some loops."""

    tensor: int
    indices: Sequence[Linear]

    @classmethod
    def along(cls, tensor: int, loops: Iterable[int]) -> Access:
        return cls(tensor, [(0, {loop: 1}) for loop in loops])

    @property
    def loops(self) -> int:
        return bits_of({loop for _, factors in self.indices for loop in factors})


class Node(NamedTuple):
    kind: StepKind
    width: int
    inputs: tuple[int, ...] = ()
    source: int = 0  # a register; or the number of an access
    axis: int = 0
    primitive: str = ""
    site: int = 0


def bits_of(loops: Iterable[int]) -> int:
    return sum(1 << loop for loop in loops)


def _neutral(m: Math, combiner: str) -> int:
    top = 1 << m.bits - 1
    reals = {"addf": -0.0, "mulf": 1.0, "maximumf": -math.inf, "minimumf": math.inf}
    integers = {"muli": 1, "andi": -1, "minui": -1, "maxsi": top, "minsi": top - 1}
    return m.real(reals[combiner]) if combiner in reals else m.integer(integers.get(combiner, 0))


class Kernel:
    """Values are numbers of nodes. `sizes` are the registers that hold the loops' sizes."""

    def __init__(self, function: Function, sizes: Sequence[int]) -> None:
        self.function = function
        self.sizes = sizes
        self.nodes: list[Node] = []
        self.loops: list[int] = []  # for each node, a bit for each loop that it depends on
        self.accesses: list[Access] = []
        self._linear: dict[int, Linear] = {}  # the nodes that are such functions of the loops
        self._numbers: dict[Node, int] = {}
        self._access_numbers: dict[Hashable, int] = {}

    def add(self, node: Node, loops: int = 0) -> int:
        if node not in self._numbers:
            for each in node.inputs:
                loops |= self.loops[each]
            self._numbers[node] = len(self.nodes)
            self.nodes.append(node)
            self.loops.append(loops)
        return self._numbers[node]

    def scalar(self, register: int, width: int) -> int:
        node = self.add(Node(StepKind.SCALAR, width, source=register))
        if width == 8 and (known := self.function.known(register)) is not None:
            self._linear[node] = known, {}
        return node

    def constant(self, bits: int, width: int) -> int:
        return self.scalar(self.function.constant(bits), width)

    def apply(self, name: str, width: int, *inputs: int) -> int:
        if name.startswith("mulf") and inputs[0] == inputs[1]:
            name, inputs = name.replace("mulf", "square"), inputs[:1]
        if name.startswith("trunci_64") and (index := self.nodes[inputs[0]]).kind == StepKind.INDEX:
            return self.index(index.axis, width)
        if name.startswith(_COMMUTATIVE):  # the operand that varies less is best second
            inputs = tuple(sorted(inputs, key=lambda each: -self.loops[each]))
        node = self.add(Node(StepKind.COMPUTE, width, inputs, primitive=name))
        if name in _LINEAR and (linear := combined(_LINEAR[name], *map(self._linear.get, inputs))):
            self._linear[node] = linear
        return node

    def index(self, loop: int, width: int = 8) -> int:
        counter = Node(StepKind.INDEX, width, axis=loop, primitive=f"count_{8 * width}")
        node = self.add(counter, 1 << loop)
        if width == 8:
            self._linear[node] = 0, {loop: 1}
        return node

    def _number_of(self, access: Access) -> int:
        key = access.tensor, *((at, *sorted(factors.items())) for at, factors in access.indices)
        if key not in self._access_numbers:
            self._access_numbers[key] = len(self.accesses)
            self.accesses.append(access)
        return self._access_numbers[key]

    def load(self, access: Access, width: int) -> int:
        return self.add(Node(StepKind.LOAD, width, source=self._number_of(access)), access.loops)

    def loaded_from(self, value: int) -> Access | None:
        node = self.nodes[value]
        return self.accesses[node.source] if node.kind == StepKind.LOAD else None

    def _within(self, index: int, size: int | None) -> Linear | None:
        """An index as a function of the loops, if that is sure to stay below the size."""
        linear = self._linear.get(index)
        if linear is None or size is None:
            return None
        ends = [linear[0]] * 2
        for loop, factor in linear[1].items():
            turns = self.function.known(self.sizes[loop])
            if not turns or abs(factor) > size:
                return None
            ends[factor > 0] += factor * (turns - 1)
        return linear if ends[0] >= 0 and ends[1] < size else None

    def fetch(
        self, tensor: int, type: Type, indices: Sequence[int], mask: Sequence[int], site: int
    ) -> int:
        """An element at computed indices, which are checked wherever `mask` holds. Those that a
        view can express become one, so that a row is read as a whole."""
        shape = type.shape or ()
        viewed: list[Linear | None] = [None] * len(shape)
        if all(shape):
            viewed = list(map(self._within, indices, shape))
        access = Access(tensor, [each or (0, {}) for each in viewed])
        if all(viewed):
            return self.load(access, type.width)
        offset = self.constant(0, 8)
        for axis, index in sorted(enumerate(indices), key=lambda each: self.loops[each[1]]):
            if not viewed[axis]:
                inputs = (index, offset, *mask)
                offset = self.add(Node(StepKind.LOCATE, 8, inputs, tensor, axis, site=site))
        if not any(viewed):
            return self.add(Node(StepKind.FETCH, type.width, (offset,), tensor))
        node = Node(StepKind.GATHER_ROW, type.width, (offset,), self._number_of(access))
        return self.add(node, access.loops)

    def store(self, value: int, access: Access) -> int:
        width = self.nodes[value].width
        return self.add(Node(StepKind.STORE, width, (value,), self._number_of(access)))

    def state(self, initial: int, join: str = "", neutral: int = 0) -> int:
        """An accumulator. With a primitive that can `join` two, and the register of its neutral
        element, threads may each take some turns."""
        width = self.nodes[initial].width
        node = Node(StepKind.STATE, width, (initial,), neutral, 0, join, site=len(self.nodes))
        return self.add(node)

    def assign(self, states: Sequence[int], values: Sequence[int]) -> list[int]:
        """The updates that give accumulators their next values, all at once."""
        widths = [self.nodes[state].width for state in states]
        values = [
            self.apply(f"copy_{8 * width}", width, value) if value in states else value
            for value, width in zip(values, widths, strict=True)
        ]
        return [
            self.add(Node(StepKind.ASSIGN, width, (state, value)))
            for width, state, value in zip(widths, states, values, strict=True)
        ]

    def accumulate(self, combiner: str, element: str, initial: int, value: int) -> tuple[int, int]:
        """An update that combines all the values, which have the element's working type, and its
        outcome. Sums are kept in f64."""
        working = working_type(element)
        kept = "f64" if combiner == "addf" else working
        if element == "i1":
            combiner = _ON_BITS.get(combiner, combiner)
        elif element in NARROW_INTEGERS:
            signed = combiner.endswith("si")
            initial, value = (convert(self, x, element, "i8", signed) for x in (initial, value))
            update, total = self.accumulate(combiner, "i8", initial, value)
            return update, convert(self, total, "i8", element)
        name = f"{'sum' if combiner == 'addf' else combiner}_{8 * WIDTHS[working]}"
        neutral = _neutral(Math(self.function, kept), combiner)
        join = f"{combiner}_{8 * WIDTHS[kept]}"
        state = self.state(convert(self, initial, element, kept), join, neutral)
        update = self.add(Node(StepKind.UPDATE, WIDTHS[kept], (state, value), primitive=name))
        return update, convert(self, state, kept, element)

    def view(self, access: Access, loops: Sequence[int]) -> int:
        """A tensor with an axis for each of the loops."""
        constant = self.function.constant
        axes = {loop: axis for axis, loop in enumerate(loops)}
        indices = [
            (
                constant(offset),
                {axes[loop]: constant(n) for loop, n in factors.items() if loop in axes},
            )
            for offset, factors in access.indices
        ]
        return self.function.view(access.tensor, [self.sizes[loop] for loop in loops], indices)

    def materialize(self, value: int, loops: Sequence[int]) -> Access:
        """Compute a value into a new tensor, with an axis for each of the loops."""
        sizes = [self.sizes[loop] for loop in loops]
        access = Access.along(self.function.allocate(self.nodes[value].width, sizes), loops)
        self.launch(loops, [self.store(value, access)])
        return access

    def _needed(self, roots: Sequence[int], states: Sequence[int]) -> list[int]:
        """The roots and what they are computed from, in order, as far as the accumulators."""
        found, waiting = set(roots), list(roots)
        while waiting:
            for each in self.nodes[waiting.pop()].inputs:
                if each not in found and each not in states:
                    found.add(each)
                    waiting.append(each)
        return sorted(found)

    def launch(
        self,
        parallel: Sequence[int],
        stores: Sequence[int],
        reduced: Sequence[int] = (),
        updates: Sequence[int] = (),
    ) -> None:
        """For each turn of the parallel loops: the updates in each turn of the others, then the
        stores."""
        states = [self.nodes[update].inputs[0] for update in updates]
        phases = [self._needed(states or stores, []), [], []]
        if updates:
            phases[1:] = self._needed(updates, states), self._needed(stores, states)
        primitives = self.function.code.primitives
        operands: dict[int, int] = {}
        steps: dict[int, int] = {}
        words: list[int] = []
        for step, number in enumerate(each for phase in phases for each in phase):
            kind, width, inputs, source, axis, name, site = self.nodes[number]
            if kind in _WITH_OPERAND:
                source = operands.setdefault(source, len(operands))
            elif kind == StepKind.INDEX:
                axis = [*parallel, *reduced].index(axis)
            variant = f"{'fold' if kind == StepKind.UPDATE else 'one'}_{name}"
            words += (kind, width, *[*map(steps.__getitem__, inputs), -1, -1, -1][:3], source, axis)
            words += (primitives.get(name, 0), primitives.get(variant, 0))
            words.append(primitives[f"spread_{8 * width}"])
            words += (primitives.get(form + name, 0) for form in _LINK_FORMS)
            words.append(site)
            steps[number] = step
        views = [self.view(self.accesses[each], [*parallel, *reduced]) for each in operands]
        before, body, after = map(len, phases)
        self.function.emit(
            Opcode.KERNEL,
            len(views),
            before + body + after,
            before,
            before + body,
            ((1 << len(reduced)) - 1) << len(parallel),
            all(self.nodes[update].kind == StepKind.UPDATE for update in updates),
            *(primitives[name] for name in ("run_chain", "take", "put", "end")),
            *views,
            *words,
        )
        self.function.drop(*views)
