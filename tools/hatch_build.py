"""The step of `pip install` that generates the packs and compiles them and the engine."""

import os
import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        search = [self.root, os.path.join(self.root, "engine"), *sys.path]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(search)}
        # Without -S, pip takes the folders of an earlier editable install off the path again.
        command = [sys.executable, "-S", "-m", "dslc.build"]
        subprocess.run(command, cwd=self.root, env=environment, check=True)
        build_data["pure_python"] = False
        build_data["infer_tag"] = True
