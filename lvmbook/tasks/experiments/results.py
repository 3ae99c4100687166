"""The book's stored tables of scores, and the methods in them."""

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
