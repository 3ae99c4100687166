"""The widgets that separate two of the book's speakers (chapters 0 and 7)."""

from collections.abc import Callable, Sequence

import ipywidgets

from ...sound import audio, recordings
from ...tasks import metrics, separation
from ..canvas import Canvas, styled
from ..controls import menu, slider, steps
from ..players import listen
from ..plots.spectra import spectrogram_axes
from ..widget import View, Widget
from .speakers import Speakers

Sounds = Sequence[audio.Sound]

SHOWN_SECONDS, TOP_HZ, RANGE_DB = 2, 1200, 45


def two_voices(first: str = "f1_allison", second: str = "m4_krasimir") -> Widget:
    """Mix any two of the book's speakers, separate them, and hear the result."""

    def score(truth: Sounds, parts: Sounds) -> str:
        gain = metrics.snr_improvement(truth[0], parts[0], truth[0] + truth[1])
        return f"the SNR improves by {gain:z.1f} dB."

    return _pair(first, second, "exemplar", score)


def voice_lab(first: str = "f1_allison", second: str = "m4_krasimir") -> Widget:
    """Choose two speakers and the settings with which to learn them, then listen and score."""

    def score(truth: Sounds, parts: Sounds) -> str:
        scores = metrics.bss_eval(truth, parts)
        rows = ("SDR", scores.sdr), ("SIR", scores.sir), ("SAR", scores.sar)
        return ", ".join(f"{name} {a:z.1f} and {b:z.1f} dB" for name, (a, b) in rows) + "."

    return _pair(
        first,
        second,
        "plca",
        score,
        seconds=slider("training (s)", [0.5, 1, 2, 5, 10, 17], 17),
        n_urns=slider("urns each", [1, 2, 5, 15, 30, 60, 120], 30),
        fft_size=slider("FFT size", [2**power for power in range(7, 15)], 2048),
    )


@styled
def three_errors(truth: Sounds, parts: Sounds) -> Widget:
    """Turn the interference and the artefacts in the first part up and down, and score it again."""
    split = metrics.decompose(truth, parts)[0]
    canvas = Canvas(2.5, ncols=2)
    draw = spectrogram_axes(
        canvas, ["the target alone", "your estimate"], SHOWN_SECONDS, TOP_HZ, RANGE_DB
    )

    def view(interference: float, artefacts: float) -> View:
        estimate = (
            split.target
            + 10 ** (interference / 20) * split.interference
            + 10 ** (artefacts / 20) * split.artefacts
        )
        scores = metrics.bss_eval(truth, [estimate, *parts[1:]])
        draw(canvas.axes, _openings([split.target, estimate]))
        return View(
            canvas.picture("Spectrograms of the target, and of the target with its errors added."),
            f"SDR {scores.sdr[0]:z.1f} dB, SIR {scores.sir[0]:z.1f} dB, SAR "
            f"{scores.sar[0]:z.1f} dB.",
            listen({"the target alone": split.target, "your estimate": estimate}),
        )

    changes = [(f"{change:+d} dB", change) for change in map(int, steps(-30, 10, 5))]
    return Widget(
        canvas,
        view,
        slow=True,
        interference=slider("interference", changes, 0),
        artefacts=slider("artefacts", changes, 0),
    )


def _openings(sounds: Sounds) -> Sounds:
    return [sound.cut(0, min(SHOWN_SECONDS, sound.duration)) for sound in sounds]


@styled
def _pair(
    first: str,
    second: str,
    method: str,
    score: Callable[[Sounds, Sounds], str],
    **more: ipywidgets.ValueWidget,
) -> Widget:
    canvas = Canvas(2.5, ncols=3)
    titles = ["mixture", "first voice, separated", "second voice, separated"]
    draw = spectrogram_axes(canvas, titles, SHOWN_SECONDS, TOP_HZ, RANGE_DB)

    book = Speakers()

    def view(first: str, second: str, **settings: int) -> View:
        truth = book.truth(first, second)
        mixture = truth[0] + truth[1]
        parts = separation.separate(mixture, book.learned(first, second, method=method, **settings))
        ideal = book.ideal(truth, fft_size=settings.get("fft_size"))
        draw(canvas.axes, _openings([mixture, *parts]))
        kinds = {"separated": parts, "true": truth, "ideal mask": ideal}
        clips = {
            f"{voice} voice, {kind}": sounds[index]
            for index, voice in enumerate(["first", "second"])
            for kind, sounds in kinds.items()
        }
        return View(
            canvas.picture("Spectrograms of a mixture of two speakers, and of its two parts."),
            f"{first} and {second}: {score(truth, parts)}",
            listen(clips | {"mixture": mixture}),
        )

    speakers = recordings.names("speech")
    return Widget(
        canvas,
        view,
        slow=True,
        first=menu("first voice", speakers, first),
        second=menu("second voice", speakers, second),
        **more,
    )
