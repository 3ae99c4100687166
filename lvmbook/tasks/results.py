"""The book's stored tables of scores, and how to compare two methods in any such table."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ..arguments import one_of
from ..folders import DATA
from . import methods

SCORES = ["snri", "sdr", "sir", "sar"]
BOOK_METHODS: dict[str, str | methods.Method] = {
    "plca": "plca",
    "filter": "filter",
    "smoother": "smoother",
    "dlvm": "dlvm",
    "dlvm, d = 0": methods.Dlvm(dynamic=False),
    "dlvm, inner = 1": methods.Dlvm(inner=1),
    "dlvm, neither": methods.Dlvm(inner=1, dynamic=False),
    "as printed": methods.Poster(warm_up=0, inner=1),
    "authors": methods.Poster(),
    "authors, d = 0": methods.Poster(dynamic=False),
}
"""The rows of chapter 10's tables."""

LADDER: dict[str, str | methods.Method] = {
    "plca": "plca",
    "sparse": "sparse",
    "frames as urns": methods.Exemplar(
        power=1, treble=1, context=0, semitones=0, loudness=0, sharpness=1
    ),
    "+ context": methods.Exemplar(power=1, treble=1, semitones=0, loudness=0, sharpness=1),
    "+ pitch copies": methods.Exemplar(power=1, treble=1, loudness=0, sharpness=1),
    "+ compression": methods.Exemplar(loudness=0, sharpness=1),
    "+ loudness": methods.Exemplar(sharpness=1),
    "+ sharper mask": "exemplar",
    "and sparsity": methods.Exemplar(sparsity=0.02),
    "convolutive": "convolutive",
    "convolutive, width 1": methods.Convolutive(width=1),
}
"""The rows of the tables of chapters 11 and 12. Each rung with a + keeps those before it."""

STORED = {
    "two_speakers": ("two_speakers", BOOK_METHODS),
    "speech_in_noise": ("speech_in_noise", BOOK_METHODS),
    "ladder": ("two_speakers", LADDER),
    "ladder_in_noise": ("speech_in_noise", LADDER),
}
"""For each table, its experiment and its methods."""
FOLDER = DATA / "results"


def stored(name: str) -> pd.DataFrame:
    """The full table "two_speakers", "speech_in_noise", "ladder" or "ladder_in_noise"."""
    return pd.read_csv(FOLDER / f"{one_of(name, 'name', STORED)}.csv")


def compare(table: pd.DataFrame, method: str, baseline: str) -> pd.DataFrame:
    """For each score, the mean gain of `method` over `baseline`, and a 95% interval for it.

    It uses the mixtures that both methods have.

    Rows that share a speaker are not independent. So the interval comes from the jackknife: leave
    out every mixture that has one speaker in it, for each speaker in turn, and see how far the mean
    moves. It speaks of other speakers like these, and not of other noises.
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError("Give one table that holds both methods: pd.concat([first, second]).")
    indexed = table.set_index(["method", "speaker", "other"])[SCORES]
    labels = list(table["method"].unique())
    for name, label in ("method", method), ("baseline", baseline):
        one_of(label, name, labels)
    ours, theirs = indexed.loc[method], indexed.loc[baseline]
    if ours.index.has_duplicates or theirs.index.has_duplicates:
        raise ValueError("A method has two rows for one mixture. Give each run a label of its own.")
    shared = ours.index.intersection(theirs.index)
    gains = ours.loc[shared] - theirs.loc[shared]
    speaker, other = (gains.index.get_level_values(level) for level in ("speaker", "other"))
    n = speaker.nunique()
    if n < 3:
        raise ValueError(f"An interval needs three speakers or more, but these methods share {n}.")
    without = pd.DataFrame([gains[(speaker != s) & (other != s)].mean() for s in speaker.unique()])
    reach = stdtrit(n - 1, 0.975) * np.sqrt((n - 1) * without.var(ddof=0))
    mean = gains.mean()
    return pd.DataFrame({"gain": mean, "low": mean - reach, "high": mean + reach})
