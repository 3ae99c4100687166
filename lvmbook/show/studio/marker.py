"""One row of the studio: a choice of sound, and of a stretch of it."""

import math
from collections.abc import Callable

import ipywidgets
import numpy as np

from ...sound.clip import Sound
from ..canvas import Canvas, styled
from ..players import player
from ..style import GREY, ORANGE
from ..widget import paragraph
from .sound_store import SoundStore

COLUMNS = 800
PLAYED_SECONDS = 60


class Marker:
    """Shows the outline of a sound with the marked stretch shaded, and plays that stretch."""

    def __init__(self, store: SoundStore) -> None:
        self._store = store
        self.choice = ipywidgets.Dropdown(style={"description_width": "100px"})
        self.choice.layout = {"width": "420px", "max_width": "100%"}
        self.span = ipywidgets.FloatRangeSlider(
            step=0.1,
            readout_format=".1f",
            continuous_update=False,
        )
        self.span.layout = {"width": "722px", "margin": "-10px 0 0 7px"}  # under the outline
        self._player, self._outline = ipywidgets.HTML(), ipywidgets.HTML()
        top = ipywidgets.Box([self.choice, self._player], layout={"flex_flow": "row wrap"})
        self.box = ipywidgets.VBox([top, self._outline, self.span])
        self.box.layout.margin = "0 0 6px"
        self.marks: dict[str, tuple[float, float]] = {}
        """The stretch last marked in each sound, to which the slider returns."""
        self._sound: Sound | None = None
        self._listing = False
        self.choice.observe(self._chosen, "value")
        self.span.observe(self._marked, "value")

    @property
    def stretch(self) -> Sound:
        """The marked part of the chosen sound."""
        sound, (start, end) = self._store[self.choice.value], self.span.value
        if (end := min(end, sound.duration)) - start < 1 / sound.rate:
            raise ValueError(f"Nothing is marked as “{self.choice.description}”. Part its handles.")
        return sound.cut(start, end)

    def relist(self) -> None:
        """Offer all that is in the store, and keep the present choice and marks."""
        chosen, self._listing = self.choice.value, True
        self.choice.options = self._store.names()
        self.choice.value, self._listing = chosen, False

    def _chosen(self, _: object) -> None:
        if not self._listing:
            self._guarded(self._take_the_sound)

    def _marked(self, _: object) -> None:
        if self._sound:
            self.marks[self.choice.value] = self.span.value
            self._guarded(self._draw)

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except (ValueError, OSError) as error:
            self._player.value, self._outline.value = "", paragraph(str(error), alarm=True)

    def _take_the_sound(self) -> None:
        self._sound = None  # so that moving the slider draws nothing yet
        sound = self._store[self.choice.value]
        self.span.max = math.ceil(10 * sound.duration) / 10
        self.span.value = self.marks.get(self.choice.value, (0, self.span.max))
        self._sound, self._canvas = sound, _outline(sound)
        self._draw()

    def _draw(self) -> None:
        stretch, (start, end) = self.stretch, self.span.value
        heard = stretch.cut(0, min(stretch.duration, PLAYED_SECONDS))
        self._player.value = player(heard, self.choice.description)
        self._canvas.axes[0].axvspan(start, end, color=ORANGE, alpha=0.35, linewidth=0)
        alt = f"The outline of the sound, marked from {start:.1f} to {end:.1f} s."
        warning = self._store.warnings.get(self.choice.value)
        note = paragraph(warning, alarm=True, spacious=False) if warning else ""
        self._outline.value = self._canvas.picture(alt)._repr_html_() + note

    def still(self) -> str:
        """HTML that needs no kernel."""
        return paragraph(self.choice.description, spacious=False) + self._outline.value


@styled
def _outline(sound: Sound) -> Canvas:
    starts = np.unique(np.linspace(0, len(sound.samples), COLUMNS, endpoint=False).astype(int))
    low, high = (edge.reduceat(sound.samples, starts) for edge in (np.minimum, np.maximum))
    canvas = Canvas(0.62, width=6.8)
    axes = canvas.axes[0]
    canvas.figure.set_layout_engine("none")
    axes.set_position((0.016, 0.28, 0.968, 0.7))  # its ends are above those of the slider
    axes.fill_between(starts / sound.rate, low, high, color=GREY, linewidth=0.5)
    axes.set(xlim=(0, sound.duration), yticks=[])
    axes.xaxis.set_major_formatter("{x:g} s")
    axes.tick_params(labelsize=8, length=2, pad=1)
    axes.spines["left"].set_visible(False)
    canvas.freeze()
    return canvas
