"""The connection to NATS: a stream and a KV bucket for each person."""

import asyncio
import contextlib
import json
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Collection
from typing import Any, TypeVar

import nats.errors
import nats.js.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.kv import KeyValue

from proactive_runtime.bus.access import BusUnreachable, connect_options, place, refusal
from proactive_runtime.bus.bucket import Bucket
from proactive_runtime.bus.copying import Copying
from proactive_runtime.bus.drain import wait_until_drained
from proactive_runtime.bus.lookup import FEW, look_up
from proactive_runtime.bus.retrying import persist
from proactive_runtime.bus.streams import PREFIX, bucket_stream_name, make_streams, stream_name
from proactive_runtime.bus.tail import Tail
from proactive_runtime.settings.nats import NatsSettings
from proactive_schemas import Content, InvalidMessage, Message, decode, derive_id, encode, subject

T = TypeVar("T")
log = structlog.get_logger()

published = Counter[str]()
"""This process's messages by kind. Not a metric itself, so that a command loads no Prometheus."""


def read(raw: Msg) -> Message:
    """Decode a message delivered from a stream."""
    stored = raw.metadata
    name = derive_id(stored.stream, stored.sequence.stream, stored.timestamp.timestamp())
    message = decode(raw.subject, raw.data, stored_as=name, stored_at=stored.timestamp)
    if stream_name(message.user) != stored.stream:  # or its answer would go to somebody else
        raise InvalidMessage(f"a message about {message.user} is not at home in {stored.stream}")
    return message


class Bus:
    """A service is `patient` and waits out any outage. A command gives up after a few tries."""

    def __init__(self, url: str, *, patient: bool, access: NatsSettings | None = None) -> None:
        self.url = url
        self.access = access or NatsSettings()
        self.nats = Client()
        self.js = self.nats.jetstream()
        self.on_change: set[Callable[[], None]] = set()
        """Called whenever the connection is lost or regained."""
        self.stalled = asyncio.Event()
        """Set whenever a request has to be repeated."""
        self.patient = patient
        self.spares_disk = False
        """Consumers made through it live in the server's memory, and begin again after a restart
        where their service last stored its state. On disk, each costs 4 kB or more a message."""
        self.copying = Copying(self)
        self._last_error: Exception | None = None

    @classmethod
    async def connect(
        cls, url: str, *, patient: bool = False, access: NatsSettings | None = None
    ) -> "Bus":
        bus = cls(url, patient=patient, access=access)
        try:
            await bus.nats.connect(
                **connect_options(url, bus.access),
                allow_reconnect=False,  # or a wrong token would be tried for ever
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                error_cb=bus._note_error,
                disconnected_cb=bus._changed,
                reconnected_cb=bus._changed,
            )
        except (OSError, nats.errors.Error) as error:
            refused = refusal(url, bus.access, bus._last_error or error)
            await bus.close()
            raise refused from None
        bus.nats.options.update(
            allow_reconnect=True, max_reconnect_attempts=-1, reconnect_time_wait=0.5
        )
        return bus

    async def __aenter__(self) -> "Bus":
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        shut_out = self.nats.is_closed
        await self.close()
        if shut_out and isinstance(error, nats.errors.Error | ExceptionGroup):
            raise BusUnreachable(f"The bus at {place(self.url)} has shut us out.") from None

    async def close(self) -> None:
        self.on_change.clear()
        # In a task of its own: closing amid a reconnection raises a cancellation that is not ours.
        closing = asyncio.gather(self.nats.close(), return_exceptions=True)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(closing, 2)

    async def persist(self, attempt: Callable[[], Awaitable[T]], stream: str | None = None) -> T:
        """Repeat a request through an outage. It may land twice, so that must be harmless.

        Writing to a `stream` that does not exist looks like an outage, and ends in `NoStream`.
        """
        return await persist(self, attempt, stream)

    async def enrol(self, user: str) -> None:
        """Make the person's stream and bucket, unless they exist."""
        await make_streams(self, user)

    async def erase(self, user: str) -> None:
        """Delete the person's stream and bucket, and with them the text on disk."""
        if copy := self.copying.of(user):
            copy.end()
        for name in (stream_name(user), bucket_stream_name(user)):
            await self.delete_stream(name)

    async def delete_stream(self, name: str) -> None:
        with contextlib.suppress(nats.js.errors.NotFoundError):
            await self.api(f"STREAM.DELETE.{name}")

    async def people(self) -> list[str]:
        names: list[str] = []
        while page := (await self.api("STREAM.NAMES", offset=len(names))).get("streams"):
            names += page
        return [name.removeprefix(PREFIX) for name in names if name.startswith(PREFIX)]

    async def bucket(self, user: str) -> "Bucket":
        name, stream = stream_name(user), bucket_stream_name(user)
        # Not direct: on a cluster, only the leader is sure to have the latest value.
        return Bucket(self, KeyValue(name, stream, f"$KV.{name}.", self.js, direct=False), stream)

    async def publish(self, message: Message) -> int:
        """Store a message, and return its place. All but activity then outlasts a power cut."""
        return await self.publish_encoded(message.subject, message.id, encode(message))

    async def publish_encoded(self, name: str, message_id: str, payload: bytes) -> int:
        if name.startswith(subject(Content.KIND, "")) and self.access.is_shared:
            raise InvalidMessage("content never travels on a shared bus")
        headers = {"Nats-Msg-Id": derive_id(name, message_id)}
        kind, user = name.split(".")[1], name.rpartition(".")[2]
        stream = stream_name(user)
        stored = await self.persist(lambda: self.js.publish(name, payload, headers=headers), stream)
        published[kind] += 1
        await self.copying.keep_message(user, kind, stored.seq)
        return stored.seq

    async def last_sequence(self, user: str) -> int:
        return int((await self.api(f"STREAM.INFO.{stream_name(user)}"))["state"]["last_seq"])

    async def tail(self, user: str, after: int, until: int | None = None) -> AsyncGenerator[Msg]:
        """The person's stream as it was sent, past the sequence `after`."""
        if self.access.copies > 1 and until is not None and until - after <= FEW:
            raws = look_up(self, stream_name(user), after, until)
        else:
            raws = Tail(self, stream_name(user)).read(after, until)
        async with contextlib.aclosing(raws):
            async for raw in raws:
                yield raw

    async def follow(
        self, user: str, *, from_start: bool = False, after: int | None = None
    ) -> AsyncGenerator[tuple[int, Message]]:
        """Every valid message from now on, for ever. Reading acknowledges nothing."""
        if after is None:
            after = 0 if from_start else await self.last_sequence(user)
        async for entry in _valid(self.tail(user, after)):
            yield entry

    async def history(self, user: str, *, after: int = 0) -> AsyncIterator[tuple[int, Message]]:
        """Every valid message up to now."""
        async for entry in _valid(self.tail(user, after, await self.last_sequence(user))):
            yield entry

    async def is_served(self, user: str, service: str) -> bool:
        try:
            return bool((await self.js.consumer_info(stream_name(user), service)).push_bound)
        except nats.js.errors.NotFoundError:
            return False

    async def drained(self, user: str, services: Collection[str] = (), *, jobs: bool = True) -> int:
        """Wait until these services, and any others connected, have handled every message.

        Output is published before its input is acknowledged, so nothing is in flight then.
        Unless not `jobs`, that includes what a live executor runs beside its consumer.
        Returns the stream's last sequence.
        """
        return await wait_until_drained(self, stream_name(user), services, jobs)

    async def api(self, call: str, **request: Any) -> dict[str, Any]:
        """A JetStream request, answered as plain JSON."""
        body = json.dumps(request).encode() if request else b""

        async def ask() -> dict[str, Any]:
            answer: dict[str, Any] = json.loads(
                (await self.nats.request(f"$JS.API.{call}", body, timeout=5)).data
            )
            if "error" in answer:
                raise nats.js.errors.APIError.from_error(answer["error"])
            return answer

        return await self.persist(ask)

    async def _note_error(self, error: Exception) -> None:
        self._last_error = error
        log.debug("bus error", error=repr(error))

    async def _changed(self) -> None:
        for callback in list(self.on_change):
            callback()


async def _valid(raws: AsyncIterator[Msg]) -> AsyncIterator[tuple[int, Message]]:
    async for raw in raws:
        try:
            message = read(raw)
        except InvalidMessage:
            continue  # the service that it was meant for reports it
        yield raw.metadata.sequence.stream, message
