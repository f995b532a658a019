"""`dslc list`: the passes and dialects that `dslc opt` knows."""

from __future__ import annotations

import argparse
import textwrap

from dslc.cache import load_rules
from dslc.packs import installed


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="dslc list", description="Show the passes and dialects.")
    parser.add_argument(
        "--rules", action="append", default=[], metavar="X", help="include a .rules file"
    )
    own = [pack for path in parser.parse_args(arguments).rules for pack in load_rules(path)]
    packs = [*installed().values(), *own]
    passes = {name: each for pack in packs for name, each in pack.passes.items() if name}
    print("Passes:")
    for name, each in sorted(passes.items()):
        print(f"  --{name}")
        for line in textwrap.wrap(each["summary"], 90):
            print(f"      {line}")
        for option, type, _ in each["options"]:
            print(f"      option {option}: {type}")
    print("\nDialects:\n  " + ", ".join(sorted({name for pack in packs for name in pack.dialects})))
    return 0
