"""The passes that bring a module down to what the executor runs."""

from __future__ import annotations

from typing import NamedTuple

from dslc_engine.executor.plan.graph import Op, Type
from dslc_engine.executor.plan.planner import symbols_of
from dslc_engine.executor.plan.snapshot import holds_complex_numbers, op_names, snapshot

from dslc.errors import Diagnostic, Error, suggestion
from dslc.session.document import Document
from dslc.session.options import Option, spelled
from dslc.session.passes import PassRequest, request

Remarks = list[tuple[int, str]]

_ON_MATRICES = ("stablehlo.cholesky", "stablehlo.triangular_solve")
_WITH_KERNELS = (
    *("stablehlo.sort", "stablehlo.scatter", "stablehlo.select_and_scatter", "stablehlo.reduce"),
    *("stablehlo.convolution", "stablehlo.custom_call", "chlo.top_k"),
)
_BEYOND_CORE = (
    *("affine.for", "affine.if", "affine.delinearize_index", "affine.linearize_index"),
    *("cf.br", "cf.cond_br", "cf.switch", "linalg.softmax", "linalg.pack", "linalg.unpack"),
)


class Lowered(NamedTuple):
    """The entry's types are those that its caller sees, with complex numbers whole."""

    module: Op
    inputs: list[Type]
    results: list[Type]
    warnings: Remarks  # on annotations that are not used
    report: Remarks  # of the partitioner


def _run(document: Document, name: str, /, **options: Option) -> Remarks:
    remarks = document.run(request(name, spelled(options), []))
    document.verify()
    return remarks


def _apply_meanings(document: Document) -> None:
    """A pack's meanings may build the ops of those that it imports."""
    for pack in reversed(list(document.attached.packs.values())):
        for name in (name for name, entry in pack.passes.items() if entry["is_meaning"]):
            document.apply(PassRequest(pack, name))
            document.verify()


def _holds(document: Document, *prefixes: str) -> bool:
    return any(name.startswith(prefixes) for name in op_names(document.native))


def _functions_in(module: Op) -> list[str]:
    return [op.attributes["sym_name"] for op in module.nested() if op.name == "func.func"]


def _insist_on_function(document: Document, name: str) -> None:
    functions = _functions_in(snapshot(document.native, False))
    if name not in functions:
        hint = suggestion(name, functions) or f"; it has {', '.join(functions) or 'none'}"
        raise Error(Diagnostic(f"the module has no function @{name}{hint}", document.file))


def _partition(document: Document, sharding: str) -> tuple[Remarks, Remarks]:
    """Where arrays are pieces, the annotations of `shard` alone say which are split."""
    warnings: Remarks = []
    source = document.text.source
    from_jax = _holds(document, "sdy.") or b"sdy.sharding" in source or b"devices=[" in source
    if from_jax and (sharding != "ignore" or _holds(document, "sdy.manual_computation")):
        warnings = _run(document, "sdy-to-shard")
    if op_names(document.native).isdisjoint(("shard.shard", "resharding.manual")):
        return warnings, []
    if sharding == "ignore":
        return warnings, _run(document, "shard-strip-annotations")
    is_whole = sharding == "whole"
    if from_jax or is_whole:
        _run(document, "propagate-shardings")
    return warnings, _run(document, "shard-partition", whole_arrays=is_whole, report=True)


def lowered(document: Document, entry: str, fuse: bool, sharding: str) -> Lowered:
    """What the entry reaches, ready for the planner. The document is changed on the way."""
    document.is_lowering = True
    _insist_on_function(document, entry)
    _run(document, "extract-function", name=entry)
    _apply_meanings(document)
    if _holds(document, "func.call"):
        _run(document, "inline")
    warnings, report = _partition(document, sharding)
    if _holds(document, "stablehlo.fft", "stablehlo.custom_call", *_ON_MATRICES):
        _run(document, "stablehlo-select-routines")
    if fuse and _holds(document, *_WITH_KERNELS):
        _run(document, "stablehlo-select-kernels")
    if _holds(document, "stablehlo.", "chlo.", "sdy."):
        _run(document, "stablehlo-legalize-to-linalg")
    if _holds(document, "tosa."):
        _run(document, "tosa-legalize-to-linalg")
    if _holds(document, *_BEYOND_CORE):
        _run(document, "lower-to-core")
    if fuse and _holds(document, "scf.while"):
        _run(document, "count-loops")
    if _holds(document, "linalg."):
        _run(document, "linalg-generalize-named-ops")
        if fuse:
            _run(document, "linalg-fuse-elementwise-ops")
            _run(document, "cse")
    function = symbols_of(snapshot(document.native, False))[entry]
    inputs, results = function.attributes["function_type"]
    if holds_complex_numbers(document.native):
        _run(document, "split-complex-numbers")
    return Lowered(snapshot(document.native), inputs, results, warnings, report)
