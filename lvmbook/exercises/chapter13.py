"""Studio."""

from itertools import groupby

import numpy as np

from ..sound import recordings
from ..sound.clip import Sound
from .comparison import as_numbers
from .kinds import Challenge, Choice, Function, Numbers

SPEAKS = {"f3_ivrvoice": (0, 27), "m5_pere": (0, 7, 16, 38)}  # from, to, from, to
ALONE = (7, 16), (27, 38)
SLACK_SECONDS = 0.5


def mystery_take() -> Sound:
    """Two people, each of whom is sometimes alone."""
    seconds = np.arange(38 * recordings.RATE) / recordings.RATE
    voices = (
        recordings.load(name).cut(0, 38).samples * (np.searchsorted(times, seconds, "right") % 2)
        for name, times in SPEAKS.items()
    )
    return Sound(np.sum(list(voices), axis=0), recordings.RATE)


def longest_flat_top(samples: np.ndarray) -> int:
    at_the_peak = np.abs(samples) == np.abs(samples).max()
    run = longest = 0
    for flat in at_the_peak:
        run = run + 1 if flat else 0
        longest = max(longest, run)
    return longest


def _clipped(rng: np.random.Generator) -> tuple[np.ndarray]:
    wave = np.sin(np.arange(80) / 3) * rng.uniform(0.5, 2, 8).repeat(10) + rng.uniform(-0.3, 0.3)
    return (np.clip(wave, -1, 1),)


def mark_the_take() -> list[float]:
    return [7.5, 15.5, 27.5, 37.5]


def _judge_marks(answer: object) -> str | None:
    times = as_numbers(answer)
    if times is None or times.size != 4:
        return "Give four times in seconds: [start, end, start, end]."
    found = set()
    for start, end in times.reshape(2, 2):
        if not end - start >= 5:
            return f"The stretch from {start:g} to {end:g} s is shorter than 5 s."
        inside = {
            (first, last)
            for first, last in ALONE
            if first - SLACK_SECONDS <= start and end <= last + SLACK_SECONDS
        }
        if not inside:
            return f"From {start:g} to {end:g} s is not one person alone all the way through."
        found |= inside
    return None if len(found) == 2 else "Both stretches are of the same person. Find the other."


EXERCISES = (
    Numbers(
        name="matching_gain",
        solution=[4, 12.04],
        tolerance=0.05,
        mistakes=[
            ([4, 6.02], "An RMS is an amplitude. The energy goes up by its square, which is 16."),
            ([16, 12.04], "The energy must go up 16 times, but you multiply the samples."),
            ([0.25, -12.04], "That turns the first clip down. The question turns the second up."),
        ],
        hints=["Multiplying the samples multiplies the RMS alike.", "Energy goes as its square."],
        explanation=r"Multiply by $0.2/0.05 = 4$. That is 16 times the energy, or 12 dB.",
    ),
    Choice(
        name="best_training",
        solution="b",
        mistakes={
            "a": "It is long and clean, but it is another microphone in another room.",
            "c": "A telephone changes the tone even more, and drops most of the band.",
        },
        hints=["Which mishap cost the most, and what did having only a few seconds cost?"],
        explanation="""
            The urns must look like the voice *as it is in the mixture*. Twelve seconds is enough,
            and those have the right microphone, the right room and the right mood.
            """,
    ),
    Function(
        name="longest_flat_top",
        solution=longest_flat_top,
        example=(np.array([0, 0, 0, 0, 1, 0.5, -1, -1, 0.2, -1, -1, -1]),),
        random_case=_clipped,
        mistakes=[
            (
                lambda samples: np.sum(np.abs(samples) == np.abs(samples).max()),
                "That counts all the samples at the peak. Count only those that are in one run.",
            ),
            (
                lambda samples: longest_flat_top(np.maximum(samples, 0)),
                "The negative peaks are flattened too. Compare the sizes, with np.abs.",
            ),
            (
                lambda samples: max(len(list(run)) for _, run in groupby(np.abs(samples))),
                "That would take a silence for clipping. Count only runs at the largest size.",
            ),
            (
                lambda samples: longest_flat_top(samples[:-1]),
                "The longest run may be the one that ends on the last sample.",
            ),
        ],
        hints=[
            "First make an array that is true where `np.abs(samples)` equals its largest value.",
            "Go through it with a counter that goes back to 0 at each false, and keep its record.",
        ],
        explanation="""
            An unclipped recording gives 1, and a run of three or more is a sure sign. A lossy
            format such as MP3 ruffles the flat tops, so there you must allow a margin.
            """,
    ),
    Choice(
        name="third_source",
        solution="b",
        mistakes={
            "a": "There were three sources all along. We had only told the model of two.",
            "c": "The masks sum to 1, so until now all of the fan went into the two voices.",
        },
        hints=["Where did the fan go, when there were only two parts?"],
        explanation="""
            Everything in a mixture must go somewhere. Give each thing that you can hear a source
            of its own, even if you then throw that part away. This is why a take should begin with
            a second or two in which nobody speaks.
            """,
    ),
    Choice(
        name="perfect_leak",
        solution="c",
        mistakes={
            "a": "0 dB would mean that all of her solo went to him. How much does?",
            "b": "That is the lazy trick's score, which gives him half of every sample.",
        },
        hints=["His part is silent, and the leak is the logarithm of its level."],
        explanation="""
            Nothing leaks, and nothing is separated either. Measure the leak in both directions: on
            *his* solo, this separator scores 0 dB. Any one number can be bought with another, as
            with SIR and SAR.
            """,
    ),
    Challenge(
        name="mark_the_take",
        solution=mark_the_take,
        judge=_judge_marks,
        hints=[
            'Try `plots.spectrograms({"take": mystery.cut(0, 19)}, top_hz=1000)`, and the rest.',
            "One voice draws one stack of stripes, with gaps. Two draw stripes that cross.",
        ],
        explanation="""
            They begin together. She is alone from 7 to 16 s, and he from 27 s to the end. Keep your
            marks a little inside the true edges: losing half a second of training costs almost
            nothing, and taking in the other voice costs more.
            """,
    ),
)
