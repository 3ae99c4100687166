"""Move sound from the browser to the kernel, and back."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anywidget

from ...sound.clip import Sound
lazy from ...sound.files.writing import encode


class Transfer(anywidget.AnyWidget):
    """Buttons to record and to open files. What they send goes to this kernel, and nowhere else.

    `arrived(path, name, recorded, place)` is called with each whole file, which is then deleted.
    `place` counts from 0 through the files that were opened together.
    """

    _esm = Path(__file__).with_suffix(".js").read_text()

    def __init__(self, arrived: Callable[[Path, str, bool, int], None]) -> None:
        super().__init__()
        self._arrived = arrived
        self._incoming: dict[str, TemporaryDirectory[str]] = {}
        self.on_msg(self._receive)

    def download(self, name: str, sound: Sound) -> None:
        """Have the browser save a sound. It never replaces a file without asking."""
        self.send({"download": name}, [encode(Path("sound.wav"), sound)])

    def _receive(self, _: object, message: dict[str, Any], chunks: Sequence[bytes]) -> None:
        if message["id"] not in self._incoming:
            self._incoming[message["id"]] = TemporaryDirectory()
        path = Path(self._incoming[message["id"]].name, "incoming")
        with path.open("ab") as file:
            file.writelines(chunks)
        if "name" not in message:
            return self.send({"received": message["id"]})
        with self._incoming.pop(message["id"]):
            self._arrived(path, message["name"], message["recorded"], message["place"])
