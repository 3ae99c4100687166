"""Put finished pages in the reader's folder, and touch nothing there that we did not write."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from . import PublishError


@contextmanager
def staged(folder: Path, kind: str) -> Iterator[Path]:
    """Yield an empty folder to build in. If all goes well, its files replace the last build's.

    `folder` must be new, or empty, or hold the record of an earlier build of this kind.
    """
    record = folder / f".lvmbook-{kind}.json"
    folder.mkdir(parents=True, exist_ok=True)
    if record.is_file():
        earlier = _recorded(record)
    elif any(not path.name.startswith(".") for path in folder.iterdir()):
        raise PublishError(
            f"{folder.absolute()} holds files that `lvmbook {kind}` did not write. "
            "Choose a new or empty folder."
        )
    else:
        earlier = set()
    with TemporaryDirectory() as scratch:
        stage = Path(scratch, kind)  # the scratch folder itself is private, and copying keeps that
        stage.mkdir()
        yield stage
        built = _files(stage)
        if clashes := sorted(
            name for name in built - earlier if _differs(folder / name, stage / name)
        ):
            raise PublishError(
                f"{folder / clashes[0]} is yours, and the build needs its name. Move it away."
            )
        # Recorded first, so that a copy that is interrupted leaves no file unaccounted for.
        record.write_text(json.dumps(sorted(earlier | built)))
        shutil.copytree(stage, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for name in (earlier - built) & _files(folder):
            (folder / name).unlink()
        record.write_text(json.dumps(sorted(built)))


def _differs(theirs: Path, ours: Path) -> bool:
    return theirs.exists() and theirs.read_bytes() != ours.read_bytes()


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _recorded(record: Path) -> set[str]:
    try:
        return set(json.loads(record.read_text()))
    except ValueError, TypeError:
        raise PublishError(
            f"{record} is damaged, so the last build's files cannot be told from yours. "
            "Choose a new or empty folder."
        ) from None
