"""Dice and urns as bar charts."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes
lazy from matplotlib.collections import PolyCollection
lazy from matplotlib.lines import Line2D
lazy from matplotlib.patches import Patch

from ...models import dice
from ..canvas import Canvas, Picture, styled
from ..style import COLOURS, GREY, HATCHES, INK, NAMES

BAR_WIDTH = 0.72


def fill(z: int | None) -> dict:
    """The colour and hatching of die or urn z, or plain grey for None."""
    if z is None:
        return {"facecolor": GREY}
    return {"facecolor": COLOURS[z % len(COLOURS)], "hatch": HATCHES[z % len(HATCHES)]}


def face_axes(axes: Axes, n_faces: int, top: float, title: str, xlabel: str = "face") -> None:
    """Set up axes for one bar on each face."""
    axes.set(xlim=(0.4, n_faces + 0.6), ylim=(0, top), xticks=range(1, n_faces + 1))
    axes.set(title=title, xlabel=xlabel)


def draw_bars(
    axes: Axes,
    heights: ArrayLike,
    z: int | None,
    *,
    bottoms: ArrayLike = 0,
    places: ArrayLike | None = None,
    alpha: float = 1,
) -> None:
    """Bars at 1, 2, ... or at `places`, as one artist: `Axes.bar` is too slow for a slider."""
    x = np.arange(1, np.size(heights) + 1) if places is None else np.asarray(places)
    left, right, low, high = np.broadcast_arrays(
        x - BAR_WIDTH / 2, x + BAR_WIDTH / 2, bottoms, np.add(bottoms, heights)
    )
    corners = np.array([[left, low], [left, high], [right, high], [right, low]]).transpose(2, 0, 1)
    bars = PolyCollection(list(corners), edgecolor="white", linewidth=0.6, alpha=alpha, **fill(z))
    axes.add_collection(bars, autolim=False)


def draw_stack(axes: Axes, table: np.ndarray) -> None:
    """The columns of a table (F, K), one on top of another."""
    for z, column in enumerate(table.T):
        draw_bars(axes, column, z, bottoms=table[:, :z].sum(axis=1))


def draw_marks(axes: Axes, heights: ArrayLike, label: str | None = None) -> Line2D:
    """A black diamond on each face, for values that the bars are to be compared with."""
    faces = np.arange(1, np.size(heights) + 1)
    look = {"color": INK, "markeredgecolor": "white", "markersize": 7, "clip_on": False}
    return axes.plot(faces, heights, "D", label=label, zorder=5, **look)[0]  # type: ignore[arg-type]


def key(n_dice: int) -> list[Patch]:
    """Legend entries for the first few dice."""
    return [Patch(label=NAMES[z % len(NAMES)], edgecolor="white", **fill(z)) for z in range(n_dice)]


@styled
def distributions(
    bars: Mapping[str, ArrayLike],
    *,
    marks: Sequence[ArrayLike] | np.ndarray | None = None,
    colours: Sequence[int | None] | None = None,
    xlabel: str = "face",
    ylabel: str = "probability",
    alt: str | None = None,
) -> Picture:
    """One panel for each {title: heights}, on a shared scale.

    `marks` holds values to compare with, one list for each panel. `colours` holds the number of
    each panel's die, or None for grey; by default they count up from 0, which is red.
    """
    canvas = Canvas(2.5, width=min(8, 1.2 + 2.5 * len(bars)), ncols=len(bars), sharey=True)
    top = 1.12 * max(
        np.asarray(values).max() for values in [*bars.values(), *([] if marks is None else marks)]
    )
    for index, (axes, (title, heights)) in enumerate(zip(canvas.axes, bars.items(), strict=True)):
        face_axes(axes, np.size(heights), top, title, xlabel)
        draw_bars(axes, heights, index if colours is None else colours[index])
        if marks is not None:
            handle = draw_marks(axes, marks[index], "truth")
    canvas.axes[0].set_ylabel(ylabel)
    if marks is not None:
        canvas.figure.legend(handles=[handle], loc="outside upper right")
    described = "; ".join(
        f"{title}: {np.round(np.asarray(h), 2).tolist()}" for title, h in bars.items()
    )
    return canvas.picture(alt or f"Bar charts of {ylabel} by {xlabel}. {described}.")


@styled
def mixture(loadings: ArrayLike, habit: ArrayLike, *, posterior: bool = False) -> Picture:
    """Each face's probability, stacked by die. With `posterior`, the stacks stretched to 1 too."""
    shares = dice.posterior(loadings, habit)
    joint = np.asarray(loadings) * np.asarray(habit)
    canvas = Canvas(2.7, width=8 if posterior else 5, ncols=1 + posterior)
    face_axes(canvas.axes[0], len(joint), 1.1 * joint.sum(axis=1).max(), "$P(z)\\,P(f|z)$, stacked")
    canvas.axes[0].set_ylabel("probability of the call")
    draw_stack(canvas.axes[0], joint)
    alt = "One bar for each face, as tall as its probability, and made of a piece from each die."
    if posterior:
        face_axes(canvas.axes[1], len(joint), 1, "stretched to height 1: $P(z|f)$")
        canvas.axes[1].set_ylabel("probability of the die")
        draw_stack(canvas.axes[1], shares)
        alt += " Beside it, the same bars stretched to height 1, so that each piece is a posterior."
    canvas.figure.legend(handles=key(joint.shape[1])[::-1], loc="outside right center")
    return canvas.picture(alt)
