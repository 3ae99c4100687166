"""The `lvmbook` command, which opens the book, copies it or publishes it."""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from .folders import CHAPTERS, IN_CHECKOUT
from .publish import PublishError
from .publish.destination import staged

FIRST_CHAPTER = "00-start-here.ipynb"

# For each command: the module that writes its pages, its extra, and what that installs.
PUBLISHERS = {
    "site": ("site", "site", ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline")),
    "slides": ("handout", "teach", ("sphinx_revealjs", "sphinx-mathjax-offline")),
}

# librosa compiles its code on first use. In a notebook, that would look like a hang.
WARM_UP = (
    "from lvmbook import audio, spectrogram;"
    "silence = audio.Sound([0.0] * 16000, 16000);"
    "spectrogram.analyse(silence).to_sound(), spectrogram.constant_q(silence)"
)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. Options that it does not know go to JupyterLab."""
    parser = _parser()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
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
    """Write each chapter that the folder lacks, and leave every file that it has as it is."""
    folder.mkdir(parents=True, exist_ok=True)
    chapters = sorted(CHAPTERS.glob("*.ipynb"))
    missing = [chapter for chapter in chapters if not (folder / chapter.name).exists()]
    for chapter in missing:
        with chapter.open("rb") as original, (folder / chapter.name).open("xb") as duplicate:
            shutil.copyfileobj(original, duplicate)
    print(f"Copied {len(missing)} of {len(chapters)} chapters to {folder.absolute()}")
    for chapter in chapters:
        if (folder / chapter.name).read_bytes() != chapter.read_bytes():
            print(
                f"Kept your own {chapter.name}. For a fresh copy, rename yours and run this again."
            )


def open_book(folder: Path | None, for_jupyter: Sequence[str]) -> None:
    """Serve the chapters, and show the first in a browser."""
    if folder is None and IN_CHECKOUT:
        folder = CHAPTERS
    else:
        folder = (folder or Path.home() / "lvmbook-chapters").expanduser()
        copy(folder)
    _prepare()

    from jupyterlab.labapp import LabApp

    settings = [
        f"--ServerApp.root_dir={folder.absolute()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER}",
        "--allow-root",  # in a container there is often no other user
        # Left alone, JupyterLab would go online for news, updates and extensions.
        f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
        "--LabApp.extension_manager=readonly",
    ]
    LabApp.launch_instance(argv=[*settings, *for_jupyter])


def publish(kind: str, destination: Path, folder: Path, only: Sequence[int]) -> None:
    """Run the chapters in a folder, and write them out as the "site" or as "slides"."""
    from .publish.running import chapters_in, run_all  # not at the top, since it is slow to load

    module, extra, needs = PUBLISHERS[kind]
    if not all(map(find_spec, needs)):
        sys.exit(
            f"lvmbook: `{kind}` needs the extra [{extra}]. In the book's repository, run "
            f'`uv sync --extra {extra}` or `pip install ".[{extra}]"`.'
        )
    try:
        paths = chapters_in(folder, only)
        with staged(destination, kind) as stage:
            _prepare()
            import_module(f".publish.{module}", __package__).write(run_all(paths), stage)
    except PublishError as error:
        sys.exit(f"lvmbook: {error}")
    print(f"Done. Open {destination.absolute() / 'index.html'}")


def _prepare() -> None:
    print("Preparing the sound library. The first time, this can take half a minute.", flush=True)
    warm_up()


def warm_up() -> None:
    """Have librosa compile its code now, in a process that then gives the memory back."""
    subprocess.run([sys.executable, "-c", WARM_UP], check=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lvmbook",
        description="With no command, open the book in JupyterLab.",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    opener = commands.add_parser(
        "open", help="open the book; --folder DIR opens a copy there", allow_abbrev=False
    )
    opener.add_argument("--folder", type=Path, help="keep your copy of the chapters here")
    opener.add_argument("--ip", default="127.0.0.1", help="by default, this computer alone")
    copier = commands.add_parser("copy", help="write the chapters to a folder, overwriting nothing")
    copier.add_argument("folder", type=Path)
    site = commands.add_parser("site", help="build the book as pages that work offline")
    site.set_defaults(only=[])
    slides = commands.add_parser("slides", help="export the slides as pages to hand out")
    for command in site, slides:
        command.add_argument("to", type=Path, metavar="DIR", help="a new or empty folder")
        command.add_argument("--folder", type=Path, default=CHAPTERS, help="your own chapters")
    slides.add_argument("--only", type=int, nargs="+", default=[], metavar="N", help="chapters")
    return parser
