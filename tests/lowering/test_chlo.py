"""CHLO, against NumPy, Python's `math` and known values."""

import math

import numpy as np
import pytest
from lowered import FLOATS, check, each_type, edges, sample

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
EULER = 0.5772156649015329


def unary(name, expected, x):
    check(f"chlo.{name} %x : $x -> $r", expected, x=x)


def binary(name, expected, a, b):
    check(f"chlo.{name} %a, %b : $a, $b -> $r", expected, a=a, b=b)


@each_type(FLOATS)
def test_elementary_functions(dtype):
    x = edges(dtype)
    for name in ["acos", "acosh", "asin", "asinh", "atan", "atanh"]:
        unary(name, getattr(np, "arc" + name[1:])(x), x)
    for name in ["cosh", "sinh", "tan", "square", "is_inf", "is_neg_inf", "is_pos_inf"]:
        unary(name, getattr(np, name.replace("_", ""))(x), x)
    for name in ["erf", "erfc"]:
        unary(name, np.vectorize(getattr(math, name))(x).astype(dtype), x)


@each_type([np.float32, np.float64])
def test_inverse_erf(dtype):
    y = np.array([0, 1e-9, -0.3, 1, -1.7, np.inf, -np.inf, np.nan])
    unary("erf_inv", y.astype(dtype), np.vectorize(math.erf)(y).astype(dtype))


def test_inverse_erf_far_in_the_tail():
    low, high = 5.0, 6.0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if math.erfc(middle) > 2.0**-50 else (low, middle)
    unary("erf_inv", low, 1 - 2.0**-50)


def test_gamma_family():
    x = np.array([1e-9, 0.5, 1, 2, 9.5, 10.5, 1e6, -0.5, -7.25])
    unary("lgamma", np.vectorize(math.lgamma)(x), x)
    unary("lgamma", [np.inf] * 4, [0, -3, np.inf, -np.inf])
    half = -EULER - 2 * math.log(2)
    unary("digamma", [-EULER, half, half + 2, np.nan], [1, 0.5, -0.5, -2])
    squares = math.pi**2 / 6
    binary("zeta", [squares, math.pi**4 / 90 - 1, np.inf, np.nan], [2, 4, 1, 0.5], [1.0, 2, 1, 1])
    binary("polygamma", [-EULER, squares, math.pi**4 / 15], [0.0, 1, 3], [1.0, 1, 1])


def test_scaled_bessel():
    x, angles = np.array([0, -0.5, 3, 19.9, 20.1, -80]), np.linspace(0, 2 * np.pi, 400, False)
    integral = np.mean(np.exp(np.outer(x, np.cos(angles)) - abs(x)[:, None]) * np.cos(angles), 1)
    unary("bessel_i1e", integral, x)


def test_next_after_is_exact():
    a, b = (each.ravel() for each in np.meshgrid(*[edges(np.float32)[:-1]] * 2))
    body = """
%next = chlo.next_after %a, %b : $a, $b -> $a
stablehlo.bitcast_convert %next : ($a) -> $r"""
    check(body, np.nextafter(a, b).view(np.int32), a=a, b=b)


@each_type([np.int32, np.uint32])
def test_high_half_of_a_product(dtype):
    a, b = np.meshgrid(edges(dtype), edges(dtype))
    binary("mulhi", (a.astype(object) * b >> 32).astype(dtype), a, b)


def test_implicit_broadcasts():
    a, b = sample((2, 1), np.uint8) + 200, sample((3,), np.uint8)
    check("chlo.broadcast_subtract %a, %b : $call", a - b, a=a, b=b)
    less = "{comparison_direction = #chlo<comparison_direction LT>}"
    check(f"chlo.broadcast_compare %a, %b {less} : $call", a < b, a=a, b=b)
    check('"chlo.constant_like"(%b) <{value = 250 : ui8}> : $call', b * 0 + 250, b=b)


def test_top_k():
    x = np.float32([[1, 7, np.nan, 7, 2], [0, 0, -1, 0, 3]])
    body = "chlo.top_k(%x_, k = 3) : $x_ -> ($r)"
    expected = np.float32([[np.nan, 7, 7], [3, 0, 0]]), np.int32([[2, 1, 3], [4, 0, 1]])
    check(body, *expected, x_=x, also_dynamic=False)
    older = "stablehlo.custom_call @mhlo.topk(%x) {mhlo.attributes = {k = 3}} : $call"
    check(older, *expected, x=x, also_dynamic=False)
