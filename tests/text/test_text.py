"""Reading and printing: numbers bit for bit, limits, and files as people save them."""

import random
import re
import resource
import struct
from contextlib import nullcontext

import pytest

import dslc

BOOLS = [i % 3 == 0 for i in range(128)]
AS_BYTES = bytes(BOOLS).hex().upper()
AS_BITS = sum(bit << i for i, bit in enumerate(BOOLS)).to_bytes(16, "little").hex().upper()
PROGRAM = """// Größe
func.func @f(%x: f32) -> f32 attributes {note = "größe", t.opaque = #t.a<1,
  2>} {
  %0 = arith.negf %x : f32  // →
  return %0 : f32
}
"""
RULES = "// Größe\nimport arith\nrule r {\n  match arith.negf(x)  // →\n  rewrite x\n}\n"
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "tabs": lambda text: re.sub(r"(?m)^  (?!2)", "\t", text).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


def holding(attribute):
    return f'"t.a"() {{a = {attribute}}} : () -> ()'


@pytest.mark.parametrize(
    ("type", "width"),
    [("f16", 16), ("bf16", 16), ("f32", 32), ("f64", 64), ("f8E4M3FN", 8), ("f8E5M2FNUZ", 8)],
)
def test_floats_survive_as_decimals(type, width):
    """Up to 100 elements print as decimals, and more as their bytes."""
    generator = random.Random(width)
    numbers = [generator.getrandbits(width) for _ in range(1000)]
    decimals = []
    for start in range(0, len(numbers), 100):
        listed = ", ".join(hex(each) for each in numbers[start : start + 100])
        printed = str(dslc.parse(holding(f"dense<[{listed}]> : tensor<100x{type}>")))
        decimals.append(re.search(r"\[(.*)\]", printed)[1])
    printed = str(dslc.parse(holding(f"dense<[{', '.join(decimals)}]> : tensor<1000x{type}>")))
    assert b"".join(n.to_bytes(width // 8, "little") for n in numbers).hex().upper() in printed


def test_decimals_are_rounded_to_the_nearest_float():
    generator = random.Random(1)
    numbers = [generator.uniform(-1, 1) * 10 ** generator.randint(-44, 38) for _ in range(500)]
    listed = ", ".join(f"{each:.17e}" for each in numbers)
    printed = str(dslc.parse(holding(f"dense<[{listed}]> : tensor<500xf32>")))
    assert struct.pack("<500f", *numbers).hex().upper() in printed


@pytest.mark.parametrize("digits", [AS_BYTES, AS_BITS])
@pytest.mark.parametrize("op", ["arith.constant", "stablehlo.constant"])
def test_booleans_keep_their_hex_encoding(op, digits):
    assert f'"0x{digits}"' in str(dslc.parse(f'%0 = {op} dense<"0x{digits}"> : tensor<128xi1>'))


@pytest.mark.parametrize(
    ("op", "digits"), [("arith.constant", AS_BITS), ("stablehlo.constant", AS_BYTES)]
)
def test_new_booleans_take_the_encoding_of_the_dialect(op, digits):
    listed = ", ".join(str(each).lower() for each in BOOLS)
    assert f'"0x{digits}"' in str(dslc.parse(f"%0 = {op} dense<[{listed}]> : tensor<128xi1>"))


@pytest.mark.parametrize(
    "text", ["[[0], [0]], [4, 5]> : tensor<3xi32>", "[[1, 1], [1, 1]], [4, 5]> : tensor<2x2xi8>"]
)
def test_sparse_indices_that_are_all_alike_are_written_out(text):
    assert text in str(dslc.parse(f'"t.op"() {{a = sparse<{text}}} : () -> ()'))


def test_an_alias_in_an_unknown_attribute_is_written_out():
    printed = str(dslc.parse("#m = affine_map<(i) -> (i)>\n" + holding("#t.layout<#m>")))
    assert "#t.layout<affine_map<(d0) -> (d0)>>" in printed


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(save, tmp_path):
    assert str(dslc.parse(save(PROGRAM))) == str(dslc.parse(PROGRAM))
    (tmp_path / "saved.rules").write_bytes(save(RULES))
    module = dslc.parse(PROGRAM)
    module.apply(rules=tmp_path / "saved.rules")
    assert "return %arg0" in str(module)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PROGRAM.encode("utf-16"), "UTF-16"),
        (PROGRAM.encode("utf-16-le"), "UTF-16"),
        (b"ML\xefR\x0d\x00", "this is MLIR bytecode"),
        ("\u201ct.a\u201d() : () -> ()".encode(), "U+201C"),
        ("module\u00a0{}".encode(), "U+00A0"),
    ],
)
def test_other_encodings_are_named(content, message):
    with pytest.raises(dslc.Error, match=re.escape(message)):
        dslc.parse(content)


def test_rules_in_another_encoding_are_refused(cli, tmp_path):
    (tmp_path / "old.rules").write_bytes("import arith\n// Größe\n".encode("latin-1"))
    done = cli("check", "old.rules", cwd=tmp_path)
    assert done.stderr == "old.rules:2:6: error: this file is not UTF-8 text\n"


@pytest.mark.parametrize(
    "text",
    [
        '"t.a"() ({' * 10**5,
        holding("[" * 10**5),
        holding("tuple<" * 10**5),
        holding("affine_map<(i) -> (" + "(" * 10**5),
        holding("affine_map<(i, j) -> (i" + " floordiv 2 + j" * 10**5 + ")>"),
        holding("#t.a" + "<" * 10**5),
        "#a0 = 1\n" + "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(10**4)),
    ],
    ids=["regions", "arrays", "types", "parentheses", "sums", "unknown", "aliases"],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(dslc.Error, match="nested more than 500 deep"):
        dslc.parse(text)


def test_aliases_cannot_blow_up():
    text = "#a0 = 1\n" + "".join(f"#a{i + 1} = [#a{i}, #a{i}]\n" for i in range(60))
    with pytest.raises(dslc.Error, match="has more than 100000000 parts"):
        dslc.parse(text)


def test_long_chains_of_locations_and_ops():
    count = 200_000
    text = '#l0 = loc("a")\n' + "".join(f'#l{i + 1} = loc("n"(#l{i}))\n' for i in range(count))
    chain = "".join(f"%{i + 1} = arith.negf %{i} : f32\n" for i in range(count))
    module = dslc.parse(text + f"func.func @f(%0: f32) {{\n{chain} return loc(#l{count})\n}}")
    module.apply("stablehlo-simplify")
    printed = module.text(locations=True)
    assert printed.count('loc("n"(') == count
    assert "arith.negf" not in printed


def test_a_location_may_be_defined_after_its_use():
    ops = "func.func @f(%x: i8 loc(#a)) {\n return loc(#b)\n} loc(#a)\n"
    aliases = '#a = loc("a.py":1:2)\n#b = loc("b"(#a))\n'
    early, late = (dslc.parse(text) for text in (aliases + ops, ops + aliases))
    for module in (early, late):
        module.apply("cse")
    assert late.text(locations=True) == early.text(locations=True)
    assert '%arg0: i8 loc("a.py":1:2)' in late.text(locations=True)


def test_dropped_modules_are_freed():
    def peak_after(count):
        for _ in range(count):
            str(dslc.parse(PROGRAM))
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    if "asan" in open("/proc/self/maps").read():  # noqa: SIM115
        pytest.skip("AddressSanitizer holds on to freed memory")
    settled = peak_after(200)
    assert peak_after(10_000) - settled < 2048  # KiB


@pytest.mark.parametrize("last", ["func.func private @f()", "func.func @g() { return }"])
def test_a_trailer_is_no_part_of_the_last_op(last):
    constant = "%0 = arith.constant dense_resource<blob> : tensor<2xi8>"
    trailer = '{-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-}'
    assert 'blob: "0x010000000102"' in str(dslc.parse(f"{constant}\n{last}\n{trailer}"))


@pytest.mark.parametrize(
    "attributes",
    [
        ['{s = "}", n = 1}', '{s = "}", n = 2}'],
        ["{n = 1 // }\n}", "{n = 1 // }\n, m}"],
        ["{d = {n = 1}, m = 1}", "{d = {n = 1}, m = 2}"],
        ["tensor<2xcomplex<f32>>", 'tensor<2xcomplex<f32>, "e">'],
        ['tensor<2xf32, ">a">', 'tensor<2xf32, ">b">'],
        [f"tensor<{size}xf32>" for size in range(3000)],
    ],
)
def test_texts_that_begin_alike_are_told_apart_in_a_long_file(attributes):
    alone = [str(dslc.parse(holding(each))).splitlines()[1] for each in attributes]
    text = "\n".join([" " * 2000, *map(holding, attributes * 2)])
    assert str(dslc.parse(text)).splitlines()[1:-1] == alone * 2


def test_each_line_reads_and_prints_in_a_long_file_as_it_does_alone():
    """They differ from one another in all the ways that a remembered line has to notice."""
    lines = [
        "%r = arith.subf %a, %b : f32",
        "%r = arith.subf %a, %a : f32",
        "%r = arith.subf %b, %p#1 : f32",
        "%r = arith.subf %p#0, %p#1 : f32",
        "%r = arith.subf %a, %b fastmath<nnan> : f32",
        '%r = arith.subf %a, %b {note = "%a"} : f32',
        '%r = arith.subf %a, %b {note = "%b"} : f32',
        '%r = arith.subf %a, %b {note = " loc(1)"} : f32',
        '%r = arith.subf %a, %b : f32 loc("x")',
        '%r = arith.subf %b, %a : f32 loc("y")',
        "%r = arith.subf %a, %b : f32 // %a",
        '%r = "arith.subf"(%b, %a) : (f32, f32) -> f32',
        "%r = tensor.insert %a into %t[%i] : tensor<?xf32>",
        "%r = arith.select %c, %a, %b : f32",
        "%r = arith.select %c, %t, %t : tensor<?xf32>",
        "%r = arith.select %m, %t, %u : tensor<?xi1>\n, tensor<?xf32>",
        "%r = tensor.extract_slice %t[%i] [1] [1] : tensor<?xf32> to tensor<1xf32>",
        "%r = tensor.extract_slice %u[0] [1] [%i] : tensor<?xf32> to tensor<1xf32>",
        '%r = "t.a"(%a) : (f32) -> f32',
        '%r = "t.a"(%a) <{n = 1}> : (f32) -> f32',
    ]
    head = """func.func @f(%a: f32, %b: f32, %c: i1, %i: index, %m: tensor<?xi1>,
        %t: tensor<?xf32>, %u: tensor<?xf32>) {\n%p:2 = "t.p"() : () -> (f32, f32)\n"""

    def printed(chosen):
        body = "".join(f"{line.replace('%r', f'%r{i}')}\n" for i, line in enumerate(chosen))
        shown = str(dslc.parse(f"{head}{body}return\n}}")).splitlines()[3:-3]
        return [line.partition(" = ")[2] for line in shown]

    alone = {line: printed([line])[0] for line in lines}
    chosen = random.Random(0).choices(lines, k=1000)
    assert printed(chosen) == [alone[line] for line in chosen]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("%r = arith.negf %i : f32", "has the type index, but is used here as f32"),
        ("%r = arith.negf %gone : f32", "%gone"),
        ("%r = arith.negf % : f32", "expected a name after '%'"),
        ("%r:2 = arith.negf %a : f32", "names are given for 2"),
    ],
)
def test_a_mistake_in_a_line_like_many_before_is_located(last, message):
    lines = [f"%r{i} = arith.negf %a : f32" for i in range(500)]
    body = "\n".join([*lines, last, "%s = arith.negf %a : f32", "return"])
    with pytest.raises(dslc.Error, match=f":502:.*{message}"):
        dslc.parse(f"func.func @f(%a: f32, %i: index) {{\n{body}\n}}")


@pytest.mark.parametrize(
    ("first", "second", "are_equal"),
    [
        ("!my.t<1,[a , b]>", "!my.t< 1, [a, b] >", True),
        ("!my.t<a b>", "!my.t<ab>", False),
        ('!my.t<"a b">', '!my.t<"a  b">', False),
        ("tensor<2xf32, #my.e<x=1>>", "tensor<2xf32, #my.e<x = 1>>", True),
        ("!quant.uniform<i8:f32, 0.5>", "!quant.uniform<i8<-128:127>:f32, 5.0e-01:0>", True),
        ("!quant.uniform<i8:f32, 0.5>", "!quant.uniform<u8:f32, 0.5>", False),
    ],
)
def test_spelling_does_not_tell_types_apart(first, second, are_equal):
    text = f"func.func @f(%x: {first}) -> {second} {{ return %x : {second} }}"
    with nullcontext() if are_equal else pytest.raises(dslc.Error, match="has the type"):
        dslc.parse(text)


def test_a_convolution_in_raw_form():
    sides = {"input": "batch", "kernel": "input_feature", "output": "batch"}
    raw = ", ".join(f"{side}_{first}_dimension = 0" for side, first in sides.items())
    raw += ", input_feature_dimension = 2, kernel_output_feature_dimension = 2"
    raw += ", output_feature_dimension = 2"
    raw += "".join(f", {side}_spatial_dimensions = [1]" for side in sides)
    text = str(dslc.parse(f'"t.a"() {{d = #stablehlo.conv<raw {raw}>}} : () -> ()'))
    assert "#stablehlo.conv<[b, 0, f]x[i, 0, o]->[b, 0, f]>" in text


@pytest.mark.parametrize(
    ("old", "new"),
    [("arith.addf", "arith.subf"), ("<none>", "<fast>"), ("%arg2, %arg3)", "%arg2, %arg2)")],
)
def test_a_named_op_with_another_body_keeps_it(old, new):
    named = """func.func @f(%a: $, %b: $) -> $ {
      %r = linalg.matmul ins(%a, %b : $, $) outs(%a : $) -> $
      return %r : $ }""".replace("$", "tensor<2x2xf32>")
    generic = dslc.parse(named).text(generic=True)
    changed = generic.replace(old, new)
    module = dslc.parse(changed)
    assert changed != generic and dslc.parse(str(module)).text(generic=True) == changed
