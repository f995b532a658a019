"""dslc: rewrite rules for MLIR, compiled to native code."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dslc.errors import Error

if TYPE_CHECKING:
    from dslc.api import Module, load, parse

__all__ = ["Error", "Module", "load", "parse"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """The engine is imported on first use: the build imports this package before it exists."""
    if name not in __all__:
        raise AttributeError(f"module 'dslc' has no attribute '{name}'")
    from dslc import api

    return getattr(api, name)
