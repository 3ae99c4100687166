"""What a reader does before they know the rules: out of order, by keyboard, and the next day."""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

NOTEBOOK = "window.jupyterapp.shell.currentWidget"
CELLS = f"{NOTEBOOK}.content.widgets.map(cell => cell.model.type)"
ACTIVE = f"{NOTEBOOK}.content.activeCellIndex"
SET_UP = "from lvmbook import check, listen, plots, progress, recordings, widgets"
BAR = "progress.PATIENCE_SECONDS = 0\nsum(progress.track(range(3), 'Counting'))"
DECODED = "image => image.decode().then(() => image.naturalWidth)"


def command(page, name):
    page.evaluate(f"window.jupyterapp.commands.execute('{name}').then(() => {{}})")


def test_an_unrun_chapter_is_illustrated_and_a_cell_run_too_soon_says_what_to_do(lab):
    page = lab("lab/tree/01-dice-and-a-caller.ipynb", cells=False)
    figure = page.locator(".jp-CodeCell:has(img)").first
    assert figure.locator("img").evaluate(DECODED) > 700
    assert set(page.locator(".jp-CodeCell .jp-InputPrompt:visible").all_text_contents()) == {"[ ]:"}
    figure.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("that cell has not run yet. Choose Run ▸ Run All")).to_be_visible()


@pytest.mark.parametrize(
    ("chapter", "heading"),
    [
        ("00-start-here", "0. Start here"),
        ("00-start-here", "The road ahead"),
        ("01-dice-and-a-caller", "Counting fragments"),
    ],
)
def test_running_all_cells_leaves_the_reader_where_they_were(lab, chapter, heading):
    page = lab(f"lab/tree/{chapter}.ipynb", cells=False)
    heading = page.locator(".jp-MarkdownOutput :is(h1, h2)", has_text=heading)
    for _ in range(3):  # cells that have never been in view have only a guessed height
        heading.evaluate("heading => heading.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(500)
    expect(heading).to_be_in_viewport()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    page.wait_for_function(
        f"{NOTEBOOK}.content.widgets.findLast(c => c.model.type == 'code').model.executionCount"
    )
    expect(heading).to_be_in_viewport()


@pytest.mark.parametrize(
    ("code", "control", "state"),
    [
        ("widgets.two_voices()", "select", "selectedIndex"),
        ("widgets.studio()", "select", "selectedIndex"),
        ("widgets.rolls([0.5, 0.5])", ".noUi-handle", "ariaValueNow"),
        ("widgets.studio()", "audio", "currentTime"),
        ("listen({'a': recordings.load('m1_carlo')})", "audio", "currentTime"),
        ("recordings.load('m1_carlo')", "audio", "currentTime"),
    ],
)
def test_a_control_has_the_keys_but_shift_enter_still_goes_on(notebook, code, control, state):
    page = notebook(SET_UP, code, "'last'")
    control = page.locator(f".jp-OutputArea {control}").first
    control.click(position={"x": 26, "y": 16} if state == "currentTime" else {"x": 8, "y": 8})
    if state == "selectedIndex":
        page.keyboard.press("Escape")  # closes the list, and leaves the focus on the menu
    cells, before = page.evaluate(CELLS), control.evaluate(f"control => control.{state}")
    if state == "currentTime":
        page.wait_for_function("audio => audio.currentTime", arg=control.element_handle())
        control.evaluate("audio => audio.pause()")
        before = control.evaluate("audio => audio.currentTime")
    page.keyboard.press("ArrowDown" if state == "selectedIndex" else "ArrowRight")
    page.wait_for_function(
        f"([control, before]) => control.{state} != before",
        arg=[control.element_handle(), before],
        timeout=5000,
    )
    for key in "m", "d", "d", "a", "x", "ArrowUp", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    assert (page.evaluate(CELLS), page.evaluate(ACTIVE)) == (cells, 1)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{ACTIVE} == 2", timeout=5000)


def test_a_click_on_a_sliders_track_gives_it_the_keys(notebook):
    page = notebook(SET_UP, "widgets.rolls([0.5, 0.5])")
    page.locator(".noUi-target").first.click(position={"x": 2, "y": 2})
    expect(page.locator(".noUi-handle").first).to_be_focused()


@pytest.mark.parametrize("trusted", [True, False])
def test_a_saved_widget_is_live_while_its_kernel_is_and_then_a_still(notebook, server, trusted):
    page = notebook(
        SET_UP, "widgets.rolls([0.5, 0.5])", BAR, "widgets.studio()", "plots.jensen(1, 9)"
    )
    expect(page.locator(".lvmbook-widget")).to_have_count(2)
    command(page, "docmanager:save")
    path = Path(server["root_dir"], page.evaluate(f"{NOTEBOOK}.context.path"))

    def reopen():
        page.goto(f"{server['url']}lab/tree/{path.name}")
        page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'")

    reopen()
    expect(page.locator(".lvmbook-widget")).to_have_count(2)
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)

    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    if not trusted:
        saved = nbformat.read(path, 4)
        saved.cells[0].source += "  # changed elsewhere"
        nbformat.write(saved, path)
    before = path.read_bytes()
    for _ in "with no kernel", "with a new one":
        reopen()
        expect(page.get_by_text("Choose Run ▸ Run All Cells")).to_have_count(2)
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)
        pictures = page.locator(".jp-OutputArea img")
        expect(pictures).to_have_count(5)
        assert all(picture.evaluate(DECODED) for picture in pictures.all())
    assert path.read_bytes() == before
    command(page, "notebook:run-all-cells")
    expect(page.locator(".lvmbook-widget")).to_have_count(2)
