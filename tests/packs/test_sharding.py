"""What the partitioner emits, says and refuses. Its numbers are in test_sharding_numbers.py."""

import itertools
import json
import math
import re
from pathlib import Path

import pytest

import dslc

EXAMPLES = Path(__file__).parents[2] / "examples"
MATRIX = "tensor<12x12xi32>"


def annotated(name, value, sharding, type=MATRIX):
    grid = "" if sharding.startswith("@") else "@g split_axes = "
    return (
        f"%{name}_s = shard.sharding {grid}{sharding} : !shard.sharding\n"
        f"%{name} = shard.shard %{value} to %{name}_s : {type}\n"
    )


def function(body, grid="2x3", type=MATRIX, result=None):
    """Of the arguments %x and %y. It returns %r."""
    return (
        f"shard.grid @g(shape = {grid})\nshard.grid @h(shape = 6)\n"
        f"func.func @main(%x: {type}, %y: {type}) -> {result or type} {{\n"
        f"{body}return %r : {result or type}\n}}"
    )


def resharding(source, target, grid="2x3", type=MATRIX):
    return function(
        annotated("a", "x", source, type) + annotated("r", "a", target, type), grid, type
    )


def partitioned(text, **options):
    module = dslc.parse(text, **options)
    remarks = module.apply("shard-partition")
    return str(module), [each.message for each in remarks]


def collectives(text):
    return re.findall(r"shard\.(all_\w+|update_halo)", text)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("[[0]]", "[[0], []]", []),
        ("[[]]", "[[1, 0]]", ["all_slice"]),
        ("[[0, 1]]", "[[]]", ["all_gather"]),
        ("[[0, 1]]", "[[], [0, 1]]", ["all_to_all"]),
        ("[[0]]", "[[], [1]]", ["all_slice", "all_gather"]),
        ("[[0]] halo_sizes = [1, 1]", "[[0]]", []),
        ("[[0]] halo_sizes = [0, 0]", "[[0]] sharded_dims_offsets = [0, 6, 12]", []),
        (
            "[[0]] halo_sizes = [1, 1]",
            "[[], [0]] halo_sizes = [0, 2]",
            ["all_to_all", "update_halo"],
        ),
        ("[[0]]", "@h split_axes = [[0]]", ["all_gather", "all_slice"]),
    ],
)
def test_routes(source, target, expected):
    text, remarks = partitioned(resharding(source, target))
    assert not remarks
    assert collectives(text) == expected


def received(text, grid):
    """The elements that one device receives, over all the collectives."""
    total = 0
    for name, axes, shape in re.findall(r"shard\.(all_\w+) .*?axes = (\[.*?]).*?<(\S+)x", text):
        count = math.prod(grid[axis] for axis in json.loads(axes))
        share = {"all_slice": 0, "all_gather": count - 1, "all_to_all": 1 - 1 / count}[name]
        total += share * math.prod(map(int, shape.split("x")))
    return total


def test_swapping_axes_moves_less_than_gathering():
    text, _ = partitioned(resharding("[[0], [1]]", "[[1], [0]]", "2x2"))
    assert 0 < received(text, (2, 2)) < 144 - 36


def test_a_large_grid_ends_the_search_early():
    type = "tensor<64x64x64x64xf32>"
    text = resharding(
        "[[0, 1], [2, 3], [4, 5]]", "[[5], [4, 1], [], [3, 2, 0]]", "2x" * 5 + "2", type
    )
    output, _ = partitioned(text)
    assert "-> tensor<32x16x64x8xf32> {" in output
    assert "-> " + type not in output


@pytest.mark.parametrize("grid", ["?x?", "2x?"])
@pytest.mark.parametrize("type", [MATRIX, "tensor<?x12xi32>"])
def test_dynamic_sizes_verify(grid, type):
    splits = ["[[]]", "[[0]]", "[[1, 0]]", "[[0], [1]]", "[[], [0]] halo_sizes = [1, 0]"]
    for source, target in itertools.permutations(splits, 2):
        text, _ = partitioned(resharding(source, target, grid, type))
        assert collectives(text)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("[[0, 1]] halo_sizes = [1, 0]", "size 8 evenly among 6 devices"),
        ("[[], [0]]", "a dimension that a tensor<8xi32> lacks"),
        ("[[0]] sharded_dims_offsets = [0, 3, 7]", "end at 7, for a dimension of size 8"),
        ("[[0]] sharded_dims_offsets = [1, 3, 8]", "start at 0"),
        ("[[0]] halo_sizes = [5, 0]", "halo of 5 is wider than the pieces of 4"),
    ],
)
def test_refusals(target, message):
    with pytest.raises(dslc.Error) as raised:
        partitioned(resharding("[[]]", target, type="tensor<8xi32>"))
    [diagnostic] = raised.value.diagnostics
    assert message in diagnostic.message
    assert diagnostic.line == 7


def test_padding_near_the_largest_size():
    largest = 2**63 - 1
    text, _ = partitioned(resharding("[[]]", "[[0]]", str(largest), "tensor<8xi32>"))
    assert "-> tensor<1xi32>" in text
    with pytest.raises(dslc.Error, match="cannot pad a dimension") as raised:
        partitioned(resharding("[[]]", "[[0]]", "2", f"tensor<{largest}xi8>"))
    assert raised.value.diagnostics[0].line == 7


def test_halo_sizes_have_to_be_constants():
    target = annotated("r", "x", "[[0]] halo_sizes = [1, %n]")
    text, _ = partitioned(function("%n = arith.constant 2 : i64\n" + target))
    assert "-> tensor<9x12xi32>" in text
    with pytest.raises(dslc.Error, match="needs constants"):
        partitioned(function('%n = "other.size"() : () -> i64\n' + target))


def test_a_written_halo_update_has_to_fit_its_operand():
    update = f"%u = shard.update_halo %a on @g split_axes = [[0]] halo_sizes = [1, 2] : {MATRIX}\n"
    rest = update + annotated("r", "u", "[[0]] halo_sizes = [1, 2]")
    text, _ = partitioned(function(annotated("a", "x", "[[0]] halo_sizes = [1, 2]") + rest))
    assert collectives(text) == ["update_halo"]
    with pytest.raises(dslc.Error, match="does not fit its operand"):
        partitioned(function(annotated("a", "x", "[[0]]") + rest))


def test_tosa_tables_and_scales_are_split_with_their_channels():
    body = (
        annotated("a", "x", "[[0], [1]]", "tensor<4x6xi8>")
        + "%t = arith.constant dense<1> : tensor<256xi8>\n"
        "%m = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>\n"
        "%s = arith.constant dense<2> : tensor<6xi8>\n%z = arith.constant dense<0> : tensor<1xi8>\n"
        "%b = tosa.table %a, %t : (tensor<4x6xi8>, tensor<256xi8>) -> tensor<4x6xi8>\n"
        "%c = tosa.rescale %b, %m, %s, %z, %z {scale32 = true, rounding_mode = SINGLE_ROUND,"
        " per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<4x6xi8>,"
        " tensor<6xi32>, tensor<6xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4x6xi8>\n"
        + annotated("r", "c", "[[0], [1]]", "tensor<4x6xi8>")
    )
    text, remarks = partitioned(function(body, type="tensor<4x6xi8>"))
    assert "(tensor<2x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>)" in text
    assert collectives(text) == ["all_slice"]
    assert not remarks


@pytest.mark.parametrize(("dim", "expected"), [(1, []), (0, ["all_gather", "all_slice"])])
def test_softmax_needs_its_dimension_whole(dim, expected):
    type = "tensor<4x4xf32>"
    op = f"%b = linalg.softmax dimension({dim}) ins(%a : {type}) outs(%a : {type}) -> {type}\n"
    body = annotated("a", "x", "[[0]]", type) + op + annotated("r", "b", "[[0]]", type)
    assert collectives(partitioned(function(body, type=type))[0]) == expected


REDUCE = (
    "%e = arith.constant dense<1> : tensor<12xi32>\n"
    f"%r = linalg.reduce ins(%a : {MATRIX}) outs(%e : tensor<12xi32>) dimensions = [0]\n"
    "(%in: i32, %acc: i32) { %v = OP : i32 linalg.yield %v : i32 }\n"
)


@pytest.mark.parametrize(
    ("op", "result", "remark"),
    [
        (f'%r = "other.op"(%a) : ({MATRIX}) -> {MATRIX}\n', MATRIX, "has no sharding rule"),
        (f"%r = arith.addi %a, %b : {MATRIX}\n", MATRIX, "disagree"),
        (REDUCE.replace("OP", "arith.subi %in, %acc"), "tensor<12xi32>", "no known combiner"),
    ],
)
def test_remarks(op, result, remark):
    inputs = annotated("a", "x", "[[0]]") + annotated("b", "y", "[[], [0]]")
    text, remarks = partitioned(function(inputs + op, result=result))
    assert [remark in each for each in remarks] == [True]
    assert "all_reduce" not in text


def test_a_sharding_may_be_both_applied_and_returned():
    body = annotated("a", "x", "[[0]]") + "%r = arith.select %true, %a_s, %a_s : !shard.sharding\n"
    body = "%true = arith.constant true\n" + body
    text, remarks = partitioned(function(body, result="!shard.sharding"))
    assert "shard.sharding @g split_axes = [[0]]" in text
    assert not remarks


def test_a_function_whose_address_is_taken_keeps_its_type():
    type = f"({MATRIX}, {MATRIX}) -> {MATRIX}"
    user = f"func.func @user() {{ %f = constant @main : {type}\n return }}"
    text, _ = partitioned(resharding("[[0]]", "[[0]]") + user)
    assert collectives(text) == ["all_slice", "all_gather"]


def test_blocks_are_visited_after_their_dominators():
    body = f"cf.br ^define\n^use:\n%r = arith.addi %a, %a : {MATRIX}\ncf.br ^end\n^define:\n"
    text, _ = partitioned(function(body + annotated("a", "x", "[[0]]") + "cf.br ^use\n^end:\n"))
    assert "arith.addi %arg0, %arg0 : tensor<6x12xi32>" in text


def test_splats_are_made_in_pieces():
    body = (
        f"%c = arith.constant dense<2> : {MATRIX}\n%one = arith.constant 1 : i32\n"
        f"%e = tensor.empty() : {MATRIX}\n"
        f"%f = linalg.fill ins(%one : i32) outs(%e : {MATRIX}) -> {MATRIX}\n"
        + annotated("a", "x", "[[0]]")
        + f"%s = linalg.add ins(%a, %c : {MATRIX}, {MATRIX}) outs(%f : {MATRIX}) -> {MATRIX}\n"
        + annotated("r", "s", "[[0]]")
    )
    text, remarks = partitioned(function(body))
    assert text.count(MATRIX) == 1, "only the argument with no annotation is whole"
    assert not remarks


def test_the_example_gives_its_ops_sharding_rules():
    source = (EXAMPLES / "sharding.mlir").read_text(encoding="utf-8")
    text, remarks = partitioned(source, rules=EXAMPLES / "sharding.rules")
    assert "nn.softmax %arg0 : tensor<8x10xf32>" in text
    assert collectives(text) == ["all_reduce"]
    assert not remarks


def test_both_names_of_the_resharding_pass():
    text = resharding("[[0]]", "[[]]").replace("to %r_s", "to %r_s annotate_for_users")
    for name in "test-grid-resharding-partition", "test-mesh-resharding-spmdization":
        module = dslc.parse(text)
        module.apply(name)
        assert collectives(str(module)) == ["all_gather"]


def test_single_fold_removes_only_constants():
    module = dslc.parse(
        "func.func @f(%x: i32) -> i32 { %dead = arith.muli %x, %x : i32\n"
        "%a = arith.constant 2 : i32\n %b = arith.addi %a, %a : i32\n %c = arith.constant 4 : i32\n"
        "%d = arith.muli %x, %b : i32\n %e = arith.addi %d, %c : i32\n return %e : i32 }"
    )
    module.apply("test-single-fold")
    assert re.findall(r"arith\.(\w+ \d*)", str(module)) == ["constant 4", "muli ", "muli ", "addi "]


def test_the_conversion_in_the_manual(rules_file):
    page = (EXAMPLES.parent / "docs" / "sharding.md").read_text(encoding="utf-8")
    rules = rules_file(
        re.findall(r"```rules\n(import arith\nimport conversion.*?)```", page, re.S)[0]
    )
    source = (
        "func.func @f(%x: f64) -> f64 { %c = arith.constant 0.5 : f64\n"
        "%y = arith.addf %x, %c : f64\n return %y : f64 }"
    )
    module = dslc.parse(source, rules=rules)
    module.apply("narrow")
    assert "f64" not in str(module)
    assert "arith.constant 5.000000e-01 : f32" in str(module)
    module = dslc.parse(source.replace("addf", "mulf"), rules=rules)
    with pytest.raises(dslc.Error, match=r"no rule converts 'arith.mulf'.* from f64 to f32"):
        module.apply("narrow")


@pytest.mark.parametrize(
    ("type", "size"),
    [
        ("tensor<12x2xcomplex<f32>>", ", 192 bytes"),
        ("tensor<12x400000000000000000xf32>", ""),
        ("tensor<12x4000000000x4000000000xi8>", ""),
    ],
)
def test_the_report_gives_the_bytes_that_can_be_counted(type, size):
    module = dslc.parse(resharding("[[0]]", "[[]]", type=type))
    remarks = [each.message for each in module.apply("shard-partition=report")]
    assert remarks == [f"shard.all_gather along [0] gives each device {type}{size}"]
