"""Durable consuming: order, acknowledging, retries, dead letters and metrics, written once."""

import asyncio
import contextlib
import traceback
from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

import nats.errors
import structlog
from nats.aio.msg import Msg

from proactive_runtime import presence
from proactive_runtime.attachment import ACK_WAIT, attached
from proactive_runtime.bucket import Bucket, Conflict
from proactive_runtime.bus import PREFIX, Bus, read
from proactive_runtime.caches import drop_caches
from proactive_runtime.errors import ProactiveError
from proactive_runtime.metrics import HANDLED, handling
from proactive_runtime.state import Position, S, Store, UnreadableState
from proactive_schemas import MAX_LINE, Control, Dead, InvalidMessage, Message, Tick, derive_id

M = TypeVar("M", bound=Message)
log = structlog.get_logger()

TRIES = 3
DEAD_PAYLOAD_BYTES = 16_384
KEPT_PEOPLE = 1_000
"""A replica keeps this many people's state in memory, and reads the others' from the bus."""
SET_ASIDE_SECONDS = 60


@dataclass
class Turn(Generic[S]):
    """One service's handling of one message. Nothing takes effect unless the handler returns."""

    service: str
    message: Message
    state: S
    bucket: Bucket
    outbox: list[Message] = field(default_factory=list)
    effects: list[Callable[[], Awaitable[object]]] = field(default_factory=list)

    def emit(self, kind: type[M], /, **fields: Any) -> M:
        """Send a message in answer. Its id is the same however often the input is delivered."""
        defaults: dict[str, Any] = {
            "id": derive_id(self.service, self.message.KIND, self.message.id, len(self.outbox)),
            "user": self.message.user,
            "time": self.message.time,
            "cause": self.message.id,
        }
        if "service" in kind.model_fields:
            defaults["service"] = self.service
        message = kind(**defaults | fields)
        self.outbox.append(message)
        return message

    def after(self, effect: Callable[[], Awaitable[object]]) -> None:
        """Run an effect at most once, when state and output are safely stored."""
        self.effects.append(effect)


Handler = Callable[[Message, Turn[S]], Awaitable[None]]


async def consume(
    bus: Bus,
    service: str,
    state: type[S],
    handle: Handler[S],
    *,
    kinds: Collection[type[Message]],
    user: str | None = None,
    due: Callable[[S], datetime | None] | None = None,
) -> None:
    """Hand each person's messages of these kinds to `handle`, in order, until cancelled.

    With no `user` it serves everybody, and shares the work with any replicas. `due` gives the
    wall-clock time at which the state needs a tick, whether or not a sensor is running.
    """
    spec = _Spec(bus, service, state, handle, frozenset(kind.KIND for kind in kinds), due)
    deliver_to = f"deliver.{service}" + (f".{user}" if user else "")
    people: dict[str, _Person[S]] = {}
    arrivals: asyncio.Queue[Msg] = asyncio.Queue()

    subscription = await bus.nats.subscribe(deliver_to, queue=service, cb=arrivals.put)
    try:
        async with attached(bus, service, deliver_to, user), asyncio.TaskGroup() as tasks:
            if user and due:
                people[user] = _Person(spec, user)
                tasks.create_task(people[user].keep_alarm())
            presence.announce(state="running")
            while True:
                raw = await arrivals.get()
                name = raw.metadata.stream.removeprefix(PREFIX)
                people[name] = people.pop(name, None) or _Person(spec, name)
                if len(people) > KEPT_PEOPLE and people[oldest := next(iter(people))].is_idle:
                    del people[oldest]
                tasks.create_task(people[name].receive(raw))
    finally:
        with contextlib.suppress(nats.errors.Error):
            await subscription.unsubscribe()


@dataclass(frozen=True)
class _Spec(Generic[S]):
    bus: Bus
    service: str
    state: type[S]
    handle: Handler[S]
    kinds: frozenset[str]
    due: Callable[[S], datetime | None] | None


class _Person(Generic[S]):
    """One person's messages, one at a time."""

    def __init__(self, spec: _Spec[S], user: str) -> None:
        self._spec, self._user = spec, user
        self._store = Store(spec.bus, user, f"state.{spec.service}", spec.state)
        self._state: S | None = None
        self._delivery = 0
        self._lock = asyncio.Lock()
        self._handled = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not self._lock.locked()

    async def receive(self, raw: Msg) -> None:
        try:
            await self._receive(raw)
        except Exception as error:
            if self._spec.bus.access.role != "replica":
                raise
            # One person's damaged state or full account must not stop a replica for everybody.
            cause = str(error) if isinstance(error, ProactiveError) else _trace(error)
            log.error("a person's messages must wait", user=self._user, cause=cause)
            self._state = None
            with contextlib.suppress(nats.errors.Error):
                await raw.nak(delay=SET_ASIDE_SECONDS)

    async def _receive(self, raw: Msg) -> None:
        async with self._lock:
            delivery = raw.metadata.sequence.consumer
            if delivery != self._delivery + 1:
                self._state = None  # a replica had the deliveries in between
            self._delivery = delivery
            kind = raw.subject.split(".")[1]
            if kind in self._spec.kinds:
                with _kept_in_progress(raw), handling(self._spec.service, kind, raw.metadata):
                    outcome = await self._process(raw)
                HANDLED.labels(self._spec.service, kind, outcome).inc()
                self._handled.set()
            with contextlib.suppress(nats.errors.Error):  # unacknowledged, it comes again
                await raw.ack()

    async def keep_alarm(self) -> None:
        assert self._spec.due
        while True:
            async with self._lock:
                self._handled.clear()
                due = self._spec.due(await self._current())
            now = datetime.now(UTC)
            if due and due <= now:
                await self._spec.bus.publish(Tick(user=self._user, time=now))
                await asyncio.sleep(1)
                continue
            # Timers stand still while a laptop sleeps, so the clock is read again now and then.
            wait = min((due - now).total_seconds(), 30) if due else None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._handled.wait()

    async def _current(self) -> S:
        if self._state is None:
            self._state = await self._store.load(resend=False)
        return self._state

    async def _process(self, raw: Msg) -> str:
        try:
            message = read(raw)
        except InvalidMessage as error:
            log.warning("message set aside", subject=raw.subject, error=str(error))
            await self._bury(raw, str(error))
            return "invalid"
        if isinstance(message, Control) and message.action == "forgotten":
            self._state = None  # `proactive forget` has changed the stored one
            drop_caches()
        position = Position(sequence=raw.metadata.sequence.stream, stored_at=raw.metadata.timestamp)
        failures = 0
        while True:
            try:
                return await self._take_turn(message, position)
            except UnreadableState:
                raise
            except Conflict:
                self._state = None
            except Exception as error:
                self._state = None
                failures += 1
                if failures == TRIES:
                    log.error("handler failed", kind=message.KIND, exception=_trace(error))
                    await self._bury(raw, f"{type(error).__name__}: {error}", self._spec.service)
                    return "failed"
                await asyncio.sleep(0.1 * failures)

    async def _take_turn(self, message: Message, position: Position) -> str:
        state = await self._current()
        if self._store.handled.covers(position):
            await self._store.resend()
            return "repeated"
        turn = Turn(self._spec.service, message, state, await self._store.bucket())
        await self._spec.handle(message, turn)
        # An effect must be on record even if nothing else changed, or a redelivery repeats it.
        await self._store.commit(turn.state, turn.outbox, position, always=bool(turn.effects))
        self._state = turn.state
        for effect in turn.effects:
            try:
                await effect()
            except Exception as error:
                log.error("effect failed for good", kind=message.KIND, exception=_trace(error))
        return "handled"

    async def _bury(self, raw: Msg, error: str, *whose_fault: str) -> None:
        """Every service finds the same fault in an invalid message; equal ids make that one."""
        stored = raw.metadata
        await self._spec.bus.publish(
            Dead(
                id=derive_id(stored.stream, stored.sequence.stream, stored.timestamp, *whose_fault),
                user=self._user,
                time=stored.timestamp,
                subject=raw.subject[:MAX_LINE],
                error=error[:MAX_LINE],
                payload=raw.data[:DEAD_PAYLOAD_BYTES].decode(errors="replace"),
                service=self._spec.service,
            )
        )


def _trace(error: Exception) -> str:
    """Where it failed, without the error's own text, which may quote an activity."""
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])


@contextlib.contextmanager
def _kept_in_progress(raw: Msg) -> Iterator[None]:
    async def keep() -> None:
        while True:
            await asyncio.sleep(ACK_WAIT / 4)
            with contextlib.suppress(nats.errors.Error):
                await raw.in_progress()

    keeper = asyncio.create_task(keep())
    try:
        yield
    finally:
        keeper.cancel()
