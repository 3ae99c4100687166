"""The book as a reader meets it: the real command, real JupyterLab and a real browser."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=45_000)

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
PANEL = "window.jupyterapp?.shell.currentWidget"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """What a running `lvmbook` says of itself: its url, token and so on."""
    home = tmp_path_factory.mktemp("reader")
    folders = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "RUNTIME")}
    command = [sys.executable, "-c", "from lvmbook.cli import main; main()", "--no-browser"]
    command += ["--folder", str(home / "my chapters"), "--expose-app-in-browser"]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env=os.environ | folders, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 180
        while "is running at" not in (home / "log").read_text(errors="replace"):
            assert process.poll() is None and time.monotonic() < deadline, (
                home / "log"
            ).read_text()
            time.sleep(0.2)
        yield json.loads(next((home / "RUNTIME").glob("jpserver-*.json")).read_text())
    finally:
        process.terminate()
        process.wait(60)


@pytest.fixture(scope="module")
def flags():
    """For the browser's command line."""
    return []


@pytest.fixture(scope="module")
def browser(flags):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"The browser tests need one of these on PATH: {', '.join(BROWSERS)}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def page(browser, server):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(120_000)
    yield page
    page.close()


@pytest.fixture
def lab(page, server):
    """A function that opens a path in JupyterLab, runs its cells, and returns the page."""

    def run(path, *, cells=True, wait=True):
        page.goto(f"{server['url']}{path}?token={server['token']}" + "&reset" * bool(path))
        page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")
        if not cells:
            return page
        command = "window.jupyterapp.commands.execute('notebook:run-all-cells')"
        page.evaluate(f"{command}.then(() => {{}})" if wait else f"void {command}")
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        return page

    yield run
    page.evaluate(f"{PANEL}?.sessionContext?.shutdown()")
