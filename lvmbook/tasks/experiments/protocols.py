"""Which sounds train, which are mixed, and how the parts are scored."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations, product
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...progress import track
from ...sound import audio, recordings
from ...sound.clip import Sound, require_alike, require_sound
from .. import methods, metrics, separation
from .comparison import SCORES
from .folder import read_folder
from .results import BOOK_METHODS, LADDER
from .sharing import share_out

Functions = tuple[Callable[[Sound], Any], Callable[[Sound, list[Any]], Sequence[Sound]]]
Method = str | methods.Method | Functions
Methods = Method | list[str] | Mapping[str, Method]
Recordings = str | PathLike[str] | Sequence[str] | Mapping[str, Sound] | None

SPEECH_TRAINING_SECONDS, NOISE_TRAINING_SECONDS, TEST_SECONDS = 17, 12, 8


def two_speakers(methods: Methods, *, speakers: Recordings = None) -> pd.DataFrame:
    """Mix every pair of speakers at one level, and score both voices.

    `methods` is one method, a list of names, or {label: method}. `speakers` lists some of the
    book's, or is {name: Sound}, or a folder with one file for each; by default it is all ten. The
    first 17 s of each train, and the next 8 s are mixed.

    >>> two_speakers("plca", speakers=["f1_allison", "m1_carlo"])[["speaker", "other"]]
          speaker       other
    0  f1_allison    m1_carlo
    1    m1_carlo  f1_allison
    """
    voices = _split(speakers, "speech", SPEECH_TRAINING_SECONDS)
    if len(voices) < 2:
        raise ValueError("This experiment needs two different speakers or more.")
    return _run(methods, voices, list(combinations(voices, 2)), score_both=True)


def speech_in_noise(
    methods: Methods, *, speakers: Recordings = None, noises: Recordings = None
) -> pd.DataFrame:
    """Mix every speaker with every noise at one level, and score the voice.

    The first 12 s of a noise train, and the next 8 s are mixed. The rest is as in `two_speakers`.
    """
    voices = _split(speakers, "speech", SPEECH_TRAINING_SECONDS)
    others = _split(noises, "noise", NOISE_TRAINING_SECONDS)
    if shared := voices.keys() & others.keys():
        raise ValueError(f"{shared.pop()!r} names both a speaker and a noise. Rename one of them.")
    return _run(methods, voices | others, list(product(voices, others)), score_both=False)


def _split(given: Recordings, kind: str, seconds: float) -> dict[str, tuple[Sound, Sound]]:
    """Each recording's training sound and test sound."""
    sounds = _loaded(recordings.names(kind) if given is None else given)
    if not sounds:
        raise ValueError(f"The experiment needs some {kind}, but none was given.")
    end = seconds + TEST_SECONDS
    if too_short := [
        f"{name!r} lasts {sound.duration:g} s"
        for name, sound in sounds.items()
        if require_sound(sound, repr(name)).duration < end
    ]:
        raise ValueError(
            f"{', '.join(too_short)}, but the experiment needs {end} s of each recording: "
            f"{seconds} to train and {TEST_SECONDS} to test. Give longer ones, or leave those out."
        )
    return {name: (s.cut(0, seconds), s.cut(seconds, end)) for name, s in sounds.items()}


def _loaded(given: Recordings) -> Mapping[str, Sound]:
    if isinstance(given, Mapping):
        return given
    if isinstance(given, str) and given not in recordings.names():
        if not Path(given).expanduser().is_dir():
            raise ValueError(
                f"{given!r} is neither a folder, as seen from {Path.cwd()}, nor one of the book's "
                f"recordings: {', '.join(recordings.names())}."
            )
        given = Path(given)
    if isinstance(given, PathLike):
        return read_folder(given)
    return {name: recordings.load(name) for name in np.array(given, ndmin=1).tolist()}


def _labelled(given: Methods) -> dict[str, Functions]:
    if not isinstance(given, Mapping):
        each: Any = [given] if _is_own(given) or not isinstance(given, list | tuple) else given
        given = {_label(method): method for method in each}
        if len(given) < len(each):
            raise ValueError("Two methods have one name. Label them: {'first': ..., 'second': ...}")
    if not given:
        raise ValueError('Give at least one method, such as "plca".')
    return {label: _functions(method) for label, method in given.items()}


def _label(method: Any) -> str:
    if isinstance(method, str):
        return method
    return "yours" if _is_own(method) else methods.name_of(methods.resolve(method))


def _is_own(method: object) -> bool:
    return isinstance(method, tuple | list) and len(method) == 2 and all(map(callable, method))


def _functions(method: Any) -> Functions:
    if _is_own(method):
        return method
    if isinstance(method, str):
        method = (BOOK_METHODS | LADDER).get(method, method)
    return partial(separation.learn, method=methods.resolve(method)), separation.separate


def _run(
    given: Methods,
    sounds: Mapping[str, tuple[Sound, Sound]],
    pairs: Sequence[tuple[str, str]],
    *,
    score_both: bool,
) -> pd.DataFrame:
    require_alike(*(test for _, test in sounds.values()))
    functions = _labelled(given)
    lessons = list(product(functions, sounds))
    jobs: list[Callable] = [partial(functions[m][0], sounds[name][0]) for m, name in lessons]
    learned = dict(zip(lessons, track(share_out(jobs), "Learning", total=len(jobs)), strict=True))

    trials = list(product(functions, pairs))
    jobs = [
        partial(_trial, functions[m][1], [(learned[m, name], sounds[name][1]) for name in pair])
        for m, pair in trials
    ]
    rows = []
    for (label, (first, second)), scores in zip(
        trials, track(share_out(jobs), "Separating", total=len(jobs)), strict=True
    ):
        rows.append([label, first, second, *scores[0]])
        if score_both:
            rows.append([label, second, first, *scores[1]])
    return pd.DataFrame(rows, columns=["method", "speaker", "other", *SCORES])


def _trial(separate: Callable, sources: Sequence[tuple[Any, Sound]]) -> np.ndarray:
    """(2, 4): the scores of both sources."""
    models, sounds = zip(*sources, strict=True)
    truth = audio.balance(*sounds)
    mixture = truth[0] + truth[1]
    parts = separate(mixture, list(models))
    if not isinstance(parts, Sequence) or [type(part) for part in parts] != [Sound, Sound]:
        raise TypeError("Your separate(mixture, models) must return a list of two Sounds.")
    ratios = metrics.bss_eval(truth, parts)
    gains = [metrics.snr_improvement(*pair, mixture) for pair in zip(truth, parts, strict=True)]
    return np.transpose([gains, ratios.sdr, ratios.sir, ratios.sar])
