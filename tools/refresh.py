"""Run chapters, and store their text outputs alone, which is how they are committed.

Usage: uv run python tools/refresh.py chapters/01-*.ipynb
"""

import sys
import time

import deck
import nbformat
from nbclient import NotebookClient

from lvmbook.publish.running import is_progress_bar

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def is_text(kind, content):
    return kind == "text/plain" or (kind == "text/html" and content.startswith("<table>"))


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    deck.prepare(notebook)
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if not is_progress_bar(output)]
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                sys.exit(f"{path} was left as it was, because a cell warned:\n{output.text}")
            if "data" in output:
                output.data = {
                    k: content for k, content in output.data.items() if is_text(k, content)
                }
                output.metadata = {}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sys.argv[1:] or sys.exit(__doc__):
        start = time.perf_counter()
        refresh(path)
        print(f"{path} ran in {time.perf_counter() - start:.1f} s")
