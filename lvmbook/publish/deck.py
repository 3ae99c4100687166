"""Which cells of a chapter make each slide."""

from dataclasses import dataclass, field

from nbformat import NotebookNode

STYLE_KEY = "@deathbeds/jupyterlab-fonts"  # jupyterlab-deck takes its styles from this extension


@dataclass
class Slide:
    """One slide. It has no title of its own if its first cell is a heading."""

    title: str | None
    cells: list[NotebookNode] = field(default_factory=list)
    notes: list[NotebookNode] = field(default_factory=list)


def slide_type(cell: NotebookNode) -> str:
    """What a cell is in a lecture. One that nobody has marked joins the slide before it."""
    return cell.metadata.get("slideshow", {}).get("slide_type") or "-"


def slides(notebook: NotebookNode) -> list[Slide]:
    """The slides of a chapter, each with the paragraphs that follow it."""
    found: list[Slide] = []
    for cell in notebook.cells:
        kind = slide_type(cell)
        if kind == "skip":
            continue
        if kind in ("slide", "subslide") or not found:
            title = cell.metadata.get(STYLE_KEY, {}).get("styles", {}).get("--title")
            found.append(Slide(title and title.strip("\"'")))
        (found[-1].notes if kind == "notes" else found[-1].cells).append(cell)
    return found
