"""The forms that exporters other than JAX write."""

import numpy as np
import pytest
from programs import function, load, run, tensor

import dslc


def with_resource(type, digits):
    text = function([], [type], f"%r = arith.constant dense_resource<w> : {type}")
    return text + f'{{-# dialect_resources: {{builtin: {{w: "0x04000000{digits}"}}}} #-}}'


@pytest.mark.parametrize(
    ("element", "dtype"), [("f32", "f4"), ("i64", "i8"), ("i1", "?"), ("complex<f32>", "c8")]
)
def test_weights_in_a_resource(element, dtype):
    weights = np.array([[1, 0, 3], [-4, 5, 6]]).astype(dtype)
    (got,) = load(with_resource(tensor([2, 3], element), weights.tobytes().hex()))()
    assert (got.dtype, got.tolist()) == (weights.dtype, weights.tolist())


@pytest.mark.parametrize("digits", ["0000", "0000000Z"])
def test_a_resource_that_does_not_fit(digits):
    with pytest.raises(
        dslc.Error, match=r":2:6: .* does not hold the elements of the resource 'w'"
    ):
        load(with_resource("tensor<1xf32>", digits))


BLOCKS = """
func.func @main(%n: i32, %x: tensor<?xf32>) -> (i32, tensor<?xf32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^head(%n, %zero, %x : i32, i32, tensor<?xf32>)
^dead(%d: i32):
  cf.br ^head(%d, %d, %x : i32, i32, tensor<?xf32>)
^odd:
  %three = arith.constant 3 : i32
  %tripled = arith.muli %k, %three : i32
  %up = arith.addi %tripled, %one : i32
  %twice = stablehlo.add %y, %y : tensor<?xf32>
  cf.br ^head(%up, %more, %twice : i32, i32, tensor<?xf32>)
^head(%k: i32, %steps: i32, %y: tensor<?xf32>):
  %more = arith.addi %steps, %one : i32
  cf.switch %k : i32, [default: ^test, 1: ^done(%steps : i32), -1: ^done(%k : i32)]
^test:
  %is_odd = arith.trunci %k : i32 to i1
  %half = arith.shrsi %k, %one : i32
  cf.cond_br %is_odd, ^odd, ^head(%half, %more, %y : i32, i32, tensor<?xf32>)
^done(%count: i32):
  return %count, %y : i32, tensor<?xf32>
}"""


@pytest.mark.parametrize(("n", "steps", "factor"), [(1, 0, 1), (6, 8, 4), (-2, -1, 1)])
def test_several_blocks(n, steps, factor):
    count, y = load(BLOCKS)(n, np.float32([1, 2]))
    assert (count, y.tolist()) == (steps, [factor, 2 * factor])


def test_many_blocks_grow_no_faster_than_their_number():
    def size(count):
        steps = "".join(
            f"cf.br ^b{i}(%v{i} : i32)\n^b{i}(%w{i}: i32):\n"
            f"%v{i + 1} = arith.addi %w{i}, %v0 : i32\n"
            for i in range(count)
        )
        module = dslc.parse(f"func.func @main(%v0: i32) -> i32 {{{steps} return %v{count} : i32}}")
        module.apply("lower-to-core")
        assert dslc.load(module)(2)[0] == 2 * count + 2
        return len(list(module.walk()))

    assert size(400) < 4.2 * size(100)


def test_blocks_in_a_region():
    body = """%r = scf.execute_region -> f32 {
      cf.cond_br %a, ^yes, ^no
    ^yes:
      scf.yield %b : f32
    ^no:
      %minus = arith.negf %b : f32
      scf.yield %minus : f32
    }"""
    program = load(function(["i1", "f32"], ["f32"], body))
    assert [program(np.bool_(each), 2.0)[0] for each in (True, False)] == [2, -2]


def test_affine_loops_and_conditions():
    body = """%zero = arith.constant 0 : index
    %r = affine.for %i = max affine_map<()[n] -> (1, n - 20)>()[%a]
        to min affine_map<()[n] -> (n, 30)>()[%a] step 3 iter_args(%total = %zero) -> index {
      %p:2 = affine.delinearize_index %i into (4) : index, index
      %term = affine.if affine_set<(i) : (i - 5 >= 0, i mod 2 == 0)>(%i) -> index {
        %flat = affine.linearize_index [%p#0, %p#1] by (9, 100) : index
        affine.yield %flat : index
      } else {
        affine.yield %zero : index
      }
      %next = arith.addi %total, %term : index
      affine.yield %next : index
    }"""
    program = load(function(["index"], ["index"], body))
    for n in 0, 17, 40:
        steps = [i for i in range(max(1, n - 20), min(n, 30), 3) if i >= 5 and i % 2 == 0]
        assert program(n)[0] == sum(i // 4 * 100 + i % 4 for i in steps)


def test_softmax_of_large_numbers():
    x, type = np.float32([[1000, -5], [1001, -np.inf], [999, 0]]), "tensor<3x2xf32>"
    want = np.exp(x - x.max(0)) / np.exp(x - x.max(0)).sum(0)
    body = f"%r = linalg.softmax dimension(0) ins(%a : {type}) outs(%a : {type}) -> {type}"
    np.testing.assert_allclose(run(body, [x], want), want, 1e-6)


def test_pack_and_unpack_with_padding_and_both_orders():
    plain, tiled = "tensor<5x2x7xi32>", "tensor<2x2x3x4x2xi32>"
    how = "outer_dims_perm = [1, 2, 0] inner_dims_pos = [2, 0] inner_tiles = [4, 2]"
    body = f"""%empty = tensor.empty() : {tiled}
    %r = linalg.pack %a padding_value(%b : i32) {how} into %empty : {plain} -> {tiled}
    %s = linalg.unpack %r {how} into %a : {tiled} -> {plain}"""
    x = np.arange(70, dtype="i4").reshape(5, 2, 7)
    packed, back = load(function([plain, "i32"], [tiled, plain], body))(x, -1)
    padded = np.pad(x, ((0, 1), (0, 0), (0, 1)), constant_values=-1)
    np.testing.assert_array_equal(packed, padded.reshape(3, 2, 2, 2, 4).transpose(2, 3, 0, 4, 1))
    np.testing.assert_array_equal(back, x)


def test_packing_unsigned_numbers_with_padding():
    plain, tiled = "tensor<3xui8>", "tensor<2x2xui8>"
    body = f"""%empty = tensor.empty() : {tiled}
    %r = linalg.pack %a padding_value(%b : ui8) inner_dims_pos = [0] inner_tiles = [2] into %empty
      : {plain} -> {tiled}"""
    (packed,) = load(function([plain, "ui8"], [tiled], body))(np.uint8([1, 2, 200]), np.uint8(255))
    assert packed.tolist() == [[1, 2], [200, 255]]


def test_branches_with_complex_unsigned_numbers_are_left():
    type = "complex<ui8>"
    module = dslc.parse(function([type], [type], f"cf.br ^b(%a : {type})\n^b(%r: {type}):"))
    module.apply("lower-to-core")
    assert "cf.br" in str(module)


def test_tuples_in_signatures_calls_and_loops():
    pair = "tuple<tensor<i32>, tuple<tensor<2xf32>>>"
    text = f"""
    func.func private @step(%p: {pair}) -> {pair} attributes {{no_inline}} {{
      %n = stablehlo.get_tuple_element %p[0] : ({pair}) -> tensor<i32>
      %inner = stablehlo.get_tuple_element %p[1] : ({pair}) -> tuple<tensor<2xf32>>
      %x = stablehlo.get_tuple_element %inner[0] : (tuple<tensor<2xf32>>) -> tensor<2xf32>
      %half = stablehlo.constant dense<2> : tensor<i32>
      %m = stablehlo.divide %n, %half : tensor<i32>
      %y = stablehlo.add %x, %x : tensor<2xf32>
      %new = stablehlo.tuple %y : tuple<tensor<2xf32>>
      %q = stablehlo.tuple %m, %new : {pair}
      return %q : {pair}
    }}
    func.func @main(%start: {pair}) -> {pair} {{
      %token = stablehlo.create_token : !stablehlo.token
      %r:2 = stablehlo.while(%p = %start, %t = %token) : {pair}, !stablehlo.token cond {{
        %n = stablehlo.get_tuple_element %p[0] : ({pair}) -> tensor<i32>
        %go = stablehlo.convert %n : (tensor<i32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      }} do {{
        %q = func.call @step(%p) : ({pair}) -> {pair}
        stablehlo.return %q, %t : {pair}, !stablehlo.token
      }}
      return %r#0 : {pair}
    }}"""
    assert [each.tolist() for each in load(text)(5, np.float32([1, 2]))] == [0, [8, 16]]


def constant_function(name, number):
    return f"func.func @{name}() -> i32 {{ %0 = arith.constant {number} : i32\n return %0 : i32 }}"


def test_an_entry_in_a_nested_module():
    caller = "func.func @main() -> i32 { %0 = call @f() : () -> i32\n return %0 : i32 }"
    inner = f"module {{ module @inner {{ {constant_function('f', 2)} {caller} }} }}"
    assert load(constant_function("f", 1) + inner)()[0] == 2
    with pytest.raises(dslc.Error, match="has a function @main, and so has an earlier module"):
        load(inner + inner)


def test_a_pack_brings_its_own_lowering(rules_file):
    rules = rules_file("""
import arith
import conversion

dialect coins {
  type purse {}
  op merge(a, b = a) -> result = a [pure]
}

fn plain(type: Type) -> Type = if type is !coins.purse() then i64 else type

rule merge {
  match coins.merge(a, b)
  rewrite arith.addi(a, b) -> i64
}

meaning pass "lower-coins" { convert signatures(plain), merge }
""")
    type = "!coins.purse"
    text = function([type], [type], f'%r = "coins.merge"(%a, %a) : ({type}, {type}) -> {type}')
    assert dslc.load(dslc.parse(text, rules=rules))(21)[0] == 42


def test_a_refusal_names_the_op_in_the_file():
    body = """%x = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi48>
    %r = tosa.cast %x : (tensor<2xi48>) -> tensor<2xf32>"""
    text = function(["tensor<2xf32>"], ["tensor<2xf32>"], body)
    with pytest.raises(dslc.Error, match=r"'tosa\.cast' cannot be run on the type i48"):
        load(text)


def test_the_largest_gap_in_a_dimension_of_one_element():
    body = f"""%r = stablehlo.pad %a, %b, low = [1], high = [0], interior = [{2**63 - 1}]
      : (tensor<?xi8>, tensor<i8>) -> tensor<?xi8>"""
    program = load(function(["tensor<?xi8>", "tensor<i8>"], ["tensor<?xi8>"], body))
    assert program(np.int8([5]), np.int8(9))[0].tolist() == [9, 5]
    for count in (2, 3):
        with pytest.raises(dslc.Error):
            program(np.ones(count, "i1"), np.int8(9))


@pytest.mark.parametrize(("spacing", "expected"), [(1, [21, 32]), (2, [1, 20, 2, 30])])
def test_an_empty_padding_is_none(spacing, expected):
    types = ["tensor<1x3x1xi32>", "tensor<2x1x1xi32>", f"tensor<1x{len(expected)}x1xi32>"]
    body = f"""%r = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
      window = {{pad = [], lhs_dilate = [{spacing}]}}
      {{batch_group_count = 1, feature_group_count = 1}} : ({types[0]}, {types[1]}) -> {types[2]}"""
    program = load(function(types[:2], types[2:], body))
    (got,) = program(np.int32([1, 2, 3]).reshape(1, 3, 1), np.int32([1, 10]).reshape(2, 1, 1))
    assert got.ravel().tolist() == expected
