"""Spare a widget from working again on a sound that has not changed since its last move."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ..sound.clip import Sound


class Remembered[Result]:
    """Calls `work(*arguments)`, unless they are those of the last call for the same `place`."""

    def __init__(self, work: Callable[..., Result]) -> None:
        self._work = work
        self._last: dict[Hashable, tuple[tuple[Any, ...], Result]] = {}

    def __call__(self, place: Hashable, *arguments: Any) -> Result:
        last = self._last.get(place)
        if last is None or not all(map(_same, last[0], arguments, strict=True)):
            last = self._last[place] = arguments, self._work(*arguments)
        return last[1]


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, Sound) and isinstance(new, Sound):
        return old.rate == new.rate and np.array_equal(old.samples, new.samples)
    return old == new
