"""The sounds that the studio has to hand."""

from datetime import datetime
from pathlib import Path

from ...sound.clip import Sound
from ...tasks.training import HIGHEST_WORKING_RATE
from ...writing import free_path, numbered, write_new
lazy from ...sound.files import reading


class SoundStore:
    """Sounds by name. Takes from the microphone are also kept in a folder, for next time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warnings: dict[str, str] = {}
        self._sounds: dict[str, Sound | Path] = {
            path.name: path for path in sorted(folder.glob("[!.]*")) if path.is_file()
        }

    def names(self) -> list[str]:
        """In the order in which they came."""
        return list(self._sounds)

    def add(self, name: str, sound: Sound) -> str:
        """Store a sound, and return its name, which is numbered if it was taken."""
        name = next(each for each in numbered(name, " ({})") if each not in self._sounds)
        self._sounds[name] = sound
        return name

    def __getitem__(self, name: str) -> Sound:
        if isinstance(entry := self._sounds[name], Path):
            entry, self.warnings[name] = read(entry, name)
            self._sounds[name] = entry
        return entry

    def keep(self, take: Path, suffix: str) -> Path:
        """Copy a take into the folder, under a name that nothing there has."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path = free_path(self.folder / f"take {datetime.now():%Y-%m-%d %H.%M.%S}{suffix}")
        write_new(path, take.read_bytes())
        return path


def read(path: Path, name: str) -> tuple[Sound, str]:
    """As much sound as a file holds, and a warning if that is less than it should be."""
    try:
        sound, warning = reading.read(path, name, None), ""
    except reading.CutOff as cut_off:
        sound = cut_off.sound
        warning = f"{name} is cut off or damaged, so this is only its first part."
    return sound.resample(min(sound.rate, HIGHEST_WORKING_RATE)), warning
