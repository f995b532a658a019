"""The ops of the dialect `dslc` as a user may write them, and what is shared among ops."""

import numpy as np
import pytest
from dslc_engine.executor.plan import libraries
from programs import function, load, run

import dslc

X = np.float32([[1, 2, 3], [4, 5, 6]])
MATRIX = "tensor<2x3xf32>"


@pytest.mark.parametrize("combiner", ["addi", "second", "subf", ""])
def test_a_scan_needs_a_combiner_of_its_type(combiner):
    body = f'%r = "dslc.scan"(%a) <{{combiner = "{combiner}"}}> : ({MATRIX}) -> {MATRIX}'
    with pytest.raises(dslc.Error, match=f"cannot be run with '{combiner}' on the type f32"):
        run(body, [X], X)


@pytest.mark.parametrize("count, message", [(4, "asks for 4 elements of 3"), (-1, "negative")])
def test_an_order_has_no_more_positions_than_keys(count, message):
    body = """%r = "dslc.order"(%a, %b) : (tensor<3xi32>, index) -> tensor<?xindex>"""
    program = load(function(["tensor<3xi32>", "index"], ["tensor<?xindex>"], body))
    with pytest.raises(dslc.Error, match=message):
        program(np.int32([3, 1, 2]), count)


def test_a_row_that_does_not_fit_is_dropped():
    body = f"""%i = arith.constant dense<[4, 2]> : tensor<2xindex>
      %r = "dslc.scatter"(%a, %i, %a) <{{combiner = "second"}}>
        : ({MATRIX}, tensor<2xindex>, {MATRIX}) -> {MATRIX}"""
    assert run(body, [X], X).tolist() == [[1, 2, 4], [5, 6, 6]]


def test_ops_of_one_form_have_their_own_costs_and_operands():
    body = f"""%p = stablehlo.multiply %a, %a : {MATRIX}
      %r = stablehlo.multiply %p, %a : {MATRIX}
      %s = stablehlo.multiply %r, %p : {MATRIX}"""
    results, costs = load(function([MATRIX], [MATRIX] * 2, body), fuse=False).profile(X)
    assert np.array_equal(results, [X**3, X**5])
    lines = {cost.place.split(":")[1] for cost in costs if cost.op == "linalg.generic"}
    assert lines == {"2", "3", "4"}


def test_the_lack_of_openblas_is_told(monkeypatch):
    monkeypatch.setattr(libraries, "find_spec", lambda name: None)
    libraries.blas.cache_clear()
    square, x = "tensor<16x16xf32>", np.ones((16, 16), np.float32)
    body = f"%r = stablehlo.dot %a, %a : ({square}, {square}) -> {square}"
    try:
        with pytest.warns(UserWarning, match="OpenBLAS cannot be loaded: the package scipy-openb"):
            assert np.array_equal(run(body, [x], x), 16 * x)
    finally:
        libraries.blas.cache_clear()
