"""Export the marks as a CSV file that a spreadsheet opens faithfully.

nbgrader's own does not quote a comma in a name, and lets a name be taken for a formula.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

from nbgrader.api import Gradebook, SubmittedAssignment
from nbgrader.plugins import ExportPlugin

from lvmbook.writing import free_path

STUDENT = ("student_id", "last_name", "first_name", "email")
COLUMNS = ("assignment", *STUDENT, "status", "code_score", "written_score", "score", "max_score")


class MarksSheet(ExportPlugin):
    """For `nbgrader export`: one row for each assignment and student."""

    def export(self, gradebook: Gradebook) -> None:
        path, rows = Path(self.to or "grades.csv"), list(self._rows(gradebook))
        if path.exists():  # the lecturer may have written in it
            kept = path.rename(free_path(path.with_stem(f"{path.stem}-old")))
            print(f"Kept the last sheet as {kept}")
        with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the signature
            csv.writer(file).writerows([COLUMNS, *([_as_text(cell) for cell in r] for r in rows)])
        print(f"Wrote {len(rows)} rows to {path}")

    def _rows(self, gradebook: Gradebook) -> Iterator[list[object]]:
        students = [s for s in gradebook.students if _chosen(s.id, self.student)]
        for assignment in (a for a in gradebook.assignments if _chosen(a.name, self.assignment)):
            submissions = {work.student.id: work for work in assignment.submissions}
            for student in students:
                marks: list[object] = ["nothing graded", "", "", ""]
                if work := submissions.get(student.id):
                    total = max(0, work.score - work.late_submission_penalty)
                    marks = [_status(work), work.code_score, work.written_score, total]
                who = [student.id, student.last_name, student.first_name, student.email]
                yield [assignment.name, *who, *marks, assignment.max_score]


def _status(work: SubmittedAssignment) -> str:
    grades = [grade for notebook in work.notebooks for grade in notebook.grades]
    if all(grade.auto_score is None for grade in grades):
        return "autograding failed"
    if any(
        grade.cell_type == "code" and grade.auto_score is grade.manual_score is None
        for grade in grades
    ):
        return "code to be marked"
    return "to be marked" if work.needs_manual_grade else "marked"


def _chosen(name: str, wanted: list) -> bool:
    return not wanted or name in map(str, wanted)


def _as_text(cell: object) -> object:
    starts_a_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if starts_a_formula else cell
