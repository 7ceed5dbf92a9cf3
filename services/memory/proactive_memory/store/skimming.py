"""Every text in the store as plain bytes, for a search that the index of stems cannot make."""

import sqlite3
from dataclasses import dataclass, field

from proactive_memory.store.reading import ABOUT
from proactive_schemas.memory import ACTIVITY

_VERSIONS_AT_ONCE, _SIGHTINGS_AT_ONCE = 2_000, 20_000
_LABELS = " || char(10) || ".join(f"coalesce({name}, '')" for name in ABOUT[1:])
_VERSIONS = (
    f"SELECT key, kind IN (?, 'result'), char(1) || {_LABELS} || char(10) || coalesce("
    "(SELECT group_concat(text, '') FROM parts CROSS JOIN passages p ON p.key = passage "
    "WHERE version = v.key), '') FROM versions v WHERE key > ? ORDER BY key LIMIT ?"
)
"""The first character keeps a text from being taken for JSON."""
_SIGHTINGS = (
    "SELECT key, version, '[' || json_quote(id) || ',' || rest || ']' FROM sightings "
    "WHERE key > ? ORDER BY key LIMIT ?"
)


@dataclass(frozen=True)
class Skimmed:
    """A stretch of the store. Keys only rise, so what is filed later lies beyond it."""

    last_version: int = 0
    last_sighting: int = 0
    versions: list[int] = field(default_factory=list)
    texts: list[bytes] = field(default_factory=list)
    """For each of those activities and results, its labels and its text."""
    content: list[tuple[int, bytes]] = field(default_factory=list)
    """The same for all other versions."""
    seen_versions: list[int] = field(default_factory=list)
    sightings: list[bytes] = field(default_factory=list)
    """For each of those, a sighting's id, cause, sources and details, as JSON."""


def skim(db: sqlite3.Connection, after: Skimmed) -> Skimmed | None:
    """Read as text, so that damage to one shows."""
    versions = db.execute(_VERSIONS, (ACTIVITY, after.last_version, _VERSIONS_AT_ONCE)).fetchall()
    sightings = db.execute(_SIGHTINGS, (after.last_sighting, _SIGHTINGS_AT_ONCE)).fetchall()
    if not (versions or sightings):
        return None
    if not all(text for _, _, text in sightings):
        raise sqlite3.DataError
    return Skimmed(
        versions[-1][0] if versions else after.last_version,
        sightings[-1][0] if sightings else after.last_sighting,
        [key for key, is_ours, _ in versions if is_ours],
        [text.encode() for _, is_ours, text in versions if is_ours],
        [(key, text.encode()) for key, is_ours, text in versions if not is_ours],
        [version for _, version, _ in sightings],
        [text.encode() for _, _, text in sightings],
    )
