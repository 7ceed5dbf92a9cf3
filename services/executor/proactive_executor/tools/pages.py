"""Reading public web pages.

Pages are fetched without cookies and without running scripts, and have 20 seconds to arrive. Their
main text is kept, and a PDF, Word or OpenDocument file is read like one on your disk. Later steps
can use the fields `titles` and `urls`.

A host that resolves to any local or private address is refused unless it is in
`executor.allowed_hosts`. Each redirect is checked again, and the connection goes to the address
that was checked. Behind a system proxy the name is still checked here, but the proxy does its own
look-up.
"""

import asyncio
import contextlib
import re
from typing import TYPE_CHECKING, Any

from pydantic import Field, field_validator

from proactive_executor.tool import Arguments, Context, Finding, Output, Source, Tool, ToolError
from proactive_executor.writing.passages import passages
from proactive_runtime.settings import Settings
from proactive_schemas import Source as Seen
from proactive_toolkit import main_text
from proactive_toolkit.documents import read_document
from proactive_toolkit.markdown import link, plain, shorten, with_code

if TYPE_CHECKING:
    from proactive_toolkit.web import Reply

MAX_PAGES = 8
MAX_SECONDS = 60
"""For fetching all, and reading the documents among them."""
MAX_KEPT_BYTES = 280_000
"""Of all the pages together, so that the step's record fits the bus."""


class PageArguments(Arguments):
    urls: list[str] = Field(min_length=1, max_length=MAX_PAGES)
    """The pages' addresses."""

    @field_validator("urls", mode="before")
    @classmethod
    def _from_text(cls, urls: Any) -> Any:
        return re.split(r"[,\s]*\s|,(?=https?://)", urls.strip()) if isinstance(urls, str) else urls


class ReadPages(Tool[PageArguments]):
    name = "read_pages"
    effect = "network"
    description = "Read the text of public web pages and documents, for a later step to work from."
    arguments = PageArguments
    timeout = 90
    prepares = True

    def discloses(self, settings: Settings) -> str:
        return "Fetches the listed pages from their sites, without your cookies."

    async def run(self, args: PageArguments, context: Context) -> Output:
        urls = list(dict.fromkeys(url.partition("#")[0] for url in args.urls))
        visits = [a for a in context.activities if (a.url or "").partition("#")[0] in urls]
        if not context.requested and len({a.url.partition("#")[0] for a in visits if a.url}) < len(
            urls
        ):
            raise ToolError("Only pages that you have visited are fetched before you accept.")
        faults: dict[str, str] = {}
        replies: dict[str, Reply] = {}
        documents: dict[str, str] = {}
        one_at_a_time = asyncio.Lock()  # a reader may take much memory

        async def download(url: str) -> None:
            try:
                reply = await _download(url, context.settings)
                if not _is_text(reply):
                    async with one_at_a_time:
                        documents[url] = (await read_document(reply.content)).text
                replies[url] = reply
            except ToolError as error:
                faults[url] = str(error)

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(MAX_SECONDS):
                await asyncio.gather(*map(download, urls))
        for url in set(urls) - replies.keys() - faults.keys():
            faults[url] = "There was no time left to read it. Ask for it alone."
        sources = await _sources({url: replies[url] for url in urls if url in replies}, documents)
        for source in sources:
            if source.url and not source.content:
                faults[source.url] = "It has no text without signing in or running its scripts."
        sources = [source for source in sources if source.content]
        if not sources:
            raise ToolError(f"No page could be read. {' '.join(dict.fromkeys(faults.values()))}")
        text = "\n\n".join(map(opening, sources))
        seen = [Seen(id=a.id, title=a.title, url=a.url, time=a.time) for a in visits]
        return Output(
            text=text,
            finding=Finding(preview=text, sources=seen) if context.preparing else None,
            fields={"titles": [s.title for s in sources], "urls": [s.url for s in sources]},
            sources=sources,
            caveats=[
                f"Not read: {link(url, url)}. {with_code(faults[url])}" for url in sorted(faults)
            ],
        )


async def _download(url: str, settings: Settings) -> "Reply":
    from proactive_toolkit import web  # an idle executor does without the HTTP client

    accept = {"Accept": "text/html, text/plain;q=0.8, */*;q=0.5"}
    allowed, contact = settings.executor.allowed_hosts, settings.tools.contact
    return await web.fetch(url, headers=accept, public_except=allowed, contact=contact)


def _is_text(reply: "Reply") -> bool:
    """Servers give documents all kinds of types, or none, so the rest is told by its bytes."""
    kind = reply.headers.get("content-type", "text/html").partition(";")[0].strip().lower()
    is_document = reply.content.startswith((b"%PDF-", b"PK\x03\x04"))
    return (kind.startswith("text/") or kind == "application/xhtml+xml") and not is_document


async def _sources(replies: dict[str, "Reply"], documents: dict[str, str]) -> list[Source]:
    pages = {
        url: reply.html
        for url, reply in replies.items()
        if url not in documents and "html" in reply.headers.get("content-type", "html").lower()
    }
    extracted = (
        dict(zip(pages, await main_text.extract([*pages.values()]), strict=True)) if pages else {}
    )
    extracted |= {url: ("", text[: main_text.MAX_CHARS]) for url, text in documents.items()}
    sources = []
    for url, reply in replies.items():
        title, text = extracted.get(url) or ("", reply.text[: main_text.MAX_CHARS])
        kept = text.encode()[: MAX_KEPT_BYTES // len(replies)].decode(errors="ignore")
        sources.append(Source(title=title or shorten(url, 200), url=url, content=kept.strip()))
    return sources


def opening(source: Source) -> str:
    first = " ".join(passage.text for passage in passages([source])[:3]) or source.content
    return f"**{link(source.title, source.url)}**\n\n> {plain(shorten(first, 600))}"


TOOLS = (ReadPages,)
