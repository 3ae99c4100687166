"""Every chapter as slides in JupyterLab: each slide fits, and each widget answers.

Running them all takes too long for every commit. Without `--live`, one is run, and two with wide
equations are presented as they are stored. The exported slides of all are always measured.
"""

import nbformat
import pytest
from playwright.sync_api import expect

from lvmbook.folders import CHAPTERS
from lvmbook.publish.deck import slides

WIDE, SQUARISH = {"width": 1280, "height": 720}, {"width": 1024, "height": 768}
ALWAYS_LIVE, ALWAYS_PRESENTED = "05", ("02", "05", "09")
SHOWN = ".jp-deck-mod-onscreen:not(.jp-deck-mod-layer)"

NEXT = ".jp-Deck-Remote .jp-deck-mod-direction-forward"
IS_ACTIVE = "id => window.jupyterapp.shell.currentWidget.content.activeCell.model.id == id"
SPILL = f"""async () => {{
    await new Promise(requestAnimationFrame);
    const cells = [...document.querySelectorAll("{SHOWN}")];
    const parts = cells.flatMap(cell => [...cell.querySelectorAll(
        ".jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller, mjx-container[display]"
    )]);
    const boxes = cells.flatMap(cell => [...cell.querySelectorAll(".widget-vbox")]);
    return Math.max(
        ...cells.map(cell => cell.getBoundingClientRect().bottom - innerHeight),
        ...parts.map(part => part.scrollWidth - part.clientWidth),
        ...boxes.map(box => box.scrollHeight - box.clientHeight),
    );
}}"""


def present(lab, name, live=True):
    page = lab(f"lab/tree/{name}", cells=live)
    page.locator("[data-command='deck:toggle']").first.click()
    page.locator("h1:visible").click()
    return page


@pytest.fixture(autouse=True)
def end_the_show(page):
    yield
    page.evaluate("window.jupyterapp.commands.execute('deck:stop')")  # it is kept as a setting


def nudge(widget):
    """Move the first control by one step, and wait for a new picture."""
    control, image = widget.locator(".noUi-handle, select").first, widget.locator("img")
    before = image.get_attribute("src")
    if (place := control.get_attribute("aria-valuenow")) is None:
        control.select_option(index=int(not control.evaluate("menu => menu.selectedIndex")))
    else:
        control.press("ArrowLeft" if float(place) else "ArrowRight")
    expect(image).not_to_have_attribute("src", before)
    expect(widget).not_to_contain_text("Cannot show this")


def pytest_generate_tests(metafunc):
    if "name" in metafunc.fixturenames:
        starts = "" if metafunc.config.getoption("live") else ALWAYS_PRESENTED
        names = sorted(path.name for path in CHAPTERS.glob("[0-9]*.ipynb"))
        metafunc.parametrize("name", [name for name in names if name.startswith(starts)])


def test_every_slide_fits_a_projector_and_every_widget_answers(lab, name, pytestconfig):
    live = pytestconfig.getoption("live") or name.startswith(ALWAYS_LIVE)
    page = present(lab, name, live)
    sizes = [SQUARISH, WIDE] if pytestconfig.getoption("live") else [WIDE]
    for slide in slides(nbformat.read(CHAPTERS / name, 4)):
        for cell in slide.cells:
            page.wait_for_function(IS_ACTIVE, arg=cell.id, timeout=20_000)
            if cell is not slide.cells[-1]:
                page.keyboard.press("Space")
        assert page.locator(".jp-Cell:visible").count() == len(slide.cells)
        for size in sizes:
            page.set_viewport_size(size)
            assert page.evaluate(SPILL) <= 1, (slide.title or slide.cells[0].source, size)
        widget = page.locator(f"{SHOWN} .widget-vbox:has(> img)")
        if widget.count():
            nudge(widget)
            page.locator(NEXT).click()  # the keys now belong to the widget
        else:
            page.keyboard.press("PageDown")
