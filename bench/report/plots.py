"""The two plots of docs/performance.md."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from statistics import median

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from .rows import Row
from .table import number

BLUE, ORANGE, GREY = "#2a6fb0", "#d9730d", "#555555"


def new_axes(height: float) -> tuple[Figure, Axes]:
    # Text stays text, which keeps the files small; the salt keeps them alike from run to run.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "bulkhit", "font.size": 9})
    figure = Figure(figsize=(9, height), layout="constrained")
    axes = figure.add_subplot(xscale="log", axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.xaxis.set_minor_locator(NullLocator())
    return figure, axes


def save(figure: Figure, path: Path) -> None:
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def draw_batches(sweep: Sequence[Row], path: Path) -> None:
    """Rows named sweep/KERNEL/BATCH, whose peer only reads the columns."""
    figure, axes = new_axes(4.2)
    for i, work in enumerate(dict.fromkeys(row.work for row in sweep)):
        rows = [row for row in sweep if row.work == work]
        color = (BLUE, ORANGE)[i]
        batches = [int(row.name.rpartition("/")[2]) for row in rows]
        axes.plot(batches, [1e3 / median(row.ours) for row in rows], ".-", color=color, label=work)
        limit = 1e3 / median(rows[-1].theirs)
        label = "its memory limit: only reading the columns"
        axes.axhline(limit, color=color, linestyle="--", linewidth=1, label=label)
    axes.set_yscale("log")
    sizes = [10**k for k in range(9)]
    axes.set_xticks(sizes, [f"{n:,}" if n < 10**6 else f"{n // 10**6} million" for n in sizes])
    axes.yaxis.set_major_formatter(lambda value, _: number(value))
    axes.yaxis.set_minor_locator(NullLocator())
    axes.set(xlabel="queries in one call", ylabel="million tests a second (float, one core)")
    axes.grid(color="#e5e5e5")
    axes.legend(loc="lower right", frameon=False)
    save(figure, path)


def draw_peers(rows: Sequence[Row], path: Path) -> None:
    """The rows that have a target against other code."""
    shown = [row for row in rows if row.target and row.ratio and row.unit == "ns"]
    shown = [row for row in shown if row.group != "build" and not row.peer.startswith("bulkhit")]
    figure, axes = new_axes(1 + 0.2 * len(shown))
    ends = [max(row.ratio or 0, row.target or 0) for row in shown]
    for met, color, label in ((True, BLUE, "target met"), (False, ORANGE, "target missed")):
        bars = {i: (row.ratio or 0) - 1 for i, row in enumerate(shown) if row.met == met}
        if bars:
            axes.barh(list(bars), list(bars.values()), 0.7, left=1, color=color, label=label)
    targets = [row.target or 0 for row in shown]
    axes.plot(targets, range(len(shown)), "|", color="black", markersize=10, label="target")
    for i, row in enumerate(shown):
        axes.text(1.1 * max(ends[i], 1), i, number(row.ratio or 0), va="center", color=GREY)
    axes.axvline(1, color=GREY, linewidth=1)
    axes.set_yticks(range(len(shown)), [f"{row.work} / {row.peer}" for row in shown], fontsize=8)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_formatter(lambda value, _: number(value))
    least = min(0.5, *(row.ratio or 1 for row in shown))
    axes.set(
        xlabel="times the peer's speed", xlim=(0.9 * least, 2 * max(ends)), ylim=(len(shown), -1)
    )
    axes.grid(axis="x", color="#e5e5e5")
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    save(figure, path)
