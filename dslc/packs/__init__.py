"""Finding and loading compiled packs."""

from __future__ import annotations

from dslc.packs.built_in import installed
from dslc.packs.pack import Pack

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from collections.abc import Iterator

__all__ = ["Pack", "every_pack", "installed", "pack_named"]


def every_pack() -> Iterator[Pack]:
    """The built-in packs, and then those of other distributions, which are slow to find."""
    yield from installed().values()
    from dslc.packs.shipped import find_shipped

    yield from find_shipped().packs


def pack_named(name: str) -> Pack | None:
    return next((each for each in every_pack() if each.name == name), None)
