"""Entries that wait to be filed together, as lines of JSON beside the database.

Filing one entry writes as much as filing twenty. Whoever uses the store files these first, so
nothing misses them, and nothing but the store needs to know of them.
"""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import ValidationError

from proactive_runtime.files import remove_file
from proactive_schemas.memory import Entry

FILE = "unfiled.v1.jsonl"


class Spool:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE

    def __bool__(self) -> bool:
        return self._path.exists()

    def append(self, entries: Iterable[Entry], *, durable: bool) -> int:
        """Returns the bytes that now wait. A line begins with its break, as the last may be cut."""
        lines = "".join(f"\n{entry.model_dump_json(exclude_defaults=True)}" for entry in entries)
        with open(self._path, "ab", opener=lambda path, how: os.open(path, how, 0o600)) as file:
            file.write(lines.encode())
            if durable:
                file.flush()
                os.fsync(file.fileno())
            return file.tell()

    def entries(self) -> Iterator[Entry]:
        for line in self._path.read_bytes().split(b"\n"):
            with contextlib.suppress(ValidationError):
                yield Entry.model_validate_json(line)

    def clear(self) -> None:
        remove_file(self._path)
