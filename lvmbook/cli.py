"""The `lvmbook` command, which opens the book, copies it or publishes it."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from . import copies
from .folders import CHAPTERS
from .publish import PublishError
from .publish.destination import staged
lazy from .lab.launch import launch
lazy from .publish.running import chapters_in, run_all

# For each command: the module that writes its pages, its extra, and what that installs.
PUBLISHERS = {
    "site": ("site", "site", ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline")),
    "slides": ("handout", "teach", ("sphinx_revealjs", "sphinx-mathjax-offline")),
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. Options that it does not know go to JupyterLab."""
    parser = _parser()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "open")
    options, for_jupyter = parser.parse_known_args(words)
    try:
        if options.command == "open":
            return open_book(options.folder, [f"--ip={options.ip}", *for_jupyter])
        parser.parse_args(words)
        if options.command == "copy":
            return copy(options.folder.expanduser())
        publish(options.command, options.to.expanduser(), options.folder.expanduser(), options.only)
    except OSError as error:
        parser.exit(1, f"lvmbook: {error}. Choose a folder that you can write to.\n")


def copy(folder: Path) -> None:
    """Bring a folder of chapters up to date, and say what was done."""
    print(*copies.copy(folder), sep="\n", flush=True)


def open_book(folder: Path | None, for_jupyter: Sequence[str]) -> None:
    """Serve the reader's copy of the chapters. Only an author names the originals."""
    folder = (folder or Path.home() / "lvmbook-chapters").expanduser()
    if folder.resolve() != CHAPTERS.resolve():
        copy(folder)
    launch(folder, for_jupyter)


def publish(kind: str, destination: Path, folder: Path, only: Sequence[int]) -> None:
    """Run the chapters in a folder, and write them out as the "site" or as "slides"."""
    module, extra, needs = PUBLISHERS[kind]
    if not all(map(find_spec, needs)):
        sys.exit(
            f"lvmbook: `{kind}` needs the extra [{extra}]. In the book's repository, run "
            f'`uv run --extra {extra} lvmbook {kind} ...`, or first `pip install ".[{extra}]"`.'
        )
    try:
        paths = chapters_in(folder, only)
        with staged(destination, kind) as stage:
            import_module(f".publish.{module}", __package__).write(run_all(paths), stage)
    except PublishError as error:
        sys.exit(f"lvmbook: {error}")
    print(f"Done. Open {destination.absolute() / 'index.html'}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lvmbook",
        description="With no command, open the book in JupyterLab.",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
    )
    parser.add_argument("--version", action="version", version=f"lvmbook {version('lvmbook')}")
    commands = parser.add_subparsers(dest="command", required=True)
    opener = commands.add_parser(
        "open", help="open the book; --folder DIR opens a copy there", allow_abbrev=False
    )
    opener.add_argument("--folder", type=Path, help="keep your copy of the chapters here")
    opener.add_argument("--ip", default="127.0.0.1", help="by default, this computer alone")
    copier = commands.add_parser("copy", help="write the chapters to a folder, keeping your edits")
    copier.add_argument("folder", type=Path)
    site = commands.add_parser("site", help="build the book as pages that work offline")
    site.set_defaults(only=[])
    slides = commands.add_parser("slides", help="export the slides as pages to hand out")
    for command in site, slides:
        command.add_argument("to", type=Path, metavar="DIR", help="a new or empty folder")
        command.add_argument("--folder", type=Path, default=CHAPTERS, help="your own chapters")
    slides.add_argument("--only", type=int, nargs="+", default=[], metavar="N", help="chapters")
    return parser
