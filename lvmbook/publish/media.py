"""Move the pictures and sounds out of a page's HTML, into files that weigh less."""

import base64
import hashlib
import io
import re
import shutil
from pathlib import Path

from PIL import Image

from ..folders import DATA
lazy from ..sound.files.writing import convert_to_mp3

FOLDER = "media"
EMBEDDED = re.compile(r'src="data:(image/png|audio/flac);base64,([^"]*)"')


def unpack(markup: str, root: Path) -> str:
    """Write what the HTML embeds under `root`, and return HTML that refers to those files."""

    def store(match: re.Match[str]) -> str:
        original, is_picture = base64.b64decode(match[2]), match[1] == "image/png"
        name = hashlib.sha256(original).hexdigest()[:16] + (".webp" if is_picture else ".mp3")
        path = root / FOLDER / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            (_write_picture if is_picture else convert_to_mp3)(io.BytesIO(original), path)
        # With its metadata a player shows its length, but the sound still waits to be asked for.
        extra = "" if is_picture else ' preload="metadata"'
        return f'src="{FOLDER}/{name}"{extra}'

    return EMBEDDED.sub(store, markup)


def add_licences(root: Path) -> None:
    """The recordings' credits and licences must go wherever they go."""
    shutil.copytree(DATA / "licenses", root / "licenses")
    shutil.copyfile(DATA / "manifest.toml", root / "licenses" / "credits.txt")


def _write_picture(png: io.BytesIO, path: Path) -> None:
    Image.open(png).save(path, quality=90, method=3)
