"""Entries and episodes cut down to fit into a reply."""

import itertools
from datetime import timedelta

from proactive_memory.record import Record
from proactive_runtime.errors import ProactiveError
from proactive_schemas import MAX_MESSAGE_BYTES
from proactive_schemas import memory_requests as asked
from proactive_schemas.memory import Entry, Episode


def listed(record: Record, listing: asked.Listing) -> asked.Entries:
    since, until = listing.since, listing.until
    last = record.recall.store.read(listing.after) if listing.after else None
    if listing.after and not last:
        raise ProactiveError("The entry named in `after` has been forgotten. Begin the list again.")
    if last and listing.newest_first:
        until = last.time + timedelta.resolution
    elif last:
        since = last.time
    entries = record.entries(since, until, listing.kinds, newest_first=listing.newest_first)
    if last:
        entries = itertools.dropwhile(lambda e: e.time == last.time and e.id != last.id, entries)
    page: list[Entry] = []
    size = 0
    for entry in (_brief(each) for each in entries if each.id != listing.after):
        size += len(entry.model_dump_json().encode())
        if len(page) == listing.limit or (page and size > MAX_MESSAGE_BYTES):
            return asked.Entries(entries=tuple(page), more=True)
        page.append(entry)
    return asked.Entries(entries=tuple(page))


def _brief(entry: Entry) -> Entry:
    return entry.model_copy(update={"text": entry.text[: asked.LISTED_TEXT]})


def brief_episode(episode: Episode) -> Episode:
    """A commit's message and a page's text are there to `read`."""
    long = {name: getattr(episode, name) for name in ("commit", "last_read")}
    return episode.model_copy(update={name: _brief(each) for name, each in long.items() if each})
