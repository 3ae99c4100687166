"""The recordings that come with the book, all at 16 kHz. `data/manifest.toml` credits each one."""

import csv
import tomllib
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..folders import DATA
from .clip import Sound
lazy from .files import reading

RATE = 16000
NOISE_SECONDS = 30
NOISE_RMS = 0.05  # -26 dB, like the speech
LOWEST_PINK_HZ = 20  # 1/f has no end: without one, most of the power would be too low to hear


@dataclass(frozen=True)
class Credit:
    """Who made a recording, the terms that it comes under, and what was done to it."""

    kind: str
    """"speech", "noise" or "music"."""
    origin: str
    """"recorded", "constructed", "rendered" or "synthesised"."""
    credit: str
    licence: str
    source: str
    processing: str
    licence_files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Note:
    """A key of the piano, and the seconds at which it goes down and comes up."""

    name: str
    midi: int
    """60 is middle C, and each semitone adds 1."""
    start: float
    end: float


def names(kind: str | None = None) -> list[str]:
    """The names of all the recordings, or of the "speech", "noise" or "music" alone.

    >>> names("noise")
    ['babble', 'cockpit', 'factory', 'pink', 'white']
    """
    found = sorted(name for name, entry in _manifest().items() if kind in (None, entry.kind))
    if not found:
        raise ValueError(f'kind must be "speech", "noise" or "music", not {kind!r}.')
    return found


def credit(name: str) -> Credit:
    """The credit and licence of a recording, which must go wherever it goes."""
    if name not in names():
        raise ValueError(
            f"The book has no recording called {name!r}. It has {', '.join(names())}. "
            "For a file of your own, use audio.load(path)."
        )
    return _manifest()[name]


@cache
def load(name: str) -> Sound:
    """One of the book's recordings.

    >>> load("piano_fugue_gm")
    Sound(18.00 s at 16000 Hz)
    """
    entry = credit(name)
    if entry.origin == "synthesised":
        return _noise(pink=name == "pink")
    return reading.load(DATA / entry.kind / f"{name}.flac", RATE)


def fugue_notes() -> list[Note]:
    """The score from which "piano_fugue_gm" was rendered. It was model-transcribed.

    >>> fugue_notes()[0]
    Note(name='D4', midi=62, start=0.5, end=1.0)
    """
    with (DATA / "music" / "piano_fugue_gm_notes.csv").open() as file:
        return [
            Note(row["name"], int(row["midi"]), float(row["onset_s"]), float(row["offset_s"]))
            for row in csv.DictReader(file)
        ]


def fugue_roll(times: ArrayLike) -> tuple[list[str], NDArray[np.bool_]]:
    """The fugue's keys from low to high, and a table (keys, times) of when each is down."""
    notes, seconds = sorted(fugue_notes(), key=lambda note: note.midi), np.asarray(times)
    rows = {note.name: np.zeros(len(seconds), bool) for note in notes}
    for note in notes:
        rows[note.name] |= (note.start <= seconds) & (seconds < note.end)
    return list(rows), np.array(list(rows.values()))


@cache
def _manifest() -> dict[str, Credit]:
    entries = tomllib.loads((DATA / "manifest.toml").read_text())
    return {
        name: Credit(**entry | {"licence_files": tuple(entry.get("licence_files", ()))})
        for name, entry in entries.items()
    }


def _noise(*, pink: bool) -> Sound:
    samples = np.random.default_rng(int(pink)).standard_normal(NOISE_SECONDS * RATE)
    if pink:
        hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
        slope = (hertz >= LOWEST_PINK_HZ) / np.sqrt(np.maximum(hertz, LOWEST_PINK_HZ))
        samples = np.fft.irfft(np.fft.rfft(samples) * slope)
    return Sound(samples * NOISE_RMS / samples.std(), RATE)
