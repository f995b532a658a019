"""Running two commands side by side."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PAIRS = 5
DSLC = [shutil.which("dslc", path=Path(sys.executable).parent) or "dslc", "opt"]
MLIR_OPT = shutil.which("mlir-opt-22") or shutil.which("mlir-opt")
IREE_OPT = shutil.which("iree-opt")

# GNU time: a direct child of this process would count our own memory in its peak.
_WITH_PEAK = ["/usr/bin/time", "--format= %M"]
_NO_PASS = re.compile(r"Parser|Output|Rest|Total|Verifier|.* Pipeline|\(A\).*")


@dataclass
class Row:
    """One line of the table. `ratio` is `theirs / ours`, or the reverse where less is better."""

    measure: str
    beside: str
    ours: float
    theirs: float
    unit: str
    goal: float
    at_most: bool = False

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.at_most else self.theirs / self.ours

    @property
    def is_reached(self) -> bool:
        return self.ratio <= self.goal if self.at_most else self.ratio >= self.goal


@dataclass
class Cost:
    seconds: float
    megabytes: float
    pass_seconds: float  # what --mlir-timing gives for the passes


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(command: Sequence[object], **environment: str) -> Cost:
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        words = [*_WITH_PEAK, *map(str, command)]
        status = subprocess.call(words, stdout=log, stderr=log, env=os.environ | environment)
        seconds = time.perf_counter() - start
        log.seek(0)
        said = log.read()
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{said[:2000]}")
    stages = re.findall(r"(?m)^.*?([\d.]+) \( *[\d.]+%\) +([^\d\s].*)$", said)
    passes = sum(float(spent) for spent, name in stages if not _NO_PASS.fullmatch(name))
    return Cost(seconds, int(said.split()[-1]) / 1024, passes)


def side_by_side(*commands: Sequence[object], pairs: int = PAIRS) -> list[Cost]:
    """The commands take turns, so that a noisy moment hits them alike. Medians are reported."""
    rounds = [[run(command) for command in commands] for _ in range(pairs)]
    return [
        Cost(*(statistics.median(vars(cost)[key] for cost in costs) for key in vars(costs[0])))
        for costs in zip(*rounds, strict=True)
    ]


def check_same_work(ours: Path, theirs: Path, ignored: Sequence[str] = ()) -> None:
    """Both sides have to leave the same number of each op."""

    def counts(path: Path) -> Counter[str]:
        names = re.findall(r'= "?(\w+\.\w+)', path.read_text(encoding="utf-8"))
        return Counter(name for name in names if name not in ignored)

    if counts(ours) != counts(theirs):
        raise SystemExit(f"the two sides did other work: {counts(ours)} and {counts(theirs)}")
