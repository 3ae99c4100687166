"""Two sources in one simplex, each with the hull of its urns (chapter 11)."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes
lazy from matplotlib.patches import Polygon
lazy from scipy.spatial import ConvexHull

from ...models.plca import Model
from ..canvas import Canvas, Picture, styled
from ..style import COLOURS, DASHES, MARKERS
from .simplex import place, simplex_axes

LEAST_USE = 0.01  # of all the draws


def cloud_axes(axes: Axes, sources: Sequence[ArrayLike]) -> None:
    """Draw the triangle, and each source's frames as dots."""
    simplex_axes(axes)
    for colour, counts in zip(COLOURS, sources, strict=False):
        axes.plot(*place(counts), ".", color=colour, markersize=3, alpha=0.5, markeredgewidth=0)


def used_urns(model: Model) -> np.ndarray:
    """The urns that supply more than a trace of the draws."""
    return model.bases[:, model.weights.mean(axis=1) > LEAST_USE]


def draw_hulls(axes: Axes, models: Sequence[Model]) -> None:
    """A marker for each urn that is used, and the hull of each model's."""
    for colour, marker, dash, model in zip(COLOURS, MARKERS, DASHES, models, strict=False):
        points = place(used_urns(model)).T
        ring = (
            points[ConvexHull(points, qhull_options="QJ").vertices] if len(points) > 2 else points
        )
        axes.add_patch(Polygon(ring, facecolor=f"{colour}22", edgecolor=colour, linestyle=dash))
        axes.plot(*points.T, marker, color=colour, markersize=7, markeredgecolor="white")


@styled
def hulls(
    sources: Sequence[ArrayLike], panels: Mapping[str, Sequence[Model]], *, alt: str
) -> Picture:
    """For each {title: one model for each source}, the sources' frames and their models' hulls."""
    canvas = Canvas(3.6, width=min(8, 4.4 * len(panels)), ncols=len(panels))
    for axes, (title, models) in zip(canvas.axes, panels.items(), strict=True):
        cloud_axes(axes, sources)
        axes.set(title=title, anchor="S")
        draw_hulls(axes, models)
    return canvas.picture(alt)
