import csv
import shutil
import subprocess
import sys
from pathlib import Path

HOMEWORK = Path(__file__).parents[2] / "homework"
CODE_MARKS = {"hw1": 25, "hw2": 25, "hw3": 25, "hw4": 25, "hw5": 25, "project": 30}


def test_a_lecturers_course_marks_as_it_did_and_again_after_the_upgrade(first_edition):
    course = first_edition / "homework"

    def nbgrader(*words):
        subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=course, check=True)

    def marks():
        nbgrader("export")
        with (course / "grades.csv").open(encoding="utf-8-sig") as file:
            return {row["assignment"]: float(row["code_score"]) for row in csv.DictReader(file)}

    nbgrader("generate_assignment", "*")
    shutil.copytree(course / "source", course / "submitted" / "007")
    nbgrader("autograde", "*")
    assert marks() == CODE_MARKS

    shutil.copytree(HOMEWORK / "course", course / "course", dirs_exist_ok=True)
    shutil.copy(HOMEWORK / "nbgrader_config.py", course)
    nbgrader("autograde", "hw1", "--force")
    assert marks() == CODE_MARKS
