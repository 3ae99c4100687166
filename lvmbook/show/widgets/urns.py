"""Chapter 3's widgets."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from ...models import plca
from ...models.tables import as_distributions, normalise
from ...models.toys import digits
from ..canvas import Canvas, styled
from ..controls import menu, slider, steps
from ..plots.bars import draw_stack, face_axes, key
from ..plots.images import draw_pictures, picture_axes
from ..plots.simplex import draw_pickers, draw_urns, place, simplex_axes
from ..style import COLOURS, INK
from ..widget import View, Widget

EM_STEPS = [*range(20), *range(20, 50, 2), *range(50, 101, 10), 150, 200, 300]
PICKERS, DRAWS = 200, 2000


@styled
def one_picker(urns: ArrayLike) -> Widget:
    """Change one picker's taste for three urns (3, 3), and see where the picker lies."""
    bases = as_distributions(urns, "urns", (3, 3))
    canvas = Canvas(3.3, ncols=2, width_ratios=(1.5, 1))
    triangle, bars = canvas.axes
    simplex_axes(triangle)
    draw_urns(triangle, bases)
    face_axes(bars, 3, 1, "this picker's $P_t(f)$", "ball")
    bars.set_ylabel("probability")
    bars.legend(handles=key(3)[::-1])

    def view(red: float, blue: float, teal: float, draws: int) -> View:
        weights = normalise([[red], [blue], [teal]])
        draw_pickers(triangle, plca.sample(bases, np.tile(weights, 100), draws))
        triangle.plot(
            *place(bases @ weights),
            "*",
            color=INK,
            markersize=17,
            markeredgecolor="white",
            zorder=6,
        )
        draw_stack(bars, bases * weights.T)
        return View(
            canvas.picture("A triangle of urns inside the simplex, and one picker's place in it."),
            "The star is a picker with the weights ({:.2f}, {:.2f}, {:.2f}). ".format(
                *weights[:, 0]
            )
            + f"Each dot is a histogram of {draws:,} of this picker's draws.",
        )

    tastes = steps(0, 10, 1)
    return Widget(
        canvas,
        view,
        red=slider("weight of red", tastes, 6),
        blue=slider("weight of blue", tastes, 3),
        teal=slider("weight of teal", tastes, 1),
        draws=slider("draws", [10, 30, 100, 300, 1000, 3000, 10_000], 300),
    )


@styled
def corners(urns: ArrayLike) -> Widget:
    """Watch EM look for three urns (3, 3), given only the histograms of many pickers."""
    truth = as_distributions(urns, "urns", (3, 3))
    canvas = Canvas(3.6, ncols=2, width_ratios=(1.5, 1))
    triangle, climb = canvas.axes
    simplex_axes(triangle)
    draw_urns(triangle, truth, hollow=True)
    climb.set(xscale="symlog", yscale="log", xlim=(0, EM_STEPS[-1]), ylim=(1, 1e-7))
    climb.set(xlabel="steps of EM", ylabel="gap to a perfect fit\n(log-likelihood per draw)")
    climb.set_xticks([0, 1, 10, 100], ["0", "1", "10", "100"])

    @lru_cache(maxsize=32)
    def run(
        concentration: float, n_urns: int, seed: int
    ) -> tuple[np.ndarray, list[plca.Model], list[float]]:
        habits = np.random.default_rng(0).dirichlet([concentration] * 3, PICKERS).T
        counts = plca.sample(truth, habits, DRAWS)
        # Starting near the middle lets the reader watch the hull grow.
        start = counts.mean(axis=1, keepdims=True) * np.random.default_rng(seed).uniform(
            0.8, 1.2, (3, n_urns)
        )
        options = {"bases": start + 1e-9, "accelerate": False, "seed": seed}
        models = [plca.fit(counts, n_urns, iterations=0, **options)]
        plca.fit(counts, n_urns, iterations=EM_STEPS[-1], callback=models.append, **options)
        perfect = xlogy(counts, counts / DRAWS).sum()
        gaps = [max((perfect - model.log_likelihood) / counts.sum(), 1e-7) for model in models]
        return counts, models, gaps

    def view(step: int, concentration: float, n_urns: int, seed: int) -> View:
        counts, models, gaps = run(concentration, n_urns, seed)
        draw_pickers(triangle, counts)
        paths = np.array([place(model.bases) for model in models[: step + 1]])
        for z in range(n_urns):
            triangle.plot(*paths[:, :, z].T, color=COLOURS[z], linewidth=1)
        draw_urns(triangle, models[step].bases)
        climb.plot(gaps[: step + 1], color=INK, marker="o", markevery=[-1], clip_on=False)
        misses = np.abs(truth[:, :, None] - models[step].bases[:, None]).max(axis=0).min(axis=1)
        return View(
            canvas.picture(
                "Pickers as dots in the simplex, and EM's urns moving out to enclose them."
            ),
            f"At step {step}, each true urn (a ring) is matched by one of EM's to within "
            f"{misses.max():.2f} in every ball's probability.",
        )

    kinds = [
        ("have strong favourites", 0.3),
        ("are of all kinds", 1.0),
        ("are all much alike", 10.0),
    ]
    return Widget(
        canvas,
        view,
        telling={"step": EM_STEPS[-1]},
        step=slider("steps of EM", EM_STEPS, 0),
        seed=slider("another start", range(10), 0),
        concentration=menu("the pickers", kinds, 0.3),
        n_urns=menu("urns to fit", [2, 3, 4], 3),
    )


@styled
def strokes() -> Widget:
    """Fit urns to pictures of seven-segment digits, and see whether they are the strokes."""
    canvas = Canvas(2.9, width=7.2, nrows=2)
    picture_axes(canvas.axes[0], "ten of the 300 pictures", digits.SHAPE, 10, 1)
    picture_axes(canvas.axes[1], "the urns that EM finds", digits.SHAPE, 10, 1)

    def view(n_urns: int, unevenness: float, seed: int) -> View:
        counts = digits.sample(300, unevenness=unevenness)
        model = plca.fit(counts, n_urns, seed=seed)
        draw_pictures(canvas.axes[0], counts[:, :10], digits.SHAPE, 10)
        draw_pictures(canvas.axes[1], model.bases, digits.SHAPE, 10)
        mass_on_stroke = (digits.strokes() > 0).T @ model.bases
        found = (mass_on_stroke.max(axis=1) > 0.8).sum()
        return View(
            canvas.picture("Ten speckled digits, and under them the urns that EM finds."),
            f"Strokes that have an urn to themselves: {found} of 7. "
            f"The log-likelihood is {model.log_likelihood / counts.sum():.3f} per draw.",
        )

    return Widget(
        canvas,
        view,
        slow=True,
        telling={"n_urns": 7},
        n_urns=slider("urns", range(1, 11), 4),
        unevenness=slider("unevenness", steps(0, 1, 0.1), 0.7),
        seed=slider("another start", range(10), 0),
    )
