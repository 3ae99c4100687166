"""Patterns in time and pitch."""

import numpy as np

from ..models import patterns
from ..sound import recordings, spectrogram
from .comparison import as_numbers
from .kinds import Challenge, Choice, Function, Numbers

LEAST_SHARE = 0.85


def convolve(W: np.ndarray, H: np.ndarray) -> np.ndarray:
    width, starts = W.shape[2], H.shape[1]
    model = np.zeros((W.shape[1], starts + width - 1))
    for tau in range(width):
        model[:, tau : tau + starts] += W[:, :, tau].T @ H
    return model


def start_gains(W: np.ndarray, R: np.ndarray) -> np.ndarray:
    width = W.shape[2]
    starts = R.shape[1] - width + 1
    return np.sum([W[:, :, tau] @ R[:, tau : tau + starts] for tau in range(width)], axis=0)


def transpose(score: np.ndarray, shift: int) -> np.ndarray:
    return np.pad(score, [(shift, 0), (0, 0)])[: len(score)]


def note_list() -> list[tuple[float, float]]:
    from scipy.signal import find_peaks

    piano = spectrogram.constant_q(recordings.load("piano_fugue_gm"))
    slope = np.exp(-np.arange(96) / 20).reshape(1, 96, 1)
    notes = patterns.fit(np.sqrt(piano.magnitudes), 1, height=96, bases=slope, sparsity=0.05)
    score, first = notes.weights[0], notes.bases.argmax()

    keys = piano.pitches[first : first + len(score)].round()
    found = []
    for key in np.unique(keys):
        level = np.convolve(score[keys == key].sum(axis=0), np.ones(3), "same") / score.max()
        rise = np.roll(level, -2) - np.roll(level, 2)
        found += [(key, piano.times[t]) for t in find_peaks(rise, height=1.1, distance=7)[0]]
    return found


def _judge_notes(answer: object) -> str | None:
    found = as_numbers(answer)
    if found is None or found.ndim != 2 or found.shape[1] != 2:
        return "The answer is a list of pairs, such as [(62, 0.5), (63, 1.0)]."
    truth = np.array([(note.midi, note.start) for note in recordings.fugue_notes()])
    hits = (np.abs(found[:, None] - truth) <= [0.5, 0.1]).all(axis=2).any(axis=0).sum()
    if hits >= LEAST_SHARE * max(len(found), len(truth)):
        return None
    if not hits:
        return "None is right. Each pair is a MIDI number, and then a time in seconds: (62, 0.5)."
    fault = "miss too many" if hits < LEAST_SHARE * len(truth) else "list too many false ones"
    return (
        f"You list {len(found)} notes, and find {hits} of the {len(truth)} true ones. That must "
        f"be {LEAST_SHARE:.0%} of both numbers, so you {fault}."
    )


def _patterns_and_starts(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    n_urns = int(rng.integers(2, 4))
    return rng.random((n_urns, 4, int(rng.integers(2, 6)))), rng.random((n_urns, 7))


EXERCISES = (
    Numbers(
        name="split_the_overlap",
        solution=[0.32, 6],
        tolerance=0.005,
        mistakes=[
            ([0.32, 10], "Those 10 go to the start at frame 3. The first start's claim is 0.12."),
            ([0.32, 9.6], "Split by the claims on this frame, and not by the weights alone."),
        ],
        hints=["Frame 3 is the delay 2 from the first start, and the delay 0 from the third."],
        explanation=r"""
            The claims are $0.6 \times 0.2 = 0.12$ and $0.4 \times 0.5 = 0.2$, which make 0.32. The
            first start gets $0.12/0.32$ of the 16.
            """,
    ),
    Function(
        name="convolve",
        solution=convolve,
        example=(np.array([[[0.75, 0.25]]]), np.array([[0.8, 0.2, 0]])),
        random_case=_patterns_and_starts,
        mistakes=[
            (
                lambda W, H: convolve(W[:, :, ::-1], H),
                "Your patterns run backwards. Column tau belongs tau frames after the start.",
            )
        ],
        hints=["For each delay there is one matrix product, added into a slice of the result."],
        explanation="It is `width` PLCA models that share their weights, each a frame later.",
    ),
    Function(
        name="start_gains",
        solution=start_gains,
        example=(np.array([[[0.75, 0.25]]]), np.array([[4.0, 8, 0, 2]])),
        random_case=lambda rng: (_patterns_and_starts(rng)[0], rng.random((4, 9))),
        mistakes=[
            (
                lambda W, R: start_gains(W[:, :, ::-1], R),
                "You have convolved. A start is judged by the frames that come after it.",
            )
        ],
        hints=[r"Column $\tau$ of a pattern that starts at $t'$ lies on frame $t' + \tau$."],
        explanation="It slides each pattern along the ratio, as the widget did along the pitches.",
    ),
    Numbers(
        name="harmonic_rows",
        solution=[57, 36],
        tolerance=0.5,
        mistakes=[
            ([72, 36], "Two octaves up is the fourth harmonic. The third is 3 times the pitch."),
            ([57, 93], "93 is from the note. The sixth harmonic is twice the third."),
            ([19, 12], "Those are semitones. There are three rows to each."),
        ],
        hints=[r"A ratio $r$ is $\log_2 r$ octaves."],
        explanation=r"""
            $36 \log_2 3 = 57$. The sixth is an octave above the third, so it is 36 rows further.
            Neither answer depends on the note, which is the whole point of this axis.
            """,
    ),
    Choice(
        name="backwards",
        solution="a",
        mistakes={
            "b": "One pattern rises and one falls. Which shapes does the reversed wood hold?"
        },
        hints=["Try `patterns.fit(S[:, ::-1], 2, width=24, bases=model.bases, fix_bases=True)`."],
        explanation="""
            The reversed wood still holds rising and falling whistles, so each pattern takes the
            other bird. With only one bird and its one pattern, the reversed sound would fit very
            badly, although PLCA could not tell it from the original.
            """,
    ),
    Function(
        name="transpose",
        solution=transpose,
        example=(np.array([[1, 0], [0, 2], [3, 0]]), 1),
        random_case=lambda rng: (rng.random((8, 5)), int(rng.integers(1, 5))),
        mistakes=[
            (
                lambda score, rows: np.roll(score, rows, axis=0),
                "The top notes have come round to the bottom. Fill the bottom with zeros.",
            ),
            (
                lambda score, rows: transpose(score[::-1], rows)[::-1],
                "That moves the notes down. A higher pitch is a later row.",
            ),
        ],
        hints=["Put rows of zeros before row 0, and cut off as many at the end."],
        explanation="The urn is the instrument and the weights are the music. Swap either.",
    ),
    Challenge(
        name="write_the_score",
        solution=note_list,
        judge=_judge_notes,
        hints=[
            "Add up the three rows of each key, and look for the moments when that sum jumps.",
            "`scipy.signal.find_peaks` can ask for a least height, and a least distance apart.",
        ],
        explanation="""
            A note starts where its key's weight rises sharply. The threshold trades missed notes
            against ghosts. We set it with the answer in view, so on another piece expect less.
            """,
    ),
)
