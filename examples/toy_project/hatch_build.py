"""Compiles the rules into the package whenever the project is built."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        arguments = ["build", "toy.rules", "--package", "-o", "toy_passes"]
        subprocess.run([sys.executable, "-m", "dslc", *arguments], cwd=self.root, check=True)
        build_data["pure_python"] = False
        build_data["infer_tag"] = True
