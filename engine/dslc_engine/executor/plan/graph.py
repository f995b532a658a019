"""A module as the planner reads it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias


class NarrowFloat(NamedTuple):
    """A format of eight bits or fewer. The last three are codes."""

    fraction: int  # bits
    bias: int
    sign: int
    largest: int
    nan: int | None

    @property
    def has_infinity(self) -> bool:
        return self.nan is not None and self.nan > self.largest + 1


NARROW_FLOATS = {
    "f4E2M1FN": NarrowFloat(1, 1, 0x08, 0x07, None),
    "f6E2M3FN": NarrowFloat(3, 1, 0x20, 0x1F, None),
    "f6E3M2FN": NarrowFloat(2, 3, 0x20, 0x1F, None),
    "f8E3M4": NarrowFloat(4, 3, 0x80, 0x6F, 0x78),
    "f8E4M3": NarrowFloat(3, 7, 0x80, 0x77, 0x7C),
    "f8E4M3B11FNUZ": NarrowFloat(3, 11, 0x80, 0x7F, 0x80),
    "f8E4M3FN": NarrowFloat(3, 7, 0x80, 0x7E, 0x7F),
    "f8E4M3FNUZ": NarrowFloat(3, 8, 0x80, 0x7F, 0x80),
    "f8E5M2": NarrowFloat(2, 15, 0x80, 0x7B, 0x7E),
    "f8E5M2FNUZ": NarrowFloat(2, 16, 0x80, 0x7F, 0x80),
    "f8E8M0FNU": NarrowFloat(0, 127, 0x100, 0xFE, 0xFF),
}
NARROW_INTEGERS = {"i1": 1, "i2": 2, "i4": 4}  # their bits, which are the low ones of a byte

# The bytes of each element type that the executor has. An index is an i64.
WIDTHS = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "f16": 2, "bf16": 2, "f32": 4, "f64": 8}
WIDTHS |= dict.fromkeys([*NARROW_FLOATS, *NARROW_INTEGERS], 1)

# These stand only in signatures. The program has a value for each part.
COMPLEX = {"complex<f32>": "f32", "complex<f64>": "f64"}

# An affine expression: a number, ("input", position, 0), or (operator, left, right).
Expr: TypeAlias = "int | tuple[str, Any, Any]"

# The sum of a constant and of some inputs, each with its factor.
Linear: TypeAlias = tuple[int, dict[int, int]]


class Type(NamedTuple):
    """A scalar or a ranked tensor. Any other type has its text as `element`."""

    element: str
    shape: tuple[int | None, ...] | None = None  # None for a scalar; None in it for `?`
    unsigned: bool = False

    @property
    def width(self) -> int:
        return WIDTHS[self.element]

    @property
    def rank(self) -> int:
        return len(self.shape or ())


INDEX = Type("i64")


def parts_of(types: Iterable[Type]) -> list[Type]:
    return [
        part
        for type in types
        for part in (
            [type._replace(element=COMPLEX[type.element])] * 2
            if type.element in COMPLEX
            else [type]
        )
    ]


class Dense(NamedTuple):
    data: bytes
    is_splat: bool


class AffineMap(NamedTuple):
    dims: int
    results: tuple[Expr, ...]


class Value:
    __slots__ = ("is_tensor", "type")

    def __init__(self, type: Type) -> None:
        self.type = type
        self.is_tensor = type.shape is not None


class Block(NamedTuple):
    arguments: list[Value]
    ops: list[Op]


_PARTS = ("name", "operands", "results", "attributes", "regions", "position", "location")


class Form:
    """What structured ops of static shapes share if they differ only in their operands, as those
    of two layers do. Nothing in such an op can fail, so it needs no places of its own."""

    def __init__(self, attributes: dict[str, Any], regions: list[list[Block]]) -> None:
        self.attributes = attributes
        self.regions = regions
        self.captured = _captured(regions)


def _captured(regions: list[list[Block]]) -> list[Value]:
    """The values from outside, once for each use."""
    found: list[Value] = []
    for block in (block for region in regions for block in region):
        inner = {*block.arguments, *(result for op in block.ops for result in op.results)}
        for op in block.ops:
            found += [v for v, count in op.uses.items() if v not in inner for _ in range(count)]
    return found


class Op:
    """`position` is an offset in the text or -1, and `location` is what its `loc(...)` says.
    `uses` counts the values that it takes from outside, also in its regions."""

    __slots__ = (*_PARTS, "form", "uses")

    def __init__(
        self,
        name: str,
        operands: list[Value],
        results: list[Value],
        attributes: dict[str, Any],
        regions: list[list[Block]],
        position: int,
        location: tuple[str, int, int] | None,
        form: Form | None = None,
    ) -> None:
        self.name = name
        self.operands = operands
        self.results = results
        self.attributes = attributes
        self.regions = regions
        self.position = position
        self.location = location
        self.form = form
        used = operands + (form.captured if form else _captured(regions)) if regions else operands
        self.uses: dict[Value, int] = dict.fromkeys(used, 0)
        for value in used:
            self.uses[value] += 1

    def like(self, **changes: Any) -> Op:
        """Another op at the same place."""
        return Op(**{name: getattr(self, name) for name in _PARTS} | changes)

    def body(self, region: int = 0) -> Block:
        if len(self.regions[region]) != 1:
            raise Unsupported(self, "cannot be run: each of its regions must have one block")
        return self.regions[region][0]

    def nested(self) -> Iterator[Op]:
        for region in self.regions:
            for block in region:
                for op in block.ops:
                    yield op
                    yield from op.nested()


class Unsupported(Exception):
    """An op that cannot be planned. The message goes behind the op's name."""

    def __init__(self, op: Op, message: str) -> None:
        super().__init__(message)
        self.op = op
        self.message = message


def dimension(position: int) -> Expr:
    return ("input", position, 0)


def identity(rank: int) -> tuple[Expr, ...]:
    return tuple(map(dimension, range(rank)))


def as_dimension(expr: Expr) -> int | None:
    return expr[1] if isinstance(expr, tuple) and expr[0] == "input" else None


def combined(operator: str, left: Linear | None, right: Linear | None) -> Linear | None:
    if left is None or right is None:
        return None
    if operator == "-":
        return combined("+", left, combined("*", right, (-1, {})))
    if operator == "+":
        sums = {key: left[1].get(key, 0) + right[1].get(key, 0) for key in left[1] | right[1]}
        return left[0] + right[0], {key: factor for key, factor in sums.items() if factor}
    if operator == "*" and right[1] and not left[1]:
        left, right = right, left
    if operator == "*" and not right[1] and 0 < abs(right[0]) < 1 << 63:
        return left[0] * right[0], {key: factor * right[0] for key, factor in left[1].items()}
    return None


def as_linear(expr: Expr) -> Linear | None:
    if isinstance(expr, int):
        return expr, {}
    if expr[0] == "input":
        return 0, {expr[1]: 1}
    return combined(expr[0], as_linear(expr[1]), as_linear(expr[2]))
