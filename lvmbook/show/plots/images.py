"""Tables seen as images: small pictures, grids of probabilities, and the factors of a model."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib import colormaps
lazy from matplotlib.axes import Axes
lazy from matplotlib.image import AxesImage
lazy from matplotlib.ticker import MaxNLocator

from ..canvas import Canvas, Picture, styled


def draw_pictures(axes: Axes, table: ArrayLike, shape: tuple[int, int], per_row: int) -> None:
    """Draw each column of a table as a picture of this shape, scaled to its own darkest pixel."""
    columns = np.asarray(table, float).T
    if columns.ndim != 2 or columns.shape[1] != math.prod(shape):
        raise ValueError(f"Each column must hold the {math.prod(shape)} pixels of one picture.")
    height, width = shape[0] + 1, shape[1] + 1
    sheet = np.full((math.ceil(len(columns) / per_row), height, per_row, width), np.nan)
    for index, column in enumerate(columns):
        sheet[index // per_row, :-1, index % per_row, :-1] = column.reshape(shape) / (
            column.max() or 1
        )
    # Starting below 0 leaves an empty pixel pale grey, so that each picture has an edge.
    colours = colormaps["Greys"](0.12 + 0.88 * sheet.reshape(-1, per_row * width), bytes=True)
    axes.imshow(colours, interpolation="nearest", extent=(0, per_row, len(sheet), 0))
    axes.set_aspect(height / width)


def picture_axes(axes: Axes, title: str, shape: tuple[int, int], per_row: int, rows: int) -> None:
    """Set up axes for rows of pictures."""
    axes.set(xlim=(0, per_row), ylim=(rows, 0), aspect=(shape[0] + 1) / (shape[1] + 1))
    axes.set_title(title, loc="left")
    axes.set_axis_off()


@styled
def pictures(
    tables: Mapping[str, ArrayLike],
    shape: tuple[int, int],
    *,
    per_row: int = 10,
    alt: str | None = None,
) -> Picture:
    """For each {title: table}, the table's columns as pictures of this shape."""
    rows = [math.ceil(np.shape(table)[-1] / per_row) for table in tables.values()]
    row_height = 7 / per_row * (shape[0] + 1) / (shape[1] + 1)
    height = sum(rows) * row_height + 0.4 * len(rows)
    canvas = Canvas(height, width=7.2, nrows=len(rows), height_ratios=rows)
    for axes, (title, table), n_rows in zip(canvas.axes, tables.items(), rows, strict=True):
        picture_axes(axes, title, shape, per_row, n_rows)
        draw_pictures(axes, table, shape, per_row)
    return canvas.picture(alt or f"Rows of small pictures: {'; '.join(tables)}.")


@styled
def images(panels: Mapping[str, ArrayLike], *, alt: str) -> Picture:
    """Each {title: table} as one large picture, scaled to its own darkest pixel."""
    height, width = np.shape(next(iter(panels.values())))
    canvas = Canvas(0.4 + min(7 / len(panels) * height / width, 3), ncols=len(panels))
    for axes, (title, table) in zip(canvas.axes, panels.items(), strict=True):
        axes.imshow(table, cmap="Greys", vmin=0, interpolation="nearest")
        axes.set(title=title, xticks=[], yticks=[])
        axes.spines[:].set_visible(True)
    return canvas.picture(alt)


def _draw_table(axes: Axes, table: ArrayLike, top: float, **labels: str) -> AxesImage:
    n_rows, n_columns = np.shape(table)
    extent = (0.5, n_columns + 0.5, n_rows + 0.5, 0.5)
    axes.set(**labels)
    axes.spines[:].set_visible(True)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(7, integer=True))
    return axes.imshow(table, cmap="Greys", vmin=0, vmax=top, extent=extent)


@styled
def tables(panels: Mapping[str, ArrayLike], *, xlabel: str, ylabel: str, alt: str) -> Picture:
    """Each {title: table of probabilities} as a grid of grey squares, on one scale."""
    canvas = Canvas(2.6, width=min(8, 0.8 + 2.8 * len(panels)), ncols=len(panels))
    top = max(np.asarray(table).max() for table in panels.values())
    for axes, (title, table) in zip(canvas.axes, panels.items(), strict=True):
        image = _draw_table(axes, table, top, title=title, xlabel=xlabel, ylabel=ylabel)
    canvas.figure.colorbar(image, ax=canvas.axes, label="probability")
    return canvas.picture(alt)


@styled
def factors(histograms: ArrayLike, bases: ArrayLike, weights: ArrayLike) -> Picture:
    """The pickers' histograms (F, T), beside the urns (F, K) times the weights (K, T)."""
    n_urns, n_pickers = np.shape(weights)
    canvas = Canvas(1.9, ncols=5, width_ratios=[n_pickers, 1, n_urns, 1, n_pickers])
    left, about, middle, times, right = canvas.axes
    top = float(np.asarray(bases).max())
    _draw_table(left, histograms, top, title="histograms", xlabel="picker t", ylabel="ball f")
    _draw_table(middle, bases, top, title="urns $W$", xlabel="urn z", ylabel="ball f")
    image = _draw_table(right, weights, top, title="weights $H$", xlabel="picker t", ylabel="urn z")
    for axes, sign in (about, "≈"), (times, "×"):
        axes.text(0.5, 0.5, sign, size=20, ha="center", va="center")
        axes.set_axis_off()
    canvas.figure.colorbar(
        image, ax=canvas.axes, label="probability", shrink=0.8, pad=0.02, extend="max"
    )
    return canvas.picture("A wide table of histograms is roughly the urns times the weights.")
