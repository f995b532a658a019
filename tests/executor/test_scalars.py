"""Each op of arith and math on each type and instruction set, against Python and NumPy."""

import math
import operator

import numpy as np
import pytest
from programs import DTYPES, function, load, run, tensor, type_of

BITS = (1, 8, 16, 32, 64)
FLOATS = ("f16", "bf16", "f32", "f64")
SPECIALS = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -3.5, 0.1, 7.25, 80.0, -95.0, -200.0, 1e-40, 6e-8]
SPECIALS += [65520.0, 3e38, math.inf, -math.inf, math.nan]

pytestmark = [
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
    pytest.mark.usefixtures("instruction_set"),
]


def quotient(x, y):
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


# Whether the operands are read as signed, and the exact result.
INTEGER_OPS = {
    "addi": (True, operator.add),
    "subi": (True, operator.sub),
    "muli": (True, operator.mul),
    "andi": (True, operator.and_),
    "ori": (True, operator.or_),
    "xori": (True, operator.xor),
    "maxsi": (True, max),
    "minsi": (True, min),
    "maxui": (False, max),
    "minui": (False, min),
    "divsi": (True, lambda x, y: quotient(x, y) if y else -1),
    "divui": (False, lambda x, y: x // y if y else -1),
    "remsi": (True, lambda x, y: x - quotient(x, y) * y if y else x),
    "remui": (False, lambda x, y: x % y if y else x),
    "floordivsi": (True, lambda x, y: x // y if y else None),
    "ceildivsi": (True, lambda x, y: -(-x // y) if y else None),
    "ceildivui": (False, lambda x, y: -(-x // y) if y else None),
    "shli": (False, lambda x, y: x << min(y, 64)),
    "shrui": (False, lambda x, y: x >> y),
    "shrsi": (True, lambda x, y: x >> (y if y >= 0 else 64)),
}
ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}


def pairs(values):
    return np.repeat(values, len(values)), np.tile(values, len(values))


def integer_pairs(bits):
    top = 1 << bits - 1
    values = [False, True] if bits == 1 else [0, 1, -1, 2, 7, -7, bits, 100, top - 1, -top]
    return pairs(np.array(values, DTYPES[f"i{bits}"]))


def exact(array, bits, signed):
    values = [int(each) % (1 << bits) for each in array]
    return [each - (1 << bits) if signed and each >> bits - 1 else each for each in values]


@pytest.mark.parametrize("bits", BITS)
def test_integer_arithmetic(bits):
    a, b = integer_pairs(bits)
    for name, (signed, rule) in INTEGER_OPS.items():
        got = exact(run(f"%r = arith.{name} %a, %b : {type_of(a)}", [a, b], a), bits, False)
        for x, y, found in zip(exact(a, bits, signed), exact(b, bits, signed), got, strict=True):
            assert rule(x, y) is None or found == rule(x, y) % (1 << bits), (name, x, y)


@pytest.mark.parametrize("bits", BITS)
def test_integer_comparisons(bits):
    a, b = integer_pairs(bits)
    rules = {sign + name: rule for name, rule in ORDERS.items() for sign in "su"}
    for name, rule in (rules | {"eq": operator.eq, "ne": operator.ne}).items():
        want = list(map(rule, exact(a, bits, name[0] == "s"), exact(b, bits, name[0] == "s")))
        assert list(run(f"%r = arith.cmpi {name}, %a, %b : {type_of(a)}", [a, b], want)) == want


@pytest.mark.parametrize("bits", BITS)
def test_wide_products_and_bit_counts(bits):
    a, b = integer_pairs(bits)
    for name, signed in ("mulsi_extended", True), ("mului_extended", False):
        got = run(f"%low, %r = arith.{name} %a, %b : {type_of(a)}", [a, b], a)
        products = map(operator.mul, exact(a, bits, signed), exact(b, bits, signed))
        assert exact(got, bits, signed) == [each >> bits for each in products]
    counts = {
        "ctpop": int.bit_count,
        "ctlz": lambda x: bits - x.bit_length(),
        "cttz": lambda x: (x & -x).bit_length() - 1 if x else bits,
    }
    for name, rule in counts.items():
        got = run(f"%r = math.{name} %a : {type_of(a)}", [a], a)
        assert exact(got, bits, False) == list(map(rule, exact(a, bits, False)))


def assert_same(got, want, tolerance=0.0, smallest=0.0):
    got, want = got.astype(np.float64), want.astype(got.dtype).astype(np.float64)
    np.testing.assert_allclose(got, want, tolerance, smallest)
    assert (np.signbit(got) == np.signbit(want))[want == 0].all()


@pytest.mark.parametrize("element", FLOATS)
def test_float_arithmetic_is_exactly_rounded(element):
    a, b = pairs(np.array(SPECIALS).astype(DTYPES[element]))
    x, y = a.astype(np.float64), b.astype(np.float64)
    zeros = (x == 0) & (y == 0)
    larger, smaller = (
        np.where(zeros, x + y, np.fmax(x, y)),
        np.where(zeros, -(-x - y), np.fmin(x, y)),
    )
    unordered = np.isnan(x) | np.isnan(y)
    for name, want in {
        "arith.addf": x + y,
        "arith.subf": x - y,
        "arith.mulf": x * y,
        "arith.divf": x / y,
        "arith.remf": np.fmod(x, y),
        "arith.maxnumf": larger,
        "arith.minnumf": smaller,
        "arith.maximumf": np.where(unordered, np.nan, larger),
        "arith.minimumf": np.where(unordered, np.nan, smaller),
        "math.copysign": np.copysign(x, y),
    }.items():
        assert_same(run(f"%r = {name} %a, %b : {type_of(a)}", [a, b], a), want)
    for name, rule in (ORDERS | {"eq": operator.eq, "ne": operator.ne}).items():
        for kind, want in ("o", rule(x, y) & ~unordered), ("u", rule(x, y) | unordered):
            got = run(f"%r = arith.cmpf {kind}{name}, %a, %b : {type_of(a)}", [a, b], want)
            assert (got == want).all(), kind + name


@pytest.mark.parametrize("element", FLOATS)
def test_math_functions(element):
    values = [*SPECIALS, *np.random.default_rng(0).normal(0, 8, 300)]
    a = np.array(values).astype(DTYPES[element])
    step = {"f16": 2**-10, "bf16": 2**-7, "f32": 2**-23, "f64": 2**-52}[element]
    same_name = (
        "cbrt ceil cos cosh exp exp2 expm1 floor log log10 log1p log2 sin sinh sqrt tan tanh"
    )
    rules = {name: getattr(np, name) for name in [*same_name.split(), "trunc", "acos", "atanh"]}
    rules |= {"absf": np.abs, "roundeven": np.rint, "rsqrt": lambda x: 1 / np.sqrt(x)}
    for name, rule in (rules | {"erf": np.vectorize(math.erf)}).items():
        got = run(f"%r = math.{name} %a : {type_of(a)}", [a], a)
        assert_same(got, rule(a.astype(np.float64)), 5 * step, 3e-45)


@pytest.mark.parametrize("element", ["f16", "bf16"])
def test_every_half_converts_both_ways(element):
    halves = np.arange(1 << 16, dtype=np.uint16).view(DTYPES[element])
    wide = halves.astype(np.float32)
    assert_same(
        run(f"%r = arith.extf %a : {type_of(halves)} to {type_of(wide)}", [halves], wide), wide
    )
    for between in wide[:-1] / 2 + wide[1:] / 2, np.nextafter(wide[1:], np.float32(0)):
        body = f"%r = arith.truncf %a : {type_of(between)} to {type_of(halves[1:])}"
        assert_same(run(body, [between], halves[1:]), between)


def test_a_double_is_rounded_to_a_half_once():
    above_a_tie = np.array([1 + 2**-11 + 2**-40])
    got = run(
        "%r = arith.truncf %a : tensor<1xf64> to tensor<1xf16>", [above_a_tie], np.float16([0])
    )
    assert got[0] == 1 + 2**-10


@pytest.mark.parametrize("bits", BITS)
@pytest.mark.parametrize("element", ["f32", "f64"])
def test_conversions_between_integers_and_floats(bits, element):
    a, _ = integer_pairs(bits)
    for sign in "su":
        want = np.array([float(each) for each in exact(a, bits, sign == "s")], DTYPES[element])
        there = f"%r = arith.{sign}itofp %a : {type_of(a)} to {type_of(want)}"
        assert (run(there, [a], want) == want).all()
        back = f"%r = arith.fpto{sign}i %a : {type_of(want)} to {type_of(a)}"
        assert (run(back, [want], a) == a)[abs(want) < 1000].all()


def test_a_scalar_gets_the_same_bits_as_an_element():
    a = np.random.default_rng(1).normal(0, 2, 37).astype(np.float32)
    scalar, whole = (
        load(function([type], [type], f"%r = math.tanh %a : {type}"))
        for type in ("f32", tensor([37]))
    )
    assert [scalar(each)[0] for each in a] == list(whole(a)[0])
