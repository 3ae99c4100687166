"""Keep the marker's machine, and a student's stray output, from changing a mark."""

from nbformat import NotebookNode
from nbgrader.preprocessors import SaveAutoGrades
from nbgrader.utils import determine_grade, is_grade


class FairMarks(SaveAutoGrades):
    """Save the marks as nbgrader does, but leave to the marker any that a time limit has cut."""

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        self._unfinished_code = False
        return super().preprocess(nb, resources)

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict, index: int
    ) -> tuple[NotebookNode, dict]:
        if cell.cell_type != "code" or "nbgrader" not in cell.metadata:
            return super().preprocess_cell(cell, resources, index)
        timed_out = any(output.get("ename") == "CellTimeoutError" for output in cell.outputs)
        if not is_grade(cell):  # the tests further down may need what it defines
            self._unfinished_code |= timed_out
            return super().preprocess_cell(cell, resources, index)

        cell.outputs = [output for output in cell.outputs if not _is_stray(output)]
        super().preprocess_cell(cell, resources, index)
        earned, points = determine_grade(cell)
        if (timed_out or self._unfinished_code) and earned != points:
            self._leave_unmarked(cell.metadata.nbgrader.grade_id)
        return cell, resources

    def _leave_unmarked(self, name: str) -> None:
        grade = self.gradebook.find_grade(
            name, self.notebook_id, self.assignment_id, self.student_id
        )
        grade.auto_score, grade.needs_manual_grade = None, True
        self.gradebook.db.commit()
        self.log.error(
            "NOT MARKED: %s of %s ran out of time. Mark it by hand, or autograde that student "
            "again with --force on an idle machine.",
            *(name, self.student_id),
        )


def _is_stray(output: NotebookNode) -> bool:
    """nbgrader takes any warning for a failure, and a figure could show a test's inputs."""
    return output.get("name") == "stderr" or output.output_type == "display_data"
