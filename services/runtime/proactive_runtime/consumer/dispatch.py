"""Each delivery goes to the lane of the person it is about."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Collection, Coroutine
from dataclasses import replace
from datetime import datetime
from typing import Any

import nats.errors
from nats.aio.msg import Msg

from proactive_runtime.bus import Bus
from proactive_runtime.consumer.attachment import attached, delivery_subject, person_of
from proactive_runtime.consumer.lane import Lane, Spec
from proactive_runtime.consumer.roster import serve_each
from proactive_runtime.consumer.turn import Handler, OwnTurn, Project
from proactive_runtime.process import presence
from proactive_runtime.state import S
from proactive_schemas import Message

KEPT_PEOPLE = 1_000
"""A replica keeps this many people's state in memory, and reads the others' from the bus."""
PROJECTION_KEPT_SECONDS = 3600
"""But a projection is dear to build, so it stays for as long as its person is at work."""
MAX_WAITING = 16
"""For each person. A consumer has one message in flight, and what is dropped comes again."""


async def consume(
    bus: Bus,
    service: str,
    state: type[S],
    handle: Handler[S],
    *,
    kinds: Collection[type[Message]],
    user: str | None = None,
    due: Callable[[S], datetime | None] | None = None,
    project: Project[S] | None = None,
    ready: Callable[[], object] = lambda: presence.announce(state="running"),
    beside: Callable[[OwnTurn[S]], Coroutine[Any, Any, None]] | None = None,
) -> None:
    """Hand each person's messages of these kinds to `handle`, in order, until cancelled.

    With no `user` it serves everybody, and shares the work with any replicas. `due` gives the
    wall-clock time at which the state needs a tick, whether or not a sensor is running.
    `project` makes an empty projection, which is then kept level with the person's stream.
    `ready` is called once the consumer is attached. `beside` runs meanwhile, for one `user`, and
    is given a way to change the state and send output.
    """
    spec = Spec(bus, service, state, handle, frozenset(kind.KIND for kind in kinds), due, project)
    if user is None and bus.access.role == "replica" and bus.access.credentials:
        await serve_each(bus, lambda own, name: _consume(replace(spec, bus=own), name))
    else:
        await _consume(spec, user, ready, beside)


async def _consume(
    spec: Spec[S],
    user: str | None,
    ready: Callable[[], object] = lambda: None,
    beside: Callable[[OwnTurn[S]], Coroutine[Any, Any, None]] | None = None,
) -> None:
    bus, service = spec.bus, spec.service
    deliver_to = delivery_subject(service, user)
    lanes: dict[str, Lane[S]] = {}
    arrivals: asyncio.Queue[Msg] = asyncio.Queue()

    async def arrive(raw: Msg) -> None:
        lane = lanes.get(person_of(raw) or "")
        if lane and arrivals.empty() and lane.passes_over(raw):
            with contextlib.suppress(nats.errors.Error):  # unacknowledged, it comes again
                await raw.ack()
        else:
            arrivals.put_nowait(raw)

    subscription = await bus.nats.subscribe(deliver_to, queue=service, cb=arrive)
    try:
        async with attached(bus, service, deliver_to, user), asyncio.TaskGroup() as tasks:
            if user and spec.due:
                lanes[user] = Lane(spec, user)
                tasks.create_task(lanes[user].keep_alarm())
            if user and beside:
                tasks.create_task(beside(lanes.setdefault(user, Lane(spec, user)).take_own_turn))
            ready()
            while True:
                raw = await arrivals.get()
                name = person_of(raw)
                if name is None or user not in (None, name):
                    continue
                known = lanes.pop(name, None)  # and put back last, as the most recently used
                lane = lanes[name] = known or Lane(spec, name)
                if lane.waiting < MAX_WAITING:
                    lane.waiting += 1
                    tasks.create_task(lane.receive(raw))
                if len(lanes) > KEPT_PEOPLE and _can_go(lanes[oldest := next(iter(lanes))], spec):
                    del lanes[oldest]
    finally:
        with contextlib.suppress(nats.errors.Error):
            await subscription.unsubscribe()


def _can_go(lane: Lane[S], spec: Spec[S]) -> bool:
    at_work = spec.project and time.monotonic() - lane.last_used < PROJECTION_KEPT_SECONDS
    return not (lane.waiting or at_work)
