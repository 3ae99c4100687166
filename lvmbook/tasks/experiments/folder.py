"""Read a folder of someone's own recordings."""

import warnings
from os import PathLike
from pathlib import Path

from ...sound import audio
from ...sound.clip import Sound
lazy from ...sound.files.reading import CutOff

SOUND_SUFFIXES = (
    *(".wav", ".flac", ".mp3", ".m4a", ".aac", ".ogg", ".oga", ".opus", ".aif", ".aiff", ".aifc"),
    *(".wma", ".amr", ".caf", ".au", ".sph", ".mp4", ".mov", ".mkv", ".webm", ".3gp"),
)


def read_folder(path: str | PathLike[str]) -> dict[str, Sound]:
    """Each recording in the folder at 16 kHz, by its name without the suffix.

    Every file is tried. One that holds no sound is passed over, unless its suffix promises some.
    """
    folder = Path(path).expanduser().absolute()
    if not folder.is_dir():
        raise ValueError(f"There is no folder at {folder}. Give the one that holds the recordings.")
    sounds: dict[str, Sound] = {}
    faults = []
    for file in sorted(folder.iterdir()):
        if file.is_dir():
            _warn_of_recordings_in(file)
            continue
        try:
            sound = audio.load(file)
        except (ValueError, OSError) as error:
            if isinstance(error, CutOff) or _is_named_as_sound(file):
                faults.append(str(error))
            continue
        if (first := sounds.setdefault(file.stem, sound)) is not sound:
            faults.append(f"{first.name} and {file.name} have one name. Rename or move one.")
    if faults:
        raise ValueError("\n".join([f"Some recordings in {folder} cannot be used.", *faults]))
    if not sounds:
        raise ValueError(f"{folder} holds no recordings. Put them in it, and not in subfolders.")
    return sounds


def _is_named_as_sound(file: Path) -> bool:
    # macOS keeps its notes on x.wav in ._x.wav.
    return file.suffix.lower() in SOUND_SUFFIXES and not file.name.startswith("._")


def _warn_of_recordings_in(subfolder: Path) -> None:
    """They may be rejects, or many takes of one speaker, so they are not read."""
    if not subfolder.name.startswith(".") and any(map(_is_named_as_sound, subfolder.rglob("*"))):
        warnings.warn(
            f"The recordings in {subfolder} are left out. To use them, move them up a folder.",
            skip_file_prefixes=(str(Path(__file__).parent),),
        )
