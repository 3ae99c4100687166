"""States, their Dirichlet prior, and the chain that joins them (chapter 9)."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes
lazy from matplotlib.patches import Circle, Rectangle

from ..canvas import Canvas, Picture, styled
from ..style import GREY, INK, ORANGE, PALE
from .simplex import draw_pickers, place, simplex_axes

DOTS = 600


def draw_dirichlet(axes: Axes, strengths: ArrayLike) -> None:
    """Dots drawn from the Dirichlet with three parameters, and a star at its mean."""
    strengths = np.asarray(strengths, float)
    draw_pickers(axes, np.random.default_rng(0).dirichlet(strengths, DOTS).T)
    axes.plot(*place(strengths[:, None]), "*", color=ORANGE, markersize=13, markeredgecolor="white")


@styled
def dirichlets(panels: Mapping[str, ArrayLike], *, alt: str) -> Picture:
    """For each {title: three parameters}, states drawn from that Dirichlet, and their mean."""
    canvas = Canvas(2.7, width=min(8, 3 * len(panels)), ncols=len(panels))
    for axes, (title, strengths) in zip(canvas.axes, panels.items(), strict=True):
        simplex_axes(axes, corner="urn")
        axes.set(title=title, anchor="S")
        draw_dirichlet(axes, strengths)
    return canvas.picture(alt)


def state_axes(axes: Axes, title: str, n_urns: int, n_frames: int) -> None:
    """Set up axes with a row for each urn and a column for each frame."""
    axes.set(title=title, xlabel="frame", ylabel="urn", xlim=(0, n_frames))
    axes.set(ylim=(0.5, n_urns + 0.5), yticks=range(1, n_urns + 1, 1 + n_urns // 7))
    axes.spines[:].set_visible(True)


def draw_states(axes: Axes, weights: ArrayLike) -> None:
    """Each weight as a shade, from white at 0 to black at 1."""
    n_urns, n_frames = np.shape(weights)
    extent = (0, n_frames, 0.5, n_urns + 0.5)
    look = {"cmap": "gray_r", "origin": "lower", "aspect": "auto", "interpolation": "nearest"}
    axes.imshow(weights, vmin=0, vmax=1, extent=extent, **look)  # type: ignore[arg-type]


@styled
def states(panels: Mapping[str, ArrayLike], *, alt: str) -> Picture:
    """Each {title: weights (K, T)} as shades of grey, one under another."""
    canvas = Canvas(0.5 + 1.45 * len(panels), nrows=len(panels))
    for axes, (title, weights) in zip(canvas.axes, panels.items(), strict=True):
        state_axes(axes, title, *np.shape(weights))
        draw_states(axes, weights)
        axes.label_outer()
    canvas.figure.colorbar(axes.images[0], ax=canvas.axes, label="$P_t(z)$", pad=0.02)
    return canvas.picture(alt)


@styled
def plate() -> Picture:
    """The DLVM's plate diagram, for three frames."""
    canvas = Canvas(3.7, width=6.6)
    axes = canvas.axes[0]
    axes.set(xlim=(-0.2, 9.6), ylim=(-1.0, 4.5), aspect=1)
    axes.set_axis_off()

    def node(x: float, y: float, name: str, fill: str = "white") -> None:
        axes.add_patch(Circle((x, y), 0.42, facecolor=fill, edgecolor=INK, zorder=3))
        axes.text(x, y, name, ha="center", va="center", size=12, zorder=4)

    def arrow(start: tuple[float, float], end: tuple[float, float], colour: str = INK) -> None:
        look = {"arrowstyle": "-|>", "color": colour, "lw": 1.6, "shrinkA": 0, "shrinkB": 20}
        axes.annotate("", end, start, arrowprops=look, zorder=2)

    for x, frame in (2.8, "t-1"), (5.3, "t"), (7.8, "t+1"):
        node(x, 3.6, f"$P_{{{frame}}}$")
        node(x, 2.0, "$z$")
        node(x, 0.6, "$f$", PALE)
        arrow((x, 3.6), (x, 2.0))
        arrow((x, 2.0), (x, 0.6))
        axes.add_patch(Rectangle((x - 0.65, -0.1), 1.9, 2.75, fill=False, edgecolor=GREY))
        axes.text(x + 1.18, 0, f"$N_{{{frame}}}$", ha="right", va="bottom")
        arrow((x, -0.65), (x, 0.6), GREY)
        if x < 7:
            arrow((x, 3.6), (x + 2.5, 3.6), ORANGE)
            axes.text(x + 1.25, 3.75, "$d$", color=ORANGE, ha="center", va="bottom", size=12)
    axes.plot([1.9, 7.8], [-0.65, -0.65], color=GREY, linewidth=1.6)
    for y, words in (3.6, "the state"), (2, "an urn"), (0.6, "a ball"), (-0.65, "urns $P(f|z)$"):
        axes.text(1.8, y, words, ha="right", va="center")
    return canvas.picture(
        "Three frames. In each, the state chooses an urn and the urn gives a ball, once for every "
        "draw. An arrow marked d leads from each state to the next."
    )
