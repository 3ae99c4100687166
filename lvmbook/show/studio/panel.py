"""The studio's controls, and the thread that does its work."""

import threading
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import ipywidgets

from ... import progress
from ...sound.clip import Sound
from ...tasks import methods
from ..advice import RUN_ALL
from ..frame import frame
from ..widget import paragraph, still
from .comparison import Comparison
from .jobs import JOBS, SEPARATE, LabelledSounds, looks_clipped, one_take
from .marker import Marker
from .sound_store import SoundStore, read
from .transfer import Transfer
lazy from ...tasks.experiments.failures import describe

STILL_NOTE = "A still of the studio. It takes your own sounds when you run the chapter."


class _Stopped(Exception):
    """The reader pressed Stop."""


class Studio:
    """Record or open sounds, mark them, and run a job. `.parts` then holds the results."""

    def __init__(self, folder: Path) -> None:
        self.store, self._transfer = SoundStore(folder), Transfer(self._arrived)
        self._examples: set[str] = set()
        self._own_methods: dict[str, methods.Method] = {}
        self._stopping, self._news = threading.Event(), ""
        self.markers = [Marker(self.store) for _ in range(3)]
        self.comparison = Comparison(self._transfer.download)
        self.job = ipywidgets.Dropdown(description="I want to", options=list(JOBS))
        self.method = ipywidgets.Dropdown(description="method", layout={"width": "220px"})
        self.message = ipywidgets.HTML()
        self._button = ipywidgets.Button(description="Run", button_style="primary")
        self._bar = ipywidgets.FloatProgress(max=1, layout={"display": "none"})
        marks = ipywidgets.VBox([marker.box for marker in self.markers])
        self._pages = ipywidgets.Tab([marks, self.comparison.box], titles=["Mark", "Compare"])
        row = [self.job, self.method, self._button, self._bar]
        controls = ipywidgets.Box(row, layout={"flex_flow": "row wrap"})
        self.box = frame([self._transfer, controls, self.message, self._pages], width=820)
        self.box.add_class("lvmbook-studio")
        self.job.observe(self._change_job, "value")
        self._button.on_click(self._pressed)
        self._change_job(None)

    @property
    def parts(self) -> LabelledSounds:
        """The sounds on the Compare page, by their labels."""
        trial = self.comparison.trial.value
        return dict(trial.sounds) if trial else {}

    def add(self, name: str, sound: Sound, *, row: int = 0) -> None:
        """Put a sound on the menus, and choose it in one row.

        In the top row it also replaces the examples, and the old top sound wherever that showed.
        """
        name = self.store.add(name, sound)
        replaced = () if row else (None, self.markers[0].choice.value, *self._examples)
        for place, marker in enumerate(self.markers):
            marker.relist()
            if place == row or marker.choice.value in replaced:
                marker.choice.value = name
        self._pages.selected_index = 0

    def add_method(self, method: methods.Method) -> None:
        """Offer a `methods.Method` of your own for separating two sources, and choose it."""
        name = methods.name_of(method := methods.resolve(method))
        name = f"your {name}" if name in methods.BY_NAME else name
        self._own_methods[name] = method
        self.job.value = SEPARATE
        self._list_methods()
        self.method.value = name

    def run(self) -> None:
        """Do the chosen job on the marked stretches, and show the result or what went wrong."""
        job, method = JOBS[self.job.value], self.method.value
        markers = self.markers[: len(job.roles)]
        marks = self.job.value, *((marker.choice.value, marker.span.value) for marker in markers)
        title = "{}, {:g} to {:g} s".format(markers[0].choice.value, *markers[0].span.value)
        self._say("Working…")
        try:
            _require_apart(markers)
            sounds = [marker.stretch for marker in markers]
            if not sounds[0].peak:
                raise ValueError(f"{title} is silent. If it is stereo, its channels may cancel.")
            with progress.told_to(self._advance):
                parts, remark = job.run(sounds, self._own_methods.get(method, method))
            self.comparison.add(marks, title, sounds[0], parts, method)
        except _Stopped:
            return self._say("Stopped. Your sounds and marks are as they were.")
        except Exception as error:  # otherwise it would go to a log that no reader opens
            own = method in self._own_methods
            return self._say(describe(error) if own else str(error) or repr(error), alarm=True)
        if looks_clipped(sounds[0]):
            remark += " The recording looks clipped. If you can, make it again further away."
        self._pages.selected_index = 1
        self._say(remark)

    def _pressed(self, _: object) -> None:
        if self._button.description == "Stop":
            return self._stopping.set()
        self._stopping.clear()
        self.job.disabled = True
        self._button.description, self._bar.value, self._bar.layout.display = "Stop", 0, None
        # A kernel hears no button while it is busy, so the work has a thread of its own.
        threading.Thread(target=self._run_and_reset, daemon=True).start()

    def _run_and_reset(self) -> None:
        try:
            self.run()
        finally:
            self._stopping.clear()
            self.job.disabled = False
            self._button.description, self._bar.layout.display = "Run", "none"

    def _advance(self, fraction: float | None) -> None:
        if self._stopping.is_set():
            raise _Stopped
        if fraction is not None:
            self._bar.value = round(fraction, 2)

    def _arrived(self, path: Path, name: str, recorded: bool, place: int) -> None:
        news = [self._news] if place else []  # of the files that came with this one
        if recorded:
            try:
                kept = self.store.keep(path, Path(name).suffix)
                name = kept.name
                news.append(f"The take is saved in {kept.parent}.")
            except OSError as error:
                news.append(f"The take could NOT be saved, and will go with the kernel: {error}.")
        try:
            sound, warning = read(path, name)
            self.add(name, sound, row=place)
            news += [f"{name} lasts {sound.duration:.1f} s.", warning]
        except ValueError as error:
            news.append(str(error))
        self._news = " ".join(news)
        self._say(f"{self._news} Check the sound in each row, and mark it in seconds.")

    def _list_methods(self) -> None:
        own = self._own_methods if self.job.value == SEPARATE else {}
        self.method.options, self.method.index = [*JOBS[self.job.value].methods, *own], 0

    def _change_job(self, _: object) -> None:
        job, example = JOBS[self.job.value], f"example: {self.job.value}"
        self._list_methods()
        if example not in self._examples:
            take, spans = one_take(job)
            self._examples.add(self.store.add(example, take))
            for marker, span in zip(self.markers, spans, strict=False):
                marker.marks[example] = span
        for place, marker in enumerate(self.markers):
            marker.relist()
            marker.box.layout.display = None if place < len(job.roles) else "none"
            if place < len(job.roles):
                marker.choice.description = job.roles[place]
                if marker.choice.value in (None, *self._examples):
                    marker.choice.value = example
        self._pages.selected_index = 0
        self._say("Choose a sound for each row, mark its stretch, and press Run.")

    def _say(self, text: str, *, alarm: bool = False) -> None:
        self.message.value = paragraph(text, alarm=alarm, spacious=False)

    def still(self) -> str:
        """Run the job, and return HTML that needs no kernel."""
        self.run()
        shown = self._outlines() + self.message.value
        return still(shown, STILL_NOTE, self.comparison.players.value, kind="still studio")

    def _outlines(self) -> str:
        return "".join(marker.still() for marker in self.markers)

    def __repr__(self) -> str:
        return "[Widget: the studio.]"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        saved = still(self._outlines(), f"{STILL_NOTE} Choose {RUN_ALL}.")
        live = self.box._repr_mimebundle_(**options)
        return live | {"text/plain": repr(self), "text/html": saved}


def _require_apart(markers: Sequence[Marker]) -> None:
    """A source cannot be alone where another is, nor all through the sound to be worked on."""
    for first, second in combinations(markers, 2):
        (start, end), (other_start, other_end) = first.span.value, second.span.value
        shared = min(end, other_end) - max(start, other_start)
        allowed = 0.9 * (end - start) if first is markers[0] else 0.15
        if first.choice.value == second.choice.value and shared > allowed:
            raise ValueError(
                f"“{first.choice.description}” and “{second.choice.description}” are marked in the "
                "same place. Choose a sound and a stretch in which that source is by itself."
            )
