"""Generated programs. Each grows in proportion to its argument, and is the same on every run."""

import random
from collections.abc import Iterable

_MAPS = """#same = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
#last = affine_map<(i, j) -> (j)>
"""
_MATRIX, _VECTOR = "tensor<32x32xf32>", "tensor<32xf32>"


def function(name: str, parameters: str, lines: Iterable[str], result: str, type: str) -> str:
    body = "".join(f"  {line}\n" for line in lines)
    return f"func.func @{name}({parameters}) -> {type} {{\n{body}  return {result} : {type}\n}}\n"


def _elementwise(name: str, op: str, first: str, map: str, second: str, type: str) -> list[str]:
    """`map` and `type` are those of the second operand."""
    return [
        f"{name} = linalg.generic {{indexing_maps = [#same, {map}, #same],"
        f' iterator_types = ["parallel", "parallel"]}}'
        f" ins({first}, {second} : {_MATRIX}, {type}) outs(%init : {_MATRIX}) {{",
        "^body(%s: f32, %t: f32, %unused: f32):",
        f"  %u = arith.{op} %s, %t : f32",
        "  linalg.yield %u : f32",
        f"}} -> {_MATRIX}",
    ]


def _layers(name: str, count: int, chance: random.Random) -> str:
    """Matrix products, each followed by a few elementwise ops that fuse into one."""
    lines, last = [f"%init = tensor.empty() : {_MATRIX}"], "%a"
    for layer in range(count):
        lines.append(
            f"%p{layer} = linalg.matmul ins({last}, %b : {_MATRIX}, {_MATRIX})"
            f" outs(%a : {_MATRIX}) -> {_MATRIX}"
        )
        last = f"%p{layer}"
        for step in range(chance.randint(3, 7)):
            map, other, type = chance.choice(
                [("#same", "%a", _MATRIX), ("#flip", "%b", _MATRIX), ("#last", "%v", _VECTOR)]
            )
            op = chance.choice(["addf", "subf", "mulf", "minimumf"])
            lines += _elementwise(f"%e{layer}_{step}", op, last, map, other, type)
            last = f"%e{layer}_{step}"
    return function(name, f"%a: {_MATRIX}, %b: {_MATRIX}, %v: {_VECTOR}", lines, last, _MATRIX)


def fusion(layers: int) -> str:
    return _MAPS + _layers("main", layers, random.Random(0))


def small_functions(count: int) -> str:
    chance = random.Random(0)
    return _MAPS + "".join(_layers(f"f{i}", 2, chance) for i in range(count))


def shapes(steps: int) -> str:
    """The running shape is combined with three sizes of a tensor, again and again."""
    chance = random.Random(0)
    data, one, three = "tensor<?x?x?x?xf32>", "tensor<1xi32>", "tensor<3xi32>"
    lines, last = [], "%start"
    for i in range(steps):
        for j in range(3):
            lines += [
                f"%n{i}_{j} = stablehlo.get_dimension_size %t, dim = {chance.randrange(4)}"
                f" : ({data}) -> tensor<i32>",
                f"%w{i}_{j} = stablehlo.reshape %n{i}_{j} : (tensor<i32>) -> {one}",
            ]
        op = chance.choice(["add", "multiply", "maximum", "and"])
        lines += [
            f"%k{i} = stablehlo.concatenate %w{i}_0, %w{i}_1, %w{i}_2, dim = 0"
            f" : ({one}, {one}, {one}) -> {three}",
            f"%s{i} = stablehlo.{op} %k{i}, {last} : {three}",
        ]
        last = f"%s{i}"
    return function("main", f"%t: {data}, %start: {three}", lines, last, three)


def sharded(steps: int) -> str:
    """Annotated elementwise ops, with a change of split between most of them."""
    chance = random.Random(0)
    splits = {"%rows": "[[0]]", "%columns": "[[], [0]]", "%whole": "[[]]"}
    lines = [
        f"{n} = shard.sharding @line split_axes = {s} : !shard.sharding" for n, s in splits.items()
    ]
    lines.append(f"%d0 = shard.shard %a to %rows : {_MATRIX}")
    for i in range(steps):
        split = chance.choice(list(splits))
        lines += [
            f"%i{i} = shard.shard %d{i} to {split} annotate_for_users : {_MATRIX}",
            f"%o{i} = tosa.{chance.choice(['exp', 'floor'])} %i{i} : ({_MATRIX}) -> {_MATRIX}",
            f"%d{i + 1} = shard.shard %o{i} to {split} : {_MATRIX}",
        ]
    lines.append(f"%end = shard.shard %d{steps} to %rows annotate_for_users : {_MATRIX}")
    return "shard.grid @line(shape = 2)\n" + function(
        "main", f"%a: {_MATRIX}", lines, "%end", _MATRIX
    )


def _projection(name: str, rows: int, width: int, hidden: int) -> str:
    """`tanh(x @ up) @ down + x`, with the batch split along one axis of the grid and the hidden
    units along the other. Each value and each use is annotated, as propagation leaves them."""
    lines: list[str] = []

    def annotated(value: tuple[str, str, str], kind: str = "") -> tuple[str, str, str]:
        (source, type, split), n = value, len(lines)
        lines.append(f"%s{n} = shard.sharding @grid split_axes = {split} : !shard.sharding")
        lines.append(f"%a{n} = shard.shard {source} to %s{n} {kind} : {type}")
        return f"%a{n}", type, split

    def made(text: str, type: str, split: str) -> tuple[str, str, str]:
        lines.append(f"%v{len(lines)} = {text}")
        return annotated((f"%v{len(lines) - 1}", type, split))

    def structured(op: str, *values: tuple[str, str, str]) -> tuple[str, str, str]:
        *given, (output, type, split) = [annotated(each, "annotate_for_users") for each in values]
        names, types = (", ".join(each[i] for each in given) for i in (0, 1))
        given_text = f"{names} : {types}" if given else "%zero : f32"
        return made(f"linalg.{op} ins({given_text}) outs({output} : {type}) -> {type}", type, split)

    shapes = (rows, width), (width, hidden), (hidden, width), (rows, hidden)
    outer, first, second, inner = (f"tensor<{a}x{b}xf32>" for a, b in shapes)
    x, up = annotated(("%x", outer, "[[0]]")), annotated(("%up", first, "[[], [1]]"))
    down = annotated(("%down", second, "[[1]]"))
    lines.append("%zero = arith.constant 0.0 : f32")
    wide = made(f"tensor.empty() : {inner}", inner, "[[0], [1]]")
    narrow = made(f"tensor.empty() : {outer}", outer, "[[0]]")
    h = structured("tanh", structured("matmul", x, up, structured("fill", wide)), wide)
    y = structured("add", structured("matmul", h, down, structured("fill", narrow)), x, narrow)
    parameters = f"%x: {outer}, %up: {first}, %down: {second}"
    return function(name, parameters, lines, annotated(y, "annotate_for_users")[0], outer)


def annotated_layers(count: int) -> str:
    chance = random.Random(0)
    sizes = [[64 * chance.randint(1, 6) for _ in range(3)] for _ in range(count)]
    functions = "".join(_projection(f"f{i}", *each) for i, each in enumerate(sizes))
    return f"shard.grid @grid(shape = 2x2)\n{functions}"


def layouts(steps: int) -> str:
    """Calls and transposes that undo each other. One argument has a user in every step."""
    lines, types = [], f"({_MATRIX}) -> {_MATRIX}"
    for i in range(steps):
        lines += [
            f"%t{i} = stablehlo.transpose %x, dims = [1, 0] : {types}",
            f"%c{i} = func.call @flip(%t{i}) : {types}",
            f"%y{i + 1} = stablehlo.add %y{i}, %c{i} : {_MATRIX}",
        ]
    flip = [f"%f = stablehlo.transpose %x, dims = [1, 0] : {types}"]
    main = function("main", f"%x: {_MATRIX}, %y0: {_MATRIX}", lines, f"%y{steps}", _MATRIX)
    return main + function("flip", f"%x: {_MATRIX}", flip, "%f", _MATRIX)


def casts(steps: int) -> str:
    """Paddle's layers, with a cast there and back after each."""
    held, lines = "!infrt.dense_tensor<GPU, FP32, NCHW>", []
    binary = f"({_MATRIX}, {_MATRIX}) -> {_MATRIX}"
    for i in range(steps):
        lines += [
            f'%m{i} = "pd.matmul_v2"(%y{i}, %x) : {binary}',
            f'%a{i} = "pd.elementwise_add"(%m{i}, %x) : {binary}',
            f'%h{i} = "infrt.tensor_cast"(%a{i}) : ({_MATRIX}) -> {held}',
            f'%y{i + 1} = "infrt.tensor_cast"(%h{i}) : ({held}) -> {_MATRIX}',
        ]
    return function("main", f"%x: {_MATRIX}, %y0: {_MATRIX}", lines, f"%y{steps}", _MATRIX)


def chain(steps: int) -> str:
    """Elementwise ops with nothing between them, which all fuse into one."""
    lines = [f"%init = tensor.empty() : {_MATRIX}"]
    for i in range(steps):
        lines += _elementwise(f"%y{i + 1}", "addf", f"%y{i}", "#same", "%x", _MATRIX)
    parameters = f"%x: {_MATRIX}, %y0: {_MATRIX}"
    return _MAPS + function("main", parameters, lines, f"%y{steps}", _MATRIX)


def reductions(steps: int) -> str:
    """Sums of all-reduces of one argument, of which a single one is needed."""
    reduce = f"shard.all_reduce %x on @line grid_axes = [0] : {_MATRIX} -> {_MATRIX}"
    lines = [f"%y0 = {reduce}"]
    for i in range(steps):
        lines += [f"%r{i} = {reduce}", f"%y{i + 1} = arith.addf %y{i}, %r{i} : {_MATRIX}"]
    main = function("main", f"%x: {_MATRIX}", lines, f"%y{steps}", _MATRIX)
    return f"shard.grid @line(shape = 2)\n{main}"


def unsigned_calls(steps: int) -> str:
    """As many functions as calls, with an op that keeps its unsigned types in each."""
    type = "tensor<4xui8>"
    body = [f"%y = stablehlo.add %x, %x : {type}"]
    calls = [f"%y{i + 1} = func.call @f{i}(%y{i}) : ({type}) -> {type}" for i in range(steps)]
    callees = "".join(function(f"f{i}", f"%x: {type}", body, "%y", type) for i in range(steps))
    return callees + function("main", f"%y0: {type}", calls, f"%y{steps}", type)
