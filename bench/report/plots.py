"""The two plots of docs/performance.md."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from statistics import median

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import NullLocator

from .rows import Row
from .table import number

BLUE, ORANGE, GREY = "#2a6fb0", "#d9730d", "#555555"

# The rows of the peers' plot: each kind of work once or twice, with the losses beside the wins.
PLOTTED = (
    "triangle/f32/cgal",
    "triangle/f32/textbook",
    "triangle/f32/loop",
    "circles/octagon/hits",
    "circles/octagon/contacts",
    "circles/posed",
    "search/level/f32",
    "cast/octagon/rays",
    "cast/bodies/rays/box2d",
    "cast/bodies/rays/embree",
    "search/countries/points",
    "search/countries/tg",
    "locate/atlantic/geos",
    "locate/atlantic/tg",
    "python/atlantic/trifinder",
    "python/nearest/countries/tuned",
    "locate/delaunay",
    "build/atlantic/time",
)


def new_axes(height: float) -> tuple[Figure, Axes]:
    # Text stays text, which keeps the files small; the salt keeps them alike from run to run.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "bulkhit", "font.size": 9})
    figure = Figure(figsize=(9, height), layout=ConstrainedLayoutEngine(w_pad=0.15))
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
    """A bar from 1 to the ratio, for each of PLOTTED that ran."""
    by_name = {row.name: row for row in rows if row.ratio}
    shown = [by_name[name] for name in PLOTTED if name in by_name]
    ratios = [median(row.ratios) for row in shown]
    figure, axes = new_axes(0.7 + 0.4 * len(shown))
    for i, (row, ratio) in enumerate(zip(shown, ratios, strict=True)):
        axes.barh(i, ratio - 1, 0.6, left=1, color=BLUE if ratio >= 1 else ORANGE)
        axes.text(1.06 * max(ratio, 1), i, f"{number(ratio)} \N{MULTIPLICATION SIGN}", va="center")
        margin = axes.get_yaxis_transform()
        axes.text(-0.01, i - 0.06, row.work, ha="right", transform=margin)
        axes.text(-0.01, i + 0.32, f"peer: {row.peer}", ha="right", transform=margin, color=GREY)
    axes.axvline(1, color=GREY, linewidth=1)
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_formatter(lambda value, _: number(value))
    axes.set(
        xlabel="bulkhit's speed as a multiple of the peer's (one core, logarithmic scale)",
        xlim=(0.8 * min([1, *ratios]), 2 * max([1, *ratios])),
        ylim=(len(shown) - 0.4, -0.6),
        yticks=[],
    )
    axes.grid(axis="x", color="#e5e5e5")
    save(figure, path)
