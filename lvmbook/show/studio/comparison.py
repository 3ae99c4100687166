"""The studio's results, side by side."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import ipywidgets

from ...sound.clip import Sound
from ..players import listen
from ..plots.spectra import spectrograms
from .jobs import RATE, LabelledSounds

EXCERPT_SECONDS = 15
ORIGINAL = "as recorded"


@dataclass(eq=False)
class Trial:
    """All that has been made from one set of marks."""

    title: str
    sounds: LabelledSounds
    latest: list[str] = field(default_factory=list)


class Comparison:
    """Players, pictures and buttons to save, for each set of marks and each method run on it."""

    def __init__(self, download: Callable[[str, Sound], None]) -> None:
        self._download = download
        self._trials: dict[Hashable, Trial] = {}
        self.trial = ipywidgets.Dropdown(layout={"width": "380px", "max_width": "100%"})
        self.matched = ipywidgets.Checkbox(True, description="match the levels", indent=False)
        self.matched.layout.width = "auto"
        self.start = ipywidgets.IntSlider(description="from (s)", continuous_update=False)
        self.picture, self.players = ipywidgets.HTML(), ipywidgets.HTML()
        self._buttons = ipywidgets.Box(layout={"flex_flow": "row wrap"})
        controls = [self.trial, self.matched, self.start]
        top = ipywidgets.Box(controls, layout={"flex_flow": "row wrap"})
        self.box = ipywidgets.VBox([top, self.picture, self.players, self._buttons])
        for control in controls:
            control.observe(self._show, "value")

    def add(
        self, marks: Hashable, title: str, original: Sound, parts: LabelledSounds, method: str
    ) -> None:
        """Show one more method's parts, beside any others that were made from the same marks."""
        numbered = f"{len(self._trials) + 1}. {title}"
        trial = self._trials.setdefault(marks, Trial(numbered, {ORIGINAL: original}))
        labelled = {f"{name}, by {method}": part for name, part in parts.items()}
        trial.sounds, trial.latest = trial.sounds | labelled, list(labelled)
        self.trial.unobserve(self._show, "value")  # to draw once, and not at each change
        self.trial.options = [(each.title, each) for each in self._trials.values()]
        self.trial.value = trial
        self.trial.observe(self._show, "value")
        self._show(None)

    def _button(self, name: str, sound: Sound) -> ipywidgets.Button:
        button = ipywidgets.Button(description=f"Save {name}", layout={"width": "auto"})
        button.on_click(lambda _: self._download(f"{name}.wav", sound))
        return button

    def _show(self, _: object) -> None:
        if (trial := self.trial.value) is None:
            return
        seconds = trial.sounds[ORIGINAL].duration
        self.start.max = max(0, int(seconds) - 1)
        self.start.layout.display = None if seconds > EXCERPT_SECONDS else "none"
        start = self.start.value if seconds > EXCERPT_SECONDS else 0
        # In the order of their names, one source's versions stand together.
        heard = {name: _excerpt(trial.sounds[name], start) for name in sorted(trial.sounds)}
        seen = {name: heard[name].resample(RATE) for name in (ORIGINAL, *trial.latest)}
        self.picture.value = spectrograms(seen)._repr_html_()
        self.players.value = listen(heard, matched=self.matched.value)._repr_html_()
        made = [name for name in heard if name != ORIGINAL]
        self._buttons.children = [self._button(name, trial.sounds[name]) for name in made]


def _excerpt(sound: Sound, start: float) -> Sound:
    return sound.cut(start, min(sound.duration, start + EXCERPT_SECONDS))
