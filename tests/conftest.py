"""The browser, for the suites that need one."""

import os
import shutil

import pytest
lazy from playwright.sync_api import expect, sync_playwright  # the quick tests do without it

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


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
    expect.set_options(timeout=45_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)
