"""How the chapters are stored. The browser tests run them."""

import copy
import re

import deck
import nbformat
import pytest

from lvmbook import recordings, widgets
from lvmbook.exercises import EXERCISES
from lvmbook.folders import CHAPTERS
from lvmbook.publish.deck import slide_type, slides

NOTEBOOKS = {path.name: nbformat.read(path, 4) for path in sorted(CHAPTERS.glob("*.ipynb"))}
SOURCE = "\n".join(cell.source for notebook in NOTEBOOKS.values() for cell in notebook.cells)

every_chapter = pytest.mark.parametrize("notebook", NOTEBOOKS.values(), ids=NOTEBOOKS)


@every_chapter
def test_only_text_outputs_are_stored(notebook):
    stored = nbformat.writes(notebook)
    assert "base64" not in stored and "image/png" not in stored, "Run tools/refresh.py"
    assert "vnd.jupyter.widget" not in stored and "Worked solution" not in stored


@every_chapter
def test_every_cell_has_a_slide_type(notebook):
    assert all(cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells)


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if name[0].isdigit()])
def test_slides_have_titles_and_the_current_style_and_no_paragraphs(name):
    notebook = copy.deepcopy(NOTEBOOKS[name])
    deck.prepare(notebook)
    assert notebook == NOTEBOOKS[name], "Run tools/refresh.py"
    # jupyterlab-deck steps over all but the last of several sub-slides.
    assert {slide_type(cell) for cell in notebook.cells} <= {"slide", "fragment", "notes", "skip"}
    for slide in slides(notebook):
        assert slide.title or slide.cells[0].source.startswith("#"), slide.cells[0].source
        for cell in (cell for cell in slide.cells if cell.cell_type == "markdown"):
            prose = re.sub(r"\$.*?\$", "", cell.source.replace("$$", "$"), flags=re.DOTALL)
            assert max(len(re.findall(r"[A-Za-z]+", line)) for line in prose.split("\n")) < 40


def test_the_credits_are_the_manifests():
    credits = "\n".join(cell.source for cell in NOTEBOOKS["appendix-d-credits.ipynb"].cells)
    for name in recordings.names():
        entry = recordings.credit(name)
        assert f"| `{name}` | {entry.credit} | {entry.licence} |" in credits


def test_each_exercise_is_set_once_and_each_widget_is_used():
    assert sorted(re.findall(r'check\("(\w+)"', SOURCE)) == sorted(EXERCISES)
    assert set(re.findall(r"widgets\.(\w+)\(", SOURCE)) == set(widgets.__all__)


def test_links_lead_to_chapters():
    assert set(re.findall(r"\]\((\S+\.ipynb)\)", SOURCE)) == set(list(NOTEBOOKS)[1:])
