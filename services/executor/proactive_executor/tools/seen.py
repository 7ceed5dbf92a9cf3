"""Reading pages and documents as memory has them, for a later step to work from.

Later steps can use the fields `titles` and `urls`.
"""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import PurePath
from typing import Any, Literal

from pydantic import Field, field_validator

import proactive_schemas
from proactive_executor.tool import Arguments, Context, Finding, NothingFound, Output, Source, Tool
from proactive_executor.tools.pages import MAX_KEPT_BYTES, MAX_PAGES, opening
from proactive_runtime.settings import Settings
from proactive_schemas import Activity
from proactive_schemas.memory import Entry, Hit
from proactive_schemas.memory_requests import Listing, Read

FORMS = ("page", "document")
MAX_ID = 200
MAX_LOOKED_THROUGH = 2_000
IN_FRONT = timedelta(hours=1)
"""Where the activity is not known, the latest text is taken to be in front for so long."""

Seen = Activity | Entry


class SeenArguments(Arguments):
    places: list[str] = Field(default_factory=list, max_length=MAX_PAGES)
    """Each an address, a file, or an activity's id. Left out, the page or document in front."""
    form: Literal["page", "document"] | None = None
    """Only this form."""

    @field_validator("places", mode="before")
    @classmethod
    def _from_text(cls, places: Any) -> Any:
        return [*filter(None, places.splitlines())] if isinstance(places, str) else places


class ReadSeen(Tool[SeenArguments]):
    name = "read_seen"
    effect = "local"
    prepares = True
    description = "Read pages or documents that the person has seen, for a later step to work from."
    arguments = SeenArguments

    def discloses(self, settings: Settings) -> str:
        return "Reads what you have seen, from memory on this machine."

    async def run(self, args: SeenArguments, context: Context) -> Output:
        entries = await recall(args.places, context, [args.form] if args.form else FORMS)
        if not entries:
            raise NothingFound(_why_not(context.settings))
        sources = [as_read(entry, MAX_KEPT_BYTES // len(entries)) for entry in entries]
        text = "\n\n".join(map(opening, sources))
        return Output(
            text=text,
            fields={"titles": [s.title for s in sources], "urls": [s.url for s in sources]},
            sources=sources,
            finding=Finding(preview=text, sources=[*map(as_cited, entries)]),
        )


async def recall(
    places: Sequence[str], context: Context, forms: Sequence[str] = FORMS
) -> list[Entry]:
    """The latest whole text of each place that memory has one of; with none, of that in front."""
    wanted: list[Seen | str] = []
    for place in dict.fromkeys(filter(None, places)):
        known = next((each for each in context.activities if each.id == place), None)
        if not known and len(place) <= MAX_ID:
            wanted.append((await context.memory.send(Read(id=place))).item or place)
        else:
            wanted.append(known or place)
    # Live, a page's text may come a moment after the activity that led here.
    until = None if context.settings.live else context.now + timedelta.resolution
    since = None if places else min([context.now, *(a.time for a in context.activities)]) - IN_FRONT
    texts: list[Entry] = []
    async for entry in context.memory.entries(Listing(since=since, until=until, kinds=(*forms,))):
        texts += [entry] if entry.text.strip() else []
        if len(texts) >= MAX_LOOKED_THROUGH:
            break
        if wanted and _is_any(entry, wanted) and all(_latest(w, texts) for w in wanted):
            break
    found = [_latest(each, texts) for each in wanted] or [_in_front(context, texts, forms)]
    ids = dict.fromkeys(entry.id for entry in found if entry)
    return [item for id in ids if (item := (await context.memory.send(Read(id=id))).item)]


def as_read(entry: Entry, max_bytes: int = MAX_KEPT_BYTES) -> Source:
    title = entry.title or entry.url or PurePath(entry.file or "Untitled").name
    content = entry.text.encode()[:max_bytes].decode(errors="ignore")
    return Source(title=title, url=entry.url, content=content.strip())


def as_cited(entry: Entry | Hit) -> proactive_schemas.Source:
    title = entry.title or (entry.file and PurePath(entry.file).name)
    return proactive_schemas.Source(id=entry.id, title=title, url=entry.url, time=entry.time)


def _in_front(context: Context, texts: Sequence[Entry], forms: Sequence[str]) -> Entry | None:
    """A terminal is passed over. A page with no text is not: an older one would be a wrong one."""
    for activity in reversed(context.activities):
        if found := _latest(activity, texts):
            return found
        if (activity.url and "page" in forms) or (activity.file and "document" in forms):
            return None
    return next((entry for entry in texts if context.now - entry.time < IN_FRONT), None)


def _latest(place: Seen | str, texts: Sequence[Entry]) -> Entry | None:
    return next((entry for entry in texts if _is_any(entry, [place])), None)


def _is_any(entry: Entry, places: Sequence[Seen | str]) -> bool:
    return any(_is_at(entry, p) if isinstance(p, str) else _is_of(entry, p) for p in places)


def _is_at(entry: Entry, place: str) -> bool:
    if entry.url and _bare(entry.url) == _bare(place):
        return True
    return bool(entry.file) and f"/{entry.file}".endswith(f"/{place.removeprefix('~/')}")


def _is_of(entry: Entry, seen: Seen) -> bool:
    """Addresses come without their query, so it takes the title to tell two videos apart."""
    if seen.id in (entry.id, entry.cause):
        return True
    if seen.url:
        same_title = not (seen.title and entry.title) or entry.title in seen.title
        return _is_at(entry, seen.url) and same_title
    return bool(seen.file and _is_at(entry, seen.file))


def _bare(url: str) -> str:
    return url.partition("#")[0].partition("?")[0].rstrip("/")


def _why_not(settings: Settings) -> str:
    off = [name for name in ("pages", "documents") if not getattr(settings.content, name)]
    fixes = (f" Set `content.{name}` to keep the text of {name}." for name in off)
    return "Memory has no text of that." + "".join(fixes)


TOOLS = (ReadSeen,)
