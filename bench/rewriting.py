"""The benchmarks of reading, rewriting and printing, and of compiling rules."""

import shutil
import statistics
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

from bench import inputs, peepholes
from bench.measure import DSLC, IREE_OPT, MLIR_OPT, Cost, Row, check_same_work, run, side_by_side

_ROOT = Path(__file__).parent.parent
_SHAPES = "iree-stablehlo-legalize-shape-computations"
_FUSION = "linalg-fuse-elementwise-ops"
_PARTITION = "shard-partition"
_GOAL = 8  # times the peer's speed, for a whole process


def _file(folder: Path, text: str, name: str = "in.mlir") -> Path:
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def _beside(folder: Path, peer: str, text: str, name: str | None, pairs: int = 9) -> list[Cost]:
    flags: list[object] = [_file(folder, text), "--mlir-timing"]
    flags += ["--mlir-print-debuginfo"] * text.startswith("#loc")
    flags += [f"--pass-pipeline=builtin.module(func.func({name}))"] if name else []
    ours, theirs = folder / "ours.mlir", folder / "theirs.mlir"
    costs = side_by_side([*DSLC, *flags, "-o", ours], [peer, *flags, "-o", theirs], pairs=pairs)
    check_same_work(ours, theirs, ["shard.sharding", "tensor.cast"])  # MLIR leaves idle ones
    return costs


def _exports(folder: Path) -> tuple[str, str]:
    """JAX's text of a decoder's training step, with its locations; and the same in linalg."""
    import jax

    from bench.models import training_step

    step, arguments = training_step(depth=80, width=128)
    text = jax.jit(step).lower(*arguments).as_text(debug_info=True)
    lowering = ["--inline", "--stablehlo-legalize-to-linalg", "-o", folder / "lowered.mlir"]
    run([*DSLC, _file(folder, text), *lowering])
    return text, (folder / "lowered.mlir").read_text(encoding="utf-8")


def real_programs(folder: Path) -> Iterator[Row]:
    cases = [("Annotated layers: partition", MLIR_OPT, inputs.annotated_layers(1800), _PARTITION)]
    if find_spec("jax"):
        exported, lowered = _exports(folder)
        cases[:0] = [
            ("JAX's export: read and print", IREE_OPT, exported, ""),
            ("The same in linalg: read and print", MLIR_OPT, lowered, ""),
            ("The same in linalg: fusion", MLIR_OPT, lowered, _FUSION),
            ("The same in linalg: `--canonicalize`", MLIR_OPT, lowered, "canonicalize"),
        ]
    for title, peer, text, name in cases:
        if peer:
            ours, theirs = _beside(folder, peer, text, name)
            title = f"{title}, {len(text) / 1e6:.0f} MB"
            yield Row(title, Path(peer).name, ours.seconds, theirs.seconds, "s", _GOAL)


def large_files(folder: Path) -> Iterator[Row]:
    for title, peer, text, name in [
        ("Read and print", MLIR_OPT, inputs.fusion(5700), None),
        ("Shape pass", IREE_OPT, inputs.shapes(14000), _SHAPES),
        ("Fusion pass", MLIR_OPT, inputs.fusion(5700), _FUSION),
        ("Partition pass", MLIR_OPT, inputs.sharded(47000), _PARTITION),
    ]:
        if peer:
            ours, theirs = _beside(folder, peer, text, name)
            label, size = Path(peer).name, f"{len(text) / 1e6:.0f} MB"
            yield Row(f"{title}, {size} generated", label, ours.seconds, theirs.seconds, "s", _GOAL)
            if name in (_SHAPES, _FUSION):
                yield Row(f"{title} alone", label, ours.pass_seconds, theirs.pass_seconds, "s", 5)
            yield Row(
                f"{title}, peak memory", label, ours.megabytes, theirs.megabytes, "MB", 1, True
            )


def small_files(folder: Path) -> Iterator[Row]:
    if MLIR_OPT:
        label = Path(MLIR_OPT).name
        ours, theirs = _beside(folder, MLIR_OPT, inputs.small_functions(2000), _FUSION)
        yield Row("Fusion in 2,000 small functions", label, ours.seconds, theirs.seconds, "s", 3)
        ours, theirs = _beside(folder, MLIR_OPT, inputs.fusion(12), _FUSION, pairs=41)
        yield Row("Fusion in 300 lines", label, ours.seconds, theirs.seconds, "s", 1.25, True)


def _with_rules(folder: Path, count: int, source: Path) -> list[object]:
    rules = _file(folder, peepholes.for_dslc(count), f"peepholes{count}.rules")
    command = [*DSLC, source, "--rules", rules, "--mlir-timing", "-o", folder / f"{count}.mlir"]
    run(command)
    return command


def many_rules(folder: Path) -> Iterator[Row]:
    text = peepholes.program(100_000, 200)
    command, result = _with_rules(folder, 200, _file(folder, text)), folder / "theirs.mlir"
    peers: dict[str, tuple[list[object], int]] = {}
    if MLIR_OPT:
        pdl = _file(folder, peepholes.for_pdl(200, text), "pdl.mlir")
        flags = ["--test-pdl-bytecode-pass", "--mlir-timing", "-o", result]
        peers["PDL's interpreter"] = [MLIR_OPT, pdl, *flags], 10
    if find_spec("xdsl"):
        peers["xDSL"] = [sys.executable, "-m", "bench.xdsl_peer", 200, command[2], result], 200
    for label, (peer, goal) in peers.items():
        ours, theirs = side_by_side(command, peer, pairs=1 if label == "xDSL" else 5)
        check_same_work(folder / "200.mlir", result, ["arith.constant"])
        title = "200 peephole rules on 100,000 ops, pass alone"
        yield Row(title, label, ours.pass_seconds, theirs.pass_seconds, "s", goal)
    source = _file(folder, peepholes.program(400_000, 10))
    many, few = side_by_side(_with_rules(folder, 1000, source), _with_rules(folder, 10, source))
    check_same_work(folder / "1000.mlir", folder / "10.mlir")
    yield Row(
        "Matching with 1,000 rules", "10 rules", many.pass_seconds, few.pass_seconds, "s", 2, True
    )


# Passes, and an input at its smaller size.
_GROWING: list[tuple[str, Callable[[int], str], int]] = [
    (_SHAPES, inputs.shapes, 5000),
    (_FUSION, inputs.fusion, 2000),
    (_FUSION, inputs.chain, 10_000),
    ("test-linalg-elementwise-fusion-patterns=fuse-generic-ops", inputs.fusion, 2000),
    ("linalg-generalize-named-ops", inputs.fusion, 2000),
    (_PARTITION, inputs.sharded, 10_000),
    ("shard-strip-annotations", inputs.sharded, 10_000),
    ("test-grid-resharding-partition", inputs.sharded, 10_000),
    ("test-grid-simplifications", inputs.reductions, 10_000),
    ("tosa-legalize-to-linalg", inputs.sharded, 5000),
    ("stablehlo-legalize-to-linalg", inputs.layouts, 5000),
    ("inline stablehlo-simplify", inputs.layouts, 10_000),
    ("inline", inputs.unsigned_calls, 10_000),
    ("cse", inputs.layouts, 10_000),
    ("test-single-fold", inputs.shapes, 5000),
    ("signless-signatures", inputs.unsigned_calls, 10_000),
    ("pd-op-fuse", inputs.casts, 10_000),
    ("infrt-op-fuse", inputs.casts, 10_000),
]


def scaling(folder: Path) -> Iterator[Row]:
    """Every built-in pass is tried, and only the worst is reported."""
    times, sizes = [], []
    for names, make, size in _GROWING:
        flags = [*(f"--{name}" for name in names.split()), "-o", folder / "ours.mlir"]
        files = [_file(folder, make(n), f"{n}.mlir") for n in (10 * size, size)]
        large, small = side_by_side(*([*DSLC, each, *flags] for each in files), pairs=3)
        title = f"Ten times the input, in the worst pass: `{names.split()[-1]}`"
        times.append(Row(title, "itself", large.seconds, small.seconds, "s", 13, True))
        sizes.append(Row(title, "itself", large.megabytes, small.megabytes, "MB", 11, True))
    yield from (max(rows, key=lambda row: row.ratio) for rows in (times, sizes))


def editing(folder: Path) -> Iterator[Row]:
    source, seconds = _file(folder, peepholes.program(10, 1)), []
    for i in range(5):
        rules = _file(folder, peepholes.for_dslc(1).replace("(2)", f"({i})"), "edited.rules")
        cost = run([*DSLC, source, "--rules", rules], DSLC_CACHE=str(folder / "cache"))
        seconds.append(cost.seconds)
    yield Row("Edit one rule and rerun", "a limit", statistics.median(seconds), 2, "s", 1, True)
    cost = run(
        [DSLC[0], "build", _ROOT / "examples" / "transformer"], DSLC_CACHE=str(folder / "new")
    )
    yield Row("Build `examples/transformer`", "a limit", cost.seconds, 10, "s", 1, True)


def building(folder: Path) -> Iterator[Row]:
    for part in ("dslc", "engine", "rules"):
        shutil.copytree(_ROOT / part, folder / part, ignore=shutil.ignore_patterns("*.so"))
    command = [sys.executable, "-P", "-m", "dslc.build"]
    cost = run(command, PYTHONPATH=f"{folder}:{folder / 'engine'}", DSLC_BUILD_CACHE="")
    yield Row("Clean build of everything", "a limit", cost.seconds, 300, "s", 1, True)


GROUPS = [real_programs, large_files, small_files, many_rules, scaling, editing, building]
