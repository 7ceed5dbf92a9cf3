"""The SQLite file: its tables, its format, and its faults as errors that name the fix."""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock

from proactive_runtime.errors import DiskFull, ProactiveError, lacks_room

FORMAT = 1
FILE = "memory.sqlite3"
PAGE_BYTES = 4_096
"""A commit writes some 20 pages twice. The schema fits on the first, so salvage can replace it."""
BUSY_SECONDS = 120

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_WRITE")
"""The second is a journal's index that cannot grow, and the third is also a quota."""

# A sighting is a message. It saw a version: one exact title, address and text. Versions that
# differ little are one item, and share the passages that they have in common. Each row holds only
# what its own sightings saw, so erasing a sighting takes exactly what no other one showed.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS sightings (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, time INTEGER NOT NULL,
    version INTEGER NOT NULL, rest TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS sightings_by_time ON sightings (time);
CREATE INDEX IF NOT EXISTS sightings_by_version ON sightings (version, time);
CREATE TABLE IF NOT EXISTS versions (
    key INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE, item INTEGER, place BLOB,
    kind TEXT NOT NULL, title TEXT, url TEXT, file TEXT, app TEXT, project TEXT);
CREATE INDEX IF NOT EXISTS versions_by_item ON versions (item);
CREATE INDEX IF NOT EXISTS versions_by_place ON versions (place, kind) WHERE place IS NOT NULL;
CREATE TABLE IF NOT EXISTS parts (
    version INTEGER, position INTEGER, passage INTEGER NOT NULL,
    PRIMARY KEY (version, position)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS parts_by_passage ON parts (passage);
CREATE TABLE IF NOT EXISTS passages (
    key INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE,
    terms TEXT NOT NULL, tags TEXT NOT NULL, heading TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS unembedded (passage INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS vectors (passage INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS signs (block INTEGER PRIMARY KEY, bits BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS unscrubbed (erasure INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
    terms, tags, content=passages, content_rowid=key, detail=none, columnsize=0,
    tokenize="ascii tokenchars '_:'");
"""


class Damaged(ProactiveError):
    """The file cannot be trusted. `Store.salvage` saves what can be saved."""


@contextlib.contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for one operation, so that no text lingers in a cache or a journal after it."""
    with explaining(path):
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)  # the journal files take their permissions from it
        with contextlib.closing(
            sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        ) as db:
            db.executescript("PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON")
            _prepare(db, path)
            yield db


@contextlib.contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        raise _explained(error, path) from None


@contextlib.contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise ProactiveError(
            f"{path} was written by a newer release (format {found}; this one reads {FORMAT}). "
            "Upgrade Proactive. The file has not been changed."
        )
    if not found:
        # No write-ahead log: every connection, even to read, would write 32 kB for its index.
        lock = path.with_name("create.lock")
        with FileLock(lock, mode=0o600):
            if db.execute("PRAGMA user_version").fetchone() == (0,):
                # VACUUM numbers the tables' first pages as every later VACUUM will.
                db.executescript(
                    f"PRAGMA page_size = {PAGE_BYTES}; BEGIN IMMEDIATE; {_SCHEMA} COMMIT;"
                    f"VACUUM; PRAGMA user_version = {FORMAT}"
                )
        with contextlib.suppress(OSError):  # on Windows, the last to hold it removes it
            lock.unlink()


def _explained(error: Exception, path: Path) -> Exception:
    if isinstance(error, sqlite3.ProgrammingError):
        return error
    name = getattr(error, "sqlite_errorname", None) or ""
    if name.startswith("SQLITE_BUSY"):
        return ProactiveError(f"Another program has locked {path}. Close it, and try again.")
    if isinstance(error, OSError) or name.startswith(
        ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")
    ):
        full = lacks_room(error) or name in _NO_ROOM
        return (DiskFull if full else ProactiveError)(
            f"Cannot use {path}: {error}. Check that the disk has room, and that the folder is "
            "yours to write in."
        )
    # Python's own message would quote the text that it could not decode.
    return Damaged(f"The memory in {path} is damaged: {error if name else 'unreadable text'}.")


def stamp(time: datetime) -> int:
    return (time - _EPOCH) // timedelta.resolution


def unstamp(microseconds: int) -> datetime:
    return _EPOCH + microseconds * timedelta.resolution


def span(since: datetime | None, until: datetime | None) -> tuple[int, int]:
    """The first and the last stamp, for BETWEEN."""
    return stamp(since) if since else -(2**62), stamp(until) - 1 if until else 2**62


def marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)


def all_of(terms: Iterable[str]) -> str:
    """For FTS5's MATCH."""
    return " AND ".join('"{}"'.format(term.replace('"', '""')) for term in terms)
