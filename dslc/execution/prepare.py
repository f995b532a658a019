"""The passes that bring a module down to what the executor runs."""

from __future__ import annotations

from dslc_engine.executor.plan.graph import Op
from dslc_engine.executor.plan.planner import symbols_of
from dslc_engine.executor.snapshot import op_names, snapshot

from dslc.document import Document
from dslc.errors import Diagnostic, Error, suggestion
from dslc.passes import request


def _run(document: Document, name: str, options: str = "") -> None:
    document.run(request(name, options, []))


def _holds(document: Document, *prefixes: str) -> bool:
    return any(name.startswith(prefixes) for name in op_names(document.native))


def _entry(document: Document, name: str) -> Op:
    symbols = symbols_of(snapshot(document.native, False))
    functions = {key: op for key, op in symbols.items() if op.name == "func.func"}
    if name not in functions:
        hint = suggestion(name, list(functions)) or f"; it has {', '.join(functions) or 'none'}"
        raise Error(Diagnostic(f"the module has no function @{name}{hint}", document.file))
    return functions[name]


def _lower(document: Document, entry: str, fuse: bool, sharding: str) -> None:
    keeps_entry = _entry(document, entry).attributes.get("sym_visibility", "public") == "public"
    if keeps_entry and _holds(document, "func.call"):
        _run(document, "inline")
    if "shard.shard" in op_names(document.native):
        if sharding == "ignore":
            _run(document, "shard-strip-annotations")
        else:
            _run(document, "shard-partition", "whole-arrays" if sharding == "whole" else "")
    if _holds(document, "stablehlo.", "chlo.", "sdy."):
        _run(document, "stablehlo-legalize-to-linalg")
    if _holds(document, "tosa."):
        _run(document, "tosa-legalize-to-linalg")
    if _holds(document, "linalg."):
        _run(document, "linalg-generalize-named-ops")
        if fuse:
            _run(document, "linalg-fuse-elementwise-ops")
            _run(document, "cse")


def lowered(document: Document, entry: str, fuse: bool, sharding: str) -> Op:
    """The module, ready for the planner. The document is left as it was."""
    document.save()
    try:
        _lower(document, entry, fuse, sharding)
        return snapshot(document.native)
    finally:
        document.restore()
