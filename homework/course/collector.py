"""Tell whose work a downloaded file is, whatever the student or the course's website called it."""

import re
from functools import cached_property
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from nbgrader.plugins import FileNameCollectorPlugin

from .owners import Owners

LITTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$)")


class ByClassList(FileNameCollectorPlugin):
    """For `nbgrader zip_collect`: a file belongs to the student whose id or name its path holds."""

    def collect(self, submitted_file: str) -> dict[str, str] | None:
        path = Path(submitted_file).relative_to(self._extracted).as_posix()
        if LITTER.search(path):
            return None
        owners = self._owners.of(path)
        if fault := self._fault(Path(submitted_file), owners):
            self.log.error("NOT COLLECTED: %s. %s", path, fault)
            return None
        if (first := self._collected.setdefault(owners[0], path)) != path:
            self.parent.fail(
                "%s has handed in both %s and %s. Delete one from the archive folder, and run "
                "this again with --force.",
                *(owners[0], first, path),
            )
        self.log.warning("Collected for %s: %s", owners[0], path)
        return {"student_id": owners[0], "file_id": self._released.name}

    def _fault(self, path: Path, owners: list[str]) -> str | None:
        if path.suffix != ".ipynb":
            return "Its name does not end in .ipynb."
        try:
            answered = _questions(path)
        except ValueError, AttributeError, nbformat.ValidationError:
            return "It is damaged, or is not a notebook. Ask for it again."
        if missing := sorted(_questions(self._released) - answered):
            if missing == sorted(_questions(self._released)):
                return f"It is not a copy of {self._released.name}. Ask for that."
            self.log.error("%s lacks the cells %s, which will earn nothing.", path.name, missing)
        if len(owners) != 1:
            doubt = f"fits {' and '.join(owners)}" if owners else "fits no student for certain"
            return f"Whose is it? Its name {doubt}. Rename it ID.ipynb, with the student's id."
        return None

    @cached_property
    def _owners(self) -> Owners:
        course = self.parent.coursedir
        with Gradebook(course.db_url, course.course_id) as gradebook:
            names = {s.id: f"{s.first_name or ''} {s.last_name or ''}" for s in gradebook.students}
        if not names:
            self.parent.fail("There are no students yet. Run `python -m course.import_class FILE`.")
        return Owners(names, course.assignment_id)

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


def _questions(path: Path) -> set[str]:
    cells = [cell.metadata.get("nbgrader", {}) for cell in nbformat.read(path, 4).cells]
    return {cell.get("grade_id") for cell in cells if cell.get("grade")}
