"""`load`: a program of JAX's on dslc's executor."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import jax
import numpy as np

from dslc import api
from dslc.errors import UsageError
from dslc.execution.program import Program
from dslc.session.options import Option


def _is_key(type: Any) -> bool:
    return bool(jax.dtypes.issubdtype(getattr(type, "dtype", float), jax.dtypes.prng_key))


class Function:
    """Takes and gives trees, as the function that was traced does. `program` is what it runs."""

    def __init__(self, program: Program, source: Any, donate: bool) -> None:
        self.program = program
        self._in_tree, self._out_tree = source.in_tree, source.out_tree
        self._leading: Sequence[object] = []
        self._donated: list[int] = []
        if isinstance(source, jax.export.Exported):
            self._kept, self._results = source.module_kept_var_idx, source.out_avals
            if len(platforms := source.platforms) > 1:
                self._leading = [np.int32(platforms.index("cpu") if "cpu" in platforms else 0)]
        else:  # JAX has no public way to tell which arguments it has pruned
            kept = source._lowering.compile_args["kept_var_idx"]
            self._leading = constants = list(source._lowering.const_args)
            self._kept = [i - len(constants) for i in sorted(kept) if i >= len(constants)]
            self._results = jax.tree.leaves(source.out_info)
            if donate:
                given = jax.tree.leaves(source.args_info)
                places = enumerate(self._kept, len(constants))
                self._donated = [place for place, i in places if given[i].donated]

    def __call__(self, *positional: object, **named: object) -> Any:
        leaves, tree = jax.tree.flatten((positional, named))
        if tree != self._in_tree:
            raise UsageError(f"the program was traced for {self._in_tree}, not for {tree}")
        given = [*self._leading, *(leaves[i] for i in self._kept)]
        types = (each.dtype for each in self.program.inputs)
        results = self.program(*map(_as_array, given, types), donate=self._donated)
        return jax.tree.unflatten(self._out_tree, list(map(_as_result, results, self._results)))


def _as_array(leaf: Any, dtype: np.dtype[Any]) -> Any:
    """As JAX does, this narrows 64 bits to 32 unless they are enabled."""
    if _is_key(leaf):
        return jax.random.key_data(leaf)
    if getattr(leaf, "dtype", dtype) == dtype:
        return leaf
    if leaf.dtype == jax.dtypes.float0:
        return np.zeros(leaf.shape, bool)
    return np.asarray(leaf, jax.dtypes.canonicalize_dtype(leaf.dtype))


def _as_result(array: Any, type: Any) -> Any:
    if _is_key(type):
        return jax.random.wrap_key_data(array, dtype=type.dtype)
    return np.zeros(array.shape, type.dtype) if type.dtype == jax.dtypes.float0 else array


def load(
    program: Any,
    *passes: str,
    rules: api.Rules = (),
    options: Mapping[str, Option] | None = None,
    fuse: bool = True,
    backend: Literal["threads", "mpi"] = "threads",
    threads: int | None = None,
    donate: bool = False,
) -> Function:
    """Prepare what `jax.jit(f).lower(...)` or `jax.export` returns, after any passes.

    The results are NumPy's arrays, and JAX's typed keys. With `donate`, the NumPy arrays that a
    `Lowered` has among its `donate_argnums` are given up too, and may be written to.
    """
    if not isinstance(program, jax.stages.Lowered | jax.export.Exported):
        raise TypeError(f"expected a Lowered or an Exported of JAX, not {type(program).__name__}")
    module = api.parse(program, rules=rules)
    if passes or rules:
        module.apply(*passes, options=options)
    return Function(api.load(module, fuse=fuse, backend=backend, threads=threads), program, donate)
