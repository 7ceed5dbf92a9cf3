"""On a replica: what has been made of each person's own files, for as many as there is room."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from proactive_runtime.bus import NoRoom
from proactive_runtime.consumer.turn import Turn
from proactive_runtime.errors import NeedsRestart, ProactiveError
from proactive_runtime.profile import is_hosts_own
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE
from proactive_schemas.own_files import (
    MAX_INDEX_BYTES,
    MAX_OWN_BYTES,
    OWN_KEY,
    OwnIndex,
    OwnReport,
    report_key,
)

KEPT_SECONDS = 3600
"""What nobody has used for so long is dropped, such as the files of somebody who was removed."""
_ENTRY_BYTES = 4_096


class Opened(Protocol):
    @property
    def size(self) -> int:
        """About how many bytes of memory it may come to take."""

    @property
    def refused(self) -> list[str]:
        """Why a file is not used, for the person. It may grow while this is in use."""


T = TypeVar("T", bound=Opened)


@dataclass
class _Entry(Generic[T]):
    stamp: str
    opened: T | None
    refusal: str = ""
    reported: list[str] | None = None
    used: float = field(default_factory=time.monotonic)

    @property
    def size(self) -> int:
        return _ENTRY_BYTES + (self.opened.size if self.opened else 0)


class OwnFiles(Generic[T]):
    """One key of everybody's bucket. Its value is untrusted, and `open` must bound what it costs.

    Whoever was served longest ago makes room, and is read from the bus again when they return.
    """

    def __init__(self, host: Settings, key: str, open: Callable[[bytes], T], room: int) -> None:
        self._host, self._key, self._open, self._room = host, key, open, room
        self._entries: dict[str, _Entry[T]] = {}
        self._opening = asyncio.Lock()
        """One at a time, so that they take neither every thread nor their peak memory at once."""
        self.size = 0

    async def of(self, turn: Turn[Any]) -> T | None:
        """None if they have sent none, or it is refused. The host's own person costs no read."""
        user = turn.message.user
        if is_hosts_own(user, self._host):
            return None
        stamp = stamps_in(await turn.read(OWN_KEY)).get(self._key)
        entry = self._drop(user)
        if stamp and not (entry and entry.stamp == stamp):
            entry = await self._read(turn, stamp)
        if not (stamp and entry):
            self._make_room()
            return None
        entry.used, self._entries[user] = time.monotonic(), entry
        self.size += entry.size
        self._make_room()
        await self._report(turn, entry)
        return entry.opened

    async def _read(self, turn: Turn[Any], stamp: str) -> _Entry[T] | None:
        if not (value := await turn.bucket.get(self._key)):
            return None
        if len(value) > MAX_OWN_BYTES:
            return _Entry(stamp, None, f"It is over the limit of {MAX_OWN_BYTES // 2**20} MiB.")
        try:
            async with self._opening:
                return _Entry(stamp, await asyncio.to_thread(self._open, value))
        except NeedsRestart:
            raise
        except ProactiveError as error:
            return _Entry(stamp, None, str(error)[:MAX_LINE])
        except Exception as error:  # or each of their messages would fail, and read it thrice
            return _Entry(stamp, None, f"Reading it failed with {type(error).__name__}.")

    async def _report(self, turn: Turn[Any], entry: _Entry[T]) -> None:
        refused = [*entry.opened.refused] if entry.opened else [entry.refusal]
        if refused == entry.reported:
            return
        report = OwnReport(stamp=entry.stamp, refused=[each[:MAX_LINE] for each in refused])
        key, value = report_key(self._key), report.model_dump_json().encode()
        with contextlib.suppress(NoRoom):
            if await turn.bucket.get(key) != value:
                await turn.bucket.put(key, value, durable=False)
        entry.reported = refused

    def _make_room(self) -> None:
        stale = time.monotonic() - KEPT_SECONDS
        while self._entries:
            user, oldest = next(iter(self._entries.items()))
            if self.size <= self._room and oldest.used > stale:
                return
            self._drop(user)

    def _drop(self, user: str) -> _Entry[T] | None:
        if entry := self._entries.pop(user, None):
            self.size -= entry.size
        return entry


def stamps_in(index: bytes | None) -> dict[str, str]:
    """An index that is damaged, or from a newer release, lists nothing."""
    if index and len(index) <= MAX_INDEX_BYTES:
        with contextlib.suppress(ValueError):
            return OwnIndex.model_validate_json(index).stamps
    return {}
