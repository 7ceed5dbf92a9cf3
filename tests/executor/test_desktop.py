import subprocess

import pytest

from proactive_executor.tool import ToolError
from tests.harness.desktop import desktop  # noqa: F401


async def test_a_search_reaches_the_browser_as_one_encoded_address(cli, tmp_path, site):
    browser = tmp_path / "browser"
    browser.write_text(f"#!/bin/sh\nprintf '%s' \"$*\" > '{tmp_path}/opened'\n")
    browser.chmod(0o700)
    search = site.add("/?q={}")
    query = "query=c++ & $(id)"
    cli(
        "tools",
        "call",
        "open_search",
        query,
        "-y",
        BROWSER=str(browser),
        PROACTIVE_EXECUTOR__SEARCH_URL=search,
    )
    assert (tmp_path / "opened").read_text() == search.format("c%2B%2B+%26+%24%28id%29")


async def test_the_clipboard_takes_the_text(call, desktop, needs, monkeypatch):  # noqa: F811
    needs("xclip")
    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    await call("copy_to_clipboard", text="crème\nbrûlée")
    pasted = subprocess.run(["xclip", "-o", "-selection", "clipboard"], capture_output=True)
    assert pasted.stdout.decode() == "crème\nbrûlée"


async def test_with_no_desktop_the_clipboard_is_not_ready(call):
    with pytest.raises(ToolError, match=r"not ready.*desktop session"):
        await call("copy_to_clipboard", text="a")
