"""Run the benchmarks and write docs/performance.md. With names of groups, only print those."""

import os
import sys
import tempfile
from pathlib import Path

from bench import rewriting
from bench.beside_xla import executor_and_xla
from bench.executor import executor_alone
from bench.report import table_line, write_report

groups = {group.__name__: group for group in [*rewriting.GROUPS, executor_alone, executor_and_xla]}
if unknown := set(sys.argv[1:]) - set(groups):
    sys.exit(f"there is no group {', '.join(unknown)}; there are {', '.join(groups)}")
rows = []
for name in sys.argv[1:] or groups:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DSLC_CACHE"] = folder
        for row in groups[name](Path(folder)):
            print(table_line(row), flush=True)
            rows.append(row)
if not sys.argv[1:]:
    write_report(rows, Path(__file__).parent.parent / "docs" / "performance.md")
