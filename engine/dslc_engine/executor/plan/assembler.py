"""Writing the machine's code. Registers are numbers; a constant is a register below zero."""

from __future__ import annotations

import ctypes
import operator
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from dslc_engine.executor.machine.opcodes import Opcode
from dslc_engine.executor.plan.graph import Op
from dslc_engine.executor.plan.libraries import chosen_primitives

# How a view indexes one axis of its source: an offset, and a factor for some of its own axes.
Index: TypeAlias = tuple[int, dict[int, int]]

CALLERS_SITE = -1  # of the instructions that several ops share

_FOLDS = {
    "addi_64": operator.add,
    "subi_64": operator.sub,
    "muli_64": operator.mul,
    "eq_64": operator.eq,
    "slt_64": operator.lt,
    "xori_8": operator.xor,
}


class Site(NamedTuple):
    """What an instruction is part of. That of a FAIL has the message, with `{}` for its numbers."""

    op: Op
    message: str = ""


class Code:
    """A whole program. Its first function is the entry."""

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.sites: list[Site] = []
        self.routines: list[object] = []  # which the words point to
        self.misses_blas: Op | None = None  # the first op that is slow for the lack of it
        self.primitives = chosen_primitives()
        self._constants: dict[bytes, bytes] = {}

    def site(self, op: Op, message: str = "") -> int:
        self.sites.append(Site(op, message))
        return len(self.sites) - 1

    def address_of(self, data: bytes) -> int:
        """The bytes stay alive as long as the code."""
        kept = self._constants.setdefault(data, data)
        return ctypes.cast(ctypes.c_char_p(kept), ctypes.c_void_p).value or 0

    def link(self) -> array[int]:
        words = array("q", [0] * len(self.functions))
        for number, function in enumerate(self.functions):
            words[number] = len(words)
            words.extend([function.scalar_count, function.tensor_count, len(function.constants)])
            words.extend(reversed(function.constants))
            words.extend(function.words)
        return words


class Function:
    def __init__(self, code: Code, op: Op, reserved_tensors: int) -> None:
        self.code = code
        self.number = len(code.functions)
        self.site = self._own_site = code.site(op)
        self.words: list[int] = []
        self.constants: list[int] = []
        self.scalar_count = 0
        self.tensor_count = reserved_tensors
        self._registers: dict[int, int] = {}
        code.functions.append(self)

    @property
    def op(self) -> Op:
        """That is being planned."""
        return self.code.sites[self._own_site if self.site == CALLERS_SITE else self.site].op

    def emit(self, opcode: Opcode, *words: int) -> None:
        self.words += (opcode, len(words) + 3, self.site, *words)

    def scalar(self) -> int:
        self.scalar_count += 1
        return self.scalar_count - 1

    def tensor(self) -> int:
        self.tensor_count += 1
        return self.tensor_count - 1

    def new_scalar(self, opcode: Opcode, *words: int) -> int:
        self.emit(opcode, register := self.scalar(), *words)
        return register

    def new_tensor(self, opcode: Opcode, *words: int) -> int:
        self.emit(opcode, register := self.tensor(), *words)
        return register

    def constant(self, bits: int, width: int = 8) -> int:
        bits = (bits + (1 << 63)) % (1 << 64) - (1 << 63)
        if bits not in self._registers:
            self.constants.append(bits)
            self._registers[bits] = -len(self.constants)
        return self._registers[bits]

    def known(self, register: int) -> int | None:
        return self.constants[-register - 1] if register < 0 else None

    def apply(self, name: str, width: int, *inputs: int) -> int:
        if name in _FOLDS and max(inputs) < 0:
            return self.constant(int(_FOLDS[name](*map(self.known, inputs))))
        self.apply_into(result := self.scalar(), name, *inputs)
        return result

    def apply_into(self, result: int, name: str, *inputs: int) -> None:
        self.emit(Opcode.APPLY, self.code.primitives[name], result, *(inputs * 3)[:3])

    def assign(self, target: int, source: int, width: int = 8) -> None:
        self.emit(Opcode.SET, target, source, width)

    def add(self, left: int, right: int) -> int:
        return self.apply("addi_64", 8, left, right)

    def subtract(self, left: int, right: int) -> int:
        return self.apply("subi_64", 8, left, right)

    def multiply(self, *factors: int) -> int:
        product = factors[0] if factors else self.constant(1)
        for factor in factors[1:]:
            product = self.apply("muli_64", 8, product, factor)
        return product

    def less(self, left: int, right: int) -> int:
        return self.apply("slt_64", 1, left, right)

    def equal(self, left: int, right: int) -> int:
        return self.constant(1) if left == right else self.apply("eq_64", 1, left, right)

    def negate(self, condition: int) -> int:
        return self.apply("xori_8", 1, condition, self.constant(1))

    def jump(self, unless: int | None = None) -> int:
        """A jump ahead, to where `land` is called with what this returns."""
        start = len(self.words)
        if unless is None:
            self.emit(Opcode.JUMP, 0)
        else:
            self.emit(Opcode.JUMP_UNLESS, 0, unless)
        return start

    def land(self, jump: int, target: int | None = None) -> None:
        target = len(self.words) if target is None else target
        self.words[jump + 3] = target - jump - self.words[jump + 1]

    @contextmanager
    def when(self, condition: int) -> Iterator[None]:
        skip = self.jump(unless=condition)
        yield
        self.land(skip)

    @contextmanager
    def counting(self, low: int, high: int, step: int) -> Iterator[int]:
        """A loop of one turn or more, with its counter."""
        self.assign(counter := self.scalar(), low)
        top = len(self.words)
        yield counter
        end = len(self.words)
        self.emit(Opcode.NEXT, 0, counter, step, high)
        self.land(end, top)

    @contextmanager
    def count_to(self, limit: int) -> Iterator[int]:
        """A loop from zero, with its counter."""
        zero = self.constant(0)
        with self.when(self.less(zero, limit)), self.counting(zero, limit, self.constant(1)) as i:
            yield i

    def require(self, condition: int, message: str, *numbers: int) -> None:
        if self.known(condition):
            return
        with self.when(self.negate(condition)):
            site, self.site = self.site, self.code.site(self.op, message)
            self.emit(Opcode.FAIL, *numbers)
            self.site = site

    def drop(self, *tensors: int) -> None:
        for tensor in tensors:
            self.emit(Opcode.DROP, tensor)

    def size(self, tensor: int, axis: int) -> int:
        return self.new_scalar(Opcode.SIZE, tensor, self.constant(axis))

    def allocate(self, width: int, sizes: Iterable[int]) -> int:
        return self.new_tensor(Opcode.ALLOCATE, width, *sizes)

    def reshape(self, tensor: int, sizes: Iterable[int]) -> int:
        return self.new_tensor(Opcode.RESHAPE, tensor, *sizes)

    def view(self, tensor: int, sizes: Sequence[int], indices: Iterable[Index]) -> int:
        words: list[int] = []
        for offset, factors in indices:
            words += (offset, len(factors))
            for term in factors.items():
                words += term
        return self.new_tensor(Opcode.VIEW, tensor, len(sizes), *sizes, *words)

    def window(self, tensor: int, offsets: Sequence[int], sizes: Sequence[int]) -> int:
        one = self.constant(1)
        return self.view(tensor, sizes, [(start, {i: one}) for i, start in enumerate(offsets)])

    def copy_into(self, window: int, source: int) -> None:
        """Fill a view, and be done with it."""
        self.emit(Opcode.COPY, window, source)
        self.drop(window)

    def box(self, scalar: int, width: int) -> int:
        """A tensor of rank zero."""
        known = self.known(scalar)
        if known is not None:
            address = self.code.address_of(known.to_bytes(8, "little", signed=True))
            return self.new_tensor(Opcode.CONSTANT, address, width)
        self.emit(Opcode.WRITE, scalar, tensor := self.allocate(width, []))
        return tensor

    def splat(self, scalar: int, width: int, sizes: Sequence[int]) -> int:
        tensor = self.view(boxed := self.box(scalar, width), sizes, [])
        self.drop(boxed)
        return tensor

    def writable(self, tensor: int) -> int:
        self.emit(Opcode.PACK, tensor, True)
        return tensor
