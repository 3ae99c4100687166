"""Read a class list as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

type Row = tuple[int, list[str]]
"""The number of its first line, and its cells."""

HEADINGS = {
    "id": ("id", "studentid", "studentnumber", "studentno", "idnumber", "username"),
    "first_name": ("firstname", "firstnames", "givenname", "givennames", "forename", "first"),
    "last_name": (
        *("lastname", "familyname", "surname", "last"),
        *("fullname", "studentname", "name", "student"),
    ),
    "email": ("email", "emailaddress"),
}
SUMMARY = re.compile(
    r"\b(totals?|count|average|students|records|rows|page|generated|exported|printed|end of)\b",
    re.IGNORECASE,
)
NOT_IN_AN_ID = re.compile(r'[\\/:*?"<>|\[\]\n]|^\.')  # an id becomes the name of a folder
ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+")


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
        if fault := _footer_fault(student_id, details, students) or _fault(student_id, students):
            raise ValueError(f"line {line}: {fault}")
        students[student_id] = details
    if not students:
        raise ValueError("there are no students under the headings.")
    return students


def _table(text: str) -> tuple[dict[str, int], list[Row]]:
    """The place of each known column, and the rows under the headings."""
    for delimiter in ",;\t":
        rows = _rows(text, delimiter)
        for line, headings in rows:  # a title may stand above the headings
            if "id" in (columns := _columns(headings)):
                _require_the_names(line, headings, columns)
                # A list that was joined or printed in pages has its headings again.
                body = [row for row in rows if _columns(row[1]) != columns]
                for row in body:
                    _require_whole(row, len(headings), columns, delimiter)
                return columns, body
    raise ValueError('no column is headed "id". The others can be first_name, last_name and email.')


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # With the extra line breaks, a quote that is still open at the end shows.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        if "".join(cells).strip():
            yield line, [cell.strip(" \t\xa0") for cell in cells]
        line = reader.line_num + 1


def _require_whole(row: Row, width: int, columns: dict[str, int], delimiter: str) -> None:
    line, cells = row
    for place, cell in enumerate(cells):
        # A remark may run over several lines, but not over what looks like another student's.
        _, broken, rest = cell.partition("\n")
        swallows = cell.endswith("\n\n") or rest.count(delimiter) >= width - 1
        if broken and (swallows or place in columns.values()):
            raise ValueError(f"line {line} opens a quote, and does not close it on that line.")
    if any(cells[width:]):
        raise ValueError(
            f"line {line} has more cells than there are headings. "
            f"Put quotes round a name that holds {delimiter!r}."
        )


def _columns(headings: list[str]) -> dict[str, int]:
    plain = [re.sub(r"[\W_]", "", heading).lower() for heading in headings]
    found: dict[str, int] = {}
    for field, names in HEADINGS.items():
        if present := [name for name in names if name in plain]:
            found[field] = plain.index(present[0])
    return found


def _require_the_names(line: int, headings: list[str], columns: dict[str, int]) -> None:
    """Files are matched to students by name, so a column of names must not be passed over."""
    unread = [text for text in headings if text and not _columns([text])]
    if unread and "last_name" not in columns:
        raise ValueError(
            f"line {line}: no column has the surnames, and {unread[0]!r} is not a heading that "
            "we know. Head the names first_name and last_name, or delete the other columns."
        )


def _footer_fault(student_id: str, details: dict[str, str], earlier: dict) -> str | None:
    name = details.get("first_name", "") + details.get("last_name", "")
    named, words = any(map(str.isalpha, name)), len(student_id.split())
    looks = {_look(other) for other in earlier}
    # Where the ids are of several kinds, only a phrase stands out.
    odd = len(earlier) > 1 and _look(student_id) not in looks and (len(looks) == 1 or words > 1)
    if (SUMMARY.search(student_id) and (words > 1 or not named)) or (words and odd and not named):
        return (
            f"{student_id!r} does not look like a student. Delete the row if it is a footer, and "
            "otherwise give the student's name."
        )
    return None


def _look(student_id: str) -> tuple[bool, ...]:
    return tuple(bool(re.search(kind, student_id)) for kind in (r"\d", r"[^\W\d]", r"\s"))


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
