"""What the studio can do, each with an example to do it on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ...sound import audio, recordings
from ...sound.clip import Sound
from ...tasks import bandwidth, methods, separation

RATE = recordings.RATE  # the methods were tuned at it, and a higher one is slower
MOST_CLIPPED = 0.002
SEPARATE = "separate two sources"
LabelledSounds = dict[str, Sound]


@dataclass(frozen=True)
class Job:
    """`run(sounds, method)` takes one Sound for each role. The first is the one to work on."""

    roles: Sequence[str]
    methods: Sequence[str]
    run: Callable[[Sequence[Sound], Any], tuple[LabelledSounds, str]]
    """Returns the parts, and a remark on them."""
    example: Callable[[], Sequence[Sound]]
    """One Sound for each role."""


def _for_learning(sound: Sound) -> Sound:
    return sound.resample(min(sound.rate, RATE))


def _separate(sounds: Sequence[Sound], method: str | methods.Method) -> tuple[LabelledSounds, str]:
    mixture, alone = sounds[0], [_for_learning(sound) for sound in sounds[1:]]
    sources = [separation.learn(sound, method=method) for sound in alone]
    parts = separation.separate(mixture, sources)
    try:
        remark = (
            f"A rehearsal by {sources[0].method}, on the stretches alone, scores "
            f"{separation.rehearse(alone, method=method):z.0f} dB. "
            "Under 4 is poor, and over 8 is good."
        )
    except ValueError as why_not:
        remark = str(why_not)
    return dict(zip(("first source", "second source"), parts, strict=True)), remark


def _denoise(sounds: Sequence[Sound], method: str) -> tuple[LabelledSounds, str]:
    noise = separation.learn(_for_learning(sounds[1]), method=method)
    removed, kept = separation.separate(sounds[0], [noise], unknown_urns=40)
    remark = "Listen to what was removed. Anything of value in it is missing from what was kept."
    return {"kept": kept, "removed": removed}, remark


def _widen(sounds: Sequence[Sound], method: str) -> tuple[LabelledSounds, str]:
    wide = bandwidth.expand(sounds[0], bandwidth.learn(_for_learning(sounds[1]), method=method))
    return {
        "widened": wide
    }, "The new frequencies are made up, and are no evidence of what was said."


def _two_voices() -> list[Sound]:
    her, him = recordings.load("f5_kiriaki"), recordings.load("m4_krasimir")
    return [audio.mix(her.cut(17, 25), him.cut(17, 25)), her.cut(0, 12), him.cut(0, 12)]


def _noisy_voice() -> list[Sound]:
    noise = recordings.load("cockpit")
    return [recordings.load("f1_allison").cut(17, 25) + noise.cut(3, 11), noise.cut(0, 3)]


def _call() -> list[Sound]:
    voice = recordings.load("f1_allison")
    return [voice.cut(30, 36).band(*bandwidth.TELEPHONE), voice.cut(0, 24)]


JOBS = {
    SEPARATE: Job(
        ("both together", "first alone", "second alone"),
        sorted(separation.METHODS, key=lambda name: name != "exemplar"),
        _separate,
        _two_voices,
    ),
    "remove a noise or a backing": Job(
        ("the recording", "noise alone"),
        [name for name in separation.METHODS if name != "exemplar"],
        _denoise,
        _noisy_voice,
    ),
    "widen a telephone call": Job(
        ("the call", "the full voice"), list(bandwidth.METHODS), _widen, _call
    ),
}


def one_take(job: Job) -> tuple[Sound, list[tuple[float, float]]]:
    """A job's example as one recording, with the stretches alone first, and each role's span."""
    target, *alone = job.example()
    ends = np.cumsum([0, *(sound.duration for sound in (*alone, target))]).tolist()
    spans = list(pairwise(ends))
    take = Sound(np.concatenate([sound.samples for sound in (*alone, target)]), RATE)
    return take, [spans[-1], *spans[:-1]]


def looks_clipped(sound: Sound) -> bool:
    """Whether many samples crowd against full scale. Compression ruffles their flat tops."""
    return sound.peak < 2 and bool(np.mean(np.abs(sound.samples) > 0.97) > MOST_CLIPPED)
