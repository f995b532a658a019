"""Every collective on a 2x3 grid against NumPy, on threads and on MPI ranks."""

import shutil
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from programs import DTYPES, function, load, tensor, type_of

import dslc

GRID = "shard.grid @g(shape = 2x3)\n"
X = np.random.default_rng(0).integers(-9, 9, (2, 3, 6, 6), dtype=np.int32)
PIECE = "tensor<6x6xi32>"


def on_each(rule):
    return np.array([[rule(i, j) for j in range(3)] for i in range(2)], np.int32)


def with_halos(i, j):
    """Rows have halos of 1 and 2, columns of 2 and 1. Beyond the edge, a halo is left as it is."""
    rows, columns = [(i, k) for k in range(6)], [(j, k) for k in range(6)]
    rows = [(0, 3), *rows[1:]] if i else [*rows[:4], (1, 1), (1, 2)]
    columns[:2] = [(j - 1, 3), (j - 1, 4)] if j else columns[:2]
    columns[5] = (j + 1, 2) if j < 2 else columns[5]
    return [[X[p, q, row, column] for q, column in columns] for p, row in rows]


COLUMN_MAJOR = [X[i, j] for j in range(3) for i in range(2)]
CASES = {
    "all_gather [1, 0] gather_axis = 1": lambda i, j: np.hstack(COLUMN_MAJOR),
    "all_slice [1, 0] slice_axis = 0": lambda i, j: X[i, j, [2 * j + i]],
    "all_to_all [1] split_axis = 1 concat_axis = 0": lambda i, j: np.vstack(
        X[i, :, :, 2 * j : 2 * j + 2]
    ),
    "all_reduce [0, 1]": lambda i, j: X.sum((0, 1)),
    "all_reduce [0] reduction = min": lambda i, j: X[:, j].min(0),
    "all_reduce [1] reduction = bitwise_xor": lambda i, j: np.bitwise_xor.reduce(X[i]),
    "all_reduce [1] reduction = average": lambda i, j: np.trunc(X[i].sum(0) / 3),
    "reduce_scatter [0] scatter_axis = 1": lambda i, j: X[:, j, :, 3 * i : 3 * i + 3].sum(0),
    "shift [0, 1] shift_axis = 1 offset = -4 rotate": lambda i, j: X[i, (j + 4) % 3],
    "shift [1] shift_axis = 1 offset = 1": lambda i, j: X[i, j - 1] * (j > 0),
    "broadcast [1, 0] root = [2, 0]": lambda i, j: X[0, 2],
    "gather [1] gather_axis = 0 root = [1]": lambda i, j: np.vstack(X[i]) * (j == 1),
    "scatter [0] scatter_axis = 0 root = [1]": lambda i, j: X[1, j, 3 * i : 3 * i + 3],
    "reduce [1] reduction = max root = [2]": lambda i, j: X[i].max(0) * (j == 2),
}


def collective(case, result, wanted):
    name, rest = case.split(" ", 1)
    source = f"({PIECE})" if "root" in case else PIECE
    return f"{result} = shard.{name} %a on @g grid_axes = {rest} : {source} -> {wanted}\n"


def everything():
    """One program with each case as a result, and what it should give."""
    wanted = [on_each(rule) for rule in (*CASES.values(), with_halos, lambda i, j: X[i, j - 1])]
    types = [type_of(each[0, 0]) for each in wanted]
    body = "".join(collective(case, f"%r{n}", types[n]) for n, case in enumerate(CASES))
    body += f"""%r{len(CASES)} = shard.update_halo %a on @g split_axes = [[0], [1]]
          halo_sizes = [1, 2, 2, 1] : {PIECE}
      %j = shard.process_multi_index on @g axes = [1] : index
      %next = affine.apply affine_map<(j) -> ((j + 1) mod 3)>(%j)
      %last = affine.apply affine_map<(j) -> ((j - 1) mod 3)>(%j)
      %sent = shard.send %a on @g grid_axes = [1] destination = [%next]
          : ({PIECE}, index) -> {PIECE}
      %r{len(CASES) + 1} = shard.recv %a on @g grid_axes = [1] source = [%last]
          : ({PIECE}, index) -> {PIECE}
      return {", ".join(f"%r{n}" for n in range(len(wanted)))} : {", ".join(types)}"""
    return f"{GRID}func.func @main(%a: {PIECE}) -> ({', '.join(types)}) {{\n{body}\n}}", wanted


def test_collectives_on_threads():
    text, wanted = everything()
    program = load(text, sharding="per-device")
    for _ in range(10):
        for case, got, want in zip([*CASES, "halo", "send"], program(X), wanted, strict=True):
            assert np.array_equal(got, want), case


@pytest.mark.parametrize("element", ["f16", "bf16", "f32", "f64", "i8"])
@pytest.mark.parametrize(("kind", "combine"), [("sum", np.sum), ("max", np.max)])
def test_reductions_of_each_type(element, kind, combine):
    x = X.astype(DTYPES[element])
    piece = type_of(x[0, 0])
    body = f"%r = shard.all_reduce %a on @g grid_axes = [1] reduction = {kind} : {piece} -> {piece}"
    (got,) = load(GRID + function([piece], [piece], body), sharding="per-device")(x)
    assert np.array_equal(got.astype(int), on_each(lambda i, j: combine(X[i], 0)))


def test_bytes_moved_are_counted():
    body = collective("all_gather [1] gather_axis = 0", "%r", "tensor<18x6xi32>")
    program = load(GRID + function([PIECE], ["tensor<18x6xi32>"], body), sharding="per-device")
    moved = {cost.op: cost.bytes_moved for cost in program.profile(X)[1]}
    assert moved["shard.all_gather"] == 6 * 2 * X[0, 0].nbytes


def test_queries():
    body = """%i, %j = shard.process_multi_index on @g : index, index
      %linear = shard.process_linear_index on @g : index
      %columns = shard.grid_shape @g axes = [1] : index
      %down, %up = shard.neighbors_linear_indices on @g[%i, %j] split_axes = [1] : index, index
      %split = shard.sharding @g split_axes = [[1]] halo_sizes = [1, 2] : !shard.sharding
      %size = shard.shard_shape dims = [8] sharding = %split device = [%i, %j] : index
      %r = tensor.from_elements %linear, %columns, %down, %up, %size : tensor<5xindex>"""
    (got,) = load(GRID + function([], [tensor([5], "index")], body), sharding="per-device")()
    assert got[1].tolist() == [[3, 3, -1, 4, 5], [4, 3, 3, 5, 6], [5, 3, 4, -1, 6]]


NOT_ON_4 = """%me = shard.process_linear_index on @g : index
  %four = arith.constant 4 : index
  %other = arith.cmpi ne, %me, %four : index
"""
FAILING = GRID + function(
    [PIECE],
    [PIECE],
    NOT_ON_4 + 'cf.assert %other, "four"\n' + collective("all_reduce [0, 1]", "%r", PIECE),
)


def test_one_failure_stops_the_other_devices():
    with pytest.raises(dslc.Error, match=r"failed: four \(on device \[1, 1\]\)"):
        load(FAILING, sharding="per-device")(X)


def test_a_deadlock_is_an_error():
    body = f"""{NOT_ON_4} %r = scf.if %other -> {PIECE} {{
        {collective("all_reduce [0]", "%sum", PIECE)} scf.yield %sum : {PIECE}
      }} else {{ scf.yield %a : {PIECE} }}"""
    with pytest.raises(dslc.Error, match="waits for data that device 4 never sends"):
        load(GRID + function([PIECE], [PIECE], body), sharding="per-device")(X)


@pytest.fixture
def mpiexec(tmp_path):
    if not (shutil.which("mpiexec") and find_spec("mpi4py")):
        pytest.skip("MPI is not installed")

    def launch(ranks, text, script=None):
        (tmp_path / "p.mlir").write_text(text)
        np.savez(tmp_path / "in.npz", arg0=X)
        flags = "run p.mlir --inputs in.npz -o out.npz --per-device --backend mpi --stats"
        command = ["mpiexec", "-n", str(ranks), sys.executable]
        command += ["-c", script] if script else ["-m", "dslc", *flags.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return launch


def test_collectives_on_mpi(mpiexec, tmp_path):
    text, wanted = everything()
    done = mpiexec(6, text)
    assert done.returncode == 0, done.stderr
    with np.load(tmp_path / "out.npz") as saved:
        assert all(np.array_equal(saved[f"out{i}"], want) for i, want in enumerate(wanted))


@pytest.mark.parametrize(("ranks", "message"), [(6, "failed: four"), (2, "MPI has started 2")])
def test_failures_on_mpi(mpiexec, tmp_path, ranks, message):
    done = mpiexec(ranks, FAILING)
    assert done.returncode == 1 and message in done.stderr
    assert not (tmp_path / "out.npz").exists()


# %part has one, two or three rows, by the device's place along the second axis.
OPEN = "tensor<?x6xi32>"
UNEVEN = f"""%j = shard.process_multi_index on @g axes = [1] : index
  %rows = affine.apply affine_map<(j) -> (j + 1)>(%j)
  %next = affine.apply affine_map<(j) -> ((j + 1) mod 3)>(%j)
  %last = affine.apply affine_map<(j) -> ((j - 1) mod 3)>(%j)
  %part = tensor.extract_slice %a[0, 0] [%rows, 6] [1, 1] : {PIECE} to {OPEN}
"""
SEND = "%sent = shard.send %part on @g grid_axes = [1] destination = [%next] : ($, index) -> $\n"
RECEIVE = "%r = shard.recv %part on @g grid_axes = [1] source = [%last] : ($, index) -> $"
ALONG = "%part on @g grid_axes = [1]"
MISMATCHES = [
    (SEND + RECEIVE, "expects a tensor<"),
    (RECEIVE, "never sends"),
    (f"%r = shard.all_gather {ALONG} gather_axis = 0 : $ -> $", "expects a tensor<"),
    (f"%r = shard.all_reduce {ALONG} : $ -> $", "expects a tensor<"),
    (f"%r = shard.gather {ALONG} gather_axis = 0 root = [2] : ($) -> $", "expects a tensor<"),
    (f"%r = shard.broadcast {ALONG} root = [0] : ($) -> $", "expects a tensor<"),
    (f"%r = shard.shift {ALONG} shift_axis = 1 offset = 1 rotate : $ -> $", "expects a tensor<"),
]


def uneven(body):
    return GRID + function([PIECE], [OPEN], UNEVEN + body.replace("$", OPEN))


# A message that nobody takes, and then a program that would take it for its own.
UNREAD = uneven(SEND + "%r = tensor.cast %a : " + PIECE + " to $")


@pytest.mark.parametrize(("body", "message"), MISMATCHES)
def test_pieces_that_do_not_fit_are_an_error(body, message):
    with pytest.raises(dslc.Error, match=message):
        load(uneven(body), sharding="per-device")(X)


RANK = """
import numpy as np, dslc
from dslc.execution.mpi import restart_for_debian_mpich
restart_for_debian_mpich()
x = np.load("in.npz")["arg0"]
for number, text in enumerate(open("p.mlir").read().split("// -----")):
    try:
        said = dslc.load(dslc.parse(text), sharding="per-device", backend="mpi")(x)[-1].tolist()
    except dslc.Error as error:
        said = error.diagnostics[0].message
    with open(f"said{number}", "a") as file:
        file.write(f"{said}\\n")
"""


def test_every_rank_gets_the_error_and_can_go_on(mpiexec, tmp_path):
    text, wanted = everything()
    texts = [uneven(body) for body, _ in MISMATCHES] + [UNREAD, text]
    done = mpiexec(6, "\n// -----\n".join(texts), RANK)
    assert done.returncode == 0, done.stderr
    *failures, _, last = ((tmp_path / f"said{i}").read_text() for i in range(len(texts)))
    for said, (_, message) in zip(failures, MISMATCHES, strict=True):
        assert said.count(message) == 6, said
    assert last == f"{wanted[-1].tolist()}\n" * 6
