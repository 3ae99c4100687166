"""The studio's results, side by side."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from ...sound.clip import Sound
from ..players import listen
from ..plots.spectra import spectrograms
from .jobs import RATE, Parts

EXCERPT_SECONDS = 15
ORIGINAL = "as recorded"


class Comparison:
    """Players, pictures and download buttons for every method that has run on the same marks."""

    def __init__(self, download: Callable[[str, Sound], None]) -> None:
        self._download = download
        self.sounds: Parts = {}
        self._latest: Parts = {}
        self.matched = ipywidgets.Checkbox(True, description="match the levels", indent=False)
        self.start = ipywidgets.IntSlider(description="from (s)", continuous_update=False)
        self.picture, self.players = ipywidgets.HTML(), ipywidgets.HTML()
        self._buttons = ipywidgets.Box(layout={"flex_flow": "row wrap"})
        controls = ipywidgets.Box([self.matched, self.start], layout={"flex_flow": "row wrap"})
        self.box = ipywidgets.VBox([self.picture, controls, self.players, self._buttons])
        for control in self.matched, self.start:
            control.observe(self._show, "value")

    def add(self, original: Sound, parts: Parts, method: str, *, afresh: bool) -> None:
        """Show one more method's parts. `afresh` drops those that were made from other marks."""
        earlier = {ORIGINAL: original} if afresh else self.sounds
        self.sounds = earlier | {f"{name}, by {method}": part for name, part in parts.items()}
        self._latest = {ORIGINAL: original} | parts
        self.start.max = max(0, int(original.duration) - 1)
        self.start.layout.display = None if original.duration > EXCERPT_SECONDS else "none"
        self._buttons.children = [self._button(name) for name in list(self.sounds)[1:]]
        self._show(None)

    def _button(self, name: str) -> ipywidgets.Button:
        button = ipywidgets.Button(description=f"Save {name}", layout={"width": "auto"})
        button.on_click(lambda _: self._download(f"{name}.wav", self.sounds[name]))
        return button

    def _show(self, _: object) -> None:
        if not self.sounds:
            return
        excerpt = partial(_excerpt, start=self.start.value)
        seen = {name: excerpt(sound).resample(RATE) for name, sound in self._latest.items()}
        self.picture.value = spectrograms(seen)._repr_html_()
        heard = {name: excerpt(sound) for name, sound in self.sounds.items()}
        self.players.value = listen(heard, matched=self.matched.value)._repr_html_()


def _excerpt(sound: Sound, start: float) -> Sound:
    return sound.cut(start, min(sound.duration, start + EXCERPT_SECONDS))
