"""Tell whose work a downloaded file is, whatever the student or the course's website called it."""

import re
import unicodedata
from functools import cached_property
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from nbgrader.plugins import FileNameCollectorPlugin

LITTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$)")


class ByClassList(FileNameCollectorPlugin):
    """For `nbgrader zip_collect`: a file belongs to the student whose id or name its path holds."""

    def collect(self, submitted_file: str) -> dict[str, str] | None:
        path = Path(submitted_file).relative_to(self._extracted).as_posix()
        if LITTER.search(path):
            return None
        owners = self._owners(path)
        if fault := self._fault(Path(submitted_file), owners):
            self.log.error("NOT COLLECTED: %s. %s", path, fault)
            return None
        if (first := self._collected.setdefault(owners[0], path)) != path:
            self.parent.fail(
                "%s has handed in both %s and %s. Delete one from the archive folder, and run "
                "this again with --force.",
                *(owners[0], first, path),
            )
        return {"student_id": owners[0], "file_id": self._released.name}

    def _fault(self, path: Path, owners: list[str]) -> str | None:
        if path.suffix != ".ipynb":
            return "Its name does not end in .ipynb."
        if not owners:
            return "Its name holds no id or full name from the class list. Add the student's id."
        if len(owners) > 1:
            return f"Its name fits {' and '.join(owners)}. Rename it with one id alone."
        try:
            answered = _questions(path)
        except (ValueError, AttributeError, nbformat.ValidationError):
            return "It is damaged, or is not a notebook. Ask for it again."
        if missing := sorted(_questions(self._released) - answered):
            if missing == sorted(_questions(self._released)):
                return f"It is not a copy of {self._released.name}. Ask for that."
            self.log.error("%s lacks the cells %s, which will earn nothing.", path.name, missing)
        return None

    def _owners(self, path: str) -> list[str]:
        """The students with the longest match, so that Ann Lee does not claim Mary Ann Lee's."""
        words = _words(re.sub(r" ?\(\d+\)|\.ipynb$", "", path))  # browsers number their downloads
        stretches = {
            "".join(words[start:end]): range(start, end)
            for start in range(len(words))
            for end in range(start + 1, len(words) + 1)
        }
        matches = [
            (student, set(stretches[name]))
            for student, names in self._names.items()
            for name in names & stretches.keys()
        ]
        return sorted(
            {student for student, span in matches if not any(span < other for _, other in matches)}
        )

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        """The ways to write each student, run together with no accents or spaces."""
        course, names = self.parent.coursedir, {}
        with Gradebook(course.db_url, course.course_id) as gradebook:
            for student in gradebook.students:
                full = _words(f"{student.first_name or ''} {student.last_name or ''}")
                orders = [full[i:] + full[:i] for i in range(len(full)) if len(full) > 1]
                names[student.id] = {"".join(name) for name in [_words(student.id), *orders]}
        if not names:
            self.parent.fail("There are no students yet. Run `nbgrader db student import FILE`.")
        return names

    @cached_property
    def _released(self) -> Path:
        course = self.parent.coursedir
        folder = Path(course.format_path(course.release_directory, ".", course.assignment_id))
        if not (found := sorted(folder.glob("*.ipynb"))):
            self.parent.fail("First run `nbgrader generate_assignment %s`.", course.assignment_id)
        return found[0]

    @cached_property
    def _extracted(self) -> str:
        return self.parent._format_collect_path(self.parent.extracted_directory)

    @cached_property
    def _collected(self) -> dict[str, str]:
        return {}


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _questions(path: Path) -> set[str]:
    cells = [cell.metadata.get("nbgrader", {}) for cell in nbformat.read(path, 4).cells]
    return {cell.get("grade_id") for cell in cells if cell.get("grade")}
