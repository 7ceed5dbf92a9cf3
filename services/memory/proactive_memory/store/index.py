"""What a search may ask of the store. No query's text reaches SQL or FTS5: only its terms do."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from proactive_memory.store import vectors
from proactive_memory.store.database import all_of, span, stamp, unstamp
from proactive_memory.store.reading import text_of
from proactive_memory.store.vectors import Keys
from proactive_memory.tags import place_tags, tag
from proactive_schemas.memory import ACTIVITY, Scope
from proactive_toolkit.encoder import Floats

_ALL = 2**62


@dataclass(frozen=True)
class Seen:
    """A passage, with where and when it was seen."""

    key: int
    heading: str
    text: str
    id: str
    time: datetime
    version: int
    position: int
    item: int
    place: bytes | None
    kind: str
    title: str | None
    url: str | None
    file: str | None
    project: str | None


class Index:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        ends = "SELECT (SELECT min(key) FROM passages), (SELECT max(key) FROM passages)"
        first, last = db.execute(ends).fetchone()
        self.keys = range(first or 0, last + 1 if last else 0)
        """Every passage's key lies in it. Its length stands for their number, which is slow."""

    def holding(self, terms: Sequence[str], limit: int = _ALL, keys: range | None = None) -> Keys:
        """The passages that hold all the terms, the latest added first."""
        keys = keys or self.keys
        return self._keys(
            "SELECT rowid AS key FROM words WHERE words MATCH ? AND rowid >= ? AND rowid < ? "
            "ORDER BY rowid DESC LIMIT ?",
            all_of(terms),
            keys.start,
            keys.stop,
            limit,
        )

    def has_tag(self, name: str) -> bool:
        return bool(len(self.holding([name], 1)))

    def latest(self, scope: Scope, count: int) -> list[int]:
        """The first passage of what was last seen in the scope's time."""
        rows = self._db.execute(
            "SELECT passage FROM sightings s CROSS JOIN parts ON parts.version = s.version "
            "AND position = 0 WHERE time BETWEEN ? AND ? ORDER BY time DESC LIMIT ?",
            (*span(scope.since, scope.until), count),
        )
        return [*dict.fromkeys(key for (key,) in rows)]

    def within(self, scope: Scope) -> Keys | None:
        """In order, the passages to search. None for all: `seen` has the last word on times."""
        sets = []
        if places := place_tags(scope):
            sets.append(self.holding([*places]))
        if scope.kinds:
            sets.append(np.concatenate([self.holding([tag("kind", k)]) for k in scope.kinds]))
        if not self._is_most(*span(scope.since, scope.until)):
            sets.append(self._during(*span(scope.since, scope.until)))
        if not sets:
            return None
        allowed = np.ones(len(self.keys), bool)
        for keys in sets:
            allowed &= np.bincount(keys - self.keys.start, minlength=len(allowed)) > 0
        return np.flatnonzero(allowed) + self.keys.start

    def _is_most(self, first: int, last: int) -> bool:
        if (first, last) == span(None, None):
            return True
        count = "SELECT count(*) FROM (SELECT 1 FROM sightings WHERE time BETWEEN ? AND ? LIMIT ?)"
        (inside,) = self._db.execute(count, (first, last, -1)).fetchone()
        (earlier,) = self._db.execute(count, (-_ALL, first - 1, inside)).fetchone()
        (later,) = self._db.execute(count, (last + 1, _ALL, inside)).fetchone()
        return bool(earlier + later < inside / 4)

    def _during(self, first: int, last: int) -> Keys:
        return self._keys(
            "WITH seen AS (SELECT DISTINCT version FROM sightings WHERE time BETWEEN ? AND ?) "
            "SELECT passage AS key FROM seen CROSS JOIN parts USING (version) UNION ALL "
            "SELECT passage FROM seen CROSS JOIN versions visit ON visit.key = seen.version "
            "CROSS JOIN versions other ON other.place = visit.place AND other.kind != ?3 "
            "CROSS JOIN parts ON parts.version = other.key WHERE visit.kind = ?3",
            first,
            last,
            ACTIVITY,
        )

    def _keys(self, query: str, *values: object) -> Keys:
        # One row of text: a Python tuple for each key would cost more than finding it.
        (listed,) = self._db.execute(f"SELECT group_concat(key) FROM ({query})", values).fetchone()
        return np.fromstring(listed or "", np.int64, sep=",")

    def terms(self, keys: Sequence[int]) -> dict[int, list[str]]:
        """For those of the keys that are a passage's."""
        rows = self._db.execute(
            "SELECT key, terms FROM passages WHERE key IN (SELECT value FROM json_each(?))",
            (json.dumps(keys),),
        )
        return {key: terms.split() for key, terms in rows}

    def encoder(self) -> str:
        """The identity of the encoder whose vectors `near` and `cosines` take."""
        return vectors.maker(self._db)

    def near(self, vector: Floats, among: Keys | None) -> list[int]:
        return vectors.shortlist(self._db, vector, among)

    def cosines(self, vector: Floats, keys: Sequence[int]) -> dict[int, float]:
        return vectors.cosines(self._db, vector, keys)

    def seen(self, key: int, scope: Scope) -> Seen | None:
        """The passage's latest sighting in the scope's time, or None if it has none."""
        first, last = span(scope.since, scope.until)
        row = self._db.execute(
            "SELECT heading, text, s.id, s.time, v.key, position, item, place, kind, title, url, "
            "file, project FROM parts CROSS JOIN versions v ON v.key = parts.version "
            "CROSS JOIN sightings s ON s.key = (SELECT key FROM sightings "
            "WHERE version = v.key AND time <= ? ORDER BY time DESC LIMIT 1) "
            "CROSS JOIN passages p ON p.key = passage "
            "WHERE passage = ? ORDER BY s.time DESC LIMIT 1",
            (last, key),
        ).fetchone()
        if row is None:
            return None
        heading, text, id, time, version, position, item, place, *about = row
        if time < first and not (time := self._revisited(place, time, first, last)):
            return None
        return Seen(key, heading, text, id, unstamp(time), version, position, item, place, *about)

    def _revisited(self, place: bytes | None, read: int, first: int, last: int) -> int | None:
        """A visit that brought no text saw the text last read there."""
        sightings = "FROM versions v CROSS JOIN sightings ON version = v.key WHERE place = ?1"
        (visit,) = self._db.execute(
            f"SELECT max(time) {sightings} AND kind = ?2 AND time BETWEEN ?3 AND ?4 AND time < "
            f"(SELECT coalesce(min(time), {_ALL}) {sightings} AND kind != ?2 AND time > ?5)",
            (place, ACTIVITY, first, last, read),
        ).fetchone()
        return None if visit is None else int(visit)

    def beside(self, seen: Seen, step: int, gap: timedelta) -> list[int]:
        """Two passages before (-1) or after (1): in its text, or else in the next of its kind."""
        order, beyond = ("ASC", ">") if step > 0 else ("DESC", "<")
        inside = self._db.execute(
            f"SELECT passage FROM parts WHERE version = ? AND position {beyond} ? "
            f"ORDER BY position {order} LIMIT 2",
            (seen.version, seen.position),
        ).fetchall()
        moment, about = stamp(seen.time), (seen.kind, seen.item, seen.id)
        found = inside or self._db.execute(
            "SELECT (SELECT passage FROM parts WHERE version = s.version "
            f"ORDER BY position {order}) "
            "FROM sightings s CROSS JOIN versions v ON v.key = s.version "
            f"WHERE time BETWEEN ? AND ? AND kind = ? AND item != ? AND (time, s.key) {beyond} "
            "(SELECT time, key FROM sightings WHERE id = ?) "
            f"ORDER BY time {order}, s.key {order} LIMIT 2",
            (*sorted((moment, moment + step * (gap // timedelta.resolution))), *about),
        )
        return [key for (key,) in found]

    def text_of(self, seen: Seen) -> str:
        """The whole text that it stands in."""
        return text_of(self._db, seen.version)

    def around(self, seen: Seen) -> tuple[str, str]:
        """The passages before and after it in its own text. Each may be empty."""
        rows = self._db.execute(
            "SELECT position - ?2, text FROM parts JOIN passages ON key = passage "
            "WHERE version = ?1 AND position IN (?2 - 1, ?2 + 1)",
            (seen.version, seen.position),
        )
        texts = dict(rows.fetchall())
        return texts.get(-1, ""), texts.get(1, "")
