"""Jensen's inequality, and the lower bound that EM climbs (chapter 2)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy
lazy from matplotlib.axes import Axes
lazy from matplotlib.lines import Line2D

from ...arguments import number, whole_number
from ...models import dice
from ...models.tables import as_distributions
from ..canvas import Canvas, Picture, styled
from ..style import GREY, INK, ORANGE, TEAL

HABITS = np.linspace(0.002, 0.998, 250)


@styled
def jensen(low: float, high: float) -> Picture:
    """The logarithm of the mean of two numbers, above the mean of their logarithms."""
    canvas = Canvas(3.0, width=6)
    axes = canvas.axes[0]
    ends, mean = np.array([low, high]), (low + high) / 2
    x = np.linspace(0.6 * low, 1.1 * high, 200)
    axes.plot(x, np.log(x), color=INK, label="log x")
    axes.plot(ends, np.log(ends), "o--", color=ORANGE, label="chord")
    axes.plot(x, np.log(mean) + x / mean - 1, ":", color=GREY, linewidth=1.5, label="tangent")
    for height, name, colour, offset, side in (
        (np.log(mean), "log of the mean", INK, (-4, 8), "right"),
        (np.log(ends).mean(), "mean of the logs", ORANGE, (6, -14), "left"),
    ):
        axes.plot(mean, height, "D", color=colour)
        axes.annotate(
            name, (mean, height), offset, textcoords="offset points", color=colour, ha=side
        )
    axes.set(xlabel="x", ylabel="log x")
    axes.legend(loc="lower right")
    return canvas.picture(
        "The logarithm bends downwards. A chord between two of its points lies below it, "
        "and its tangent lies above it."
    )


class Landscape:
    """The log-likelihood of some counts as P(red) varies, for two dice that are known."""

    alt = (
        "The log-likelihood is a hill over P(red). A narrower hill, the bound, lies under it and "
        "touches it at the current guess. The top of the bound is the next guess."
    )

    def __init__(self, counts: ArrayLike, loadings: ArrayLike) -> None:
        self.counts = np.asarray(counts)
        self.loadings = as_distributions(loadings, "loadings", (len(self.counts), 2))

    def height(self, red: float) -> float:
        """The log-likelihood at P(red) = red."""
        return self._after(red, rounds=0).log_likelihood

    def step(self, red: float) -> float:
        """P(red) after one round of EM."""
        return float(self._after(red, rounds=1).habit[0])

    def bound(self, touching: float, red: ArrayLike) -> np.ndarray:
        """The bound that an E step at P(red) = touching makes, at each value in `red`."""
        q = dice.posterior(self.loadings, [touching, 1 - touching])
        fragments = self.counts[:, None] * q
        constant = (xlogy(fragments, self.loadings) - xlogy(fragments, q)).sum()
        reds, blues = fragments.sum(axis=0)
        return constant + xlogy(reds, red) + xlogy(blues, np.subtract(1, red))

    def draw_hill(self, axes: Axes) -> None:
        """Draw what stays the same from round to round."""
        heights = xlogy(self.counts[:, None], self.loadings @ [HABITS, 1 - HABITS]).sum(axis=0)
        hill = axes.plot(HABITS, heights, color=INK, label="log-likelihood $L$")[0]
        relief = max(heights.max() - np.quantile(heights, 0.02), 1)
        axes.set(xlim=(0, 1), ylim=(heights.max() - 1.15 * relief, heights.max() + 0.1 * relief))
        axes.set(xlabel="P(red)", ylabel="log-likelihood")
        handles = [
            hill,
            Line2D([], [], color=ORANGE, linestyle="--", label="bound $B$"),
            Line2D([], [], color=INK, marker="o", linestyle="", label="E: touch"),
            Line2D([], [], color=TEAL, marker="^", linestyle="", label="M: top of the bound"),
        ]
        axes.figure.legend(handles=handles, loc="outside upper center", ncols=4)

    def draw_climb(self, axes: Axes, red: float, rounds: int) -> tuple[float, float]:
        """Draw some rounds of EM, and return P(red) before and after the last of them."""
        for rounds_left in reversed(range(rounds)):
            old, red = red, self.step(red)
            alpha = 0.3 if rounds_left else 1
            top = float(self.bound(old, red))
            axes.plot(
                HABITS, self.bound(old, HABITS), "--", color=ORANGE, alpha=alpha, linewidth=1.6
            )
            axes.plot([red, red], [top, self.height(red)], color=TEAL, linewidth=1.2, alpha=alpha)
            axes.plot(old, self.height(old), "o", color=INK, alpha=alpha, zorder=4)
            axes.plot(red, top, "^", color=TEAL, markersize=8, alpha=alpha, zorder=4)
        return old, red

    def _after(self, red: float, rounds: int) -> dice.Estimate:
        habit = [red, 1 - red]
        return dice.fit(self.counts, self.loadings, habit, iterations=rounds, fix_loadings=True)


@styled
def bound(counts: ArrayLike, loadings: ArrayLike, *, start: float, rounds: int = 1) -> Picture:
    """The bounds that EM climbs as it learns P(red) from `start`, for two known dice."""
    canvas, landscape = Canvas(3.4, width=6.6), Landscape(counts, loadings)
    landscape.draw_hill(canvas.axes[0])
    start = number(start, "start", least=0, most=1)
    landscape.draw_climb(canvas.axes[0], start, whole_number(rounds, "rounds", least=1, most=1000))
    return canvas.picture(landscape.alt)
