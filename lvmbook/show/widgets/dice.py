"""Chapter 1's widgets."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...models import dice
from ...models.tables import normalise
from ..canvas import Canvas, styled
from ..controls import menu, slider
from ..plots.bars import BAR_WIDTH, draw_bars, draw_marks, draw_stack, face_axes, key
from ..plots.diagrams import call_axes
from ..style import GREY, INK, NAMES, RED
from ..widget import View, Widget

ROLLS = sorted({round(10 ** (tenths / 10)) for tenths in range(41)})


@styled
def rolls(die: ArrayLike) -> Widget:
    """Roll a die more and more often, and watch the estimate settle."""
    truth = normalise(die)
    faces = np.arange(1, len(truth) + 1)
    canvas = Canvas(3.0, ncols=2)
    estimate_axes, error_axes = canvas.axes
    face_axes(estimate_axes, len(truth), 1, "the estimate")
    estimate_axes.set_ylabel("probability")
    estimate_axes.legend(handles=[draw_marks(estimate_axes, truth, "truth")])
    error_axes.set(xscale="log", yscale="log")
    error_axes.set(xlim=(0.8, 1.3e4), ylim=(5e-4, 1.2), title="its largest error")
    error_axes.set(xlabel="number of rolls N", ylabel="error in probability")
    error_axes.axhline(0.01, linestyle=":", color=GREY, label="an error of 0.01")
    error_axes.legend()

    def view(n: int, seed: int) -> View:
        rolled = dice.roll(truth, n, seed=seed)
        counts = np.cumsum(rolled[:, None] == faces, axis=0)
        so_far = np.arange(1, n + 1)
        errors = np.abs(counts / so_far[:, None] - truth).max(axis=1)
        draw_bars(estimate_axes, counts[-1] / n, 0)
        draw_marks(estimate_axes, truth)
        error_axes.plot(so_far, errors, color=RED, linewidth=1.2, marker="o", markevery=[-1])
        unseen = ", ".join(map(str, faces[(counts[-1] == 0) & (truth > 0)]))
        return View(
            canvas.picture("A die's estimated probabilities, and their error as the rolls mount."),
            f"After {n:,} roll{'s' * (n > 1)} the largest error is {errors[-1]:.3f}."
            + (f" The estimate says that these faces are impossible: {unseen}." if unseen else ""),
        )

    return Widget(canvas, view, n=slider("rolls", ROLLS, 20), seed=slider("trial", range(10), 0))


@styled
def call_by_call(calls: Sequence[int], loadings: ArrayLike, habit: ArrayLike) -> Widget:
    """Step through EM for two dice: each call is split in turn, and then the piles are counted."""
    dice.posterior(loadings, habit)
    if np.size(habit) != 2:
        raise ValueError("This widget shows two dice, so habit must have two entries.")
    faces = np.asarray(calls)
    counts = dice.count(faces, n_faces=np.shape(loadings)[0])
    canvas = Canvas(4.0, nrows=2, ncols=4, height_ratios=(1, 1.6))
    grid = canvas.axes[0].get_gridspec()
    for unused in canvas.axes[:4]:
        unused.remove()
    row = canvas.figure.add_subplot(grid[0, :])  # type: ignore[index]
    canvas.axes[:4] = [row]
    piles, estimates = canvas.axes[1:3], canvas.axes[3:]
    call_axes(row, calls, len(calls))
    row.set_title("the calls", loc="left")
    draw_bars(row, np.ones(len(calls)), None, alpha=0.2)
    for z in range(2):
        face_axes(piles[z], len(counts), int(counts.max()), f"{NAMES[z]} pile")
        face_axes(estimates[z], len(counts), 1 if len(counts) < 4 else 0.6, f"{NAMES[z]} die")
    piles[0].set_ylabel("calls")
    estimates[0].set_ylabel("probability")
    before_mark = draw_marks(estimates[0], np.full(len(counts), np.nan), "before the M step")
    canvas.figure.legend(handles=[*key(2), before_mark], loc="outside upper right", ncols=3)

    def view(step: int, round_: int, known: bool) -> View:
        before, after = (
            dice.fit(counts, loadings, habit, iterations=rounds, fix_habit=known)
            for rounds in (round_ - 1, round_)
        )
        done, counted = faces[:step], step > len(faces)
        shares = dice.posterior(before.loadings, before.habit)[done - 1]
        draw_stack(row, shares)
        earlier_same_face = np.tril(done[:, None] == done, k=-1)
        for z in range(2):
            draw_bars(
                piles[z], shares[:, z], z, places=done, bottoms=earlier_same_face @ shares[:, z]
            )
            draw_bars(estimates[z], (after if counted else before).loadings[:, z], z)
            if counted:
                draw_marks(estimates[z], before.loadings[:, z])
        if counted:
            red, blue = shares.sum(axis=0)
            verb = "stays at" if np.allclose(before.habit, after.habit) else "becomes"
            caption = (
                f"M step: divide the red pile by its total, {red:.2f}, and the blue by {blue:.2f}. "
                f"P(red) {verb} {after.habit[0]:.2f}. The "
                f"log-likelihood goes from {before.log_likelihood:.3f} to "
                f"{after.log_likelihood:.3f}."
            )
        elif step:
            edges = step + BAR_WIDTH / 2 * np.array([-1, -1, 1, 1, -1])
            row.plot(edges, [0, 1, 1, 0, 0], color=INK, clip_on=False)
            caption = _split(step, done[-1], before)
        else:
            caption = f"Round {round_} starts from these dice, and P(red) = {before.habit[0]:.2f}."
        alt = "Calls split into fragments, the piles that they make, and the two dice."
        return View(canvas.picture(alt), caption)

    stages = ["start", *(f"call {i + 1}" for i in range(len(faces))), "M step"]
    return Widget(
        canvas,
        view,
        telling={"step": len(stages) - 1},
        step=slider("step", list(zip(stages, range(len(stages)), strict=True)), 0),
        round_=slider("round", range(1, 6), 1),
        known=menu("the habit is", [("unknown", False), ("known", True)], False),
    )


def _split(step: int, face: int, guess: dice.Estimate) -> str:
    joint = guess.habit * guess.loadings[face - 1]
    red, blue = (
        f"{guess.habit[z]:.2f} × {guess.loadings[face - 1, z]:.3f} = {joint[z]:.3f}" for z in (0, 1)
    )
    share = joint[0] / joint.sum()
    return (
        f"E step: call {step} is a {face}. Red's claim on it is {red}, and blue's is {blue}. "
        f"So {share:.2f} of it goes on the red pile, and {1 - share:.2f} on the blue."
    )
