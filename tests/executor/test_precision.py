"""Results that have to be exact, and sums that have to be wide."""

import numpy as np
import pytest
from programs import DTYPES, run, type_of


def unary(name, x):
    return run(f"%r = math.{name} %a : {type_of(x)}", [x], x)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_whole_roots_and_logarithms(dtype, instruction_set):
    roots = np.arange(-250, 250, dtype=dtype)
    assert np.array_equal(unary("cbrt", roots * roots * roots), roots)
    edges = np.array([0.0, -0.0, np.inf, -np.inf, np.nan], dtype)
    assert str(unary("cbrt", edges)) == str(edges)
    assert unary("log10", np.array([10**n for n in range(11)], dtype)).tolist() == list(range(11))
    exponents = np.arange(-100, 100, dtype=dtype)
    assert np.array_equal(unary("log2", np.ldexp(dtype(1), range(-100, 100))), exponents)


@pytest.mark.parametrize("count", [4, 64, 5000])
def test_a_sum_does_not_overflow_on_the_way(count, instruction_set):
    x = np.float32([2.0**127, -(2.0**127)]).repeat(count)
    body = f"""%zero = stablehlo.constant dense<0.0> : tensor<f32>
      %r = stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [0]
        : ({type_of(x)}, tensor<f32>) -> tensor<f32>"""
    assert run(body, [x], np.float32(0)) == 0


@pytest.mark.parametrize("rows", [1, 2, 40])
def test_a_product_of_halves_is_wide_at_any_size(rows):
    a, b = np.full((rows, 2), 1000, DTYPES["f16"]), np.float16([[1000] * rows, [-1000] * rows])
    like = np.zeros((rows, rows), np.float16)
    body = f"""%zero = arith.constant dense<0.0> : {type_of(like)}
      %r = linalg.matmul ins(%a, %b : {type_of(a)}, {type_of(b)}) outs(%zero : {type_of(like)})
        -> {type_of(like)}"""
    assert np.array_equal(run(body, [a, b], like), like)
