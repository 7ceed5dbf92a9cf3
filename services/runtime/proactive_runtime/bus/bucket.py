"""A person's KV bucket."""

from typing import TYPE_CHECKING

import nats.js.errors
from nats.js.kv import KeyValue

from proactive_schemas import new_id

if TYPE_CHECKING:
    from proactive_runtime.bus import Bus


class Conflict(Exception):
    """Somebody else wrote the key first."""


class Bucket:
    """One person's keys. Make a key of untrusted text with `derive_id`."""

    def __init__(self, bus: "Bus", keys: KeyValue, stream: str) -> None:
        self._bus = bus
        self._keys = keys
        self._stream = stream

    async def get(self, key: str) -> bytes | None:
        return (await self.get_revision(key))[0]

    async def get_revision(self, key: str) -> tuple[bytes | None, int]:
        try:
            entry = await self._bus.persist(lambda: self._keys.get(key))
        except nats.js.errors.KeyNotFoundError as absent:
            return None, getattr(absent.entry, "revision", None) or 0
        return entry.value or b"", entry.revision or 0

    async def put(self, key: str, value: bytes) -> None:
        await self._bus.persist(lambda: self._keys.put(key, value), self._stream)

    async def delete(self, key: str) -> None:
        await self._bus.persist(lambda: self._keys.delete(key), self._stream)

    async def claim(self, key: str, value: bytes) -> bool:
        """True for at most one caller, ever. In doubt it is false."""
        value += new_id().encode()  # tells our own write, whose answer got lost, from another's
        try:
            await self._bus.persist(lambda: self._keys.create(key, value), self._stream)
        except nats.js.errors.KeyWrongLastSequenceError:
            return await self.get(key) == value
        return True

    async def replace(self, key: str, value: bytes, revision: int) -> int:
        """Write unless the key has changed since `revision`. Returns the new revision."""
        try:
            return await self._bus.persist(
                lambda: self._keys.update(key, value, last=revision), self._stream
            )
        except nats.js.errors.KeyWrongLastSequenceError:
            stored, revision = await self.get_revision(key)
            if stored != value:  # else it was our own write, whose answer got lost
                raise Conflict(key) from None
            return revision
