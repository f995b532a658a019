"""Tensors that are written in place while slices of them are still needed."""

import numpy as np
import pytest
from programs import function, load, run

import dslc

X = np.arange(4000 * 4, dtype=np.float32).reshape(4000, 4)
WHOLE, ROW = "tensor<4000x4xf32>", "tensor<1x4xf32>"


def read(result, tensor, row):
    return f"{result} = tensor.extract_slice {tensor}[{row}, 0] [1, 4] [1, 1] : {WHOLE} to {ROW}\n"


def write(result, part, tensor, row):
    place = f"{tensor}[{row}, 0] [1, 4] [1, 1]"
    return f"{result} = tensor.insert_slice {part} into {place} : {ROW} into {WHOLE}\n"


BEFORE = "%h = affine.apply affine_map<(i) -> (i - 1)>(%i)\n"
FIRST, SECOND = read("%p", "%t", "%h"), read("%q", "%t", "%i")
DOWN, UP = write("%u", "%p", "%t", "%i"), write("%w", "%q", "%u", "%h")


@pytest.mark.parametrize("steps", [FIRST + SECOND + DOWN + UP, FIRST + DOWN + SECOND + UP])
def test_rows_are_swapped_in_a_loop(steps):
    body = f"""%one = arith.constant 1 : index
      %n = arith.constant 4000 : index
      %r = scf.for %i = %one to %n step %one iter_args(%t = %a) -> {WHOLE} {{
        {BEFORE}{steps} scf.yield %w : {WHOLE}
      }}"""
    given = X.copy()
    assert np.array_equal(run(body, [given], X), np.roll(X, -1, 0))
    assert np.array_equal(given, X)


@pytest.mark.parametrize("columns", [4, 5])
def test_scatter_into_dynamic_sizes(columns):
    def scattered():
        body = f"""%t = tensor.cast %a : {WHOLE} to tensor<?x?xf32>
          %p = tensor.cast %b : tensor<1x{columns}xf32> to tensor<1x?xf32>
          %at = arith.constant dense<2> : tensor<1x1xindex>
          %w = tensor.scatter %p into %t[%at] scatter_dims([0]) unique
            : (tensor<1x?xf32>, tensor<?x?xf32>, tensor<1x1xindex>) -> tensor<?x?xf32>
          %r = tensor.cast %w : tensor<?x?xf32> to {WHOLE}"""
        return run(body, [X, np.zeros((1, columns), np.float32)], X)

    if columns == 4:
        assert np.array_equal(scattered(), X * (np.arange(4000) != 2)[:, None])
    else:
        with pytest.raises(dslc.Error, match="needs the size 4 in its source, and finds 5"):
            scattered()


def updating():
    body = f"%c = arith.constant 1 : index\n{read('%p', '%b', 0)}{write('%r', '%p', '%a', '%c')}"
    return load(function([WHOLE, WHOLE], [WHOLE, WHOLE], body + "%s = arith.negf %b : " + WHOLE))


def test_a_result_keeps_its_donated_array_alive():
    result = updating()(X.copy(), X, donate=[0])[0]
    litter = [np.zeros_like(X) for _ in range(4)]
    assert np.array_equal(result[1:3], X[[0, 2]]) and not np.any(litter)


@pytest.mark.parametrize("kind", ["twice", "read-only", "by columns"])
def test_an_array_that_cannot_be_donated_is_left_alone(kind):
    given = X.copy("F" if kind == "by columns" else "C")
    given.flags.writeable = kind != "read-only"
    updated, negated = updating()(given, given if kind == "twice" else X, donate=[0])
    assert np.array_equal(given, X) and np.array_equal(negated, -X)
    assert np.array_equal(updated[1], X[0])


def test_only_arguments_can_be_donated():
    with pytest.raises(dslc.Error, match="no argument 2 to donate"):
        updating()(X, X, donate=[2])
