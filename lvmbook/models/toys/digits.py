"""Pictures of seven-segment digits, made by pickers whose urns are the strokes (chapter 3).

A picture is a histogram over pixels: one column of a table, which `reshape(SHAPE)` makes upright.
"""

import numpy as np
from numpy.typing import NDArray

from ...arguments import number, whole_number
from .. import plca
from ..tables import Table, normalise

SHAPE = (18, 12)

_STROKES = {
    "a": np.s_[1:3, 3:9],  # top, and then clockwise
    "b": np.s_[3:8, 9:11],
    "c": np.s_[10:15, 9:11],
    "d": np.s_[15:17, 3:9],
    "e": np.s_[10:15, 1:3],
    "f": np.s_[3:8, 1:3],
    "g": np.s_[8:10, 3:9],  # middle
}
_DIGITS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")


def strokes() -> Table:
    """(pixels, 7): the true urns. Each spreads its probability evenly over one stroke."""
    pictures = np.zeros((len(_STROKES), *SHAPE))
    for picture, pixels in zip(pictures, _STROKES.values(), strict=True):
        picture[pixels] = 1
    return normalise(pictures.reshape(len(_STROKES), -1).T)


def sample(
    n: int, *, unevenness: float = 0.7, draws: int = 1000, seed: int = 0
) -> NDArray[np.integer]:
    """(pixels, n): pictures of the digits 0, 1, ... 9, 0, 1, ..., each made of `draws` specks.

    Each lit stroke of each picture has a brightness of its own, whose natural logarithm has the
    standard deviation `unevenness`.
    """
    n = whole_number(n, "n", least=1, most=1_000_000)
    unevenness = number(unevenness, "unevenness", least=0, most=10)
    lit = np.array([[stroke in digit for digit in _DIGITS] for stroke in _STROKES])
    brightness = np.random.default_rng([seed, 1]).lognormal(0, unevenness, (len(_STROKES), n))
    return plca.sample(strokes(), lit[:, np.arange(n) % 10] * brightness, draws, seed=seed)
