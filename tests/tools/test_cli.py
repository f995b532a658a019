"""The commands: their flags, exit statuses and files."""

import os
import subprocess
import sys

import pytest

PROGRAM = """func.func @f(%x: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = arith.negf %x : f32
  %c = arith.addf %a, %b : f32
  return %c : f32
}
"""
RULE = "import arith\nrule r { match arith.addf(x, x) rewrite arith.NAME(x, x) }\n"


@pytest.mark.parametrize(
    "flags",
    [
        ["--cse"],
        ["-cse", "-allow-unregistered-dialect", "-"],
        ["--pass-pipeline=builtin.module(func.func(cse))"],
        ["-pass-pipeline", "builtin.module(inline, cse{})", "--mlir-disable-threading"],
    ],
)
def test_spellings_of_a_pass(cli, flags):
    assert cli("opt", *flags, stdin=PROGRAM).stdout.count("arith.negf") == 1


def test_a_nested_pipeline_runs_only_where_it_says(cli):
    done = cli("opt", "--pass-pipeline=builtin.module(builtin.module(cse))", stdin=PROGRAM)
    assert done.stdout.count("arith.negf") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["opt", "--stablehlo-simplfy"], "did you mean 'stablehlo-simplify'?"),
        (["opt", "--cse=fast"], "the pass 'cse' has no option 'fast'"),
        (["opt", "--pass-pipeline=builtin.module(cse"], "lacks the ')'"),
        (["opt", "a.mlir", "b.mlir"], "unrecognized arguments: b.mlir"),
        (["opts"], "did you mean 'opt'?"),
    ],
)
def test_wrong_usage(cli, arguments, message):
    done = cli(*arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_an_error_is_located_and_leaves_the_output_alone(cli, tmp_path):
    (tmp_path / "in.mlir").write_text(PROGRAM.replace("%a, %b", "%a, %z"))
    (tmp_path / "out.mlir").write_text("kept")
    done = cli("opt", "in.mlir", "-o", "out.mlir", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "in.mlir:4:23: error: '%z' is not defined",
        "  %c = arith.addf %a, %z : f32",
        "                      ^",
    ]
    assert (tmp_path / "out.mlir").read_text() == "kept"
    assert sorted(os.listdir(tmp_path)) == ["in.mlir", "out.mlir"]


def test_a_file_can_be_its_own_output(cli, tmp_path):
    (tmp_path / "f.mlir").write_text(PROGRAM)
    assert cli("opt", "f.mlir", "--cse", "-o", "f.mlir", cwd=tmp_path).returncode == 0
    assert (tmp_path / "f.mlir").read_text() == cli("opt", "--cse", stdin=PROGRAM).stdout


@pytest.mark.parametrize("flags", [["missing.mlir"], ["--rules", "missing.rules"], ["-o", "no/x"]])
def test_a_missing_file_is_named(cli, tmp_path, flags):
    done = cli("opt", *flags, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, f"{flags[-1]}: error: No such file or directory\n")


def test_split_input_counts_lines_from_the_top(cli):
    done = cli("opt", "--split-input-file", stdin=f"{PROGRAM}// -----\noops\n// -----\n{PROGRAM}")
    assert done.returncode == 1
    assert done.stderr.startswith("<stdin>:8:1: error:")
    assert done.stdout.count("func.func @f") == 2


def test_rules_are_compiled_again_only_after_a_change(cli, rules_file):
    path = rules_file(RULE.replace("NAME", "mulf"))
    merged = cli("opt", "--cse", stdin=PROGRAM).stdout
    assert "arith.mulf" in cli("opt", "--rules", path, stdin=merged).stdout
    assert "arith.mulf" in cli("opt", "--rules", path, stdin=merged, CC="false").stdout
    rules_file(RULE.replace("NAME", "divf"))
    assert "arith.divf" in cli("opt", "--rules", path, stdin=merged).stdout


def test_a_missing_compiler_is_named(cli, rules_file, tmp_path):
    path = rules_file(RULE.replace("NAME", "mulf"))
    done = cli("opt", "--rules", path, CC="no-such-cc", DSLC_CACHE=str(tmp_path))
    assert done.returncode == 1
    assert "needs a working C compiler" in done.stderr


def test_list_shows_passes_and_dialects(cli):
    listed = cli("list").stdout
    assert "  --cse\n      Merges ops that compute the same thing" in listed
    assert "stablehlo" in listed.partition("Dialects:")[2]


def test_opt_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "dslc", "opt", "--cse"]
    done = subprocess.run(command, input=PROGRAM, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "dslc.session.document" in imported
    assert not imported & {"numpy", "textx", "jinja2", "Cython"}


def test_opt_starts_without_the_slow_parts_of_the_standard_library():
    code = "import sys; old = set(sys.modules); import dslc.cli.opt; print(*set(sys.modules) - old)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "dslc.cli.opt" in done.stdout.split()
    assert not set(done.stdout.split()) & {"collections", "enum", "json", "re", "typing"}
