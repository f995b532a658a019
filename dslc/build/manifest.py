"""What is written about a compiled pack, beside its library."""

from __future__ import annotations

import json
import pickle
from pathlib import Path
from typing import Any

from dslc.build.files import write_file
from dslc.compiler.guide import describe_rules
from dslc.compiler.pipeline import Unit
from dslc.packs import PACK_INTERFACE


def manifest_of(unit: Unit, module: str) -> dict[str, Any]:
    interface = unit.program.interface
    return {
        "name": interface.name,
        "module": module,
        "interface": PACK_INTERFACE,
        "needs": {name: each.fingerprint for name, each in unit.needs.items()},
        "dialects": interface.dialects,
        "passes": {
            each.name: {key: value for key, value in vars(each).items() if key != "name"}
            for each in unit.program.passes
        },
    }


def write_interface(unit: Unit, stem: Path) -> None:
    """The checked declarations, so that an importer neither parses nor checks the pack again."""
    write_file(stem.with_suffix(".interface"), pickle.dumps(unit.program.interface))
    guide = {"rules": describe_rules(unit.program)}
    write_file(stem.with_suffix(".guide"), json.dumps(guide).encode())
