"""Name and write files so that nobody's work is lost."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory


def write_whole(path: Path, content: bytes | memoryview) -> None:
    """Write by way of a new file, so that a full disk leaves no stub and costs no old file."""
    target = path.resolve()
    with TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        Path(scratch, "new").write_bytes(content)
        Path(scratch, "new").replace(target)


def write_new(path: Path, content: bytes | memoryview) -> None:
    """Raise FileExistsError sooner than replace a file, even one that has only just appeared."""
    with path.open("xb") as file:
        file.write(content)


def numbered(name: str, ending: str = "-{}") -> Iterator[str]:
    """The names to try until one is free: "take", "take-2", "take-3" and so on."""
    yield name
    yield from (name + ending.format(number) for number in count(2))


def free_path(path: Path) -> Path:
    """This path, with a number after its stem if it is taken."""
    paths = map(path.with_stem, numbered(path.stem))
    return next(each for each in paths if not each.exists(follow_symlinks=False))
