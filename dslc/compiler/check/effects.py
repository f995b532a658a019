"""Which functions change the IR, and whether any does so where it must not."""

from __future__ import annotations

from dslc.compiler.check.scope import Pack


def check_effects(pack: Pack) -> None:
    spreading = True
    while spreading:
        spreading = False
        for effect in pack.effects:
            changes = effect.callee is None or effect.callee.changes
            if changes and effect.caller and not effect.forbidden and not effect.caller.changes:
                effect.caller.changes = spreading = True
    for effect in pack.effects:
        if effect.forbidden and (effect.callee is None or effect.callee.changes):
            pack.error(
                effect.at, f"{effect.what} changes the IR, which is not allowed {effect.forbidden}"
            )
