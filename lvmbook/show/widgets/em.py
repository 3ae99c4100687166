"""Chapter 2's widgets."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from ...models import dice
from ...models.tables import as_column, normalise
from ..canvas import Canvas, styled
from ..controls import slider, steps
from ..plots.bars import draw_bars, draw_marks, draw_stack, face_axes
from ..plots.bounds import Landscape
from ..style import NAMES
from ..widget import View, Widget


@styled
def bound(counts: ArrayLike, loadings: ArrayLike) -> Widget:
    """Move the guess at P(red) for two known dice, and see the bound that EM climbs from there."""
    canvas, landscape = Canvas(3.5), Landscape(counts, loadings)
    landscape.draw_hill(canvas.axes[0])

    def view(start: float, rounds: int) -> View:
        old, new = landscape.draw_climb(canvas.axes[0], start, rounds)
        before = landscape.height(old)
        promised, gained = float(landscape.bound(old, new)) - before, landscape.height(new) - before
        return View(
            canvas.picture(landscape.alt),
            f"Round {rounds} moves P(red) from {old:.3f} to {new:.3f}. "
            f"The bound rises by {promised:z.3f}, and the log-likelihood by {gained:z.3f}.",
        )

    return Widget(
        canvas,
        view,
        start=slider("first guess", steps(0.02, 0.98, 0.01), 0.85),
        rounds=slider("rounds", range(1, 16), 1),
    )


@styled
def ridge(counts: ArrayLike) -> Widget:
    """Walk among pairs of dice that all explain these counts perfectly."""
    histogram = normalise(as_column(counts, "counts"))[:, 0]
    # Moving probability from low faces to high ones, and back on the other die, hides the change.
    tilt = np.arange(len(histogram)) - histogram @ np.arange(len(histogram))
    tilt /= np.abs(tilt).max() or 1
    canvas = Canvas(2.7, ncols=3, sharey=True)
    top = min(1, 2.1 * float(histogram.max()))
    for axes, title in zip(canvas.axes, ("red die", "blue die", "what you hear"), strict=True):
        face_axes(axes, len(histogram), top, title)
    canvas.axes[0].set_ylabel("probability")
    canvas.axes[2].legend(handles=[draw_marks(canvas.axes[2], histogram, "histogram of the calls")])

    def view(walk: float, red: float) -> View:
        habit = np.array([red, 1 - red])
        lean = walk * np.array([habit[1], -habit[0]]) / habit.max()
        loadings = histogram[:, None] * (1 + np.outer(tilt, lean))
        for z in range(2):
            draw_bars(canvas.axes[z], loadings[:, z], z)
        draw_stack(canvas.axes[2], loadings * habit)
        draw_marks(canvas.axes[2], histogram)
        score = dice.fit(counts, loadings, habit, iterations=0).log_likelihood
        unheard = f" The {NAMES[habit.argmin()]} die is never called, so it could be anything."
        return View(
            canvas.picture(
                "Two dice that change with the sliders, and their mixture, which does not."
            ),
            f"The log-likelihood is {score:.4f}. The most that any model can reach is "
            f"{xlogy(counts, histogram).sum():.4f}." + (unheard if habit.min() == 0 else ""),
        )

    return Widget(
        canvas,
        view,
        walk=slider("along the ridge", steps(-1, 1, 0.05), 0.7),
        red=slider("P(red)", steps(0, 1, 0.05), 0.5),
    )
