"""Run chapters, and store them as they are committed.

Usage: uv run python tools/refresh.py chapters/01-*.ipynb
"""

import sys
from pathlib import Path

import deck
import nbformat
import stored

from lvmbook.publish.running import run_all

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path, ran):
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict(METADATA)
    if path.name[0].isdigit():  # an appendix is no lecture
        deck.prepare(notebook)
    fresh = {cell.id: cell.get("outputs") for cell in ran.cells}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        for output in fresh[cell.id]:
            if output.get("name") == "stderr":
                sys.exit(f"{path} was left as it was, because a cell warned:\n{output.text}")
        cell.outputs = stored.outputs(fresh[cell.id], cell.outputs)
        cell.execution_count = None  # a number would tell the reader that the cell has run
    nbformat.write(notebook, path)


if __name__ == "__main__":
    paths = list(map(Path, sys.argv[1:])) or sys.exit(__doc__)
    for path, ran in zip(paths, run_all(paths).values(), strict=True):
        refresh(path, ran)
