"""What is written about a compiled pack, beside its library."""

from __future__ import annotations

import json
from pathlib import Path

from dslc.build.files import write_file
from dslc.build.stamps import engine_stamps, offered_stamps, used_stamps
from dslc.compiler.pipeline import Unit
from dslc.compiler.typed.storage import stored
from dslc.packs.manifest import Manifest
from dslc.packs.pack import PLATFORM


def manifest_of(unit: Unit, module: str, notes: str, suffix: str) -> Manifest:
    interface, rules = unit.program.interface, unit.emitted.guide["rules"].values()
    roots = [root for each in rules if "canonicalize" in each["passes"] for root in each["roots"]]
    return {
        "name": interface.name,
        "module": module,
        "suffix": suffix,
        "notes": notes,
        "fingerprint": interface.fingerprint,
        "calls_python": unit.program.interface.calls_python,
        "needs": {name: each.fingerprint for name, each in unit.program.needs.items()},
        "runs_canonicals": unit.program.runs_canonicals,
        "canonical_for": sorted({root.partition(".")[0] for root in roots}),
        "dialects": interface.dialects,
        "discardables": interface.discardables,
        "passes": {
            each.name: {
                "function": each.key,
                "anchor": each.anchor,
                "summary": each.summary,
                "is_meaning": each.is_meaning,
                "options": each.options,
            }
            for each in unit.program.passes
        },
    }


def shipped(unit: Unit, manifest: Manifest) -> Manifest:
    """With what tells another dslc whether the code fits it."""
    manifest["platform"] = PLATFORM
    manifest["engine"] = engine_stamps(unit.emitted.cython)
    manifest["uses"] = used_stamps(unit)
    return manifest


def write_notes(unit: Unit, stem: Path) -> list[Path]:
    """The checked declarations, which spare an importer the parsing and checking; their stamps; and
    the guide."""
    interface = unit.program.interface
    files = {
        stem.with_suffix(".interface"): stored(interface),
        stem.with_suffix(".stamps"): json.dumps(offered_stamps(interface)).encode(),
        stem.with_suffix(".guide"): json.dumps(unit.emitted.guide).encode(),
    }
    for path, content in files.items():
        write_file(path, content)
    return list(files)
