"""Chapter 5's widgets."""

from collections.abc import Sequence

import numpy as np

from ...models import plca
from ...sound import spectrogram
from ...sound.clip import Sound
from ..canvas import Canvas, styled
from ..controls import Switches, menu, slider
from ..players import listen
from ..plots.spectra import spectrogram_axes
from ..widget import View, Widget

KEPT_STEPS = [0, 1, 2, 3, 5, 7, 10, 13, 16, 20, 25, 30, 40, 50, 70, 100, 150, 200]


@styled
def iterations(sound: Sound, n_urns: int = 20) -> Widget:
    """Scrub through the steps of plain EM, and hear the model with the sound's own phases."""
    frames = spectrogram.analyse(sound)
    counts = frames.magnitudes
    models = {0: plca.fit(counts, n_urns, iterations=0, accelerate=False)}

    def keep(model: plca.Model) -> None:
        if model.iterations in KEPT_STEPS:
            models[model.iterations] = model

    plca.fit(counts, n_urns, iterations=KEPT_STEPS[-1], accelerate=False, callback=keep)
    canvas = Canvas(2.9, ncols=2)
    draw = spectrogram_axes(canvas, ["the sound", "the model"], sound.duration, sound.rate / 2)

    def view(step: int) -> View:
        modelled = frames.with_magnitudes(models[step].probabilities * counts.sum(axis=0))
        draw(canvas.axes, [frames, modelled])
        return View(
            canvas.picture("A spectrogram, beside the model's, which sharpens as the steps go by."),
            f"At step {step} the log-likelihood is "
            f"{models[step].log_likelihood / counts.sum():.3f} per draw.",
            listen({"the sound": sound, "the model": modelled.to_sound()}),
        )

    return Widget(
        canvas, view, slow=True, telling={"step": 30}, step=slider("steps of EM", KEPT_STEPS, 0)
    )


@styled
def mixing_desk(
    frames: spectrogram.Spectrogram, model: plca.Model, rows: Sequence[tuple[str, int]]
) -> Widget:
    """Mute or solo the urns of a model of `frames`. `rows` gives a button to each (label, urn)."""
    original, everything = frames.to_sound(), model.probabilities
    canvas = Canvas(3.6, nrows=2)
    draw = spectrogram_axes(canvas, ["kept", "taken out"], frames.duration, 1200, range_db=45)

    def view(mode: str, pressed: tuple[int, ...]) -> View:
        chosen = np.isin(np.arange(len(model.weights)), [rows[button][1] for button in pressed])
        playing = chosen if mode == "solo" else ~chosen
        mask = model.bases[:, playing] @ model.weights[playing] / everything
        kept, removed = frames.masked(mask), frames.masked(1 - mask)
        draw(canvas.axes, [kept, removed])
        sound = kept.to_sound()
        return View(
            canvas.picture("Spectrograms of what the chosen urns keep, and of what is taken out."),
            f"{playing.sum()} of {len(playing)} urns are playing.",
            listen({"kept": sound, "taken out": original - sound, "original": original}),
        )

    first_second = frames.times < 1
    opening = model.weights[:, first_second] @ frames.magnitudes[:, first_second].sum(axis=0)
    return Widget(
        canvas,
        view,
        slow=True,
        telling={"pressed": (int(opening[[z for _, z in rows]].argmax()),)},
        mode=menu("the buttons", ["mute", "solo"], "mute"),
        pressed=Switches([label for label, _ in rows]),
    )
