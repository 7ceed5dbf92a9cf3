"""One person's messages through one service: order, retries, dead letters and acknowledging."""

import asyncio
import contextlib
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic

import nats.errors
import structlog
from nats.aio.msg import Msg

from proactive_runtime.bus import Bus, read
from proactive_runtime.bus.bucket import Conflict
from proactive_runtime.bus.second_copy import MOST
from proactive_runtime.bus.streams import NoStream
from proactive_runtime.caches import drop_caches
from proactive_runtime.consumer.attachment import ACK_WAIT
from proactive_runtime.consumer.projection import Projector
from proactive_runtime.consumer.turn import Handler, Project, Turn
from proactive_runtime.errors import NeedsRestart, ProactiveError, lacks_room
from proactive_runtime.logs import trace_of
from proactive_runtime.metrics import HANDLED, handling
from proactive_runtime.state import Position, S, Store, UnreadableState
from proactive_schemas import (
    MAX_LINE,
    Content,
    Control,
    Dead,
    Decision,
    InvalidMessage,
    Message,
    Tick,
    derive_id,
    subject,
)

log = structlog.get_logger()

TRIES = 3
DEAD_PAYLOAD_BYTES = 16_384
SET_ASIDE_SECONDS = 60
FULL_DISK_SECONDS = 1.0
LONGEST_REBUILD = 5_000
"""Messages. A projection's beginning is stored with any write, and at least this often."""
LONGEST_REPEAT = 500
"""Messages that may come again after the bus has restarted."""

_HOLDS_CONTENT = re.compile(rb'"holds_content"\s*:\s*true')
"""In the bytes, since the message may be one that cannot be read."""


@dataclass(frozen=True)
class Spec(Generic[S]):
    bus: Bus
    service: str
    state: type[S]
    handle: Handler[S]
    kinds: frozenset[str]
    due: Callable[[S], datetime | None] | None
    project: Project[S] | None = None


class Lane(Generic[S]):
    """One person's messages, one at a time."""

    def __init__(self, spec: Spec[S], user: str) -> None:
        self._spec, self._user = spec, user
        self._store = Store(spec.bus, user, f"state.{spec.service}", spec.state)
        self._state: S | None = None
        self._projector = Projector(spec.bus, user, spec.kinds)
        self.last_used = time.monotonic()
        self.waiting = 0
        """Deliveries handed to `receive` that it has not finished with."""
        self._delivery = 0
        self._may_follow_a_fault = True
        self._has_resent = False
        self._already_read: dict[str, bytes | None] = {}
        self._backlog = range(0)
        """The deliveries that were waiting before anything in `_already_read` was read."""
        self._lock = asyncio.Lock()
        self._handled = asyncio.Event()

    async def receive(self, raw: Msg) -> None:
        try:
            await self._receive(raw)
        except NoStream:  # they were erased meanwhile
            self._state = None
        except Exception as error:
            if self._spec.bus.access.role != "replica":
                raise
            # One person's damaged state or full account must not stop a replica for everybody.
            cause = str(error) if isinstance(error, ProactiveError) else trace_of(error)
            log.error("a person's messages must wait", user=self._user, cause=cause)
            self._state = None
            with contextlib.suppress(nats.errors.Error):
                await raw.nak(delay=SET_ASIDE_SECONDS)
        finally:
            self.waiting -= 1

    async def _receive(self, raw: Msg) -> None:
        async with self._lock:
            delivery = raw.metadata.sequence.consumer
            if delivery != self._delivery + 1:
                self._state = None  # a replica had the deliveries in between
            self._may_follow_a_fault |= raw.metadata.num_delivered > 1
            self._delivery, self.last_used = delivery, time.monotonic()
            if self._spec.project:
                self._projector.note(raw)
            if self._state is None or delivery not in self._backlog:
                self._already_read = {}
                self._backlog = range(delivery, delivery + 1 + raw.metadata.num_pending)
            kind = raw.subject.partition(".")[2].partition(".")[0]
            if kind in self._spec.kinds:
                with _kept_in_progress(raw), handling(self._spec.service, kind, raw.metadata):
                    outcome = await self._process(raw)
                HANDLED.labels(self._spec.service, kind, outcome).inc()
                self._handled.set()
            await self._keep_bookmark(raw)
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

    async def take_own_turn(
        self, message: Message, handle: Callable[[Turn[S]], Awaitable[None]]
    ) -> list[Message]:
        """No redelivery makes up for a crash in it, so the first sends what was left unsent."""
        spec, store = self._spec, self._store
        async with self._lock:
            while True:
                state, self._state = self._state, None  # until it is stored
                if state is None or not self._has_resent:
                    state, self._has_resent = await store.load(), True
                turn = Turn(spec.service, message, state, await store.bucket(), bus=spec.bus)
                await handle(turn)
                with contextlib.suppress(Conflict):
                    await store.commit(turn.state, turn.outbox, store.handled, durable=True)
                    break
            self._state = turn.state
            self._handled.set()
            await _run_effects(turn)
        return turn.outbox

    async def _keep_bookmark(self, raw: Msg) -> None:
        """Bounds what a consumer in memory delivers again, though the state stands still."""
        store, here = self._store, _position(raw)
        if self._spec.bus.spares_disk and here.sequence - store.handled.sequence > LONGEST_REPEAT:
            state, self._state = await store.load(), None  # which sends what is left unsent
            if here.sequence - store.handled.sequence > LONGEST_REPEAT:
                with contextlib.suppress(Conflict):
                    begins = store.projected_from
                    await store.commit(state, (), here, always=True, projected_from=begins)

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
        position = _position(raw)
        # Any program may have sent it, and not only ours, which copy what they send.
        await self._spec.bus.copying.keep_message(self._user, message.KIND, position.sequence)
        failures, waited = 0, False
        while True:
            try:
                return await self._take_turn(message, position)
            except (UnreadableState, NoStream, NeedsRestart):
                raise
            except Conflict:
                self._state = None
            except Exception as error:
                self._state = None
                if lacks_room(error):  # no fault of the message, so it waits its turn
                    if not waited:
                        log.error("The disk is full. Proactive goes on once there is room.")
                    waited = True
                    await asyncio.sleep(FULL_DISK_SECONDS)
                    continue
                failures += 1
                if failures == TRIES:
                    log.error("handler failed", kind=message.KIND, exception=trace_of(error))
                    await self._bury(raw, f"{type(error).__name__}: {error}", self._spec.service)
                    return "failed"
                await asyncio.sleep(0.1 * failures)

    async def _take_turn(self, message: Message, position: Position) -> str:
        state, store, project = await self._current(), self._store, self._spec.project
        turn = Turn(
            self._spec.service,
            message,
            state,
            await store.bucket(),
            already_read=self._already_read,
            bus=self._spec.bus,
            sequence=position.sequence,
            may_follow_a_fault=self._may_follow_a_fault,
        )
        if project:
            begins = store.projected_from
            turn.projection = await self._projector.level_with(
                message, begins, lambda: project(turn)
            )
        if await store.has_handled(position) or await self._projector.was_decided(turn.next_id):
            await store.resend()
            return "repeated"
        self._may_follow_a_fault = True  # until it is stored
        await self._spec.handle(message, turn)
        begins = turn.projection.begins if turn.projection else 0
        await store.commit(
            turn.state,
            turn.outbox,
            position,
            # An effect must be on record even if nothing else changed, or a redelivery repeats it.
            always=bool(turn.effects) or begins - store.projected_from > LONGEST_REBUILD,
            lone_decision=bool(project) and [type(each) for each in turn.outbox] == [Decision],
            projected_from=begins,
            durable=message.KIND in MOST,
        )
        self._state, self._may_follow_a_fault = turn.state, False
        await _run_effects(turn)
        return "handled"

    async def _bury(self, raw: Msg, error: str, *whose_fault: str) -> None:
        """Every service finds the same fault in an invalid message; equal ids make that one."""
        stored, payload = raw.metadata, raw.data[:DEAD_PAYLOAD_BYTES]
        is_content = raw.subject.startswith(subject(Content.KIND, ""))
        if is_content or _HOLDS_CONTENT.search(raw.data):  # a dead letter would outlast it
            payload, error = b"", error.partition(":")[0] if whose_fault else error
        await self._spec.bus.publish(
            Dead(
                id=derive_id(stored.stream, stored.sequence.stream, stored.timestamp, *whose_fault),
                user=self._user,
                time=stored.timestamp,
                subject=raw.subject[:MAX_LINE],
                error=error[:MAX_LINE],
                payload=payload.decode(errors="replace"),
                service=self._spec.service,
            )
        )


def _position(raw: Msg) -> Position:
    return Position(sequence=raw.metadata.sequence.stream, stored_at=raw.metadata.timestamp)


async def _run_effects(turn: Turn[S]) -> None:
    for effect in turn.effects:
        try:
            await effect()
        except Exception as error:
            log.error("effect failed for good", kind=turn.message.KIND, exception=trace_of(error))


@contextlib.contextmanager
def _kept_in_progress(raw: Msg) -> Iterator[None]:
    heartbeat: asyncio.Handle | asyncio.Task[None]

    async def keep() -> None:
        while True:
            with contextlib.suppress(nats.errors.Error):
                await raw.in_progress()
            await asyncio.sleep(ACK_WAIT / 4)

    def start() -> None:
        nonlocal heartbeat
        heartbeat = asyncio.create_task(keep())

    # Nearly every turn is over before this, and is spared the cost of a task.
    heartbeat = asyncio.get_running_loop().call_later(ACK_WAIT / 4, start)
    try:
        yield
    finally:
        heartbeat.cancel()
