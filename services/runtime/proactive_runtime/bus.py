"""The connection to NATS: a stream and a KV bucket for each person."""

import asyncio
import contextlib
import json
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Collection, Iterator
from typing import Any, TypeVar
from urllib.parse import urlsplit

import nats.errors
import nats.js.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.api import StreamConfig

from proactive_runtime.bucket import Bucket
from proactive_runtime.drain import wait_until_drained
from proactive_runtime.errors import ProactiveError
from proactive_runtime.metrics import PUBLISHED
from proactive_runtime.tail import Tail
from proactive_schemas import InvalidMessage, Message, decode, derive_id, encode, subject

T = TypeVar("T")
log = structlog.get_logger()

PREFIX = "proactive_"
OUTAGES = (
    TimeoutError,
    nats.errors.NoRespondersError,
    nats.errors.OutboundBufferLimitError,
    nats.js.errors.NoStreamResponseError,
    nats.js.errors.ServiceUnavailableError,
)


class BusUnreachable(ProactiveError):
    """Nothing answers; it may come back."""


def stream_name(user: str) -> str:
    """Also the name of the person's KV bucket."""
    return PREFIX + user


def read(raw: Msg) -> Message:
    """Decode a message delivered from a stream."""
    stored = raw.metadata
    name = derive_id(stored.stream, stored.sequence.stream, stored.timestamp.timestamp())
    return decode(raw.subject, raw.data, stored_as=name, stored_at=stored.timestamp)


class Bus:
    """A service is `patient` and waits out any outage. A command gives up after a few tries."""

    def __init__(self, url: str, *, patient: bool) -> None:
        self.url = url
        self.nats = Client()
        self.js = self.nats.jetstream()
        self.on_change: set[Callable[[], None]] = set()
        """Called whenever the connection is lost or regained."""
        self.patient = patient
        self._last_error: Exception | None = None

    @classmethod
    async def connect(cls, url: str, *, patient: bool = False) -> "Bus":
        bus = cls(url, patient=patient)
        try:
            await bus.nats.connect(
                url,
                allow_reconnect=False,  # or a wrong token would be tried for ever
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                error_cb=bus._note_error,
                disconnected_cb=bus._changed,
                reconnected_cb=bus._changed,
            )
        except (OSError, nats.errors.Error) as error:
            raise bus._refusal(bus._last_error or error) from None
        bus.nats.options.update(
            allow_reconnect=True, max_reconnect_attempts=-1, reconnect_time_wait=0.5
        )
        return bus

    async def __aenter__(self) -> "Bus":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self.on_change.clear()
        with contextlib.suppress(OSError, nats.errors.Error):
            await asyncio.wait_for(self.nats.close(), 2)

    async def persist(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Repeat a request through an outage. It may land twice, so that must be harmless."""
        tries = 0
        while True:
            try:
                with _cancellable():
                    return await attempt()
            except OUTAGES as error:
                tries += 1
                if tries == 3:
                    problem = f"JetStream does not answer at {self._place} ({error!r})"
                    if not self.patient:
                        raise BusUnreachable(f"{problem}. Is nats-server run with -js?") from None
                    log.warning(f"{problem}; still trying")
                await asyncio.sleep(min(0.1 * 2 ** min(tries, 6), 5))

    async def enrol(self, user: str) -> None:
        """Make the person's stream and bucket, unless they exist."""
        name = stream_name(user)

        async def make() -> None:
            try:
                await self.js.key_value(name)
            except nats.js.errors.NotFoundError:
                await self.js.create_key_value(bucket=name)
            try:
                await self.js.stream_info(name)
            except nats.js.errors.NotFoundError:
                config = StreamConfig(name=name, subjects=[subject("*", user)], allow_direct=True)
                await self.js.add_stream(config)

        try:
            await self.persist(make)
        except nats.js.errors.APIError:  # the server may refuse one of two makers in a race
            await asyncio.sleep(0.2)
            await self.persist(make)

    async def erase(self, user: str) -> None:
        """Delete the person's stream and bucket, and with them the text on disk."""
        for name in (stream_name(user), f"KV_{stream_name(user)}"):
            with contextlib.suppress(nats.js.errors.NotFoundError):
                await self.js.delete_stream(name)

    async def people(self) -> list[str]:
        names: list[str] = []
        while page := (await self.api("STREAM.NAMES", offset=len(names))).get("streams"):
            names += page
        return [name.removeprefix(PREFIX) for name in names if name.startswith(PREFIX)]

    async def bucket(self, user: str) -> "Bucket":
        return Bucket(self, await self.persist(lambda: self.js.key_value(stream_name(user))))

    async def publish(self, message: Message) -> int:
        """Store a message, and return its place in the stream."""
        return await self.publish_encoded(message.subject, message.id, encode(message))

    async def publish_encoded(self, name: str, message_id: str, payload: bytes) -> int:
        headers = {"Nats-Msg-Id": derive_id(name, message_id)}
        stored = await self.persist(lambda: self.js.publish(name, payload, headers=headers))
        PUBLISHED.labels(name.split(".")[1]).inc()
        return stored.seq

    async def last_sequence(self, user: str) -> int:
        return int((await self.api(f"STREAM.INFO.{stream_name(user)}"))["state"]["last_seq"])

    async def tail(self, user: str, after: int, until: int | None = None) -> AsyncGenerator[Msg]:
        """The person's stream as it was sent, past the sequence `after`."""
        async with contextlib.aclosing(Tail(self, stream_name(user)).read(after, until)) as raws:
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

    async def drained(self, user: str, services: Collection[str] = ()) -> int:
        """Wait until these services, and any others connected, have handled every message.

        Output is published before its input is acknowledged, so nothing is in flight then.
        Returns the stream's last sequence.
        """
        return await wait_until_drained(self, stream_name(user), services)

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

    @property
    def _place(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2] or self.url.rpartition("@")[2]

    def _refusal(self, error: Exception) -> ProactiveError:
        if "authoriz" in str(error).lower():
            return ProactiveError(
                f"The bus at {self._place} refused our credentials. Correct them in `nats.url`."
            )
        if isinstance(error, OSError | nats.errors.NoServersError):
            return BusUnreachable(f"No bus answers at {self._place}. Start it, or mend `nats.url`.")
        return ProactiveError(f"Cannot use the bus at {self._place}: {error}. Check `nats.url`.")

    async def _note_error(self, error: Exception) -> None:
        self._last_error = error
        log.debug("bus error", error=repr(error))

    async def _changed(self) -> None:
        for callback in list(self.on_change):
            callback()


@contextlib.contextmanager
def _cancellable() -> Iterator[None]:
    """nats-py uses `wait_for`, which in Python 3.11 drops a cancellation that meets a result."""
    task = asyncio.current_task()
    assert task
    before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > before:
            raise asyncio.CancelledError


async def _valid(raws: AsyncIterator[Msg]) -> AsyncIterator[tuple[int, Message]]:
    async for raw in raws:
        try:
            message = read(raw)
        except InvalidMessage:
            continue  # the service that it was meant for reports it
        yield raw.metadata.sequence.stream, message
