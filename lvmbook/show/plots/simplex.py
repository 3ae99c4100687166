"""Distributions over three kinds of ball, as points in a triangle (chapter 3)."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes
lazy from matplotlib.patches import Polygon

from ...models.tables import as_distributions
from ..canvas import Canvas, Picture, styled
from ..style import COLOURS, GREY, INK, MARKERS, PALE

CORNERS = np.array([[0, 1, 0.5], [0, 0, np.sqrt(3) / 2]])


def place(table: ArrayLike) -> np.ndarray:
    """(2, n): where each column of a table (3, n) lies on the page."""
    columns = as_distributions(table, "The table")
    if len(columns) != 3:
        raise ValueError(
            f"A triangle shows 3 kinds of ball, but this table has {len(columns)} rows."
        )
    return CORNERS @ columns


def simplex_axes(axes: Axes, corner: str = "only ball") -> None:
    """Draw the triangle, with lines along which one ball's probability is 0.2, 0.4, 0.6 or 0.8."""
    for ball in range(3):
        for level in 0.2, 0.4, 0.6, 0.8:
            ends = np.roll([[level, level], [1 - level, 0], [0, 1 - level]], ball, axis=0)
            axes.plot(*place(ends), color=PALE, linewidth=0.6, zorder=0)
        x, y = CORNERS[:, ball]
        y += 0.045 if y else -0.05
        axes.text(x, y, f"{corner} {ball + 1}", ha="center", va="center", in_layout=False)
    axes.add_patch(Polygon(CORNERS.T, fill=False, edgecolor=GREY))
    axes.set(xlim=(-0.14, 1.14), ylim=(-0.09, 0.95), aspect=1)
    axes.set_axis_off()


def draw_pickers(axes: Axes, counts: ArrayLike) -> None:
    """A dot for each picker's histogram."""
    axes.plot(*place(counts), ".", color=INK, markersize=4, alpha=0.55, markeredgewidth=0)


def draw_urns(axes: Axes, urns: ArrayLike, *, hollow: bool = False) -> None:
    """A marker for each urn, and the hull of them all. The truth behind a fit is drawn hollow."""
    points = place(urns).T
    offsets = points - points.mean(axis=0)
    ring = points[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    if hollow:
        axes.add_patch(Polygon(ring, fill=False, edgecolor=INK, linestyle="--", linewidth=1))
        axes.plot(*points.T, "o", color=INK, markerfacecolor="none", markersize=13)
        return
    axes.add_patch(Polygon(ring, facecolor="#EE773322", edgecolor="#EE7733", linewidth=1.6))
    for z, point in enumerate(points):
        marker, colour = MARKERS[z % len(MARKERS)], COLOURS[z % len(COLOURS)]
        axes.plot(*point, marker, color=colour, markersize=9, markeredgecolor="white", zorder=5)


@styled
def simplex(
    panels: Mapping[str, tuple[ArrayLike | None, ArrayLike]],
    *,
    truth: ArrayLike | None = None,
    label_urns: bool = False,
    alt: str,
) -> Picture:
    """For each {title: (counts or None, urns)}, pickers as dots, and urns with their hull."""
    canvas = Canvas(3.6, width=min(8, 4.4 * len(panels)), ncols=len(panels))
    for axes, (title, (counts, urns)) in zip(canvas.axes, panels.items(), strict=True):
        simplex_axes(axes)
        axes.set(title=title, anchor="S")
        if counts is not None:
            draw_pickers(axes, counts)
        if truth is not None:
            draw_urns(axes, truth, hollow=True)
        draw_urns(axes, urns)
        if label_urns:
            for urn, (x, y) in zip(np.transpose(urns), place(urns).T, strict=True):
                label = "(" + ", ".join(f"{p:.2g}" for p in urn) + ")"
                inwards = ((0.5 - x) / 6, -0.09 if y > 0.4 else 0.06)
                box = {"color": "white", "pad": 1}
                axes.text(
                    x + inwards[0],
                    y + inwards[1],
                    label,
                    ha="center",
                    va="center",
                    size=9,
                    bbox=box,
                )
    return canvas.picture(alt)
