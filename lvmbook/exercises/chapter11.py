"""Sparse and nearest-neighbour models."""

from typing import Any

import numpy as np
lazy from scipy.optimize import nnls

from ..models import exemplars
from ..models.tables import normalise
from . import cases
from .kinds import Challenge, Choice, Function, Numbers, distribution_fault


def with_context(S: np.ndarray) -> np.ndarray:
    padded = np.pad(S, [(0, 0), (1, 1)], mode="edge")
    return np.vstack([padded[:, :-2], S, padded[:, 2:]])


def nearest(S: np.ndarray, urns: np.ndarray) -> np.ndarray:
    return np.argmax(np.log(urns).T @ S, axis=0)


def beads() -> list[np.ndarray]:
    return [normalise(counts.reshape(3, 8, 25).sum(axis=2)) for counts in exemplars.two_glides()]


def _judge_hulls(answer: Any) -> str | None:
    if not isinstance(answer, list | tuple) or len(answer) != 2:
        return "The answer is a pair of tables: (red_urns, blue_urns)."
    for index, name in enumerate(["red", "blue"]):
        if fault := distribution_fault(answer[index], f"the {name} urns", (3, 8)):
            return fault
    for index, name in enumerate(["red", "blue"]):
        own, other = np.asarray(answer[index]), np.asarray(answer[1 - index])
        frames = normalise(exemplars.two_glides()[index])
        furthest = np.abs(frames[:, :, None] - own[:, None]).max(axis=0).min(axis=1).max()
        if furthest > 0.08:
            return f"A {name} frame is {furthest:.3f} from its nearest urn. Spread the urns evenly."
        closest = min(nnls(other, urn)[1] for urn in own.T)
        if closest < 0.03:
            return f"A {name} urn is within {closest:.3f} of a mixture of the other source's."
    return None


def _frames_and_urns(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    return rng.integers(0, 20, (5, 12)), rng.dirichlet(np.ones(5), 7).T


EXERCISES = (
    Numbers(
        name="entropy",
        solution=[1.04, 2.83],
        tolerance=0.04,
        mistakes=[
            ([1.5, 2.83], "1.5 is in bits. Use natural logarithms."),
            (
                [1.04, 3],
                "Three urns have some weight, but not equal weight. Take e to the entropy.",
            ),
        ],
        hints=[r"$0.5 \log 2 + 2 \times 0.25 \log 4$."],
        explanation=r"It is $1.5 \log 2 = 1.04$, and $e^{1.04} = 2.83$: a little under three.",
    ),
    Numbers(
        name="break_even",
        solution=0.1154,
        tolerance=0.005,
        mistakes=[
            (11.5, "Each of the 100 draws pays the fine."),
            (11.54, "Each of the 100 draws pays the fine."),
            (0.08, "Two equal weights have the entropy log 2, and not 1."),
        ],
        hints=[r"The pair pays $\lambda \times 100 \times \log 2$, and the single urn nothing."],
        explanation=r"""
            $\lambda = 8 / (100 \log 2) = 0.115$. So $\lambda$ is a rate of exchange, between the
            misfit of a draw and the number of urns. The library's `"sparse"` uses 0.2.
            """,
    ),
    Function(
        name="with_context",
        solution=with_context,
        example=(np.array([[1, 2, 3], [4, 5, 6]]),),
        random_case=lambda rng: cases.pickers(rng)[:1],
        mistakes=[
            (
                lambda S: np.vstack([np.roll(S, 1, axis=1), S, np.roll(S, -1, axis=1)]),
                "The first and last frames have become neighbours. Repeat each in its own place.",
            ),
            (
                lambda S: with_context(S[:, ::-1])[:, ::-1],
                "The frame after is on top. Swap the top and the bottom.",
            ),
        ],
        hints=['`np.pad` with `mode="edge"` repeats the end columns.'],
        explanation="EM needs no change. It just sees urns with three times as many kinds of ball.",
    ),
    Function(
        name="nearest",
        solution=nearest,
        example=(np.array([[9, 1, 6], [1, 9, 4]]), np.array([[0.99, 0.6, 0.2], [0.01, 0.4, 0.8]])),
        random_case=_frames_and_urns,
        mistakes=[
            (
                lambda S, urns: np.argmax(urns.T @ S, axis=0),
                "Take the logarithm of the urns. Otherwise the most extreme urn always wins.",
            ),
            (
                lambda S, urns: np.argmin(np.log(urns).T @ S, axis=0),
                "That is the worst urn. A higher log-likelihood is better.",
            ),
        ],
        hints=[
            r"With one urn, $L = \sum_f S_t(f) \log P(f|z)$. One matrix product gives them all."
        ],
        explanation="This is the limit of an endless sparsity, where a frame may use only one urn.",
    ),
    Choice(
        name="one_neighbour",
        solution="c",
        mistakes={
            "a": "A frame of the mixture holds two voices. How many urns does it need, at least?",
            "b": "Each voice now gets all of some frames and none of the rest. What if both speak?",
        },
        hints=["`nearest(frames.magnitudes, W) < hers.shape[1]` says which frames are hers."],
        explanation="""
            A frame with two voices needs at least one urn from each. With one in all, we can only
            switch between the speakers, and whenever both speak, one is lost and the other spoiled.
            """,
    ),
    Challenge(
        name="parted_hulls",
        solution=beads,
        judge=_judge_hulls,
        hints=[
            "Urns on the data make the tightest hull, but they must cover the whole curve.",
            "Sparse fits depend on their start. But the frames are in order along the curve.",
        ],
        explanation="""
            Cut each curve into eight stretches, and pool the frames of each. Replacing many
            exemplars by the means of their clusters is how a large library is made small.
            """,
    ),
)
