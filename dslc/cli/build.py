"""`dslc build`: compile `.rules` files ahead of their first use."""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path

from dslc.cache import load_rules


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="dslc build", description="Compile .rules files into the cache that --rules uses."
    )
    parser.add_argument("rules", nargs="+", help="a .rules file or a pack's folder")
    parser.add_argument(
        "-o", dest="output", metavar="DIR", help="also put the generated Cython here"
    )
    options = parser.parse_args(arguments)
    for path in options.rules:
        pack = load_rules(path)[-1]
        pack.load()
        passes = "".join(f" --{name}" for name in pack.passes if name)
        print(f"{path}: built{':' * bool(passes)}{passes}")
        if options.output:
            Path(options.output).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(pack.stem + ".pyx", Path(options.output, pack.name + ".pyx"))
    return 0
