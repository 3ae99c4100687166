"""How the chapters are stored. nbval runs them."""

import copy
import re

import deck
import nbformat
import numpy as np
import pytest
import stored

from lvmbook import plots, recordings, widgets
from lvmbook.exercises import EXERCISES
from lvmbook.folders import CHAPTERS
from lvmbook.publish.deck import slide_type, slides

NOTEBOOKS = {path.name: nbformat.read(path, 4) for path in sorted(CHAPTERS.glob("*.ipynb"))}
NUMBERED = [name for name in NOTEBOOKS if name[0].isdigit()]
SOURCE = "\n".join(cell.source for notebook in NOTEBOOKS.values() for cell in notebook.cells)

every_chapter = pytest.mark.parametrize("notebook", NOTEBOOKS.values(), ids=NOTEBOOKS)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@every_chapter
def test_pictures_are_stored_but_no_sound_widget_state_or_sign_of_a_run(notebook):
    assert not re.search("base64|vnd.jupyter.widget|Worked solution", nbformat.writes(notebook))
    for cell in code_cells(notebook):
        assert cell.execution_count is None, "Run tools/refresh.py"
        pictures = [output for output in cell.outputs if stored.picture(output)]
        assert pictures or not re.search(r"(?m)^(plots|widgets)\.", cell.source), cell.source
        assert all(about["alt"] for output in pictures for about in output.metadata.values())


def test_the_book_is_light_enough_to_grow_to_19_chapters():
    assert 19 * np.mean([(CHAPTERS / name).stat().st_size for name in NUMBERED]) < 15e6


@pytest.mark.parametrize("name", NUMBERED)
def test_a_chapter_says_how_to_run_it_and_has_no_check_that_could_stop_a_reader(name):
    assert "Run All Cells" in NOTEBOOKS[name].cells[1].source
    for cell in code_cells(NOTEBOOKS[name]):
        assert not re.search(r"(?m)^\s*assert ", cell.source), "Put it in tests/claims"
        printed = "".join(output.get("text", "") for output in cell.outputs)
        assert ": False" not in printed
        assert ": True" not in printed or "nbval-check-output" in cell.metadata.tags


def test_a_picture_is_rewritten_for_another_digit_but_not_for_rounding():
    def store(title, hiss=0, earlier=()):
        speech = recordings.load("m1_carlo").cut(1, 2) + hiss * recordings.load("white").cut(0, 1)
        markup = plots.spectrograms({title: speech})._repr_html_()
        return stored.outputs(
            [nbformat.v4.new_output("display_data", {"text/html": markup})], earlier
        )

    first = store("6.3 dB")
    assert store("6.3 dB", 1e-4) != first == store("6.3 dB", 1e-4, first)
    assert stored.picture(store("6.8 dB", 0, first)[0]) != stored.picture(first[0])


@every_chapter
def test_every_cell_has_a_slide_type(notebook):
    assert all(cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells)


@pytest.mark.parametrize("name", NUMBERED)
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
