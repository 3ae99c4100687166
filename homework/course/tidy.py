"""Forgive two things that students do to a notebook."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_solution

MASTERS = Path(__file__).parents[1] / "source"
STUB = "YOUR ANSWER HERE"


class Tidy(NbGraderPreprocessor):
    """Run before autograding, on nbgrader's own copy of a submission."""

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        names = resources["nbgrader"]
        master = nbformat.read(MASTERS / names["assignment"] / f"{names['notebook']}.ipynb", 4)
        _unmark_copies(nb.cells)
        _point_to_answers(nb.cells, ours={cell.source for cell in master.cells})
        return nb, resources


def _unmark_copies(cells: list[NotebookNode]) -> None:
    """Count only the last copy of a cell. Given two, nbgrader stops marking the whole class."""
    seen = set()
    for cell in reversed(cells):
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        if name is None or name in seen:
            cell.metadata.pop("nbgrader", None)
        seen.add(name)


def _point_to_answers(cells: list[NotebookNode], ours: set[str]) -> None:
    """An answer in a new cell, beside an untouched stub, must not get a blank's automatic zero."""

    def is_added(cell: NotebookNode) -> bool:
        return "nbgrader" not in cell.metadata and cell.source not in ours | {""}

    for place, cell in enumerate(cells):
        beside = [other for other in cells[place - 1 : place + 2] if other.cell_type == "markdown"]
        if is_solution(cell) and cell.source == STUB and any(map(is_added, beside)):
            cell.source = "*The answer seems to be in the cell beside this one.*"
