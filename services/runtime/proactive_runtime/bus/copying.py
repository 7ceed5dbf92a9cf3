"""Keeping the second copy level with a running bus.

What is copied is read back from the bus, so the copy has the bus's own place and time for it.
"""

import asyncio
from collections.abc import Container
from typing import TYPE_CHECKING, Any

import nats.js.errors
import structlog

from proactive_runtime.bus.record import Record
from proactive_runtime.bus.second_copy import MOST, SecondCopy
from proactive_runtime.bus.streams import NoRoom, bucket_stream_name, stream_name
from proactive_runtime.errors import lacks_room
from proactive_runtime.home import Home

if TYPE_CHECKING:
    from proactive_runtime.bus import Bus

log = structlog.get_logger()

RETRY_SECONDS = 1.0


class Copying:
    """Does nothing until it has a `home`, which only a home's own bus gives it."""

    def __init__(self, bus: "Bus") -> None:
        self._bus = bus
        self.home: Home | None = None

    def of(self, user: str) -> SecondCopy | None:
        copy = SecondCopy(self.home, user) if self.home else None
        return copy if copy and copy.exists() else None

    async def keep_message(self, user: str, kind: str, sequence: int) -> None:
        """Call it before the message is confirmed to the person, or acted on."""
        copy = self.of(user) if kind in MOST else None
        if not copy or copy.has_message(kind, sequence):
            return
        if record := await self._get(stream_name(user), seq=sequence):
            await self._put(copy, record)

    async def keep_value(self, user: str, key: str) -> None:
        if copy := self.of(user):
            await self._follow(copy, user, f"$KV.{stream_name(user)}.{key}")

    async def note_removal(self, user: str, key: str, revision: int) -> None:
        """Before a purge, which leaves the value in the bus's files, to be found after a cut."""
        if copy := self.of(user):
            await self._put(copy, Record.removal(f"$KV.{stream_name(user)}.{key}", revision))

    async def level(self, user: str, *, shed: bool, held: Container[int] = ()) -> None:
        """Leave nothing in the copy that the bus does not hold, and no value older than the bus's.

        Notes of removal stay until the bus has `shed` what was removed. The bus is not asked
        about the messages that it is known to have `held` just now.
        """
        if not (copy := self.of(user)):
            return
        copy.drop_unreadable()
        stream = stream_name(user)
        sequences = [record.sequence for record in copy.messages() if record.sequence not in held]
        copy.drop_messages([at for at in sequences if not await self._get(stream, seq=at)])
        for subject, kept in copy.values().items():
            stored = await self._get(bucket_stream_name(user), last_by_subj=subject)
            if not kept.says_the_same_as(stored) and (stored or shed or not kept.is_removal):
                await self._follow(copy, user, subject)

    async def _follow(self, copy: SecondCopy, user: str, subject: str) -> None:
        """Looks again after writing, or a slow writer could put back what `forget` has changed."""
        written = None
        while stored := await self._get(bucket_stream_name(user), last_by_subj=subject):
            if stored.sequence == written:
                return
            await self._put(copy, stored)
            written = stored.sequence
        copy.drop_values([subject])

    async def _get(self, stream: str, **which: Any) -> Record | None:
        try:
            return Record.of((await self._bus.api(f"STREAM.MSG.GET.{stream}", **which))["message"])
        except nats.js.errors.NotFoundError:
            return None

    async def _put(self, copy: SecondCopy, record: Record) -> None:
        """A service waits for room. It goes on past any other fault, which `doctor` names."""
        while True:
            try:
                return await asyncio.to_thread(copy.put, record)
            except OSError as error:
                trouble = f"Cannot write to {copy.folder}: {error.strerror}."
                if not self._bus.patient:
                    raise NoRoom(f"{trouble} It is done, but a power cut could undo it.") from None
                if not lacks_room(error):
                    log.error(f"{trouble} A power cut could undo what you have just done.")
                    return None
            self._bus.stalled.set()  # so that the watchdog says that the disk is full
            await asyncio.sleep(RETRY_SECONDS)
