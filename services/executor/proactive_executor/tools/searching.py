"""Searching and reading memory, for a model that works in steps."""

from pydantic import Field

from proactive_executor.tool import Arguments, Context, Finding, Output, Source, Tool, ToolError
from proactive_executor.tools.seen import as_cited
from proactive_runtime.settings import Settings
from proactive_schemas.memory import Hit, Item, Scope
from proactive_schemas.memory_requests import Read, Search
from proactive_toolkit.markdown import plain, shorten

MAX_HITS = 5
MAX_PASSAGE = 400


class Words(Arguments):
    words: str = Field(min_length=1, max_length=1_000)


class SearchMemory(Tool[Words]):
    name = "search_memory"
    effect = "local"
    description = "Search the pages, documents, commands and notes that the person has seen."
    arguments = Words
    inner = True

    def discloses(self, settings: Settings) -> str:
        return "Searches memory, on this machine."

    async def run(self, args: Words, context: Context) -> Output:
        search = Search(words=args.words, limit=MAX_HITS, scope=Scope(until=context.now))
        if not (hits := (await context.memory.send(search)).hits):
            return Output(text="Nothing was found.")
        lines = [
            f"{_heading(hit, context)} (id {plain(hit.id)})  \n"
            + plain(shorten(" ".join(hit.text.split()), MAX_PASSAGE))
            for hit in hits
        ]
        text = "\n\n".join(lines)
        return Output(text=text, finding=Finding(preview="", sources=[*map(as_cited, hits)]))


class Which(Arguments):
    id: str = Field(min_length=1, max_length=200)


class ReadMemory(Tool[Which]):
    name = "read_memory"
    effect = "local"
    description = "Read the whole of something that search_memory found, by its id."
    arguments = Which
    inner = True

    def discloses(self, settings: Settings) -> str:
        return "Reads memory, on this machine."

    async def run(self, args: Which, context: Context) -> Output:
        item = (await context.memory.send(Read(id=args.id))).item
        if item is None or item.time > context.now:
            raise ToolError("Memory has nothing with that id.")
        text = shorten(item.text, context.settings.executor.material_chars)
        return Output(
            text=_heading(item, context),
            sources=[Source(title=item.title or item.kind, url=item.url, content=text)],
            finding=Finding(preview="", sources=[as_cited(item)]),
        )


def _heading(seen: Hit | Item, context: Context) -> str:
    day = f"{seen.time.astimezone(context.settings.zone):%a %Y-%m-%d}"
    return plain(", ".join(filter(None, [seen.title or seen.kind, seen.url, seen.file, day])))


TOOLS = (SearchMemory, ReadMemory)
