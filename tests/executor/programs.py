"""Helpers that write and run small programs."""

import ml_dtypes
import numpy as np

import dslc

DTYPES = {"i1": np.bool_, "i8": np.int8, "i16": np.int16, "i32": np.int32, "i64": np.int64}
DTYPES |= {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64}
ELEMENTS = {np.dtype(dtype): name for name, dtype in DTYPES.items()}


def tensor(shape, element="f32"):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


def type_of(array):
    return tensor(array.shape, ELEMENTS[array.dtype])


def function(inputs, results, body):
    """@main, whose arguments are %a, %b, ... and whose results are %r, %s, ..."""
    arguments = ", ".join(f"%{name}: {type}" for name, type in zip("abcdef", inputs, strict=False))
    names = ", ".join(f"%{name}" for name in "rstu"[: len(results)])
    types = ", ".join(results)
    return f"func.func @main({arguments}) -> ({types}) {{\n{body}\nreturn {names} : {types}\n}}"


def load(text, **options):
    return dslc.load(dslc.parse(text), **options)


def run(body, arrays, like, before="", **options):
    """The one result of a body, which has the shape and type of `like`."""
    text = before + function(map(type_of, arrays), [type_of(np.asarray(like))], body)
    return load(text, **options)(*arrays)[0]


def affine_map(loops, indices):
    return f"affine_map<({', '.join(loops)}) -> ({indices})>"


def generic(result, loops, inputs, output, body, reduced=""):
    """A linalg.generic. An operand is its name, type and indices. The body's arguments are %x,
    %y, %z and, for the output, %o. It yields %v."""
    operands = [*inputs, output]
    elements = [type.removeprefix("tensor<")[:-1].split("x")[-1] for _, type, _ in operands]
    maps = ", ".join(affine_map(loops, indices) for _, _, indices in operands)
    kinds = ", ".join('"reduction"' if loop in reduced else '"parallel"' for loop in loops)
    names = [*"xyz"[: len(inputs)], "o"]
    arguments = ", ".join(f"%{n}: {e}" for n, e in zip(names, elements, strict=True))
    ins = f"ins({', '.join(i[0] for i in inputs)} : {', '.join(i[1] for i in inputs)})"
    return f"""{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
        {ins if inputs else ""} outs({output[0]} : {output[1]}) {{
      ^bb0({arguments}):
        {body}
        linalg.yield %v : {elements[-1]}
    }} -> {output[1]}
    """


def sample(rng, shape, element="f32"):
    """Small whole numbers, whose sums and products are exact in any order."""
    return rng.integers(-3, 4, shape).astype(DTYPES[element])
