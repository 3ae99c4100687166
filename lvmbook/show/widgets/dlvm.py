"""Chapter 9's widgets."""

import numpy as np
from scipy.special import xlogy

from ...models import dlvm, plca
from ...models.tables import Table
from ...sound import recordings, spectrogram
from ...sound.clip import Sound
from ..canvas import Canvas, styled
from ..controls import menu, slider
from ..players import listen
from ..plots.bars import fill
from ..plots.simplex import simplex_axes
from ..plots.states import draw_dirichlet, draw_states, state_axes
from ..widget import View, Widget

CHORD_HZ = (220, 277, 330, 415)
FRAMES, HOP = 100, 512
SEED = 280  # its first state gives every note a fair share


@styled
def dirichlet() -> Widget:
    """Set the three parameters of a Dirichlet, and see where its states fall."""
    canvas = Canvas(3.5, width=4.6)
    simplex_axes(canvas.axes[0], corner="urn")

    def view(**settings: float) -> View:
        strengths = np.array(list(settings.values()))
        total = strengths.sum()
        mean = strengths / total
        deviation = np.sqrt(mean[0] * (1 - mean[0]) / (total + 1))
        draw_dirichlet(canvas.axes[0], strengths)
        return View(
            canvas.picture("A cloud of dots in a triangle, with a star at their mean."),
            f"The total is {total:g}, and the mean ({', '.join(f'{p:.2f}' for p in mean)}). The "
            f"first weight's standard deviation is {deviation:.2f}.",
        )

    values = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100]
    sliders = {f"a{z}": slider(f"a for urn {z}", values, 1) for z in (1, 2, 3)}
    return Widget(canvas, view, **sliders)


@styled
def flicker() -> Widget:
    """Draw states from the DLVM, and hear them as the levels of four notes."""
    samples = np.arange(FRAMES * HOP)
    seconds = np.arange(FRAMES) * HOP / recordings.RATE
    phases = 2 * np.pi * np.outer(CHORD_HZ, samples) / recordings.RATE
    tones = sum(np.sin(k * phases) / k for k in (1, 2, 3))
    canvas = Canvas(2.6)
    axes = canvas.axes[0]
    axes.set(xlim=(0, seconds[-1]), ylim=(0, 1), xlabel="time (s)", ylabel="the state, stacked")

    def view(d: float, favour: float) -> View:
        _, states = dlvm.sample(np.eye(4), [favour * d, d, d, d], FRAMES, seed=SEED)
        for z, top in enumerate(np.cumsum(states, axis=0)):
            axes.fill_between(seconds, top - states[z], top, edgecolor="white", lw=0.5, **fill(z))
        levels = np.array([np.interp(samples / HOP, np.arange(FRAMES), row) for row in states])
        return View(
            canvas.picture("Four stacked bands, one for each urn, whose widths change with time."),
            f"The urns share about {d * dlvm.DRAWS:g} pseudo-counts. From frame to frame, a "
            f"weight moves by {np.abs(np.diff(states)).mean():.3f} on average. The red urn has "
            f"{states[0].mean():.0%} of the draws.",
            listen({"the four notes": Sound(np.sum(levels * tones, axis=0), recordings.RATE)}),
        )

    return Widget(
        canvas,
        view,
        telling={"d": 1, "favour": 1.2},
        d=slider("d", [0, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100], 0.003),
        favour=slider("red's d, times", [1, 1.05, 1.2, 1.5, 2], 1),
    )


@styled
def memory(sound: Sound, n_urns: int = 10) -> Widget:
    """PLCA's states for a sound, beside the DLVM's for the same urns, and both models to hear."""
    frames = spectrogram.analyse(sound)
    counts = frames.magnitudes
    totals = counts.sum(axis=0)
    plain = plca.fit(counts, n_urns)
    held = {"bases": plain.bases, "weights": plain.weights, "fix_bases": True, "iterations": 40}
    learned = dlvm.fit(counts, n_urns, **held).dependence  # type: ignore[arg-type]
    canvas = Canvas(3.6, nrows=2)
    for axes, title in zip(canvas.axes, ["PLCA's states", "the DLVM's states"], strict=True):
        state_axes(axes, title, *plain.weights.shape)
        axes.label_outer()
    draw_states(canvas.axes[0], plain.weights)
    canvas.figure.colorbar(canvas.axes[0].images[0], ax=canvas.axes, label="$P_t(z)$", pad=0.02)

    def judge(model: plca.Model) -> tuple[Sound, float, float]:
        expected: Table = model.probabilities * totals
        misfit = np.sum(xlogy(counts, counts) - xlogy(counts, expected)) / totals.sum()
        jump = np.abs(np.diff(model.weights)).sum(axis=0).mean() / 2
        return frames.with_magnitudes(expected).to_sound(), misfit, jump

    plain_sound, plain_misfit, plain_jump = judge(plain)

    def view(d: float, look_ahead: bool) -> View:
        model = dlvm.fit(
            counts,
            n_urns,
            dependence=learned if d < 0 else d,
            learn_from=None,
            look_ahead=look_ahead,
            **held,  # type: ignore[arg-type]
        )
        modelled, misfit, jump = judge(model)
        draw_states(canvas.axes[1], model.weights)
        return View(
            canvas.picture("Two tables of states. The DLVM's are smeared along the time axis."),
            f"The median d is {np.median(model.dependence):.2g}. From frame to frame, "
            f"{jump:.0%} of the weight changes urn (PLCA: {plain_jump:.0%}). The divergence per "
            f"draw is {misfit:.3f} (PLCA: {plain_misfit:.3f}).",
            listen({"the sound": sound, "PLCA": plain_sound, "the DLVM": modelled}),
        )

    return Widget(
        canvas,
        view,
        slow=True,
        telling={"d": 3},
        d=slider("d", [0, ("learned", -1), 0.3, 1, 3, 10], -1),
        look_ahead=menu("borrow from", [("the frame before", False), ("both sides", True)], False),
    )
