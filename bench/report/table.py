"""Rows as text: for a terminal, and for docs/performance.md."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from statistics import median

from .rows import Row, summary

TITLES = {
    "triangle": "Points in triangles",
    "circles": "Circles against polygons",
    "backend": "Backends",
    "locate": "Locating points in meshes",
    "build": "Building an index, for each triangle",
    "scene": "Scenes",
    "threads": "Threads",
    "cli": "The command line",
    "python": "Python",
}
FIGURES = ("ours", "peer's", "ratio", "range", "target", "result", "hits", "wrong")
BEGIN, END = "<!-- scripts/bench writes from here -->", "<!-- to here -->"


def number(value: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def both(counts: Sequence[int | None]) -> str:
    if all(count is None for count in counts):
        return ""
    return " / ".join("-" if count is None else f"{count:,}" for count in counts)


def figures(row: Row) -> list[str]:
    """The cells under FIGURES."""
    ratios = row.ratios
    return [
        *(f"{number(median(side))} {row.unit}" if side else "" for side in (row.ours, row.theirs)),
        number(row.ratio) if row.ratio else "",
        f"{number(ratios[0])}-{number(ratios[-1])}" if len(ratios) > 1 else "",
        "" if row.target is None else number(row.target) if row.target else "runs",
        row.verdict,
        row.skipped or both(row.hits),
        both(row.wrong),
    ]


def terminal_line(name: str, peer: str, cells: Sequence[str]) -> str:
    columns = "{:>10} {:>10} {:>6} {:>12} {:>6} {:<7} {:>21} {:>9}".format(*cells)
    return f"{name:<36} {peer:<24.24} {columns}".rstrip()


def describe(context: Mapping[str, str]) -> str:
    """The hardware and software of the run."""
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"bulkhit {context['version']} on `{context['backend']}`; "
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}; {context['compiler']}; {context['peers']}."
    )


def markdown(rows: Sequence[Row], context: Mapping[str, str]) -> str:
    lines = [describe(context), "", f"**{summary(rows)}.**"]
    for group, members in groupby(rows, lambda row: row.group):
        lines += ["", f"### {TITLES[group]}", ""]
        lines += [
            f"| work | peer | {' | '.join(FIGURES)} |",
            "|---|---|--:|--:|--:|--:|--:|---|--:|--:|",
        ]
        for row in members:
            cells = [f"**{cell}**" if cell == "missed" else cell for cell in figures(row)]
            lines.append(f"| {' | '.join([row.work, row.peer, *cells])} |")
    return "\n".join(lines)


def rewrite(page: Path, table: str) -> None:
    """Replaces what stands between the page's two marks."""
    text = page.read_text(encoding="utf-8")
    if BEGIN not in text or END not in text:
        raise SystemExit(f"{page} lacks the lines {BEGIN} and {END}")
    before, after = text[: text.index(BEGIN)], text[text.index(END) :]
    page.write_text(f"{before}{BEGIN}\n\n{table}\n\n{after}", encoding="utf-8")
