"""Keep a reader's folder of chapters up to date, and never touch one that they have edited."""

import hashlib
import json
from itertools import chain
from pathlib import Path
from typing import Any

from .folders import CHAPTERS
from .writing import numbered, write_whole

RECORD = ".lvmbook-chapters.json"
"""In the reader's folder: for each chapter, the fingerprints of the editions put there."""
FIRST_EDITION = Path(__file__).with_name("first-edition.json")
"""The same for version 0.1, which kept no record."""

# Jupyter changes these when a notebook is merely run, viewed or saved.
INCIDENTAL = {
    *("collapsed", "editable", "execution", "jupyter", "scrolled", "trusted"),
    *("jp-MarkdownHeadingCollapsed", "kernelspec", "language_info", "widgets"),
}


def copy(folder: Path) -> list[str]:
    """Write the chapters that are missing, or old and unedited. Return what to tell the reader."""
    folder.mkdir(parents=True, exist_ok=True)
    given, first = _recorded(folder / RECORD), _recorded(FIRST_EDITION)
    written, news, kept = 0, [], []
    for chapter in sorted(CHAPTERS.glob("*.ipynb")):
        ours, history = chapter.read_bytes(), given.setdefault(chapter.name, [])
        edition, theirs = fingerprint(ours), folder / chapter.name
        place = _place_for(ours, theirs, {*history, *first.get(chapter.name, ())})
        if place and (place == theirs or edition not in history):
            write_whole(place, ours)
            written += 1
            if place != theirs:
                news.append(f"Kept your own {theirs.name}. The new edition is {place.name}.")
        elif place:
            kept.append(theirs.name)
        if edition not in history:
            history.append(edition)
            write_whole(folder / RECORD, json.dumps(given).encode())
    if kept:
        news.append(f"Kept your own {', '.join(kept)}. A chapter that you rename comes back fresh.")
    done = f"Wrote {written} chapter{'s' * (written > 1)} to" if written else "Nothing is new for"
    return [f"{done} {folder.absolute()}", *news]


def fingerprint(content: bytes) -> str:
    """A digest of what was written in a notebook. Running it and saving it changes nothing."""
    try:
        notebook = json.loads(content)
        written = [_deliberate(notebook["metadata"])] + [
            [
                cell["cell_type"],
                source,
                _deliberate(cell["metadata"]),
                cell.get("attachments") or {},
            ]
            for cell in notebook["cells"]
            if (source := "".join(cell["source"]))  # Shift+Enter at the end adds an empty cell
        ]
        content = json.dumps(written, sort_keys=True).encode()
    except ValueError, LookupError, TypeError, AttributeError:
        pass  # it is no notebook, so it is like no edition
    return hashlib.sha256(content).hexdigest()[:16]


def _deliberate(metadata: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in metadata.items() if value and key not in INCIDENTAL}


def _place_for(ours: bytes, path: Path, earlier: set[str]) -> Path | None:
    """The first name under which this edition would cost nothing, or None if it is there."""
    beside = map(path.with_stem, numbered(f"{path.stem}-new"))
    for place in chain([path], beside):
        theirs = place.read_bytes() if place.exists() else b""
        if (found := fingerprint(theirs)) == fingerprint(ours):
            break
        if found in earlier or ours.startswith(theirs):  # a stub holds nothing of the reader's
            return place
    return None


def _recorded(path: Path) -> dict[str, list[str]]:
    try:
        return {name: list(editions) for name, editions in json.loads(path.read_text()).items()}
    except FileNotFoundError, ValueError, TypeError, AttributeError:
        return {}  # with no record, a chapter counts as edited, which is the safe mistake
