"""Handing something to the desktop: a search to the browser, a text to the clipboard.

On Linux, the clipboard needs wl-clipboard or xclip. The search is `executor.search_url`.
"""

import asyncio
import os
import sys
from urllib.parse import quote_plus, urlsplit

import pyperclip
from pydantic import Field

from proactive_executor.tool import Arguments, Context, Output, Tool, ToolError
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import block, link, shorten


def _has_desktop() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


class Search(Arguments):
    query: str = Field(min_length=1, max_length=500)
    """The search terms."""


class OpenSearch(Tool[Search]):
    name = "open_search"
    effect = "change"
    description = "Open a web search in the browser."
    arguments = Search

    def discloses(self, settings: Settings) -> str:
        return f"Opens a search at {urlsplit(settings.executor.search_url).hostname}."

    def action(self, args: Search, settings: Settings) -> str:
        return f"Search {urlsplit(settings.executor.search_url).hostname} in your browser"

    async def missing(self, settings: Settings) -> str | None:
        # With no desktop, Python would start a text browser in the service's terminal.
        if _has_desktop() or os.environ.get("BROWSER"):
            return None
        return "Run Proactive in a desktop session, or set BROWSER."

    async def run(self, args: Search, context: Context) -> Output:
        import webbrowser

        url = context.settings.executor.search_url.replace("{}", quote_plus(args.query))
        if not await asyncio.to_thread(webbrowser.open, url):
            raise ToolError(f"No browser would open. Set BROWSER, or open {url} yourself.")
        return Output(text=f"Opened a search for {link(args.query, url)}.", fields={"url": url})


class Clipping(Arguments):
    text: str = Field(min_length=1)
    """What to copy."""


class CopyToClipboard(Tool[Clipping]):
    name = "copy_to_clipboard"
    effect = "change"
    description = "Put a text on the clipboard, in place of what is there."
    arguments = Clipping

    def discloses(self, settings: Settings) -> str:
        return "Replaces what is on your clipboard, once you confirm."

    async def missing(self, settings: Settings) -> str | None:
        copy, _ = pyperclip.determine_clipboard()
        return None if copy else "Run Proactive in a desktop session with wl-clipboard or xclip."

    async def run(self, args: Clipping, context: Context) -> Output:
        copy, paste = pyperclip.determine_clipboard()
        await asyncio.to_thread(copy, args.text)
        # The programs behind it fail in silence.
        if (await asyncio.to_thread(paste)).split() != args.text.split():
            raise ToolError("The clipboard did not take the text. Is the desktop session open?")
        shown = any(args.text in output.text for _, output in context.earlier)
        copied = "" if shown else f"\n\n{block(shorten(args.text, 2_000))}"
        return Output(text=f"Copied to the clipboard.{copied}")


TOOLS = (OpenSearch, CopyToClipboard)
