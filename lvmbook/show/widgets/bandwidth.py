"""Chapter 6's widgets."""

from functools import cache

import numpy as np

from ...models import dice
from ...sound.clip import Sound
from ...tasks import bandwidth, metrics
from ..canvas import Canvas, styled
from ..controls import menu, slider, steps
from ..players import listen
from ..plots.bars import draw_marks, draw_stack, face_axes, key
from ..plots.spectra import spectrogram_axes
from ..widget import View, Widget

HEARD_DRAWS = 500


@styled
def hidden_ball() -> Widget:
    """Two urns hold a kind of ball that is never heard. Compare two guesses at its count."""
    canvas = Canvas(2.8, ncols=2, sharey=True)
    for axes, title in zip(canvas.axes, ("the lecture's step 2", "mended"), strict=True):
        face_axes(axes, 3, 1300, title, "ball")
        axes.set_xticks([1, 2, 3], ["1", "2", "3, hidden"])
    canvas.axes[0].set_ylabel("draws")
    truth = draw_marks(canvas.axes[0], np.full(3, np.nan), "truth")
    canvas.figure.legend(handles=[*key(2), truth], loc="outside upper right", ncols=3)

    def view(hidden: float, red: float) -> View:
        urns = np.column_stack([[0.6, 0.2, 0.2], [(1 - hidden) / 4, 3 * (1 - hidden) / 4, hidden]])
        mixture = urns @ [red, 1 - red]
        counts = HEARD_DRAWS * mixture / mixture[:2].sum()
        options: dict = {"iterations": 300, "fix_loadings": True}
        biased = dice.fit(counts * [1, 1, 0], urns, [1, 1], **options).habit
        mended = dice.fit(counts[:2], urns[:2], [1, 1], **options).habit / urns[:2].sum(axis=0)
        guesses = []
        for axes, weights in zip(canvas.axes, (biased, mended), strict=True):
            joint = urns * weights
            draw_stack(axes, HEARD_DRAWS * joint / joint[:2].sum())
            draw_marks(axes, counts)
            guesses.append(HEARD_DRAWS * joint[2].sum() / joint[:2].sum())
        return View(
            canvas.picture(
                "The counts that each method predicts for three balls, beside the truth."
            ),
            f"Ball 3 was drawn {counts[2]:.0f} times. The lecture's rule says {guesses[0]:.0f}, "
            f"and the mended one says {guesses[1]:.0f}.",
        )

    return Widget(
        canvas,
        view,
        hidden=slider("P(3|blue)", steps(0, 0.8, 0.1), 0.8),
        red=slider("true P(red)", steps(0.2, 0.8, 0.1), 0.5),
    )


@styled
def band_edges(training: Sound, test: Sound) -> Widget:
    """Cut `test` to a band, and expand it again with what was learned from `training`."""
    canvas = Canvas(2.9, ncols=3)
    draw = spectrogram_axes(canvas, ["before", "after", "truth"], test.duration, test.rate / 2, 75)

    @cache
    def learned(method: str) -> bandwidth.Voice:
        return bandwidth.learn(training, method=method)

    def view(low: int, high: int, method: str) -> View:
        before = test.band(low, high)
        after = bandwidth.expand(before, learned(method), band=(low, high))
        draw(canvas.axes, [before, after, test])
        top = 15 * test.rate // 32
        was, now = (
            metrics.log_spectral_distance(test, s, band=(high, top)) for s in (before, after)
        )
        return View(
            canvas.picture("Spectrograms of a sound cut to a band, expanded again, and as it was."),
            f"From {high} to {top} Hz, the distance from the truth goes from {was:.1f} "
            f"to {now:.1f} dB.",
            listen({"before": before, "after": after, "truth": test}),
        )

    return Widget(
        canvas,
        view,
        slow=True,
        low=slider("low edge (Hz)", range(0, 701, 100), 300),
        high=slider("high edge (Hz)", range(1000, 6001, 250), 3500),
        method=menu("method", list(bandwidth.METHODS), "exemplar"),
    )
