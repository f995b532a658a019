"""`rewrite`: a function that is called as the original is."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, ParamSpec, TypeVar, overload

import jax

from dslc.api import Module, Rules, check_passes
from dslc.authoring.statistics import Statistics
from dslc.jax.primitive import rewritten
from dslc.session.options import Option

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])

# The Python numbers that are traced, at each try. A function may need an axis, or even a float, as
# it is.
_TRIES: list[tuple[type, ...]] = [(int, float, complex), (float, complex), ()]


class _NeedsValues(Exception):
    pass


class _Call(NamedTuple):
    """All of a call but its arrays."""

    tree: Any
    fixed: tuple[tuple[int, type, object], ...]  # leaves by their numbers, since 1 == True
    has_numbers: bool


def _is_traced(leaf: object, numbers: tuple[type, ...]) -> bool:
    return type(leaf) in numbers or (hasattr(leaf, "shape") and hasattr(leaf, "dtype"))


def _split(arguments: object, numbers: tuple[type, ...]) -> tuple[_Call, list[object]]:
    leaves, tree = jax.tree.flatten(arguments)
    traced = [each for each in leaves if _is_traced(each, numbers)]
    fixed = tuple((i, type(x), x) for i, x in enumerate(leaves) if not _is_traced(x, numbers))
    return _Call(tree, fixed, any(type(each) in numbers for each in traced)), traced


def _wrapped(function: Callable[..., Any], apply: Callable[[Module], None]) -> Callable[..., Any]:
    def run(call: _Call, *traced: object) -> object:
        def on_arrays(*arrays: object) -> object:
            leaves = list(arrays)
            for i, _, leaf in call.fixed:
                leaves.insert(i, leaf)
            positional, named = jax.tree.unflatten(call.tree, leaves)
            return function(*positional, **named)

        try:
            return rewritten(on_arrays, apply)(*traced)
        except Exception:
            if call.has_numbers:
                raise _NeedsValues from None
            raise

    run.__name__ = getattr(function, "__name__", "rewritten")
    compiled, failed = jax.jit(run, static_argnums=0), set[_Call]()

    @functools.wraps(function, updated=())
    def wrapper(*positional: object, **named: object) -> object:
        for numbers in _TRIES:
            call, traced = _split((positional, named), numbers)
            if call not in failed:
                try:
                    return compiled(call, *traced)
                except _NeedsValues:
                    failed.add(call)
        raise AssertionError("the last try has no numbers")

    return wrapper


@overload
def rewrite(
    function: Callable[_Parameters, _Result], /, *passes: str, **how: Any
) -> Callable[_Parameters, _Result]: ...


@overload
def rewrite(*passes: str, **how: Any) -> Callable[[_Function], _Function]: ...


def rewrite(  # type: ignore[misc]
    *passes: Any,
    rules: Rules = (),
    options: Mapping[str, Option] | None = None,
    disable: Iterable[str] = (),
    statistics: Statistics | None = None,
) -> Any:
    """`rewrite(f, *passes)` is `f`, with the passes applied to its program before XLA compiles it.

    Without `f` it is a decorator. The other arguments are those of `Module.apply`.
    """
    function, passes = (passes[0], passes[1:]) if passes and callable(passes[0]) else (None, passes)
    paths = check_passes(passes, rules, options or {})
    disabled = [disable] if isinstance(disable, str) else list(disable)

    def apply(module: Module) -> None:
        for remark in module.apply(
            *passes, rules=paths, options=options, disable=disabled, statistics=statistics
        ):
            warnings.warn_explicit(remark.message, UserWarning, remark.file, remark.line)

    return _wrapped(function, apply) if function else functools.partial(_wrapped, apply=apply)
