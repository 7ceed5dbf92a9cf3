"""Looking things up: Wikipedia, the web through SearXNG, and MedlinePlus. Finds are quoted.

Each gets the search words. Wikipedia's text is under CC BY-SA 4.0, and MedlinePlus allows 85
requests a minute. SearXNG must be your own (`tools.services.searxng`), with `json` in its
`search.formats`.

`tools.online = false` switches every public service off. Each address in `[tools.services]` can be
your own server's, or `"none"`. None is contacted to see whether a tool is ready, and results credit
their source. These clients are tested against fakes of the documented protocols, not against the
public servers.

Wikimedia and Nominatim ask for a way to reach whoever sends a request, and may slow or refuse
requests without one, so set `tools.contact` to a mail or web address of yours. It then stands in
the User-Agent for these services, and for Wikimedia's pages that a tool reads. No other site is
told.
"""

import copy
import html
import re
from abc import abstractmethod

from proactive_executor.tool import Arguments, Context, Finding, Output, Source, ToolError
from proactive_executor.tools.everyday import services
from proactive_executor.tools.everyday.services import ServiceTool
from proactive_executor.tools.everyday.words import Words
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import link, plain, shorten

MAX_ALTERNATIVES = 8
MAX_QUOTE = 700
MAX_BRIEF = 380


class Query(Arguments):
    query: Words
    """What to look for, in a few words."""


class LookUp(ServiceTool[Query]):
    arguments = Query
    credit: str
    contact: str | None = None
    prepares = True
    telling: re.Pattern[str] | None = None
    """What marks the sentences that an offer shows. Left out, it shows the first."""

    @abstractmethod
    async def find(self, url: str, query: str) -> list[Source]:
        """The best matches first."""

    async def run(self, args: Query, context: Context) -> Output:
        [(service, _)] = self.sends
        asking = copy.copy(self)  # one tool serves every job
        asking.contact = context.settings.tools.contact
        with services.reading(f"tools.services.{service}"):
            found = await asking.find(services.address(service, context.settings), args.query)
        if not found:
            raise ToolError(f'Nothing was found for "{args.query}". Try fewer or other words.')
        return Output(
            text="\n\n".join([*map(_quoted, found), self.credit]),
            fields={"title": found[0].title, "url": found[0].url},
            sources=found,
            finding=Finding(preview=self._in_brief(found[0]), holds_content=False),
        )

    def _in_brief(self, source: Source) -> str:
        sentences = re.split(r"(?<=[.!?])\s+", source.content)
        telling = [s for s in sentences if self.telling and self.telling.search(s) and s[-1] != "?"]
        words = plain(shorten(" ".join(telling or sentences), MAX_BRIEF))
        return f"{words}\n\n{link(source.title, source.url)}. {self.credit}".strip()


class Wikipedia(LookUp):
    name = "wikipedia_search"
    description = "Quote the openings of the Wikipedia articles that best match some words."
    sends = (("wikipedia", "the search words"),)
    credit = "From Wikipedia, under CC BY-SA 4.0."

    async def find(self, url: str, query: str) -> list[Source]:
        pages = await self._pages(url, query)
        # Its search wants every word, which a question seldom survives.
        if not pages and len(words := re.findall(r"\w{4,}", query)) > 1:
            pages = await self._pages(url, " OR ".join(words[:MAX_ALTERNATIVES]))
        return pages

    async def _pages(self, url: str, query: str) -> list[Source]:
        params: dict[str, str | int] = {
            "action": "query",
            "format": "json",
            "formatversion": 2,
            "generator": "search",
            "gsrsearch": query,
            "gsrlimit": 3,
            "prop": "extracts|info",
            "exintro": 1,
            "explaintext": 1,
            "inprop": "url",
        }
        reply = (await services.get(url, params, contact=self.contact)).json()
        if "error" in reply:  # with status 200
            raise ToolError(f"Wikipedia refused the search: {reply['error']['info']}")
        pages = sorted(reply.get("query", {}).get("pages", []), key=lambda page: page["index"])
        return [
            Source(title=page["title"], url=page["fullurl"], content=page.get("extract", ""))
            for page in pages
        ]


class WebSearch(LookUp):
    name = "google_search"
    description = "Search the web through your SearXNG server, and quote the first results."
    sends = (("searxng", "the search words, for its search engines,"),)
    credit = "Found through SearXNG."

    async def find(self, url: str, query: str) -> list[Source]:
        # "!!" would redirect to another site, and "!name" would choose the engine.
        params = {"q": re.sub(r"(?<!\S)!+", "", query), "format": "json"}
        url = f"{url.removesuffix('/search')}/search"
        reply = await services.get(url, params, check=False, contact=self.contact)
        if reply.status == 403:
            raise ToolError("SearXNG refuses JSON. Add json to search.formats in its settings.yml.")
        if reply.status != 200:
            raise ToolError(f"{reply.url.host} answered {reply.status}. Try again later.")
        answer = reply.json()
        if not answer["results"] and (failed := answer.get("unresponsive_engines")):
            causes = ", ".join(f"{engine} ({cause})" for engine, cause in failed)
            raise ToolError(f"SearXNG's engines did not answer: {causes}. Try again later.")
        return [
            Source(title=hit["title"], url=hit["url"], content=hit.get("content") or "")
            for hit in answer["results"][:5]
        ]


class MedlinePlus(LookUp):
    name = "get_medical_knowledge"
    description = "Quote the MedlinePlus health topics that best match some words."
    sends = (("medlineplus", "the health question"),)
    credit = "From MedlinePlus.gov. This is general information, not medical advice."
    telling = re.compile(
        r"(?i)\b(?:avoid|limit|choose|should|try to|need to|make sure|be sure|cut (?:down|back)"
        r"|eat(?:ing)? (?:more|less|fewer)|call 911)"
    )

    def may_prepare(self, settings: Settings) -> bool:
        """The question names a condition, so whoever keeps health private is asked first."""
        return "health" not in settings.privacy.reduce and super().may_prepare(settings)

    async def find(self, url: str, query: str) -> list[Source]:
        from xml.etree import ElementTree

        params: dict[str, str | int] = {"db": "healthTopics", "term": query, "retmax": 3}
        reply = await services.get(url, params, contact=self.contact)
        result = ElementTree.fromstring(reply.content)
        if result.tag != "nlmSearchResult":
            raise ValueError(result.tag)
        return [
            Source(
                title=_without_tags(topic.findtext("content[@name='title']", "")),
                url=topic.attrib["url"],
                content=_without_tags(topic.findtext("content[@name='FullSummary']", "")),
            )
            for topic in result.iter("document")
        ]


def _without_tags(markup: str) -> str:
    """Inline tags mark the matched words, and the others part sentences."""
    joined = re.sub(r"</?(?:span|a|em|strong)\b[^<>]*>", "", markup).replace("</li>", ";")
    return " ".join(html.unescape(re.sub(r"</?\w[^<>]*>", " ", joined)).split())


def _quoted(source: Source) -> str:
    words = source.content
    if len(words) > MAX_QUOTE:
        words = re.sub(r"\s\S{0,30}$", "", words[:MAX_QUOTE]) + " …"
    return f"**{link(source.title, source.url)}**" + (f"\n\n> {plain(words)}" if words else "")
