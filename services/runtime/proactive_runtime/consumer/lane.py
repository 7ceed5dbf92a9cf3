"""One person's messages through one service: order, retries, dead letters and acknowledging."""

import asyncio
import contextlib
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
from proactive_runtime.consumer.dead_letters import bury
from proactive_runtime.consumer.projection import Projector
from proactive_runtime.consumer.turn import Handler, Project, Turn
from proactive_runtime.errors import NeedsRestart, ProactiveError, lacks_room
from proactive_runtime.logs import trace_of
from proactive_runtime.metrics import HANDLED, handling
from proactive_runtime.state import Position, S, Store, UnreadableState
from proactive_schemas import (
    Control,
    Decision,
    InvalidMessage,
    Message,
    Tick,
)

log = structlog.get_logger()

TRIES = 3
SET_ASIDE_SECONDS = 60
FULL_DISK_SECONDS = 1.0
LONGEST_REBUILD = 5_000
"""Messages. A projection's beginning is stored with any write, and at least this often."""
LONGEST_REPEAT = 500
"""Messages that may come again after the bus has restarted."""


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

    def passes_over(self, raw: Msg) -> bool:
        """Whether it needs nothing but an acknowledgement, as most deliveries do."""
        is_busy = self.waiting or self._lock.locked()
        if is_busy or _kind(raw) in self._spec.kinds or self._needs_bookmark(raw):
            return False
        self._note(raw)
        return True

    def _note(self, raw: Msg) -> None:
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

    async def _receive(self, raw: Msg) -> None:
        async with self._lock:
            self._note(raw)
            kind, outcome = _kind(raw), None
            if kind in self._spec.kinds:
                with _kept_in_progress(raw), handling(self._spec.service, kind, raw.metadata):
                    outcome = await self._process(raw)
                HANDLED.labels(self._spec.service, kind, outcome).inc()
                self._handled.set()
            is_buried = outcome in ("invalid", "failed") and self._spec.bus.spares_disk
            if is_buried or self._needs_bookmark(raw):
                await self._keep_bookmark(raw, is_buried)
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

    def _needs_bookmark(self, raw: Msg) -> bool:
        behind = raw.metadata.sequence.stream - self._store.handled.sequence
        return self._spec.bus.spares_disk and behind > LONGEST_REPEAT

    async def _keep_bookmark(self, raw: Msg, is_buried: bool) -> None:
        """Bounds what a consumer in memory delivers again, though the state stands still.

        One that `is_buried` would be reported again at every restart, or take effect long after.
        """
        state, self._state = await self._store.load(), None  # which sends what is left unsent
        here, begins = _position(raw), self._store.projected_from
        if self._needs_bookmark(raw) or (is_buried and not await self._store.has_handled(here)):
            with contextlib.suppress(Conflict):
                await self._store.commit(state, (), here, always=True, projected_from=begins)

    async def _current(self) -> S:
        if self._state is None:
            self._state = await self._store.load(resend=False)
        return self._state

    async def _process(self, raw: Msg) -> str:
        try:
            message = read(raw)
        except InvalidMessage as error:
            await self._current()
            if await self._store.has_handled(_position(raw)):
                return "repeated"
            log.warning("message set aside", subject=raw.subject, error=str(error))
            await bury(self._spec.bus, self._user, self._spec.service, raw, str(error))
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
                    said, spec = f"{type(error).__name__}: {error}", self._spec
                    await bury(spec.bus, self._user, spec.service, raw, said, own_fault=True)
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


def _kind(raw: Msg) -> str:
    return raw.subject.partition(".")[2].partition(".")[0]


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
