"""What goes wrong is an error at the op's place, and nothing is left running or written."""

import os
import signal
import threading

import numpy as np
import pytest
from programs import function, generic, load

import dslc

ANY = "tensor<?xi64>"
INDEXED = "%i = arith.index_cast %x : i64 to index\n%v = tensor.extract %a[%i] : tensor<?xi64>"
ADD = "%v = arith.addi %x, %o : i64"
FOREVER = """%true = arith.constant true
  %r = scf.while (%x = %a) : (i64) -> i64 { scf.condition(%true) %x : i64 } do {
  ^bb0(%x: i64):
    %next = arith.addi %x, %a : i64
    scf.yield %next : i64
  }"""


@pytest.mark.parametrize(
    ("body", "size", "message"),
    [
        (
            f"%r = tensor.extract_slice %a[1] [%b] [2] : {ANY} to {ANY}",
            2,
            "2:6: error: 'tensor.extract_slice' reaches the index 3 in dimension 0, whose size",
        ),
        (
            f"%r = tensor.extract_slice %a[0] [%b] [{1 << 62}] : {ANY} to {ANY}",
            5,
            "reaches an index beyond",
        ),
        (f"%r = tensor.empty(%b) : {ANY}", -4, "needs the size -4, which is negative"),
        (f"%r = tensor.empty(%b) : {ANY}", 1 << 45, f"cannot allocate {8 << 45} bytes"),
        (f"%r = tensor.empty(%b) : {ANY}", 1 << 62, "more than 2\\^63 bytes"),
        (
            generic("%r", "i", [("%a", ANY, "i")], ("%a", ANY, "i"), INDEXED),
            0,
            "6:6: error: 'tensor.extract' reaches the index 7 in dimension 0",
        ),
        (
            f"%e = tensor.empty(%b) : {ANY}\n"
            + generic("%r", "i", [("%a", ANY, "i")], ("%e", ANY, "i"), ADD),
            5,
            "'linalg.generic' finds the sizes 3 and 5 for its loop d0",
        ),
        (
            f"""%two = tensor.cast %a : {ANY} to tensor<2xi64>
            %r = tensor.concat dim(0) %two, %a : (tensor<2xi64>, {ANY}) -> {ANY}""",
            0,
            "'tensor.cast' needs the size 2 in dimension 0, and finds 3",
        ),
        (
            f"""%small = arith.index_cast %b : index to i1
            cf.assert %small, "{{odd}} is wanted"
            %r = tensor.empty(%b) : {ANY}""",
            2,
            "3:13: error: 'cf.assert' failed: {odd} is wanted",
        ),
        (
            f"scf.for %i = %b to %b step %b {{}}\n%r = tensor.empty(%b) : {ANY}",
            0,
            "needs a positive step, not 0",
        ),
        (f"%r = func.call @main(%a, %b) : ({ANY}, index) -> {ANY}", 0, "recursion is too deep"),
        (f'%r = "my.op"() : () -> {ANY}', 0, "2:6: error: 'my.op' cannot be run"),
        (
            f"%wide = arith.constant 1 : i128\n%r = tensor.empty(%b) : {ANY}",
            0,
            "cannot be run on the type i128",
        ),
    ],
)
def test_errors_name_the_op(body, size, message):
    with pytest.raises(dslc.Error, match=message):
        load(function([ANY, "index"], [ANY], body))(np.int64([0, 7, 1]), size)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "takes 1 argument"),
        ([np.zeros((2, 3))], r"takes float32\[2, \?\] as arg0, not float64\[2, 3\]"),
        ([np.zeros((3, 3), np.float32)], r"not float32\[3, 3\]"),
        ([np.zeros(2, np.float32)], r"not float32\[2\]"),
        ([[[1], [2, 3]]], "as arg0"),
    ],
)
def test_wrong_arguments(arguments, message):
    type = "tensor<2x?xf32>"
    with pytest.raises(dslc.Error, match=message):
        load(function([type], [type], f"%r = arith.negf %a : {type}"))(*arguments)


def test_any_layout_is_read_and_the_module_is_left_alone():
    module = dslc.parse(function([ANY], [ANY], f"%r = stablehlo.negate %a : {ANY}"))
    before, program = str(module), dslc.load(module)
    unaligned = np.frombuffer(b"\0" + np.arange(4).tobytes(), np.int64, offset=1)
    for array in unaligned, np.arange(4, dtype=">i8"), np.broadcast_to(3, 4), np.arange(8)[::-2]:
        assert (program(array)[0] == -array).all()
    assert str(module) == before
    assert program.inputs == program.outputs == (((None,), np.int64),)


@pytest.mark.parametrize("grid", ["", "shard.grid @g(shape = 3)"])
def test_an_endless_loop_can_be_interrupted(grid):
    program = load(grid + function(["i64"], ["i64"], FOREVER), sharding="per-device")
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        program(np.ones(program.grid, np.int64))


@pytest.fixture
def files(tmp_path):
    type = "tensor<2xbf16>"
    (tmp_path / "p.mlir").write_text(function([type], [type], f"%r = arith.addf %a, %a : {type}"))
    return tmp_path


def test_the_command_reads_and_writes_arrays(cli, files):
    from ml_dtypes import bfloat16

    np.savez(files / "in.npz", arg0=np.array([1.5, -2], bfloat16))
    done = cli("run", "p.mlir", "--inputs=in.npz", "-o", "out.npz", "--cse", "--stats", cwd=files)
    assert "arith.addf" in done.stderr and "p.mlir:2:6" in done.stderr
    assert list(np.load(files / "out.npz")["out0"].view(bfloat16)) == [3, -4]


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"arg0": np.array([None, 1])}, "in.npz: error: cannot read the inputs"),
        ({"arg1": np.zeros(2)}, "it has no arg0"),
        ({"arr_0": np.zeros(2)}, "must be named arg0"),
        ({"arg0": np.zeros(2)}, "p.mlir:1:1: error: @main takes bfloat16[2] as arg0"),
    ],
)
def test_the_command_writes_nothing_after_an_error(cli, files, arrays, message):
    np.savez(files / "in.npz", **arrays)
    done = cli("run", "p.mlir", "--inputs", "in.npz", "-o", "out.npz", cwd=files)
    assert (done.returncode, (files / "out.npz").exists()) == (1, False)
    assert message in done.stderr


def test_too_many_dimensions_are_refused():
    type = f"tensor<{'1x' * 25}f32>"
    with pytest.raises(dslc.Error, match="more than 24 dimensions"):
        load(f"func.func @main(%a: {type}) -> {type} {{ return %a : {type} }}")


def test_a_read_outside_a_static_tensor_is_blamed_on_its_own_op():
    row = "tensor<5xi64>"
    # The verifier looks only at the first and the last point.
    read = generic("%r", "i", [("%a", row, "(i * 7) mod 28")], ("%a", row, "i"), ADD)
    program = load(function([row], [row], read))
    with pytest.raises(dslc.Error, match=r"2:6: error: 'linalg\.generic' reaches the index 7 "):
        program(np.arange(5))
