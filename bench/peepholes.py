"""One set of peephole rules for dslc, for PDL and for xDSL, and a program to apply it to.

Each rule is `outer(inner(x, constant), y) -> xori(x, y)`. The rewrites mean nothing: the work is in
the matching.
"""

import itertools
import random

from bench.inputs import function

_OPS = ["subi", "shli", "shrui", "divui", "remui"]
Rule = tuple[str, str, int]


def rules(count: int) -> list[Rule]:
    every = ((outer, inner, k) for k in itertools.count(2) for outer in _OPS for inner in _OPS)
    return list(itertools.islice(every, count))


def program(ops: int, firing: int) -> str:
    """Half of the pairs of ops match one of the first `firing` rules, and the others none."""
    chance, wanted = random.Random(0), rules(firing)
    lines = [f"%k{k} = arith.constant {k} : i64" for k in range(2, 64)]
    for i in range(ops // 2):
        outer, inner, k = chance.choice(wanted)
        lines += [
            f"%t{i} = arith.{inner} %x{i}, %k{k if i % 2 else chance.randrange(50, 64)} : i64",
            f"%x{i + 1} = arith.{outer} %t{i}, %y{i % 3} : i64",
        ]
    parameters = "%x0: i64, %y0: i64, %y1: i64, %y2: i64"
    return function("main", parameters, lines, f"%x{ops // 2}", "i64")


def for_dslc(count: int) -> str:
    return "import arith\n" + "".join(
        f"rule r{i} {{ match arith.{outer}(arith.{inner}(x, int_value({k})), y)"
        " rewrite arith.xori(x, y) }\n"
        for i, (outer, inner, k) in enumerate(rules(count))
    )


def for_pdl(count: int, text: str) -> str:
    """The input of `mlir-opt --test-pdl-bytecode-pass`."""
    typed = "-> (%type : !pdl.type)"
    patterns = "".join(
        f"""pdl.pattern : benefit(1) {{
  %type = type : i64
  %x = operand
  %y = operand
  %number = attribute = {k} : i64
  %constant = operation "arith.constant" {{"value" = %number}} {typed}
  %k = result 0 of %constant
  %inner = operation "arith.{inner}"(%x, %k : !pdl.value, !pdl.value) {typed}
  %t = result 0 of %inner
  %root = operation "arith.{outer}"(%t, %y : !pdl.value, !pdl.value) {typed}
  rewrite %root {{
    %new = operation "arith.xori"(%x, %y : !pdl.value, !pdl.value) {typed}
    replace %root with %new
  }}
}}
"""
        for outer, inner, k in rules(count)
    )
    return f"module @patterns {{\n{patterns}}}\nmodule @ir {{\n{text}}}\n"
