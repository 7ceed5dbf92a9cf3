"""Taking entries out, and then out of every byte of the file."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from proactive_memory.store import vectors
from proactive_memory.store.database import all_of, writing
from proactive_runtime.errors import ProactiveError

_COMPARED_SINGLY = 2_000
"""Passages. For more, it is quicker to compare the whole index."""
_VACUUM_KIB = 32_768
_CAP_STEPS = 200
_CAP_HEADROOM = 0.95


def remove(db: sqlite3.Connection, ids: Iterable[str], *, thorough: bool = False) -> int:
    """Delete sightings, and whatever no other sighting saw. The bytes stay until `scrub`."""
    removed = 0
    passages: set[tuple[int]] = set()
    for id in ids:
        if found := db.execute("SELECT version FROM sightings WHERE id = ?", (id,)).fetchone():
            removed += db.execute("DELETE FROM sightings WHERE id = ?", (id,)).rowcount
            if not db.execute("SELECT 1 FROM sightings WHERE version = ?", found).fetchone():
                passages.update(db.execute("SELECT passage FROM parts WHERE version = ?", found))
                db.execute("DELETE FROM parts WHERE version = ?", found)
                db.execute("DELETE FROM versions WHERE key = ?", found)
    if thorough:
        _compare_with_index(db, passages)
    for passage in sorted(passages):  # FTS5 starts a new segment whenever a key goes backwards
        if not db.execute("SELECT 1 FROM parts WHERE passage = ?", passage).fetchone():
            row = db.execute("SELECT key, terms, tags FROM passages WHERE key = ?", passage)
            db.execute(
                "INSERT INTO words (words, rowid, terms, tags) VALUES ('delete', ?, ?, ?)",
                row.fetchone(),
            )
            db.execute("DELETE FROM passages WHERE key = ?", passage)
            vectors.remove(db, *passage)
    if removed:
        db.execute("INSERT INTO unscrubbed VALUES (NULL)")
    return removed


def _compare_with_index(db: sqlite3.Connection, passages: set[tuple[int]]) -> None:
    """FTS5 is told which words to drop. If damage has changed one, it would keep the true one."""
    if len(passages) > _COMPARED_SINGLY:
        db.execute("INSERT INTO words (words, rank) VALUES ('integrity-check', 1)")
        return
    for passage in passages:
        for (terms,) in db.execute("SELECT terms FROM passages WHERE key = ?", passage).fetchall():
            held = "SELECT 1 FROM words WHERE words MATCH ? AND rowid = ?"
            if terms and not db.execute(held, (all_of({*terms.split(" ")}), *passage)).fetchone():
                raise sqlite3.DataError


def remove_older(db: sqlite3.Connection, before: int) -> int:
    old = db.execute("SELECT id FROM sightings WHERE time < ?", (before,)).fetchall()
    return remove(db, (id for (id,) in old))


def remove_oldest(db: sqlite3.Connection, max_bytes: int) -> int:
    """Goes a little below the cap, or the next entry would bring another rewrite of the file."""
    if _used(db) <= max_bytes:
        return 0
    step = db.execute("SELECT count(*) FROM sightings").fetchone()[0] // _CAP_STEPS + 1
    removed = 0
    while _used(db) > max_bytes * _CAP_HEADROOM:
        old = db.execute("SELECT id FROM sightings ORDER BY time LIMIT ?", (step,)).fetchall()
        if not old:
            break
        removed += remove(db, (id for (id,) in old))
    return removed


def _used(db: sqlite3.Connection) -> int:
    pages = "SELECT (page_count - freelist_count) * page_size FROM "
    row = db.execute(f"{pages} pragma_page_count, pragma_freelist_count, pragma_page_size")
    return int(row.fetchone()[0])


def scrub(db: sqlite3.Connection, folder: Path) -> None:
    """Finish every erasure that is not yet finished, also one that a crash cut short.

    FTS5 deletes a word by writing it again with a mark, and drops both only when it merges its
    segments; its secure-delete option needs SQLite 3.42. `secure_delete` misses the copies that
    rows leave when they move between pages, so the file is written anew.
    """
    (latest,) = db.execute("SELECT max(erasure) FROM unscrubbed").fetchone()
    if latest is None:
        return
    with writing(db):
        db.execute("INSERT INTO words (words) VALUES ('optimize')")
    # VACUUM works on a copy, which belongs in the private folder and not in the system's.
    quoted = str(folder).replace("'", "''")
    db.execute(f"PRAGMA temp_store_directory = '{quoted}'")
    db.execute(f"PRAGMA cache_size = -{_VACUUM_KIB}")
    try:
        db.execute("VACUUM")
    finally:
        db.execute("PRAGMA temp_store_directory = ''")
    # It has a write-ahead log only if another program has given it one.
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        raise ProactiveError(
            f"Another program is reading the memory in {folder}, so what was erased is still in "
            "its journal. Close that program, and try again."
        )
    db.execute("DELETE FROM unscrubbed WHERE erasure <= ?", (latest,))
