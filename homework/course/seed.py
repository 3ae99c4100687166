"""Give every assignment the course's one seed."""

import re

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Integer


class SetSeed(NbGraderPreprocessor):
    """Rewrite the line `SEED = ...`, from which a master draws its data and its hidden inputs."""

    seed = Integer(min=0).tag(config=True)

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict, index: int
    ) -> tuple[NotebookNode, dict]:
        cell.source = re.sub(r"(?m)^SEED = \d+", f"SEED = {self.seed}", cell.source)
        return cell, resources
