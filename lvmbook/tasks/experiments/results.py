"""The book's stored tables of scores, and the methods in them."""

from functools import partial

import pandas as pd

from ...arguments import one_of
from ...folders import DATA
from .. import methods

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

_unpruned = partial(methods.Exemplar, prune=False)
LADDER: dict[str, str | methods.Method] = {
    "plca": "plca",
    "sparse": "sparse",
    "frames as urns": _unpruned(power=1, treble=1, context=0, semitones=0, loudness=0, sharpness=1),
    "+ context": _unpruned(power=1, treble=1, semitones=0, loudness=0, sharpness=1),
    "+ pitch copies": _unpruned(power=1, treble=1, loudness=0, sharpness=1),
    "+ compression": _unpruned(loudness=0, sharpness=1),
    "+ loudness": _unpruned(sharpness=1),
    "+ sharper mask": _unpruned(),
    "and sparsity": _unpruned(sparsity=0.02),
    "convolutive": "convolutive",
    "convolutive, width 1": methods.Convolutive(width=1),
    "pruned": "exemplar",
}
"""The rows of the tables of chapters 11 and 12. Each rung with a + keeps those before it.
The last row is the default method: the top rung, made faster by pruning."""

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
