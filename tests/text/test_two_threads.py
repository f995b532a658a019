"""A large text gives the same output and the same errors with the helper thread as without it."""

import random

import pytest

LINES = 12000
DIALECT = """
dialect toy {
  op twice(x: any) -> (y: any) {
    syntax "$x attr-dict `:` type($x) `->` type($y)"
  }
}
"""
LIST_USERS = """
import func
pass "list-users" on func.func {
  let values = [value for op in self.nested_ops for value in op.results]
  self.remark([user.location.text for value in values for user in value.users].join(" "))
}
"""


def steps(count, indent="  ", prefix="v"):
    lines = [f"{indent}%{prefix}0 = arith.negf %x : tensor<4xf32>"]
    for i in range(1, count):
        name, last, early = f"%{prefix}{i}", f"%{prefix}{i - 1}", f"%{prefix}{i // 3}"
        if i % 50 == 0:
            lines += [
                f"{indent}{name} = scf.if %c -> (tensor<4xf32>) {{",
                f"{indent}  %inner = arith.mulf {last}, {early} : tensor<4xf32>",
                f"{indent}  scf.yield %inner : tensor<4xf32>",
                f"{indent}}} else {{",
                f"{indent}  scf.yield {last} : tensor<4xf32>",
                f"{indent}}} loc(#later)",
            ]
        else:
            tail = f'{{note = {i % 700}}} : tensor<4xf32> loc("step {i % 900}")'
            lines.append(f"{indent}{name} = arith.addf {last}, {early} {tail}")
    return lines


def function(name, count):
    return [
        f"func.func @{name}(%x: tensor<4xf32>, %c: i1) -> tensor<4xf32> {{",
        *steps(count),
        f"  return %v{count - 1} : tensor<4xf32>",
        "}",
    ]


def graph(count):
    """Each op uses one from far behind it and one from far ahead."""
    return [
        f'%v{i} = "my.node"(%v{i // 2}, %v{(i + count // 2) % count}) : (i32, i32) -> i32'
        for i in range(count)
    ]


SHAPES = {
    "one_function": function("f", LINES),
    "many_functions": [line for i in range(LINES // 60) for line in function(f"f{i}", 60)],
    "two_functions": function("f", LINES // 4) + function("g", LINES),
    "nested": ["module {", *("  " + line for line in function("f", LINES)), "}"],
    "graph": graph(LINES),
}
ADDED = {
    "defined_twice": "%v7 = arith.negf %x : tensor<4xf32>",
    "shadowed": "scf.execute_region { %v7 = arith.constant 1 : i8 scf.yield }",
    "undefined": "%new = arith.negf %nowhere : tensor<4xf32>",
    "out_of_scope": "%new = arith.negf %inner : tensor<4xf32>",
    "other_type": "%new = arith.negf %v3 : tensor<5xf32>",
    "no_such_result": "%new = arith.negf %v3#1 : tensor<4xf32>",
    "used_too_early": f"%new = arith.negf %v{LINES - 1} : tensor<4xf32>",
    "syntax": "%new = arith.negf : tensor<4xf32>",
    "refused_by_verifier": "%new = arith.trunci %c : i1 to i8",
    "no_such_symbol": "func.call @nowhere() : () -> ()",
    "no_such_alias": '"my.op"() : () -> () loc(#nowhere)',
    "no_such_block": "cf.br ^nowhere",
    "next_block": "cf.br ^next\n^next:",
    "distinct": '"my.op"() {a = distinct[1]<1>, b = distinct[0]<>} : () -> ()',
    "opaque": '"my.op"() {a = #my.thing< 1,2 >, b = #my.thing<1, 2>} : () -> ()',
    "new_dialect": "%new = math.exp %v3 : tensor<4xf32>",
    "own_dialect": "%new = toy.twice %v3 : tensor<4xf32> -> i8",
    "map": '"my.op"() {a = affine_map<(d0) -> (d0 + 1)>} : () -> ()',
    "broken_line": "%new =\n  arith.negf\n  %v3\n  : tensor<4xf32>",
}


def with_line(lines, line, *fractions):
    lines = list(lines)
    for fraction in sorted(fractions, reverse=True):
        at = int(len(lines) * fraction)
        at = next(i for i in range(at, len(lines)) if lines[i].startswith("  %v"))
        lines.insert(at, "  " + line.replace("%new", f"%new{at}"))
    return lines


@pytest.fixture
def both(cli, tmp_path):
    def run(parts, *flags):
        path = tmp_path / "large.mlir"
        texts = ["\n".join([*lines, '#later = loc("later")', ""]) for lines in parts]
        path.write_text("// -----\n".join(texts))
        command = ["opt", path, "--split-input-file", "--mlir-print-debuginfo", *flags]
        alone, helped = cli(*command, "--mlir-disable-threading"), cli(*command)
        assert alone.returncode in (0, 1)
        assert (helped.returncode, helped.stderr) == (alone.returncode, alone.stderr)
        assert helped.stdout.splitlines() == alone.stdout.splitlines()
        return alone

    return run


@pytest.mark.parametrize("flags", [[], ["--mlir-print-op-generic"], ["--cse", "--canonicalize"]])
def test_whole_modules(both, flags):
    assert both(SHAPES.values(), *flags).returncode == 0


def test_a_module_large_enough_for_the_helper_to_name(both):
    assert both([function("f", 8 * LINES)]).returncode == 0


@pytest.mark.parametrize("case", ADDED)
def test_an_unusual_line_anywhere(both, rules_file, case):
    places = [(0.3,), (0.6,), (0.95,), (0.1, 0.8)]
    parts = [with_line(SHAPES["one_function"], ADDED[case], *each) for each in places]
    parts.append(with_line(SHAPES["two_functions"], ADDED[case], 0.7))
    both(parts, "--rules", rules_file(DIALECT))


def test_the_first_of_two_errors_is_reported(both):
    lines = with_line(SHAPES["one_function"], ADDED["refused_by_verifier"], 0.2, 0.9)
    first = next(i for i, line in enumerate(lines, 1) if "trunci" in line)
    assert f"large.mlir:{first}:" in both([lines]).stderr.splitlines()[0]


def test_uses_keep_their_order(both, rules_file):
    done = both([SHAPES["one_function"]], "--rules", rules_file(LIST_USERS), "--list-users")
    assert done.stderr.count("remark") == 1


@pytest.mark.parametrize("shape", SHAPES)
def test_damaged_modules(both, shape):
    chance = random.Random(shape)
    parts = []
    for _ in range(8):
        lines = list(SHAPES[shape])
        at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
        cut = chance.randrange(len(lines[at]))
        lines[at] = chance.choice(["", lines[other], lines[at][:cut], lines[at][cut:]])
        parts.append(lines)
    both(parts)
