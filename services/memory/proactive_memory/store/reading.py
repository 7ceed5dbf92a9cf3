"""Entries and items, put together again from their rows."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from proactive_memory.store.database import marks, unstamp
from proactive_schemas.memory import ACTIVITY, Entry, Holdings, Item, Sighting

ABOUT = ("kind", "title", "url", "file", "app", "project")
_ENTRIES = (
    f"SELECT s.key, s.id, s.time, s.version, s.rest, {', '.join(ABOUT)} "
    "FROM sightings s CROSS JOIN versions v ON v.key = s.version"
)
_PAGE = 100
_VERSIONS = 200
_TIMES = range(7 * 10**15)
"""Stamps up to the year 2191, which need no second look."""

Position = tuple[int, int]
"""A sighting's time and key, which order the entries."""


def text_of(db: sqlite3.Connection, version: int) -> str:
    rows = db.execute(
        "SELECT text FROM parts JOIN passages ON key = passage WHERE version = ? ORDER BY position",
        (version,),
    )
    return "".join(text for (text,) in rows)


def entry_of(id: str, time: int, rest: str, about: Sequence[Any], text: str) -> Entry:
    try:
        fields = dict(zip(ABOUT, about, strict=True)) | json.loads(rest)
        return Entry(id=id, time=unstamp(time), text=text, **fields)
    except (ValueError, TypeError, OverflowError):
        raise sqlite3.DataError from None


def by_id(db: sqlite3.Connection, id: str) -> Entry | None:
    row = db.execute(f"{_ENTRIES} WHERE s.id = ?", (id,)).fetchone()
    if row is None:
        return None
    _, _, time, version, rest, *about = row
    return entry_of(id, time, rest, about, text_of(db, version))


def item(db: sqlite3.Connection, id: str) -> Item | None:
    if (entry := by_id(db, id)) is None:
        return None
    (version,) = db.execute("SELECT version FROM sightings WHERE id = ?", (id,)).fetchone()
    seen = db.execute(
        "SELECT id, time FROM sightings WHERE version IN (SELECT other.key FROM versions this, "
        "versions other WHERE this.key = ? AND (other.item = this.item "
        "OR other.place = this.place AND other.kind = ?)) ORDER BY time, key",
        (version, ACTIVITY),
    )
    sightings = tuple(Sighting(id=id, time=unstamp(time)) for id, time in seen)
    return Item(**dict(entry), sightings=sightings)


def page(
    db: sqlite3.Connection,
    span: tuple[int, int],
    kinds: Sequence[str],
    after: Position | None,
    newest_first: bool,
) -> list[tuple[Position, Entry]]:
    first, last = span
    order, beyond = ("DESC", "<") if newest_first else ("ASC", ">")
    if after:
        first, last = (first, after[0]) if newest_first else (after[0], last)
    rows = db.execute(
        f"{_ENTRIES} WHERE s.time BETWEEN ? AND ? "
        + (f"AND (s.time, s.key) {beyond} (?, ?) " if after else "")
        + (f"AND kind IN ({marks(kinds)}) " if kinds else "")
        + f"ORDER BY s.time {order}, s.key {order} LIMIT {_PAGE}",
        (first, last, *(after or ()), *kinds),
    ).fetchall()
    texts = {version: text_of(db, version) for version in {row[3] for row in rows}}
    return [
        ((time, key), entry_of(id, time, rest, about, texts[version]))
        for key, id, time, version, rest, *about in rows
    ]


def by_version(db: sqlite3.Connection, after: int) -> tuple[list[Entry], int]:
    """The entries of the next few versions, and the last one's key: 0 if there was none."""
    versions = db.execute(
        f"SELECT key, {', '.join(ABOUT)} FROM versions WHERE key > ? ORDER BY key LIMIT ?",
        (after, _VERSIONS),
    ).fetchall()
    entries = []
    for version, *about in versions:
        text, alike = text_of(db, version), dict[str, Entry]()
        seen = db.execute("SELECT id, time, rest FROM sightings WHERE version = ?", (version,))
        for id, time, rest in seen.fetchall():
            if rest in alike and isinstance(id, str) and isinstance(time, int) and time in _TIMES:
                entries.append(alike[rest].model_copy(update={"id": id, "time": unstamp(time)}))
            else:
                entries.append(alike.setdefault(rest, entry_of(id, time, rest, about, text)))
    return entries, versions[-1][0] if versions else 0


def of_versions(db: sqlite3.Connection, versions: Iterable[int]) -> list[Entry]:
    """By the table itself, so that a damaged index hides none."""
    rows = db.execute(
        f"SELECT s.id, s.time, s.version, s.rest, {', '.join(ABOUT)} FROM sightings s NOT INDEXED "
        "CROSS JOIN versions v ON v.key = s.version "
        "WHERE s.version IN (SELECT value FROM json_each(?))",
        (json.dumps([*versions]),),
    ).fetchall()
    texts = {version: text_of(db, version) for version in {row[2] for row in rows}}
    return [entry_of(id, time, rest, about, texts[at]) for id, time, at, rest, *about in rows]


def holdings(db: sqlite3.Connection) -> Holdings:
    *counts, oldest, newest = db.execute(
        "SELECT (SELECT count(*) FROM sightings), (SELECT count(DISTINCT item) FROM versions), "
        "(SELECT count(*) FROM passages), (SELECT count(*) FROM unembedded), "
        "(SELECT page_count * page_size FROM pragma_page_count, pragma_page_size), "
        "(SELECT min(time) FROM sightings), (SELECT max(time) FROM sightings)"
    ).fetchone()
    entries, items, passages, unembedded, size = counts
    first, last = (None if time is None else unstamp(time) for time in (oldest, newest))
    return Holdings(entries, items, passages, unembedded, size, first, last)
