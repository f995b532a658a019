"""The table and the chart of docs/performance.md."""

import math
import os
import platform
import re
from pathlib import Path

import jinja2

from bench.measure import Row

_START, _END = "<!-- measured -->", "<!-- /measured -->"
_CHART = jinja2.Template(
    """\
<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{{ 24 * bars | length + 40 }}" \
font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="440" y="16">Times as fast, on a log scale. The mark is the goal.</text>
{% for row, width, goal in bars %}
{% set y = 24 * loop.index + 4 %}
<text x="432" y="{{ y + 12 }}" text-anchor="end">{{ row.measure }}, beside {{ row.beside }}</text>
<rect x="440" y="{{ y }}" width="{{ width }}" height="16" \
fill="{{ '#3a7ca5' if row.is_reached else '#d9822b' }}"/>
<rect x="{{ 440 + goal }}" y="{{ y - 2 }}" width="2" height="20"/>
<text x="{{ 448 + [width, goal] | max }}" y="{{ y + 12 }}">{{ '%.1f' | format(row.ratio) }}</text>
{% endfor %}
</svg>
""",
    trim_blocks=True,
    autoescape=True,
)


def _hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = model[1] if model else platform.machine()
    software = f"{platform.system()}, Python {platform.python_version()}"
    return f"{os.cpu_count()} cores of {processor}, {software}"


def table_line(row: Row) -> str:
    ratio = f"{row.ratio:.2f} of it" if row.at_most else f"{row.ratio:.3g} times as fast"
    goal = f"{'at most ' * row.at_most}{row.goal:g}{'' if row.is_reached else ', **missed**'}"
    costs = " | ".join(f"{float(f'{cost:.3g}'):g} {row.unit}" for cost in (row.ours, row.theirs))
    return f"| {row.measure} | {row.beside} | {costs} | {ratio} | {goal} |"


def write_report(rows: list[Row], page: Path) -> None:
    """Replace the measured part of the page, and the chart beside it."""
    head = ["| Measure | Beside | dslc | Other | Ratio | Goal |", "| --- " * 6 + "|"]
    chart = f"![The same ratios as a chart]({page.stem}.svg)"
    measured = "\n".join(
        [_START, f"Measured on {_hardware()}.", "", *head, *map(table_line, rows), "", chart, _END]
    )
    before, _, rest = page.read_text(encoding="utf-8").partition(_START)
    page.write_text(before + measured + rest.partition(_END)[2], encoding="utf-8")

    def length(ratio: float) -> int:
        return max(1, round(110 * math.log10(4 * ratio)))

    bars = [(row, length(row.ratio), length(row.goal)) for row in rows if not row.at_most]
    page.with_suffix(".svg").write_text(_CHART.render(bars=bars), encoding="utf-8")
