"""Planning one function: where its values are, and when each tensor is done with."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan.assembler import Code, Function
from dslc_engine.executor.plan.graph import WIDTHS, Block, Op, Unsupported, Value
from dslc_engine.executor.plan.order import reads_first

DYNAMIC = -(1 << 63)
_MOST_DIMENSIONS = 24  # MAX_RANK in model.pxd

# Emits an op's code, and gives the registers of its results.
Handler: TypeAlias = Callable[["Scope", Op], Sequence[int]]


class Context:
    """What the functions of a program share."""

    def __init__(
        self,
        symbols: dict[str, Op],
        handlers: dict[str, Handler],
        schedule: Callable[[list[Op]], list[Op]],
    ) -> None:
        self.code = Code()
        self.symbols = symbols
        self.handlers = handlers
        self.schedule = schedule
        self.functions: dict[Op, Function] = {}
        self.forms: dict[Hashable, tuple[int, list[bool]]] = {}  # see forms.py
        self.unplanned: list[Op] = []
        self.grid: tuple[int, ...] | None = None  # of the first op that needs one

    def function(self, op: Op) -> Function:
        if op not in self.functions:
            inputs, results = op.attributes["function_type"]
            self.functions[op] = Function(self.code, op, len(inputs) + len(results))
            self.unplanned.append(op)
        return self.functions[op]


def check_types(op: Op, values: Iterable[Value]) -> None:
    for value in values:
        if value.type.element not in WIDTHS and value.type.element != "!shard.sharding":
            raise Unsupported(op, f"cannot be run on the type {value.type.element}")
        if value.type.rank > _MOST_DIMENSIONS:
            raise Unsupported(op, f"cannot be run on more than {_MOST_DIMENSIONS} dimensions")


def _width(value: Value) -> int:
    return WIDTHS.get(value.type.element, 8)


class Scope:
    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.f = function
        self.registers: dict[Value, int] = {}
        self.definitions: dict[Value, Op] = {}
        self.destinations: dict[Value, int] = {}  # where some results are best computed
        self.indices: Sequence[int] = ()  # of the structured op whose body is being planned
        self.dying: dict[Value, None] = {}  # the tensors that nothing uses after the current op

    def __getitem__(self, value: Value) -> int:
        return self.registers[value]

    def all(self, values: Iterable[Value]) -> list[int]:
        return [self.registers[value] for value in values]

    def bind(self, values: Iterable[Value], registers: Iterable[int]) -> None:
        self.registers.update(zip(values, registers, strict=True))

    def fresh(self, values: Iterable[Value]) -> list[int]:
        return [self.f.tensor() if value.is_tensor else self.f.scalar() for value in values]

    def size(self, value: Value, axis: int) -> int:
        size = (value.type.shape or ())[axis]
        return self.f.size(self[value], axis) if size is None else self.f.constant(size)

    def sizes(self, value: Value) -> list[int]:
        return [self.size(value, axis) for axis in range(value.type.rank)]

    def mixed(self, static: Iterable[int | None], dynamic: Iterator[Value]) -> list[int]:
        """Numbers of an attribute or a shape, with the next operands in place of each `?`."""
        return [
            self[next(dynamic)] if n is None or n == DYNAMIC else self.f.constant(n) for n in static
        ]

    def conform(self, tensor: int, value: Value) -> int:
        """Insist that a tensor has the sizes that a value's type states."""
        for axis, size in enumerate(value.type.shape or ()):
            if size is not None:
                found = self.f.size(tensor, axis)
                message = f"needs the size {size} in dimension {axis}, and finds {{}}"
                self.f.require(self.f.equal(found, self.f.constant(size)), message, found)
        return tensor

    def take(self, op: Op, value: Value) -> int:
        """A register of the op's own. A tensor that it uses last is handed over, and so may be
        written in place."""
        if not value.is_tensor:
            self.f.assign(register := self.f.scalar(), self[value], _width(value))
            return register
        if value in self.dying and op.uses[value] == 1:
            del self.dying[value]
            return self[value]
        return self.f.new_tensor(Opcode.SHARE, self[value])

    def transfer(self, op: Op, values: Sequence[Value], targets: Sequence[int]) -> None:
        """Put values into registers, all at once. One that lies in another's target is set aside
        first."""
        places = {(value.is_tensor, to) for value, to in zip(values, targets, strict=True)}
        moves = []
        for value, target in zip(values, targets, strict=True):
            source = self.take(op, value) if value.is_tensor else self[value]
            if source != target and (value.is_tensor, source) in places:
                self._move(value, aside := self.fresh([value])[0], source)
                source = aside
            moves.append((value, target, source))
        self.f.drop(*self.all(self.dying))
        self.dying = {}
        for value, target, source in moves:
            if source != target:
                self._move(value, target, source)

    def _move(self, value: Value, target: int, source: int) -> None:
        if value.is_tensor:
            self.f.emit(Opcode.MOVE, target, source)
        else:
            self.f.assign(target, source, _width(value))

    @contextmanager
    def block(self, block: Block, given: Iterable[Value] = ()) -> Iterator[Op]:
        """Plan a block, and leave its terminator to the caller. The block frees its own tensors,
        and those that it is `given`."""
        outer = self.dying, self.f.site
        ops = self.context.schedule(reads_first(block.ops))
        last = {value: op for op in ops for value in op.uses}
        owned = dict.fromkeys(value for value in (*block.arguments, *given) if value.is_tensor)
        self.f.drop(*self.all(value for value in owned if value not in last))
        for op in ops:
            self.dying = {value: None for value in op.uses if value in owned and last[value] is op}
            if op is ops[-1]:
                yield op
            else:
                self.f.site = self.context.code.site(op)
                self._plan(op)
                made = [value for value in op.results if value.is_tensor]
                owned.update(dict.fromkeys(made))
                self.dying |= {value: None for value in made if value not in last}
            self.f.drop(*self.all(self.dying))
            self.f.site = outer[1]
        self.dying = outer[0]

    def _plan(self, op: Op) -> None:
        handler = self.context.handlers.get(op.name)
        if handler is None:
            raise Unsupported(op, "cannot be run: it is not supported, and no pass has lowered it")
        check_types(op, op.results)
        self.bind(op.results, handler(self, op))
        self.definitions.update(dict.fromkeys(op.results, op))
