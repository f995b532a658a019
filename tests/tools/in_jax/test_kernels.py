"""The executor's own kernels, beside JAX and beside the general lowering."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

import dslc
import dslc.jax

RNG = np.random.default_rng(0)
FLOATS = ["float32", "bfloat16", "float16", "float64"]
INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"]


@pytest.fixture(autouse=True)
def wide_types():
    with jax.enable_x64():
        yield


def whole(shape, dtype="float32", low=-3, high=4):
    return RNG.integers(low, high, shape).astype(jnp.dtype(dtype))


def awkward(shape, dtype):
    """Many ties, and the ends of the type."""
    if dtype in INTEGERS:
        limits = np.iinfo(dtype)
        pool = np.array([limits.min, limits.max, 0, 1, 2, 77, limits.max // 3], dtype)
    else:
        pool = np.array([np.nan, np.inf, -np.inf, 0.0, -0.0, 1.5, -2, 300], jnp.dtype(dtype))
    return RNG.choice(pool, shape)


def check(function, *arguments, kernel=None, **options):
    """Exactly JAX's results, and the kernel is the one that gives them."""
    lowered = jax.jit(function, keep_unused=True).lower(*arguments)
    results, costs = dslc.load(dslc.parse(lowered), **options).profile(*arguments)
    ran = {cost.op for cost in costs if cost.op.startswith("dslc.")}
    assert ran == ({kernel} if kernel else set())
    for got, wanted in zip(results, jax.tree.leaves(lowered.compile()(*arguments)), strict=True):
        assert got.dtype == wanted.dtype
        np.testing.assert_array_equal(
            *(np.asarray(x, "f8" if x.dtype.name in FLOATS else None) for x in (got, wanted))
        )


@pytest.mark.parametrize("dtype", FLOATS + INTEGERS)
@pytest.mark.parametrize("descending", [False, True])
def test_sorts_are_stable(dtype, descending):
    def both(x, y):
        return jnp.argsort(x, 0, descending=descending), jnp.sort(y, descending=descending)

    check(both, awkward((300, 3), dtype), awkward((2, 20), dtype), kernel="dslc.order")


def test_a_sort_keeps_the_sign_of_each_zero():
    x = np.float32([0.0, -0.0] * 40)
    assert dslc.jax.load(jax.jit(jnp.sort).lower(x))(x).tobytes() == x.tobytes()


def test_a_long_sort():
    check(jnp.sort, RNG.standard_normal((3, 70000)), kernel="dslc.order")


def test_several_keys():
    keys = whole(500, "int8"), awkward(500, "float32"), whole(500, "bool", 0, 2)
    check(lambda *each: lax.sort(each, num_keys=3), *keys, np.arange(500), kernel="dslc.order")


@pytest.mark.parametrize("k", [1, 2, 48, 49, 300, 999, 1000])
@pytest.mark.parametrize("dtype", ["float32", "int32", "uint8"])
def test_top_k(k, dtype):
    rising = np.arange(1000)
    rows = np.stack([whole(1000, high=90, low=0), rising // 4, rising[::-1] // 4]).astype(dtype)
    check(lambda x: lax.top_k(x, k), rows, kernel="dslc.order")


def test_only_the_start_of_a_sort_is_used():
    def ends(x):
        values, positions = lax.sort((x, jnp.broadcast_to(jnp.arange(90)[:, None], x.shape)), 0)
        return values[2:7:2], positions[:3]

    check(ends, whole((90, 2), high=50), kernel="dslc.order")


def test_a_comparator_of_two_different_keys_is_no_key():
    text = """func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
      %0 = "stablehlo.sort"(%x) ({
      ^bb0(%a: tensor<i32>, %b: tensor<i32>):
        %d = stablehlo.subtract %a, %b : tensor<i32>
        %e = stablehlo.subtract %b, %a : tensor<i32>
        %c = stablehlo.compare LT, %d, %e : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %c : tensor<i1>
      }) : (tensor<4xi32>) -> tensor<4xi32>
      return %0 : tensor<4xi32>
    }"""
    assert dslc.load(dslc.parse(text))(np.int32([3, 1, 4, 2]))[0].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("dtype", ["float32", "float64", "int8", "uint32", "int64"])
@pytest.mark.parametrize("method", ["add", "multiply", "min", "max"])
def test_scatters_drop_what_is_outside(dtype, method):
    def scattered(x, i, u):
        update = getattr(x.at[i], method)
        return update(u, mode="drop"), getattr(x[:, 0].at[i], method)(u[:, 0], mode="drop")

    places = np.int32([4, 0, 4, 9, -20, 2, 4])
    check(scattered, whole((6, 5), dtype), places, whole((7, 5), dtype), kernel="dslc.scatter")


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float16"])
@pytest.mark.parametrize(
    "index",
    [
        lambda i: (i, slice(1, 3)),
        lambda i: (slice(None), i),
        lambda i: (slice(1, 4), slice(None), i),
        lambda i: (i, slice(None), i),
        lambda i: (i[:, None], i[None, :], slice(2, 5)),
    ],
)
def test_windows_that_are_not_rows(dtype, index):
    def scattered(x, i):
        part = x[index(i)] * 2 + 1
        return x.at[index(i)].add(part), x.at[index(i)].set(part)

    check(scattered, whole((4, 5, 6), dtype), np.int32([3, 0, 3]), kernel="dslc.scatter")


def test_a_batched_scatter():
    add = jax.vmap(lambda x, i, u: x.at[i].add(u))
    arguments = whole((3, 8)), whole((3, 20), "int32", 0, 10), whole((3, 20))
    check(add, *arguments, kernel="dslc.scatter")


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "uint8"])
@pytest.mark.parametrize("scan", [lax.cumsum, lax.cummax, lax.cummin, lax.cumprod])
def test_running_totals(dtype, scan):
    def every_way(x):
        return [scan(x, axis, reverse) for axis in range(3) for reverse in (False, True)]

    check(every_way, whole((3, 40, 5), dtype, -1, 3), kernel="dslc.scan")


def test_a_running_maximum_keeps_a_nan():
    check(partial(lax.cummax, axis=0), np.float32([1, np.nan, 3]), kernel="dslc.scan")


@pytest.mark.parametrize("dtype", FLOATS + INTEGERS)
def test_positions_of_extremes(dtype):
    def every_way(x):
        return [find(x, axis) for find in (jnp.argmax, jnp.argmin) for axis in range(2)]

    check(every_way, awkward((5, 70), dtype))


@pytest.mark.parametrize("padding", ["SAME", "VALID"])
@pytest.mark.parametrize("window, strides", [((1, 3, 3, 1), (1, 2, 2, 1)), ((2, 1, 3, 1),) * 2])
def test_the_gradient_of_a_max_pool(padding, window, strides):
    def pooled(x):
        return (lax.reduce_window(x, -np.inf, lax.max, window, strides, padding) ** 2).sum()

    check(jax.grad(pooled), whole((3, 9, 8, 4)), kernel="dslc.scatter")


@pytest.mark.parametrize("padding", ["SAME", "VALID"])
@pytest.mark.parametrize("strides", [(2, 2), (1, 3), (4, 2)])
@pytest.mark.parametrize("taps", [(1, 1), (3, 2), (4, 5)])
@pytest.mark.parametrize("dtype", ["float32", "int32"])
def test_transposed_convolutions(padding, strides, taps, dtype):
    convolve = partial(lax.conv_transpose, strides=strides, padding=padding)
    check(convolve, whole((2, 6, 5, 8), dtype), whole((*taps, 8, 7), dtype))


def test_an_infinite_tap_meets_the_zeros_of_a_transposed_convolution():
    x, kernel = whole((1, 6, 2), low=1), whole((3, 2, 2))
    kernel[1, 0, 1] = np.inf
    lowered = jax.jit(partial(lax.conv_transpose, strides=[2], padding="SAME")).lower(x, kernel)
    fused, plain = (dslc.jax.load(lowered, fuse=fuse)(x, kernel) for fuse in (True, False))
    assert np.isnan(plain).any()
    np.testing.assert_array_equal(fused, plain)


@pytest.mark.parametrize("vectors", ["baseline", "avx2", "avx512"])
@pytest.mark.parametrize("dtype", INTEGERS)
def test_products_of_integers_wrap(dtype, vectors, monkeypatch):
    monkeypatch.setenv("DSLC_VECTORS", vectors)

    def products(a, b):
        wide = dtype.replace("8", "32").replace("16", "32")
        return a @ b, lax.dot(a, b, preferred_element_type=wide), (b.T @ a.T).T

    check(products, awkward((7, 1100), dtype), awkward((1100, 11), dtype))


@pytest.mark.parametrize("dtype", FLOATS)
def test_products_with_a_vector(dtype):
    def products(m, v, w):
        return m @ v, w @ m, m.T @ w, v[None] @ m.T, m[:, ::2] @ v[::2], m[::-1] @ v[:, None]

    check(products, whole((40, 60), dtype, -1, 2), whole(60, dtype, -1, 2), whole(40, dtype, -1, 2))


def test_rows_are_gathered_from_any_layout():
    def gathered(t, i):
        return t[i] + 1, t.T[i], t[:, i], t[i, ::-1], t[i, 3:9].sum(0), t[i[0], :] * t[i]

    check(gathered, whole((50, 70)), np.int32([3, 49, -1, 3, 1000]))


@pytest.mark.parametrize("dtype", ["int8", "bfloat16", "float32", "int64"])
@pytest.mark.parametrize("shape", [(8, 8, 1), (3, 300, 67), (33, 17, 9), (1, 64, 1024)])
def test_transposed_operands(dtype, shape):
    def moved(x):
        orders = (0, 2, 1), (2, 1, 0), (1, 2, 0), (2, 0, 1)
        both = x[0, :8, :1] * x[0, :8, :1].T
        return both, [
            (x.transpose(o), x.transpose(o) + 1, x[:, ::-1].transpose(o) * 2) for o in orders
        ]

    check(moved, whole(shape, dtype, -50, 50))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("dtype", ["float32", "int32", "uint8"])
def test_a_long_reduction_is_cut_into_sections(dtype, threads):
    def totals(x):
        ones = jnp.where(x == 9, x, 1)
        return x.max(0), x.min(), (x != 9).all(), x.sum(0, dtype), ones.prod(dtype=dtype)

    check(totals, whole((40001, 37), dtype, 0, 4), threads=threads)


def test_only_one_section_has_the_initial_value():
    x = np.ones(3_000_001, np.int32)
    lowered = jax.jit(lambda x: lax.reduce(x, np.int32(7), lax.add, [0])).lower(x)
    assert dslc.jax.load(lowered)(x) == 3_000_008


def test_no_sum_depends_on_the_threads():
    x = RNG.standard_normal(3_000_001)
    lowered = jax.jit(jnp.sum).lower(x)
    assert len({dslc.jax.load(lowered, threads=n)(x).item() for n in (1, 2, 5)}) == 1


@pytest.mark.parametrize("limit", [-3, 2, 7])
def test_loops_that_count(limit):
    def loops(x, n):
        def step(i, kept):
            return kept[1], kept[0], kept[2].at[i + 3].set(kept[2][i] + kept[0])

        more = lax.while_loop(lambda i: i < n, lambda i: i + 1, 2)
        scanned = lax.scan(lambda total, each: (total + each, total), x[0], x, reverse=True)
        return (
            lax.fori_loop(1, n, step, (x[0], x[1], x)),
            lax.fori_loop(0, 9, step, (x[0], x[1], x)),
            more,
            scanned,
        )

    check(loops, whole(6), np.int64(limit))


def test_a_donated_cache_is_updated_in_place():
    def step(cache, row, i):
        return lax.dynamic_update_slice(cache, row, (i, 0))

    cache, row = np.zeros((50, 4), "f4"), np.ones((1, 4), "f4")
    lowered = jax.jit(step, donate_argnums=0).lower(cache, row, 3)
    assert dslc.jax.load(lowered)(cache, row, 3).sum() == 4 and not cache.any()
    updated = dslc.jax.load(lowered, donate=True)(cache, row, 3)
    assert np.shares_memory(updated, cache) and updated.sum(1).nonzero()[0] == 3
