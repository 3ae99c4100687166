"""Run the chapters, for pages that will have no kernel behind them."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

import joblib
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from . import PublishError

MOST_WORKERS = 4
PRELUDE = f"from {__package__}.stills import install; install(get_ipython())"


def chapters_in(folder: Path, only: Sequence[int] = ()) -> list[Path]:
    """The notebooks in a folder, in the book's order: all, or those with these numbers."""
    found = sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))
    if not found:
        raise PublishError(f"There are no notebooks in {folder.absolute()}. Check the folder.")
    for number in only:
        if not any(path.name.startswith(f"{number:02}-") for path in found):
            raise PublishError(f"There is no chapter {number} in {folder.absolute()}.")
    starts = tuple(f"{number:02}-" for number in only) or ""
    return [path for path in found if path.name.startswith(starts)]


def run_all(paths: Sequence[Path]) -> dict[str, NotebookNode]:
    """Each chapter with its outputs, by the stem of its file. The files are left as they are.

    Cells tagged `remove-cell` make sense only in a notebook, and are dropped unrun.
    """
    pool = joblib.Parallel(min(joblib.cpu_count(), MOST_WORKERS), return_as="generator")
    jobs, finished = (joblib.delayed(_run)(path) for path in paths), {}
    for path, (notebook, seconds) in zip(paths, pool(jobs), strict=True):
        print(f"Ran {path.name} in {seconds:.0f} s", flush=True)
        finished[path.stem] = notebook
    return finished


def _run(path: Path) -> tuple[NotebookNode, float]:
    start = time.monotonic()
    try:
        notebook = nbformat.read(path, as_version=4)
    except ValueError, AttributeError, nbformat.ValidationError:
        raise PublishError(f"{path.name} is not a notebook. Move it out of the folder.") from None
    cells = [cell for cell in notebook.cells if "remove-cell" not in cell.metadata.get("tags", ())]
    notebook.cells = [nbformat.v4.new_code_cell(PRELUDE), *cells]
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        store_widget_state=False,
        coalesce_streams=True,  # or a cell's lines would be grouped by their timing
        resources={"metadata": {"path": path.parent}},
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        client.execute(env=os.environ | {"OMP_NUM_THREADS": "1"})  # the workers fill the cores
    except CellExecutionError as error:
        raise PublishError(f"{path.name} does not run. Mend it, and try again.\n{error}") from None
    notebook.cells = cells
    return notebook, time.monotonic() - start
