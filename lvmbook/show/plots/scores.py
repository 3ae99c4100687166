"""The results of experiments (chapter 10)."""

from collections.abc import Mapping

import numpy as np
lazy import pandas as pd  # it is slow to load, and most chapters do without it

from ..canvas import Canvas, Picture, styled
from ..style import GREY, INK, ORANGE
from .bars import fill


@styled
def scores(panels: Mapping[str, pd.DataFrame], *, ylabel: str, alt: str) -> Picture:
    """For each {title: table}, a group of bars for each column, with a bar for each row."""
    canvas = Canvas(2.9, width=min(8, 6.6 * len(panels)), ncols=len(panels), sharey=True)
    for axes, (title, table) in zip(canvas.axes, panels.items(), strict=True):
        places, width = np.arange(table.shape[1]), 0.8 / len(table)
        for index, (label, row) in enumerate(table.iterrows()):
            look = fill(index + 2 if index else None)  # red and blue are kept for the dice
            axes.bar(places + (index + 0.5) * width - 0.4, row, width, label=label, **look)
        axes.set_xticks(places, table.columns)
        axes.set(title=title, axisbelow=True)
        axes.grid(axis="y", linewidth=0.5)
    canvas.axes[0].set_ylabel(ylabel)
    handles = canvas.axes[0].containers
    canvas.figure.legend(handles=handles, loc="outside lower center", ncols=len(handles))
    return canvas.picture(alt)


@styled
def intervals(
    table: pd.DataFrame, *, xlabel: str, claimed: Mapping[str, float] | None = None, alt: str
) -> Picture:
    """A dot and a line for each row of gain, low and high, as `experiments.compare` returns them.

    `claimed` gives the poster's figure for some of the rows.
    """
    canvas = Canvas(1.1 + 0.33 * len(table), width=6.6)
    axes, places = canvas.axes[0], np.arange(len(table))
    axes.axvline(0, color=GREY, linewidth=1)
    axes.hlines(places, table["low"], table["high"], color=INK, label="95% interval")
    axes.plot(table["gain"], places, "o", color=INK, label="our mean")
    if claimed is not None:
        rows = [list(table.index).index(label) for label in claimed]
        axes.plot(list(claimed.values()), rows, "D", color=ORANGE, label="the poster", zorder=1)
    axes.set_yticks(places, table.index)
    axes.set(xlabel=xlabel, ylim=(len(table) - 0.5, -0.5))
    canvas.figure.legend(loc="outside upper right", ncols=3)
    return canvas.picture(alt)
