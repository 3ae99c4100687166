"""Write a file whole or not at all."""

from pathlib import Path
from tempfile import TemporaryDirectory


def write_whole(path: Path, content: bytes | memoryview) -> None:
    """By way of a new file, so that a full disk leaves no stub and costs no old file."""
    target = path.resolve()
    with TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        Path(scratch, "new").write_bytes(content)
        Path(scratch, "new").replace(target)
