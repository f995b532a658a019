"""What is one element for a whole row is computed for many rows at once."""

import numpy as np
import pytest
from programs import affine_map, function, load, tensor

# Around the 64 rows of a strip, with rows that are empty, short, and longer than a tile.
SHAPES = [(1, 1, 40), (1, 63, 40), (3, 64, 100), (2, 65, 0), (5, 130, 33), (2, 70, 2100)]
CUBE, SHEET = tensor("???", "i64"), tensor("??", "i64")


def generic(last_loop, output, kept, body):
    """%x is an element, %p and %q are the same along a row, and %q lies in columns."""
    maps = ", ".join(affine_map("ijk", each) for each in ["i, j, k", "i, j", "j, i", kept])
    text = f"""%three = arith.constant 3 : i64
    %r = linalg.generic {{indexing_maps = [{maps}],
        iterator_types = ["parallel", "parallel", "{last_loop}"]}}
        ins(%a, %b, %c : {CUBE}, {SHEET}, {SHEET}) outs(%d : {output}) {{
      ^bb0(%x: i64, %p: i64, %q: i64, %old: i64):
        %s = arith.muli %p, %three : i64
        %t = arith.subi %s, %q : i64
        {body}
        linalg.yield %new : i64
    }} -> {output}"""
    return load(function([CUBE, SHEET, SHEET, output], [output], text))


def arrays(shape, dtype=np.int64):
    rng = np.random.default_rng(0)
    x = rng.integers(-99, 99, shape)
    p, q, old = rng.integers(-99, 99, (3, *shape[:2]))
    return [each.astype(dtype) for each in (x, p, q.T.copy(), old)]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_reduction_starts_from_the_old_element_of_each_row(shape):
    body = "%u = arith.muli %x, %t : i64\n%new = arith.addi %old, %u : i64"
    x, p, q, old = arrays(shape)
    (got,) = generic("reduction", SHEET, "i, j", body)(x, p, q, old)
    np.testing.assert_array_equal(got, old + x.sum(-1) * (3 * p - q.T))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("dtype", ["f32", "f64"])
def test_each_row_is_scaled_by_its_own_factor_and_summed(shape, dtype):
    cube, sheet = tensor("???", dtype), tensor("??", dtype)
    maps = [affine_map("ijk", each) for each in ["i, j, k", "i, j", "j, i"]]
    text = f"""%half = arith.constant 0.5 : {dtype}
    %r = linalg.generic {{indexing_maps = [{", ".join(maps)}, {maps[0]}],
        iterator_types = ["parallel", "parallel", "parallel"]}}
        ins(%a, %b, %c : {cube}, {sheet}, {sheet}) outs(%a : {cube}) {{
      ^bb0(%x: {dtype}, %p: {dtype}, %q: {dtype}, %old: {dtype}):
        %f = arith.mulf %p, %half : {dtype}
        %g = arith.subf %f, %q : {dtype}
        %h = arith.mulf %x, %g : {dtype}
        %new = arith.subf %h, %f : {dtype}
        linalg.yield %new : {dtype}
    }} -> {cube}
    %s = linalg.reduce {{ arith.addf }} ins(%r : {cube}) outs(%d : {sheet}) dimensions = [2]"""
    x, p, q, old = arrays(shape, {"f32": np.float32, "f64": np.float64}[dtype])
    scaled, sums = load(function([cube, sheet, sheet, sheet], [cube, sheet], text))(x, p, q, old)
    wanted = x * (p / 2 - q.T)[..., None] - p[..., None] / 2
    np.testing.assert_array_equal(scaled, wanted)
    np.testing.assert_allclose(sums, old + wanted.sum(-1, np.float64), 1e-6)
