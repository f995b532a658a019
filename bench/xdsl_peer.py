"""The peephole rules as xDSL patterns. Usage: python -m bench.xdsl_peer RULE_COUNT FILE OUT"""

import sys
import time
from dataclasses import dataclass
from pathlib import Path

from xdsl.context import Context
from xdsl.dialects import arith, builtin, func
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.pattern_rewriter import (
    GreedyRewritePatternApplier,
    PatternRewriter,
    PatternRewriteWalker,
    RewritePattern,
)

from bench import peepholes


@dataclass
class Peephole(RewritePattern):
    outer: str
    inner: str
    constant: int

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter) -> None:
        if op.name != self.outer:
            return
        inner = op.operands[0].owner
        if not isinstance(inner, Operation) or inner.name != self.inner:
            return
        constant = inner.operands[1].owner
        if isinstance(constant, arith.ConstantOp) and constant.value.value.data == self.constant:
            rewriter.replace(op, arith.XOrIOp(inner.operands[0], op.operands[1]))
            rewriter.erase(inner)  # xDSL does not know that each of these ops is pure


def main(count: str, source: str, target: str) -> None:
    context = Context()
    for dialect in (builtin.Builtin, func.Func, arith.Arith):
        context.load_dialect(dialect)
    module = Parser(context, Path(source).read_text(encoding="utf-8")).parse_module()
    rules = peepholes.rules(int(count))
    patterns = [Peephole(f"arith.{outer}", f"arith.{inner}", k) for outer, inner, k in rules]
    start = time.perf_counter()
    PatternRewriteWalker(GreedyRewritePatternApplier(patterns)).rewrite_module(module)
    print(f"  {time.perf_counter() - start:.4f} (100.0%)  Peepholes", file=sys.stderr)
    Path(target).write_text(str(module), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
