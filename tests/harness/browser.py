"""A real browser: Playwright, driving the Chromium found on PATH."""

import shutil
from contextlib import asynccontextmanager

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 60_000


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


@asynccontextmanager
async def running_browser():
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )
        try:
            yield browser
        finally:
            await browser.close()


@pytest.fixture
async def page():
    """A tab, with Playwright's async API. An error in a page's script fails the test."""
    if not find_chromium():
        pytest.skip("needs the program chromium")
    async with running_browser() as browser:
        context = await browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE_MS)
        tab, errors = await context.new_page(), []
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
        assert not errors
