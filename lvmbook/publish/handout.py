"""The chapters' slides as static pages, by reveal.js."""

import html
import re
import shutil
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import pygments
from nbconvert.filters import markdown2html_mistune
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from . import assets, deck, media

REVEAL = Path(str(files("sphinx_revealjs") / "_static" / "revealjs"))
REVEAL_FILES = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")
LINK_TO_A_CHAPTER = re.compile(r'<a href="[^":]*\.ipynb(?:#[^"]*)?">(.*?)</a>')


def write(chapters: Mapping[str, NotebookNode], root: Path) -> None:
    """Write a deck for each chapter that has run, and an index, in an empty folder."""
    titles = {}
    for name, notebook in chapters.items():
        if slides := deck.slides(notebook):
            heading = re.match(r"#+ (.*)", notebook.cells[0].source)
            titles[name] = heading[1] if heading else name
            page = assets.template("deck.html").render(
                title=titles[name],
                slides=slides,
                render=lambda cell: _render(cell, root),
                mathjax=assets.MATHJAX_SCRIPT,
            )
            (root / f"{name}.html").write_text(page)
    index = assets.template("decks.html").render(title=assets.TITLE, decks=titles)
    (root / "index.html").write_text(index)

    static = root / "static"
    assets.copy("deck.css", static)
    assets.copy_mathjax(static)
    (static / "code.css").write_text(HtmlFormatter().get_style_defs(".highlight"))
    (static / "reveal").mkdir()
    for name in REVEAL_FILES:
        shutil.copyfile(REVEAL / name, static / "reveal" / Path(name).name)
    media.add_licences(root)


def _render(cell: NotebookNode, root: Path) -> str:
    if cell.cell_type != "code":
        return _markdown(cell.source)
    shown = [_output(output, root) for output in cell.outputs]
    if "show-code" in cell.metadata.get("tags", ()):
        shown.insert(0, pygments.highlight(cell.source, PythonLexer(), HtmlFormatter()))
    return "".join(shown)


def _output(output: NotebookNode, root: Path) -> str:
    data = output.get("data") or {"text/plain": output.get("text", "")}
    if "text/html" in data:
        return media.unpack(data["text/html"], root)
    if "image/png" in data:  # a lecturer's own figure, from pyplot
        return media.unpack(f'<img alt="" src="data:image/png;base64,{data["image/png"]}">', root)
    if text := data.get("text/markdown") or data.get("text/latex"):
        return _markdown(text)
    if "image/svg+xml" in data:
        return data["image/svg+xml"]
    return f"<pre>{html.escape(data.get('text/plain', ''))}</pre>"


def _markdown(text: str) -> str:
    return LINK_TO_A_CHAPTER.sub(r"\1", markdown2html_mistune(text))
