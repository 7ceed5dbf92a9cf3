"""Finding damage, and reading what a damaged file still holds."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from proactive_memory.store.database import PAGE_BYTES
from proactive_memory.store.reading import ABOUT, entry_of
from proactive_schemas.memory import Entry

_GAP = 100_000
"""How many unreadable keys in a row are taken for the end, when the last key is unknown."""
_PAGE_COUNT = slice(28, 32)
"""In SQLite's header. When it is zero, the file's size counts."""


def faults(db: sqlite3.Connection, *, indexes: bool) -> list[str]:
    check = "integrity_check" if indexes else "quick_check"
    found = [fault for (fault,) in db.execute(f"PRAGMA {check}(5)") if fault != "ok"]
    if indexes and not found:
        db.execute("INSERT INTO words (words, rank) VALUES ('integrity-check', 1)")
    return found


def readable_entries(path: Path, sound: Path) -> Iterator[Entry]:
    """`sound` is an empty store, whose first page stands in for one that cannot be read."""
    try:
        db = _open(path)
    except sqlite3.DatabaseError:
        first = bytearray(sound.read_bytes()[:PAGE_BYTES])
        first[_PAGE_COUNT] = bytes(4)
        with path.open("r+b") as file:
            file.write(first)
        db = _open(path)
    with contextlib.closing(db):
        for _, id, time, version, rest in _sightings(db):
            about = _rows(db, f"SELECT {', '.join(ABOUT)} FROM versions WHERE key = ?", version)
            parts = _rows(db, "SELECT passage FROM parts WHERE version = ?", version)
            texts = [_rows(db, "SELECT text FROM passages WHERE key = ?", *part) for part in parts]
            with contextlib.suppress(IndexError, TypeError, sqlite3.DataError):
                yield entry_of(id, time, rest, about[0], "".join(t[0][0] for t in texts if t))


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path)
    try:
        db.text_factory = lambda raw: raw.decode(errors="replace")
        db.execute("PRAGMA writable_schema = ON")  # lets a file be read that was cut short
        db.execute("PRAGMA cell_size_check = ON")
        db.execute("SELECT 1 FROM sightings, versions, parts, passages LIMIT 0")
    except (sqlite3.DatabaseError, UnicodeError) as error:
        db.close()
        raise sqlite3.DatabaseError from error
    return db


def _sightings(db: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    """One look-up a row, since a scan cannot get past a bad page."""
    known = _rows(db, "SELECT seq FROM sqlite_sequence WHERE name = ?", "sightings")
    key = reached = 0
    while key < (known[0][0] if known else reached + _GAP):
        row = _rows(db, "SELECT * FROM sightings WHERE key > ? ORDER BY key LIMIT 1", key)
        if row and row[0][0] > key:
            yield row[0]
            key = reached = row[0][0]
        else:
            key += 1


def _rows(db: sqlite3.Connection, query: str, key: object) -> list[tuple[Any, ...]]:
    try:
        return db.execute(query, (key,)).fetchall()
    except sqlite3.DatabaseError:
        return []
