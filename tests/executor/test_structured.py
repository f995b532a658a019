"""Structured ops: maps, reductions, contractions, and bodies that need scalar loops."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from programs import DTYPES, function, generic, load, run, sample, tensor, type_of

MULTIPLY_ADD = "%p = arith.mul{0} %x, %y : {1}\n%v = arith.add{0} %o, %p : {1}"


def scrambled(rng, array):
    """The same elements in another layout."""
    order = rng.permutation(array.ndim)
    padded = np.repeat(array.transpose(order), rng.integers(1, 3), -1) if array.ndim else array
    view = padded[..., :: padded.shape[-1] // array.shape[order[-1]]] if array.ndim else array
    view = view.transpose(np.argsort(order))
    return np.flip(np.flip(view).copy()) if array.ndim and rng.random() < 0.2 else view


@pytest.mark.parametrize("seed", range(120))
def test_random_contractions_equal_einsum(seed):
    rng = np.random.default_rng(seed)
    element = rng.choice(["f32", "f32", "f64", "i32", "f16"])
    choices = [1, 2, 3, 5] if element == "f16" else [1, 2, 7, 16, 33]
    sizes = {loop: int(rng.choice(choices)) for loop in "ijklm"[: rng.integers(2, 6)]}
    places = {loop: rng.choice(["ao", "bo", "ab", "ab", "abo", "a"]) for loop in sizes}
    sides = ["".join(rng.permutation([n for n in sizes if side in places[n]])) for side in "abo"]
    arrays = [scrambled(rng, sample(rng, [sizes[n] for n in side], element)) for side in sides]
    types = [tensor(["?"] * x.ndim, element) if seed % 3 == 0 else type_of(x) for x in arrays]
    operands = list(zip(["%a", "%b", "%c"], types, map(", ".join, sides), strict=True))
    reduced = set(sizes) - set(sides[2])
    body = MULTIPLY_ADD.format(element[0], element)
    text = function(
        types, types[2:], generic("%r", sizes, operands[:2], operands[2], body, reduced)
    )
    wide = [x.astype(np.float64) for x in arrays]
    want = wide[2] + np.einsum(f"{sides[0]},{sides[1]}->{sides[2]}", *wide[:2])
    assert (load(text, threads=1 + seed % 4)(*arrays)[0] == want.astype(DTYPES[element])).all()


@pytest.mark.parametrize("layout", ["nhwc_hwcf", "nchw_fchw"])
def test_a_strided_and_dilated_convolution(layout):
    rng = np.random.default_rng(0)
    image, weights = sample(rng, (2, 41, 44, 5)), sample(rng, (3, 2, 5, 7))
    windows = np.lib.stride_tricks.sliding_window_view(image, (3, 4), (1, 2))[:, ::2, ..., ::3]
    want = np.einsum("nhwcij,ijcf->nhwf", windows, weights) + 1
    if layout == "nchw_fchw":
        image, want = image.transpose(0, 3, 1, 2), want.transpose(0, 3, 1, 2)
        weights = weights.transpose(3, 2, 0, 1)
    body = f"""%r = linalg.conv_2d_{layout}
        {{strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 3]> : tensor<2xi64>}}
        ins(%a, %b : {type_of(image)}, {type_of(weights)}) outs(%c : {type_of(want)})
        -> {type_of(want)}"""
    assert (run(body, [image, weights, np.ones_like(want)], want) == want).all()


def reduce(a, initial, axes, op, **options):
    element = type_of(a)[:-1].split("x")[-1]
    body = f"""%r = linalg.reduce ins(%a : {type_of(a)}) outs(%b : {type_of(initial)})
        dimensions = {list(axes)} (%x: {element}, %o: {element}) {{
      %v = arith.{op} %o, %x : {element}
      linalg.yield %v : {element}
    }}"""
    return run(body, [a, initial], initial, **options)


@pytest.mark.parametrize("axes", [(0,), (1,), (2,), (0, 2), (0, 1, 2)])
@pytest.mark.parametrize(
    ("element", "op", "rule"),
    [
        ("f32", "addf", np.add),
        ("f64", "maximumf", np.maximum),
        ("bf16", "minimumf", np.minimum),
        ("f32", "maxnumf", np.fmax),
        ("i8", "muli", np.multiply),
        ("i64", "minsi", np.minimum),
        ("i16", "xori", np.bitwise_xor),
        ("i1", "addi", np.logical_xor),
        ("i1", "maxsi", np.logical_and),
    ],
)
def test_reductions(axes, element, op, rule):
    rng = np.random.default_rng(0)
    a = sample(rng, (3, 37, 1100), element)
    if "m" in op and "f" in element:
        a[1, 5, 700] = np.nan
    initial = sample(rng, np.delete(a.shape, axes), element)
    with np.errstate(invalid="ignore"):
        want = rule(initial, rule.reduce(a, axes, a.dtype))
    np.testing.assert_array_equal(reduce(a, initial, axes, op).astype(float), want.astype(float))


@pytest.mark.parametrize("shape", [(3_000_000,), (300_000, 20)])
def test_long_sums_stay_accurate_whatever_the_threads(shape):
    a = np.random.default_rng(0).uniform(0.1, 0.2, shape).astype(np.float32)
    zero = np.zeros(shape[1:], np.float32)
    one, many = (reduce(a, zero, [0], "addf", threads=n) for n in (1, 5))
    np.testing.assert_allclose(one, a.sum(0, np.float64), 2e-7)
    assert (one == many).all()


def test_an_empty_reduction_gives_its_initial_values():
    initial = np.float32([1, 2, 3])
    assert (reduce(np.zeros((3, 0), np.float32), initial, [1], "addf") == initial).all()


def test_a_reduction_that_is_not_associative_keeps_its_order():
    a = np.random.default_rng(0).integers(0, 10, (70, 6))
    body = (
        "%t = arith.constant 10 : i64\n%p = arith.muli %o, %t : i64\n%v = arith.addi %p, %x : i64"
    )
    text = generic(
        "%r", "ij", [("%a", type_of(a), "i, j")], ("%b", "tensor<70xi64>", "i"), body, "j"
    )
    want = a @ 10 ** np.arange(5, -1, -1)
    assert (run(text, [a, np.zeros(70, np.int64)], want) == want).all()


@pytest.mark.parametrize(
    ("written", "want"),
    [("i * 6 + j * 2", [0, 9, 1, 9, 2, 9, 3, 9, 4, 9, 5, 9]), ("i + j", [0, 3, 4, 5] + [9] * 8)],
)
def test_elements_that_are_not_written_keep_their_values(written, want):
    a, outs = np.arange(6).reshape(2, 3), np.full(12, 9)
    copy = "%v = arith.ori %x, %x : i64"
    text = generic("%r", "ij", [("%a", type_of(a), "i, j")], ("%b", type_of(outs), written), copy)
    assert list(run(text, [a, outs], outs)) == want
    assert (outs == 9).all()


def test_indices_with_division_and_reversal():
    a = np.arange(12).reshape(3, 4)
    inputs = [("%a", type_of(a), "i floordiv 4, i mod 4"), ("%b", "tensor<12xi64>", "11 - i")]
    text = generic("%r", "i", inputs, ("%b", "tensor<12xi64>", "i"), "%v = arith.addi %x, %y : i64")
    assert (run(text, [a, a.ravel()], a.ravel()) == 11).all()


def test_a_branch_guards_its_reads():
    table, indices = np.float32([5, 6, 7]), np.int64([2, 99, 0, -1] * 300)
    body = """%i = arith.index_cast %x : i64 to index
      %n = arith.constant 3 : index
      %inside = arith.cmpi ult, %i, %n : index
      %v = scf.if %inside -> f32 {
        %e = tensor.extract %a[%i] : tensor<3xf32>
        scf.yield %e : f32
      } else {
        scf.yield %o : f32
      }"""
    outs = np.zeros(1200, np.float32)
    text = generic("%r", "i", [("%b", type_of(indices), "i")], ("%c", type_of(outs), "i"), body)
    assert list(run(text, [table, indices, outs], outs)) == [7, 0, 5, 0] * 300


def test_a_body_with_a_loop():
    a = np.arange(7)
    body = """%one = arith.constant 1 : i64
      %v = scf.for %k = %one to %x step %one iter_args(%p = %one) -> i64 : i64 {
        %q = arith.muli %p, %k : i64
        scf.yield %q : i64
      }"""
    text = generic("%r", "i", [("%a", type_of(a), "i")], ("%a", type_of(a), "i"), body)
    assert list(run(text, [a], a)) == [1, 1, 1, 2, 6, 24, 120]


def test_named_ops_without_maps_of_their_own():
    a, want = (
        np.arange(32, dtype=np.float32).reshape(1, 4, 4, 2),
        np.zeros((1, 2, 2, 2), np.float32),
    )
    body = f"""%window = tensor.empty() : tensor<2x2xf32>
      %p = linalg.pooling_nhwc_max {{strides = dense<2> : tensor<2xi64>}}
          ins(%a, %window : {type_of(a)}, tensor<2x2xf32>) outs(%b : {type_of(want)})
          -> {type_of(want)}
      %r = linalg.map {{ arith.addf }} ins(%p, %p : {type_of(want)}, {type_of(want)})
          outs(%b : {type_of(want)})"""
    assert (run(body, [a, want], want) == 2 * a[:, 1::2, 1::2]).all()


def test_one_program_runs_on_several_threads_at_once():
    type = tensor([600, 600])
    program = load(function([type], [type], f"%r = arith.mulf %a, %a : {type}"), threads=3)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda n: program(np.full((600, 600), n, np.float32)), range(40))
        assert all((square == n * n).all() for n, (square,) in enumerate(results))


@pytest.mark.parametrize("element", ["f32", "f64"])
@pytest.mark.parametrize("name", ["maximumf", "minimumf"])
def test_the_extreme_of_a_long_row_orders_zeros_and_keeps_nan(name, element):
    ordered = [-np.inf, -2.0, -1e-40, -0.0, 0.0, 1e-40, 2.0, np.inf, np.nan, -np.nan]
    triples = np.array(list(itertools.product(range(len(ordered)), repeat=3)))
    values = np.array(ordered, DTYPES[element])
    rows = np.repeat(values[triples[:, :1]], 300, 1)
    rows[:, 77], initial = values[triples[:, 1]], values[triples[:, 2]]
    want = values[triples.max(1) if name == "maximumf" else triples.min(1)]
    want[triples.max(1) >= 8] = np.nan
    body = f"""%r = linalg.reduce {{ arith.{name} }} ins(%a : {type_of(rows)})
        outs(%b : {type_of(initial)}) dimensions = [1]"""
    got = run(body, [rows, initial], want)
    np.testing.assert_array_equal(got, want)
    assert (np.signbit(got) == np.signbit(want))[want == 0].all()
