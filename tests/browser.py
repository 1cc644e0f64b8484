"""Chromium for the tests that need a real browser.

A test module takes it with `from tests.browser import browser  # noqa: F401`.
Every test that uses it is marked `heavy`, by `conftest.py`.
"""

import os
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Neither macOS nor Windows puts Chrome on the PATH.
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
)


def chromium():
    path = next(filter(None, map(shutil.which, NAMES + PLACES)), None)
    return path or pytest.skip(f"Chromium is not on PATH under any of the names {', '.join(NAMES)}")


@pytest.fixture(scope="module")
def browser():
    """A Playwright `Browser`.

    It lasts for one module, because Playwright keeps an event loop running until it is stopped,
    and `asyncio.run` would fail in every later test.
    """
    path = chromium()
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        pytest.skip("Playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path)
        yield launched
        launched.close()
