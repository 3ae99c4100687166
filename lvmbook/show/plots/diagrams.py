"""Drawings of the thought experiments: callers, pickers, fragments of calls, and arrows."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes
lazy from matplotlib.patches import Circle, FancyBboxPatch, Polygon, Rectangle, Wedge

from ..canvas import Canvas, Picture, styled
from ..style import COLOURS, GREY, INK, NAMES, PALE
from .bars import draw_stack, key

Point = tuple[float, float]

SIX = [(across, up) for across in (-1, 1) for up in (-1, 0, 1)]
TWO = [(-1, -1), (1, 1)]


def _stage(width: float, height: float) -> tuple[Canvas, Axes]:
    canvas = Canvas(8 * height / width)
    canvas.axes[0].set(xlim=(0, width), ylim=(0, height), aspect=1)
    canvas.axes[0].set_axis_off()
    return canvas, canvas.axes[0]


def _person(axes: Axes, x: float, y: float, colour: str, name: str) -> None:
    axes.add_patch(Circle((x, y + 0.32), 0.2, color=colour))
    axes.add_patch(Wedge((x, y - 0.35), 0.42, 0, 180, color=colour))
    axes.text(x, y - 0.45, name, ha="center", va="top", color=colour)


def _urn(axes: Axes, x: float, y: float, colour: str, size: float = 1) -> None:
    side = np.array([(-5, 6), (-4, 4.5), (-7, 2), (-7, -3), (-4.5, -5.5)]) * size / 10
    axes.add_patch(
        Polygon(np.vstack([side, side[::-1] * (-1, 1)]) + np.array([x, y]), color=colour)
    )


def _arrow(axes: Axes, start: Point, end: Point, colour: str, label: str, at: float = 0.5) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": colour, "lw": 1.8})
    x, y = (a + at * (b - a) for a, b in zip(start, end, strict=True))
    box = {"color": "white", "pad": 2}
    axes.text(x, y, label, color=colour, ha="center", va="center", bbox=box)


def _speech(axes: Axes, x: float, y: float, faces: Sequence[int]) -> None:
    words = " ".join(str(face) for face in faces[:9]) + (" …" if len(faces) > 9 else "")
    bubble = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": INK}
    tail = {"arrowstyle": "wedge,tail_width=0.6", "color": INK}
    axes.annotate(
        words,
        (x + 0.3, y + 0.3),
        (x + 0.9, y + 0.3),
        size=12,
        va="center",
        bbox=bubble,
        arrowprops=tail,
    )


@styled
def caller(faces: Sequence[int]) -> Picture:
    """Two shooters behind a screen, and a caller who announces these faces."""
    canvas, axes = _stage(10, 3.5)
    for z, (y, pips) in enumerate(((2.7, SIX), (1.0, TWO))):
        _person(axes, 0.8, y, COLOURS[z], f"{NAMES[z]} shooter")
        axes.add_patch(FancyBboxPatch((1.7, y - 0.2), 0.4, 0.4, "round,pad=0.08", color=COLOURS[z]))
        for across, up in pips:
            axes.add_patch(Circle((1.9 + 0.14 * across, y + 0.15 * up), 0.05, color="white"))
        _arrow(axes, (2.35, y), (4.7, 2.05 - 0.4 * z), COLOURS[z], f"P({NAMES[z]})")
    _person(axes, 5.25, 1.8, INK, "caller")
    axes.add_patch(Rectangle((5.85, 0.45), 0.14, 3.0, color=PALE, zorder=0))
    axes.text(5.92, 0.35, "screen", ha="center", va="top", color=GREY)
    _speech(axes, 5.4, 1.8, faces)
    _person(axes, 9.4, 0.9, GREY, "you")
    return canvas.picture(
        "Behind a screen, a red and a blue shooter each roll a die. A caller picks one of the two "
        "results and calls it out. You hear only the numbers."
    )


@styled
def pickers(*faces: Sequence[int]) -> Picture:
    """Two pickers who draw from the same two urns, and call these faces."""
    canvas, axes = _stage(10, 3.7)
    heights = (2.8, 1.0)
    for z, (y, balls) in enumerate(zip(heights, ("161636", "212415"), strict=True)):
        _urn(axes, 1, y, COLOURS[z])
        axes.text(1, y - 0.62, f"{NAMES[z]} urn", ha="center", va="top", color=COLOURS[z])
        for index, ball in enumerate(balls):
            centre = (0.62 + 0.38 * (index % 3), y + 0.12 - 0.38 * (index // 3))
            axes.add_patch(Circle(centre, 0.16, color="white"))
            axes.text(*centre, ball, ha="center", va="center_baseline", size=9)
    for t, (y, called) in enumerate(zip(heights, faces, strict=True)):
        _person(axes, 5.5, y, INK, f"picker {t + 1}")
        _speech(axes, 5.5, y, called)
        for z, urn_y in enumerate(heights):
            label = f"$P_{t + 1}$({NAMES[z]})"
            end = (4.9, y + 0.15 - 0.3 * z)
            _arrow(axes, (1.85, urn_y + 0.15 - 0.3 * t), end, COLOURS[z], label, at=0.74)
    return canvas.picture(
        "A red and a blue urn hold numbered balls. Two pickers draw from both urns, each with "
        "their own probabilities, and call out the numbers."
    )


@styled
def sources() -> Picture:
    """A caller who chooses between two pickers, each of whom has urns of their own."""
    canvas, axes = _stage(10, 3.7)
    for s, y in enumerate((2.75, 1.0)):
        for z in range(3):
            _urn(axes, 0.5 + 0.75 * z, y, COLOURS[s], size=0.48)
        axes.text(1.25, y - 0.4, f"$P(f|z, s_{s + 1})$", ha="center", va="top", color=COLOURS[s])
        _arrow(axes, (2.45, y), (4.4, y), COLOURS[s], f"$P_t(z|s_{s + 1})$")
        _person(axes, 4.9, y, COLOURS[s], f"picker $s_{s + 1}$")
        _arrow(axes, (5.4, y), (7.5, 2.1 - 0.4 * s), COLOURS[s], f"$P_t(s_{s + 1})$")
    _person(axes, 8, 1.85, INK, "caller")
    _speech(axes, 8, 1.85, [440, 80])
    return canvas.picture(
        "Each of two pickers draws from urns of their own. A caller chooses between the pickers, "
        "and calls out the frequency on the ball."
    )


@styled
def arrows(first: float, second: float, degrees: Sequence[float]) -> Picture:
    """Two arrows of these lengths, added head to tail at each of these angles."""
    canvas = Canvas(2.0, ncols=len(degrees))
    for axes, angle in zip(canvas.axes, degrees, strict=True):
        tip = first + second * np.exp(1j * np.radians(angle))
        for start, end, colour, lift in (
            (0, first, COLOURS[0], 0),
            (first, tip, COLOURS[1], 1),
            (0, tip, INK, -1),
        ):
            offset = (
                0.06j * first * lift * (angle % 180 == 0)
            )  # arrows in one line would hide each other
            tail, head = ((p.real, p.imag) for p in (start + offset, end + offset))
            style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", head, tail, arrowprops=style)
        axes.set(xlim=(-0.2, first + second + 0.2), ylim=(-0.2 * first, 1.1 * second), aspect=1)
        axes.set_title(f"{angle:g}° apart: the sum is {abs(tip):.2g} long")
        axes.set_axis_off()
    return canvas.picture(
        "Two arrows added head to tail. The length of the sum depends on their angle."
    )


@styled
def calls(faces: Sequence[int], shooters: Sequence[int]) -> Picture:
    """A run of calls whose dice are known, and under it the same calls sorted into two piles."""
    canvas = Canvas(1.6)
    axes = canvas.axes[0]
    for row, name in enumerate(["as rolled", *(f"{name} pile" for name in NAMES[:2])]):
        axes.text(-0.9, -row, name, ha="right", va="center")
        pile = [(face, z) for face, z in zip(faces, shooters, strict=True) if row in (0, z + 1)]
        for place, (face, z) in enumerate(sorted(pile) if row else pile):
            axes.plot(place, -row, "os"[z], color=COLOURS[z], markersize=17)
            axes.text(
                place,
                -row,
                str(face),
                color="white",
                weight="bold",
                ha="center",
                va="center_baseline",
            )
    axes.set(xlim=(-3.5, len(faces) - 0.4), ylim=(-2.5, 0.5))
    axes.set_axis_off()
    return canvas.picture(
        "A row of rolls, red ones in circles and blue ones in squares, and under it the same "
        "rolls sorted into a red pile and a blue pile."
    )


def call_axes(axes: Axes, faces: Sequence[int], slots: int) -> None:
    """Set up axes for one bar on each call."""
    axes.set_xticks(range(1, len(faces) + 1), [str(face) for face in faces])
    axes.set(xlim=(0.4, slots + 0.6), ylim=(0, 1), yticks=(0, 0.5, 1), ylabel="fraction")
    axes.spines["bottom"].set_bounds(0.4, len(faces) + 0.6)


@styled
def fragments(runs: Mapping[str, tuple[Sequence[int], ArrayLike]]) -> Picture:
    """For each {title: (calls, posterior)}, every call broken up as the posterior (F, K) says."""
    canvas = Canvas(0.3 + 1.8 * len(runs), nrows=len(runs))
    for axes, (title, (faces, posterior)) in zip(canvas.axes, runs.items(), strict=True):
        shares = np.asarray(posterior)[np.asarray(faces) - 1]
        call_axes(axes, faces, max(len(run) for run, _ in runs.values()))
        axes.set_title(title, loc="left", pad=16)
        draw_stack(axes, shares)
        for place, share in enumerate(shares[:, 0], start=1):
            label = f"{share:.2f}".removeprefix("0")
            axes.text(place, 1.03, label, size=8.5, color=COLOURS[0], ha="center")
    canvas.axes[-1].set_xlabel("the calls, in order")
    canvas.figure.legend(handles=key(shares.shape[1])[::-1], loc="outside right center")
    return canvas.picture(
        "One bar of height 1 for each call, cut into a red and a blue fragment. "
        "In one run, calls of the same face are all cut at the same height."
    )
