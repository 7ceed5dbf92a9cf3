"""The store's operations."""

import contextlib
import itertools
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from proactive_memory.passages import in_context
from proactive_memory.store import adding, erasing, reading, salvage, skimming, vectors
from proactive_memory.store.access import Access
from proactive_memory.store.database import (
    FILE,
    Damaged,
    connect,
    span,
    stamp,
    writing,
)
from proactive_memory.store.doubts import Doubt
from proactive_memory.store.index import Index
from proactive_memory.store.skimming import Skimmed
from proactive_runtime.files import patiently, remove_folder
from proactive_schemas.memory import Entry, Holdings, Item
from proactive_toolkit.encoder import Floats
from proactive_toolkit.encoder_identity import SHIPPED_IDENTITY

BATCH = 500
_DRAFT = "salvage"


class Store:
    """Holds nothing open between calls, so any thread or process may use the same folder.

    Every call blocks, and raises `Damaged` or another `ProactiveError` that names the fix.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE
        self._file = Access(self.path)
        self.in_service = Doubt(folder, "running")
        """The service notes it when it starts, and drops it when it stops in good order."""
        self.found_damaged = Doubt(folder, "damaged")

    def exists(self) -> bool:
        """Entries may wait beside the file, also once the person has deleted that."""
        return self._file.exists()

    def add(self, entries: Iterable[Entry]) -> int:
        """Store them, searchable by their words at once, and return how many were new."""
        added, rest = 0, iter(entries)
        with self._file.writing() as db:
            while batch := list(itertools.islice(rest, BATCH)):
                with writing(db):
                    added += sum(adding.add(db, entry) for entry in batch)
        return added

    def add_soon(self, entry: Entry) -> None:
        """As `add` to everybody who uses the store, at a small part of the writing."""
        self._file.put_by(entry)

    def read(self, id: str) -> Item | None:
        """The entry with this id, whole, and every sighting of the same thing."""
        with self._file.reading() as db:
            return reading.item(db, id)

    def entries(
        self,
        since: datetime | None = None,
        until: datetime | None = None,
        kinds: Sequence[str] = (),
        *,
        newest_first: bool = False,
    ) -> Iterator[Entry]:
        """In order of time, `until` excluded. They are read a hundred at a time, as needed."""
        after = None
        while True:
            with self._file.reading() as db:
                page = reading.page(db, span(since, until), kinds, after, newest_first)
            if not page:
                return
            yield from (entry for _, entry in page)
            after = page[-1][0]

    def all_entries(self) -> Iterator[Entry]:
        """In no order of time, and much faster for it: a text is read once, however often seen."""
        after = 0
        while True:
            with self._file.reading(whole=True) as db:
                entries, after = reading.by_version(db, after)
            if not after:
                return
            yield from entries

    def skim(self, after: Skimmed) -> Skimmed | None:
        """The next stretch, or None at the end."""
        with self._file.reading(whole=True) as db:
            return skimming.skim(db, after)

    def entries_of(self, versions: Iterable[int]) -> list[Entry]:
        """By the keys that `skim` gave."""
        with self._file.reading(whole=True) as db:
            return reading.of_versions(db, versions)

    def erase(self, ids: Iterable[str]) -> int:
        """Erase these entries down to the bytes, and return how many there were.

        What another sighting also showed stays: for a whole item, pass the ids of its
        `sightings`. The file is written anew, so gather the ids into one call.
        """
        ids = list(ids)
        with self._file.writing() as db:
            with writing(db):
                erased = erasing.remove(db, ids, thorough=True)
            self._scrub(db)
        return erased

    def expire(self, before: datetime | None = None, max_bytes: int | None = None) -> int:
        """Erase what is older, then the oldest until the file fits. Costs as much as `erase`.

        With no arguments, it only finishes an erasure that was interrupted.
        """
        with self._file.writing() as db:
            with writing(db):
                erased = erasing.remove_older(db, stamp(before)) if before else 0
                erased += 0 if max_bytes is None else erasing.remove_oldest(db, max_bytes)
            self._scrub(db)
        return erased

    def _scrub(self, db: sqlite3.Connection) -> None:
        shutil.rmtree(self.folder / _DRAFT, ignore_errors=True)  # left by an interrupted salvage
        erasing.scrub(db, self.folder)

    def holdings(self) -> Holdings:
        with self._file.reading() as db:
            return reading.holdings(db)

    def check(self, *, values: bool = True, indexes: bool = True) -> None:
        """Read the whole file, and raise `Damaged` if anything in it is unsound.

        SQLite does not look inside the `values`. Whoever reads every entry next need not either.
        Comparing the `indexes` takes most of the time, and `erase` does so for what it takes.
        """
        try:
            with self._file.changing(), connect(self.path) as db:
                if faults := salvage.faults(db, indexes=indexes):
                    first = faults[0].splitlines()[-1]
                    raise Damaged(f"The memory in {self.path} is damaged: {first}.")
            for _ in self.all_entries() if values else ():
                pass
        except Damaged:
            self.found_damaged.note()
            raise

    def salvage(self) -> int:
        """Replace the file with all that can be read of it, and return how many entries those are.

        The damaged file is not kept, since nothing could be forgotten from it. Vectors are made
        again by `Recall.catch_up`.
        """
        with self._file.changing():
            return self._salvage()

    def _salvage(self) -> int:
        with contextlib.suppress(Damaged), connect(self.path):
            pass  # refuses a newer format, whose entries would all look unreadable
        draft = Store(self.folder / _DRAFT / "draft")
        shutil.rmtree(draft.folder.parent, ignore_errors=True)
        draft.add([])
        saved = draft.add(salvage.readable_entries(self.path, draft.path))
        patiently(lambda: self._take_over(draft.path))
        self.found_damaged.drop()
        remove_folder(draft.folder.parent)
        return saved

    def _take_over(self, draft: Path) -> None:
        for journal in self.folder.glob(f"{FILE}-*"):
            journal.unlink(missing_ok=True)
        draft.replace(self.path)

    def lacks_vectors(self) -> bool:
        with self._file.reading() as db:
            return bool(vectors.waiting(db, 1))

    def take_up(self, encoder: str) -> None:
        """From now on the vectors are by the encoder with this identity. No text is touched."""
        with self._file.changing(), connect(self.path) as db, writing(db):
            vectors.take_up(db, encoder)

    def embed(
        self, encode: Callable[[Sequence[str]], Floats], limit: int, encoder: str = SHIPPED_IDENTITY
    ) -> int:
        """Give vectors to at most `limit` passages that have none, and return how many."""
        with self._file.reading() as db:
            waiting = vectors.waiting(db, limit)
        if waiting:
            made = encode([in_context(title, above, text) for _, title, above, text in waiting])
            with self._file.changing(), connect(self.path) as db, writing(db):
                vectors.take_up(db, encoder)
                vectors.save(db, [key for key, *_ in waiting], made)
        return len(waiting)

    @contextlib.contextmanager
    def index(self) -> Iterator[Index]:
        """One unchanging view, for a search. Writing waits for it, so call nothing else inside."""
        with self._file.reading() as db:
            yield Index(db)
