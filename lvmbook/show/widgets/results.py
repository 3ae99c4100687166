"""The widgets that play the rows of the stored tables (chapters 10 and 11)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import takewhile

lazy from matplotlib.patches import Rectangle

from ... import tasks  # its `experiments` loads pandas, so not until one of these widgets is made
from ...models.fast.tiles import on_all_cores
from ...sound import audio
from ...tasks import methods, metrics, separation
from ..canvas import Canvas, styled
from ..controls import menu
from ..players import listen
from ..plots.spectra import spectrogram_axes
from ..style import ORANGE
from ..widget import View, Widget
from .speakers import Speakers


@styled
def any_pair(first: str = "f1_allison", second: str = "m4_krasimir") -> Widget:
    """Pick a mixture from the book's table of two speakers, and hear each method's answer to it."""
    experiments = tasks.experiments
    table = experiments.stored("two_speakers").set_index(["method", "speaker", "other"])["sdr"]
    grids = {method: table[method].unstack() for method in experiments.BOOK_METHODS}
    speakers = list(grids["plca"].index)

    canvas = Canvas(3.7, ncols=2, sharey=True)
    scale = {"cmap": "viridis", "vmin": 0, "vmax": 12}
    for axes, title in zip(canvas.axes, ["PLCA", "the chosen method"], strict=True):
        axes.set_xticks(range(len(speakers)), [name[:2] for name in speakers])
        axes.set_yticks(range(len(speakers)), speakers)
        axes.set(title=title, xlabel="mixed with", xlim=(-0.5, len(speakers) - 0.5), aspect=1)
    image = canvas.axes[0].imshow(grids["plca"], **scale)  # type: ignore[arg-type]
    canvas.axes[0].set_ylabel("the voice that is scored")
    canvas.figure.colorbar(image, ax=canvas.axes, label="SDR (dB)", shrink=0.8, extend="both")

    book = Speakers()

    @lru_cache(maxsize=2)
    def separated(method: str, first: str, second: str) -> audio.Sound:
        truth = book.truth(first, second)
        sources = book.learned(first, second, method=experiments.BOOK_METHODS[method])
        return separation.separate(truth[0] + truth[1], sources)[0]

    def view(method: str, first: str, second: str) -> View:
        canvas.axes[1].imshow(grids[method], **scale)  # type: ignore[arg-type]
        alt = "Two grids with a square for each pair of speakers, brighter where the SDR is higher."
        if first == second:
            return View(canvas.picture(alt), "Choose two different speakers.")
        corner = (speakers.index(second) - 0.5, speakers.index(first) - 0.5)
        for axes in canvas.axes:
            axes.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor=ORANGE, linewidth=2.5))
        truth = book.truth(first, second)
        mixture, ideal = truth[0] + truth[1], book.ideal(truth)[0]
        parts = {each: separated(each, first, second) for each in ("plca", method)}
        scores = ", ".join(f"{table[each, first, second]:z.1f} dB by {each}" for each in parts)
        return View(
            canvas.picture(alt),
            f"{first}, mixed with {second}. SDR: {scores}.",
            listen({"mixture": mixture, "truth": truth[0], **parts, "ideal mask": ideal}),
        )

    return Widget(
        canvas,
        view,
        slow=True,
        method=menu("method", list(grids), "dlvm"),
        first=menu("the voice", speakers, first),
        second=menu("mixed with", speakers, second),
    )


@styled
def rungs(truth: Sequence[audio.Sound], training: Sequence[audio.Sound]) -> Widget:
    """Separate the sum of `truth` by each rung of chapter 11's ladder, and hear the first voice."""
    mixture, seconds = sum(truth[1:], truth[0]), min(2, truth[0].duration)
    canvas = Canvas(2.5, ncols=2)
    draw = spectrogram_axes(canvas, ["the true voice", "this rung"], seconds, 1200, 45)

    @cache
    def separated(rung: str) -> list[audio.Sound]:
        method = tasks.experiments.LADDER[rung]
        if isinstance(method, methods.Exemplar):
            method = replace(method, prune=True)
        learn = partial(separation.learn, method=method)
        return separation.separate(mixture, on_all_cores(learn, training))

    def view(rung: str) -> View:
        parts = separated(rung)
        scores = metrics.bss_eval(truth, parts)
        draw(canvas.axes, [sound.cut(0, seconds) for sound in (truth[0], parts[0])])
        return View(
            canvas.picture("Spectrograms of a true voice, and of what one method recovers."),
            f"SDR {scores.sdr[0]:z.1f}, SIR {scores.sir[0]:z.1f} and SAR {scores.sar[0]:z.1f} dB.",
            listen({"PLCA": separated("plca")[0], "this rung": parts[0], "truth": truth[0]}),
        )

    ladder = list(takewhile(lambda name: not name.startswith("and"), tasks.experiments.LADDER))
    return Widget(
        canvas,
        view,
        slow=True,
        telling={"rung": ladder[-1]},
        rung=menu("rung", ladder, "plca"),
    )
