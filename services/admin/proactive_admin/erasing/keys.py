"""A person's bucket as a whole, and getting its former values off the disk."""

import base64
from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime

import nats.js.errors

from proactive_runtime.bus import Bus, stream_name
from proactive_runtime.bus.internals.layout import sync_streams
from proactive_runtime.bus.internals.shedding import FILLER_KEY, shed
from proactive_runtime.bus.nats_server import our_server
from proactive_runtime.bus.second_copy import SecondCopy
from proactive_runtime.bus.streams import bucket_stream_name
from proactive_runtime.home import Home

_OVERTAKEN = (10071, 10164)
"""The server's codes for a key that its service has written meanwhile, which moved it too."""
WRITTEN = "Proactive-Written"
"""The header in which a value that was only moved keeps its age."""


@dataclass(frozen=True)
class Stored:
    key: str
    value: bytes | None
    """None for the mark that a deleted key leaves."""
    revision: int
    written: datetime


class Keys:
    def __init__(self, bus: Bus, user: str) -> None:
        self._bus, self._user, self._stream = bus, user, bucket_stream_name(user)
        self._prefix = f"$KV.{stream_name(user)}."

    async def all(self) -> list[Stored]:
        """One by one: a consumer on 2.9 can wait for ever for a value that was overwritten."""
        found: dict[str, Stored] = {}
        revision = 0
        while True:
            try:
                answer = await self._bus.api(
                    f"STREAM.MSG.GET.{self._stream}",
                    seq=revision + 1,
                    next_by_subj=f"{self._prefix}>",
                )
            except nats.js.errors.NotFoundError:
                return list(found.values())
            raw = answer["message"]
            key, revision = raw["subject"].removeprefix(self._prefix), raw["seq"]
            lines = base64.b64decode(raw.get("hdrs", "")).decode(errors="replace").splitlines()
            headers = dict(line.partition(": ")[::2] for line in lines)
            written = datetime.fromisoformat(headers.get(WRITTEN, raw["time"]))
            value = None if "KV-Operation" in headers else base64.b64decode(raw.get("data", ""))
            found[key] = Stored(key, value, revision, written)

    async def values(self) -> dict[str, Stored]:
        return {s.key: s for s in await self.all() if s.value is not None and s.key != FILLER_KEY}

    async def remove(self, stored: Stored) -> None:
        """That revision and any before it. A newer one stays."""
        await self._bus.copying.note_removal(self._user, stored.key, stored.revision)
        await self._purge(stored)

    async def shed_former_values(self, home: Home | None = None, held: Container[int] = ()) -> None:
        """Get all that was erased or overwritten off the disk, the second copy's too, for good.

        Given its home, a bus's files are checked and synced. `held` are the stream's sequences.
        """
        copying, store = self._bus.copying, None
        if home and our_server(self._bus, home):
            copying.home, store = home, home.data / "bus"
        elif home:  # it is of another bus, which gives a new one when it next starts
            SecondCopy(home, self._user).end()
        await copying.level(self._user, shed=False, held=held)
        await shed(self._bus, self._user, self._rewrite, store)
        if store:
            sync_streams(store, stream_name(self._user), self._stream)
        await copying.level(self._user, shed=True, held=held)

    async def _purge(self, stored: Stored) -> None:
        subject = self._prefix + stored.key
        await self._bus.api(f"STREAM.PURGE.{self._stream}", filter=subject, seq=stored.revision + 1)

    async def _rewrite(self) -> None:
        for stored in await self.all():
            if stored.value is None or stored.key == FILLER_KEY:
                await self._purge(stored)
            else:
                await self.replace(stored)

    async def replace(self, stored: Stored) -> None:
        """Write its value over that revision, keeping its age. A newer revision stays."""
        headers = {
            "Nats-Expected-Last-Subject-Sequence": str(stored.revision),
            WRITTEN: stored.written.isoformat(),
        }
        try:
            await self._write(stored.key, stored.value or b"", headers)
        except nats.js.errors.APIError as error:
            if error.err_code not in _OVERTAKEN:
                raise

    async def _write(self, key: str, value: bytes, headers: dict[str, str]) -> None:
        await self._bus.persist(
            lambda: self._bus.js.publish(self._prefix + key, value, headers=headers or None),
            self._stream,
        )
