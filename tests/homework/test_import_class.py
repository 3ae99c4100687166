import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HOMEWORK = Path(__file__).parents[2] / "homework"
CLASS = "\ufeffStudent ID,Surname\r\n007,Müller\r\nb2,\r\n"


@pytest.fixture
def course(tmp_path):
    course = shutil.copytree(HOMEWORK, tmp_path / "my course")
    (course / "class.csv").write_bytes(CLASS.encode())
    return course


def run(folder, *words, **variables):
    command, env = [sys.executable, "-m", *words], os.environ | variables
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_the_class_goes_to_the_gradebook_that_the_settings_name(course):
    with (course / "nbgrader_config.py").open("a") as config:
        config.write('c.CourseDirectory.db_url = f"sqlite:///{ROOT}/other.db"\n')
    done = run(course, "course.import_class", "class.csv")
    assert (done.returncode, done.stdout) == (0, "Imported 2 students, 1 of them with a name.\n")
    assert "007 (Müller" in run(course, "nbgrader", "db", "student", "list").stdout
    assert [path.name for path in course.glob("*.db")] == ["other.db"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["twice.csv"], "twice.csv: line 4: the id 'b2' is there twice"),
        (["missing.csv"], "No such file"),
        (["class", "list.csv"], "Give one CSV file"),
    ],
)
def test_a_refusal_names_the_cause_and_adds_nobody(course, files, message):
    (course / "twice.csv").write_bytes(f"{CLASS}b2,Lee".encode())
    done = run(course, "course.import_class", *files)
    assert done.returncode == 1 and message in done.stderr
    assert not list(course.glob("*.db"))


def test_the_wrong_folder_gets_no_gradebook(course):
    done = run(course / "source", "course.import_class", "../class.csv", PYTHONPATH=str(course))
    assert done.returncode == 1 and "Run this in the course's folder" in done.stderr
    assert not list(course.rglob("*.db"))
