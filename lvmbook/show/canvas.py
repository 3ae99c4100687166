"""Figures, and the pictures that a notebook shows of them.

Most of the time that a figure takes goes on its axes, ticks and labels. So a widget draws those
once and freezes its canvas, and each later picture costs only the marks that are new.
"""

import base64
import html
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np
from PIL import Image
lazy from matplotlib.artist import Artist
lazy from matplotlib.axes import Axes
lazy from matplotlib.backends.backend_agg import FigureCanvasAgg
lazy from matplotlib.figure import Figure

from .style import style

PAGE_WIDTH = 8.0  # inches
SCREEN_DPI = 96
DPI = 144  # finer than the page needs, so that it stays sharp on a good screen or a projector


@dataclass(frozen=True, repr=False)
class Picture:
    """A finished figure. To keep it, write `png` to a file."""

    png: bytes
    alt: str
    """What it shows, for a reader who cannot see it."""
    width: int
    """On the page, in CSS pixels."""

    def __repr__(self) -> str:
        return f"[Figure: {self.alt}]"

    def _repr_html_(self) -> str:
        return (
            f'<img alt="{html.escape(self.alt)}" width="{self.width}" style="max-width:100%" '
            f'src="data:image/png;base64,{base64.b64encode(self.png).decode()}">'
        )


def styled[**Arguments, Result](draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function draw in the book's style."""

    @wraps(draw)
    def wrapper(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with style():
            return draw(*arguments, **options)

    return wrapper


class Canvas:
    """A figure with a grid of axes, which pyplot knows nothing about. Sizes are in inches."""

    def __init__(self, height: float, *, width: float = PAGE_WIDTH, **subplots: Any) -> None:
        self.figure = Figure(figsize=(width, height), dpi=DPI, layout="constrained")
        self._agg = FigureCanvasAgg(self.figure)
        self.axes: list[Axes] = list(self.figure.subplots(squeeze=False, **subplots).flat)
        self._background = None
        self._lasting: set[Artist] = set()

    def freeze(self) -> None:
        """Keep all that is drawn so far, limits included, as the background of every picture."""
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        for axes in self.axes:
            axes.set_autoscale_on(False)
            self._lasting.update(axes.get_children())

    def picture(self, alt: str) -> Picture:
        """Render the figure. On a frozen canvas this also wipes what was drawn since the freeze."""
        if self._background is None:
            self._agg.draw()
        else:
            self._agg.restore_region(self._background)
            for mark in sorted(self._marks(), key=Artist.get_zorder):
                self.figure.draw_artist(mark)
            self.wipe()
        file = io.BytesIO()
        pixels = Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB")
        pixels.save(file, "PNG", compress_level=1)
        return Picture(file.getvalue(), alt, round(self.figure.get_figwidth() * SCREEN_DPI))

    def wipe(self) -> None:
        """Remove all that was drawn since the freeze."""
        for mark in self._marks():
            mark.remove()

    def _marks(self) -> list[Artist]:
        return [
            mark for axes in self.axes for mark in axes.get_children() if mark not in self._lasting
        ]
