"""Read a class list as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.apps.dbapp import DbStudentImportApp

HEADINGS = {
    "id": ("id", "studentid", "studentnumber", "idnumber", "username"),
    "first_name": ("firstname", "givenname", "forename"),
    "last_name": ("lastname", "familyname", "surname", "fullname", "name", "student"),
    "email": ("email", "emailaddress"),
}
NOT_IN_AN_ID = re.compile(r'[\\/:*?"<>|\[\]\n]|^\.')  # an id becomes the name of a folder
ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+")


def import_students(app: DbStudentImportApp) -> None:
    """Carry out `nbgrader db student import FILE`. If any row is wrong, nobody is added."""
    if len(app.extra_args) != 1:
        app.fail("Give one CSV file. If its name has spaces, put it in quotes.")
    try:
        students = read(Path(app.extra_args[0]))
    except (OSError, ValueError, csv.Error) as error:
        app.fail("%s: %s", app.extra_args[0], error)
    with Gradebook(app.coursedir.db_url, app.coursedir.course_id) as gradebook:
        for student_id, details in students.items():
            gradebook.update_or_create_student(student_id, **details)
    print(f"Imported {len(students)} students.")


def read(path: Path) -> dict[str, dict[str, str]]:
    """Each student's name and email, by id."""
    try:
        text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(
            'this is not UTF-8 text. In your spreadsheet, save it as "CSV UTF-8".'
        ) from None
    columns, rows = _table(text)
    students: dict[str, dict[str, str]] = {}
    for line, row in rows:
        details = {field: row[place] for field, place in columns.items() if place < len(row)}
        student_id = details.pop("id", "")
        if fault := _fault(student_id, students):
            raise ValueError(f"line {line}: {fault}")
        students[student_id] = details
    if not students:
        raise ValueError("there are no students under the headings.")
    return students


def _table(text: str) -> tuple[dict[str, int], list[tuple[int, list[str]]]]:
    """The place of each known column, and the numbered rows under the headings."""
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        rows = [(line, row) for line, row in rows if any(row)]
        for above, (_, row) in enumerate(rows):  # a title may stand above the headings
            if "id" in (columns := _columns(row)):
                for line, cells in rows[above + 1 :]:
                    if any(cells[len(row) :]):
                        raise ValueError(
                            f"line {line} has more cells than there are headings. "
                            f"Put quotes round a name that holds {delimiter!r}."
                        )
                return columns, rows[above + 1 :]
    raise ValueError('no column is headed "id". The others can be first_name, last_name and email.')


def _columns(headings: list[str]) -> dict[str, int]:
    plain = [re.sub(r"[\W_]", "", heading).lower() for heading in headings]
    found: dict[str, int] = {}
    for field, names in HEADINGS.items():
        if present := [name for name in names if name in plain]:
            found[field] = plain.index(present[0])
    return found


def _fault(student_id: str, earlier: dict) -> str | None:
    if not student_id:
        return "the id is empty. Fill it in, or delete the row."
    if student_id.lower() in map(str.lower, earlier):
        return f"the id {student_id!r} is there twice. Give each student their own."
    if ROUNDED_BY_A_SPREADSHEET.fullmatch(student_id):
        return f"the spreadsheet has rounded an id to {student_id}. Format that column as text."
    if sign := NOT_IN_AN_ID.search(student_id):
        return f"the id {student_id!r} holds {sign[0]!r}, which a folder's name cannot. Remove it."
    return None
