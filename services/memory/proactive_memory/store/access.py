"""The ways into the store's file: under its lock, and with whatever waits filed first."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from proactive_memory.store import adding
from proactive_memory.store.database import connect, explaining, writing
from proactive_memory.store.spool import Spool
from proactive_runtime.errors import DiskFull
from proactive_schemas.memory import ACTIVITY, Entry

SPOOL_BYTES = 2**17
"""Some 300 activities. A search may have to file them first."""


class Access:
    def __init__(self, path: Path) -> None:
        self._path, self._folder, self._spool = path, path.parent, Spool(path.parent)

    def exists(self) -> bool:
        return self._path.exists() or bool(self._spool)

    def put_by(self, entry: Entry) -> None:
        with self.changing():
            if not self._path.exists():
                with connect(self._path):
                    pass
            # Content leaves the stream once we have it. Activity does not wait for the disk.
            if self._spool.append([entry], durable=entry.kind != ACTIVITY) > SPOOL_BYTES:
                self._file_spool()

    @contextlib.contextmanager
    def reading(self, *, whole: bool = False) -> Iterator[sqlite3.Connection]:
        """One unchanging view. On a full disk it lacks the latest, unless it must be `whole`."""
        if self._spool:
            with contextlib.suppress(*() if whole else (DiskFull,)), self.changing():
                self._file_spool()
        with connect(self._path) as db:
            db.execute("BEGIN")
            yield db

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.changing():
            self._file_spool()
            with connect(self._path) as db:
                yield db

    def _file_spool(self) -> None:
        """Under the lock. After a crash they are filed again, before anything can be erased."""
        if self._spool:
            with connect(self._path) as db, writing(db):
                for entry in self._spool.entries():
                    adding.add(db, entry)
            self._spool.clear()

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """SQLite's own locks do not cover `salvage`, which puts another file in its place."""
        with explaining(self._path):
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._folder.with_name(f"{self._folder.name}.lock"), mode=0o600):
                yield
