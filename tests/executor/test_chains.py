"""A body whose steps hand their values on in registers gives the bits of one op after the other."""

import random

import numpy as np
import pytest
from programs import DTYPES, affine_map, function, load, tensor

BINARY = ["arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.maximumf", "arith.minnumf"]
UNARY = ["arith.negf", "math.absf", "math.sqrt", "math.rsqrt", "math.exp", "math.tanh", "math.sin"]
# Around the 128, 256 and 512 bytes of a chunk, and longer than a tile.
LENGTHS = [1, 15, 31, 32, 33, 63, 64, 65, 127, 128, 129, 1000, 5003]
SPECIALS = [0.0, -0.0, np.inf, -np.inf, np.nan, 1e-40, 88.5, 89.5, -87.5, -104.0, -1e30]

pytestmark = pytest.mark.usefixtures("instruction_set")


def random_steps(rng, count, reach):
    """Each step is a name, an op and operands, which are among the last `reach` or the inputs."""
    names, steps = ["%x", "%y", "%z", "%k"], []
    for number in range(count):
        op = rng.choice(BINARY * 2 + UNARY)
        pool = names[-reach:] * 3 + names[:4]
        steps.append((f"%v{number}", op, rng.choices(pool, k=1 + (op in BINARY))))
        names.append(f"%v{number}")
    return steps


def as_one_body(steps, results, element):
    """%x lies in rows, %y in columns, and %z is the same along a row."""
    whole, column = tensor("??", element), tensor("?", element)
    maps = ", ".join(affine_map("ij", each) for each in ["i, j", "j, i", "i"] + ["i, j"] * 2)
    body = "\n".join(f"{name} = {op} {', '.join(ins)} : {element}" for name, op, ins in steps)
    text = f"""%k = arith.constant 0.75 : {element}
    %r, %s = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}}
        ins(%a, %b, %c : {whole}, {whole}, {column}) outs(%a, %a : {whole}, {whole}) {{
      ^bb0({", ".join(f"%{name}: {element}" for name in "xyzop")}):
        {body}
        linalg.yield {", ".join(results)} : {element}, {element}
    }} -> ({whole}, {whole})"""
    return load(function([whole, whole, column], [whole, whole], text))


def op_by_op(steps, results, element):
    whole = tensor("??", element)
    body = "\n".join(f"{name} = {op} {', '.join(ins)} : {whole}" for name, op, ins in steps)
    arguments = ", ".join(f"%{name}: {whole}" for name in "xyzk")
    end = f"return {', '.join(results)} : {whole}, {whole}"
    return load(f"func.func @main({arguments}) -> ({whole}, {whole}) {{{body}\n{end}}}", fuse=False)


def check(steps, results, element):
    chained, single = as_one_body(steps, results, element), op_by_op(steps, results, element)
    rng = np.random.default_rng(0)
    for length in LENGTHS:
        x, y = rng.normal(0, 2, (2, 3, length)).astype(DTYPES[element])
        x[1] = rng.choice(SPECIALS, length)
        z = rng.normal(0, 2, 3).astype(x.dtype)
        wanted = single(x, y, np.repeat(z[:, None], length, 1), np.full_like(x, 0.75))
        for columns in y.T, y.T.copy():
            for got, want in zip(chained(x, columns, z), wanted, strict=True):
                np.testing.assert_array_equal(got, want, f"{length=}")


@pytest.mark.parametrize("element", ["f32", "f64"])
@pytest.mark.parametrize("seed", range(12))
def test_random_bodies(seed, element):
    rng = random.Random(seed)
    steps = random_steps(rng, rng.randint(2, 12), rng.randint(1, 4))
    check(steps, [steps[-1][0], rng.choice(steps)[0]], element)


def test_a_body_longer_than_a_chain_may_be():
    operands = [["%x", "%y"]] + [[f"%v{n}", "%" + "xyzk"[n % 4]] for n in range(199)]
    steps = [(f"%v{n}", BINARY[n % 2], ins[:: (-1) ** (n // 3)]) for n, ins in enumerate(operands)]
    check(steps, ["%v199", "%v63"], "f32")


def test_exp_and_tanh_are_accurate_over_the_whole_range():
    x = np.arange(0, 1 << 32, 4099, dtype=np.uint64).astype(np.uint32).view(np.float32)
    x = x[np.isfinite(x)]
    type = tensor(x.shape)
    for name, rule, allowed in ("exp", np.exp, 1.5), ("tanh", np.tanh, 3):
        body = f"%n = arith.negf %a : {type}\n%r = math.{name} %n : {type}"
        (got,) = load(function([type], [type], body))(x)
        with np.errstate(all="ignore"):
            exact = rule(-x.astype(np.float64))
            want = exact.astype(np.float32)
            close = abs(got - exact) <= allowed * np.spacing(abs(want)).astype(np.float64)
        assert (close | (got == want)).all(), x[~(close | (got == want))][:5]
        (alone,) = load(function([type], [type], f"%r = math.{name} %a : {type}"))(-x)
        np.testing.assert_array_equal(alone, got)
