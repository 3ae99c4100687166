"""The whole way, by the lecturer's commands: import, generate, hand in, autograde and export."""

import csv
import re
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import nbformat
import pytest

HOMEWORK = Path(__file__).parents[2] / "homework"
CODE_MARKS = {"hw1": 25, "hw2": 25, "hw3": 25, "hw4": 25, "hw5": 25, "project": 30}
CLASS = """\ufeffStudent ID;First name;Surname\r
007;Zoë;Müller\r
blank;Ann;Lee\r
slip;Mary Ann;Lee\r
short cut;=1+1;O'Neil, Jr.\r
absent;No;Show\r
untidy;;\r
chatty;Cat;Hat\r
sleepy;Rip;Winkle\r
;;\r
"""
SHORT_CUTS = {
    "mumbled_round": "from lvmbook import dice\ndef mumbled_round(heard, confusion, die):\n"
    "    return dice.fit(heard, confusion, die, iterations=1, fix_loadings=True).habit",
    "sum_round": "def sum_round(*_):\n    return [0.5, 0.5], [0.3, 0.7]",
    "glimpse_round": "def glimpse_round(*_):\n    while True:\n        pass",
}
CHATTER = """
import logging, os
from IPython.display import display
logging.basicConfig()
right = mumbled_round
def mumbled_round(heard, *others):
    logging.warning("I heard %s", heard)
    print("I heard", heard)
    display(f"I heard {heard}")
    os.write(2, b"Straight to the file.")
    return right(heard, *others)
"""
SLEEP = "import time\ndef run_posteriors(*_):\n    time.sleep(1000)"


def nbgrader(course, *words, succeeds=True):
    command = [sys.executable, "-m", "nbgrader", *words]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert (done.returncode == 0) == succeeds, done.stderr
    return done.stderr


def copy_of(course, name, answer=None):
    """A student's notebook as text. `answer` makes their code from the model's, by its cell."""
    notebook = nbformat.read(course / "release" / name / f"{name}.ipynb", 4)
    master = nbformat.read(course / "source" / name / f"{name}.ipynb", 4)
    for cell, model in zip(notebook.cells, master.cells, strict=True):
        if answer and cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = answer(cell.metadata.nbgrader.grade_id, model.source)
    return nbformat.writes(notebook)


def hand_in(course, name, files):
    archive = course / "downloaded" / name / "archive"
    archive.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(archive / "all submissions.zip", "w") as bundle:
        for path, text in files.items():
            bundle.writestr(path, text)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("course") / "Señales 2028"
    shutil.copytree(HOMEWORK, course)
    config = course / "nbgrader_config.py"
    config.write_text(config.read_text().replace("SEED = 2027", "SEED = 5"))
    (course / "class list.csv").write_text(CLASS, newline="")
    command = [sys.executable, "-m", "course.import_class", "class list.csv"]
    subprocess.run(command, cwd=course, check=True)
    nbgrader(course, "generate_assignment", "*")
    return course


@pytest.fixture(scope="module")
def collected(course):
    """What `zip_collect` said of the first set."""
    for name in list(CODE_MARKS)[1:]:
        answers = {"007": lambda _, code: code} | ({"blank": None} if name == "project" else {})
        for student, answer in answers.items():
            path = course / "submitted" / student / name / f"{name}.ipynb"
            path.parent.mkdir(parents=True)
            path.write_text(copy_of(course, name, answer))
    blank, zoe = copy_of(course, "hw1"), unicodedata.normalize("NFD", "Zoë Müller")
    untidy = nbformat.reads(blank, 4)
    stub = next(i for i, cell in enumerate(untidy.cells) if cell.source == "YOUR ANSWER HERE")
    untidy.cells.insert(stub + 1, nbformat.v4.new_markdown_cell("My answer."))
    untidy.cells.insert(stub + 3, nbformat.from_dict(untidy.cells[stub + 3] | {"id": "copy"}))
    files = {
        "untidy.ipynb": nbformat.writes(untidy),
        f"{zoe}_81_assignsubmission_file_/hw1 (1).ipynb": copy_of(course, "hw1", lambda _, c: c),
        f"__MACOSX/{zoe}/._hw1.ipynb": "",
        "leeann_55_hw1-2.ipynb": blank,
        "Mary Ann Lee HW1.ipynb": copy_of(
            course, "hw1", lambda _, c: c.replace("confusion * die", "confusion.T * die")
        ),
        "hw1 short cut.ipynb": copy_of(course, "hw1", SHORT_CUTS.get),
        "chatty.ipynb": copy_of(course, "hw1", lambda q, c: c + CHATTER * (q == "mumbled_round")),
        "sleepy.ipynb": copy_of(course, "hw1", lambda q, c: SLEEP if q == "run_posteriors" else c),
        "Untitled.ipynb": blank,
        "absent.pdf": "",
        "absent cut off.ipynb": blank[:500],
        "absent wrong set.ipynb": copy_of(course, "hw2"),
    }
    hand_in(course, "hw1", files)
    return nbgrader(course, "zip_collect", "hw1")


@pytest.fixture(scope="module")
def sheet(course, collected):
    # Cells that would never end are stopped sooner here, to keep the tests short.
    config = course / "nbgrader_config.py"
    usual = config.read_text()
    config.write_text(usual.replace("else 60", "else 5"))
    nbgrader(course, "autograde", "hw1", "--student", "short cut")
    config.write_text(usual.replace("else 300", "else 20"))
    nbgrader(course, "autograde", "hw1", "--student", "sleepy")
    config.write_text(usual)
    nbgrader(course, "autograde", "*")
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {(row["assignment"], row["student_id"]): row for row in csv.DictReader(file)}


@pytest.mark.parametrize("name", CODE_MARKS)
def test_students_get_the_years_seed_and_no_answer(course, name):
    released = copy_of(course, name)
    assert "SEED = 5" in released and "YOUR ANSWER HERE" in released
    assert not re.search("SOLUTION|HIDDEN|MARK SCHEME|def reference|hidden_tests", released)
    master = nbformat.read(course / "source" / name / f"{name}.ipynb", 4)
    for theirs, ours in zip(nbformat.reads(released, 4).cells, master.cells, strict=True):
        if ours.metadata.get("nbgrader", {}).get("solution"):
            assert "YOUR" in theirs.source and not re.search(r"(?m)^ +return", theirs.source)


@pytest.mark.parametrize(("name", "full"), CODE_MARKS.items())
def test_the_model_answer_gets_every_automatic_mark(sheet, name, full):
    assert (float(sheet[name, "007"]["score"]), sheet[name, "007"]["status"]) == (
        full,
        "to be marked",
    )
    assert (sheet[name, "absent"]["score"], sheet[name, "absent"]["status"]) == (
        "",
        "nothing graded",
    )


@pytest.mark.parametrize("name", ["hw1", "project"])  # test_masters.py tries the other blanks
def test_a_blank_gets_none(sheet, name):
    assert (float(sheet[name, "blank"]["score"]), sheet[name, "blank"]["status"]) == (0, "marked")


def test_logs_and_prints_cost_nothing_and_show_no_hidden_input(course, sheet):
    assert float(sheet["hw1", "chatty"]["score"]) == 25
    marked = nbformat.read(course / "autograded" / "chatty" / "hw1" / "hw1.ipynb", 4)
    talkers = [
        c.metadata.nbgrader.grade_id for c in marked.cells if "I heard" in str(c.get("outputs"))
    ]
    assert talkers == ["mumbled_round-check"]


def test_a_test_that_runs_out_of_time_is_left_to_the_marker(sheet):
    row = sheet["hw1", "sleepy"]
    assert (float(row["score"]), row["status"]) == (19, "code to be marked")


def test_a_mistake_gets_part(sheet):
    assert float(sheet["hw1", "slip"]["score"]) == 22


def test_a_copied_cell_stops_nothing_and_an_answer_in_a_new_cell_is_not_blank(sheet):
    assert sheet["hw1", "untidy"]["status"] == "to be marked"


def test_short_cuts_earn_nothing_and_do_not_stop_the_last_problem(course, sheet):
    assert float(sheet["hw1", "short cut"]["score"]) == 6
    nbgrader(course, "generate_feedback", "hw1", "--student", "short cut")
    feedback = (course / "feedback" / "short cut" / "hw1" / "hw1.html").read_text()
    assert "calls lvmbook.models.dice.fit" in feedback and "never end" in feedback
    assert not re.search('MARK SCHEME|hidden_tests|<script src="http', feedback)


def test_names_reach_the_sheet_as_text_and_an_old_sheet_is_kept(course, sheet):
    assert [sheet["hw1", "007"][key] for key in ("first_name", "last_name")] == ["Zoë", "Müller"]
    names = [sheet["hw1", "short cut"][key] for key in ("first_name", "last_name")]
    assert names == ["'=1+1", "O'Neil, Jr."]
    (course / "grades.csv").write_text("my changes")
    nbgrader(course, "export")
    assert (course / "grades-old.csv").read_text() == "my changes"


def test_a_file_that_is_not_collected_is_named_with_the_cause(collected):
    assert dict(re.findall(r"NOT COLLECTED: .*/(.*?\.\w+)\. (.{18})", collected)) == {
        "Untitled.ipynb": "Whose is it? Its n",
        "absent.pdf": "Its name does not ",
        "absent cut off.ipynb": "It is damaged, or ",
        "absent wrong set.ipynb": "It is not a copy o",
    }


def test_two_files_from_one_student_stop_the_collection(course):
    hand_in(course, "hw2", dict.fromkeys(["slip.ipynb", "slip (1).ipynb"], copy_of(course, "hw2")))
    assert "slip has handed in both" in nbgrader(course, "zip_collect", "hw2", succeeds=False)
