"""Who is on a shared bus, and serving each of them through a connection to their own account."""

import asyncio
import asyncio.sslproto
import contextlib
import sys
from collections.abc import Callable, Coroutine
from typing import Any, Literal

import structlog
from nats.js.api import StreamConfig
from pydantic import BaseModel, ValidationError

from proactive_runtime.bus import Bus, BusUnreachable
from proactive_runtime.bus.streams import exists
from proactive_runtime.bus.tail import Tail
from proactive_runtime.errors import ProactiveError
from proactive_runtime.process import presence

ROSTER = "roster"
"""A stream in the replicas' own account, with the latest `Entry` on `roster.<user>`."""
CONNECTING_AT_ONCE = 8
LONGEST_WAIT = 30
TLS_BUFFER_BYTES = 32 * 1024

Work = Callable[[Bus, str], Coroutine[Any, Any, None]]
log = structlog.get_logger()


class Entry(BaseModel):
    v: Literal[1] = 1
    credentials: str | None = None
    """The replicas' way into the person's account. None once they are removed."""


async def write_entry(bus: Bus, user: str, entry: Entry) -> None:
    """Only the operator makes the roster: a stream that two make at once can be left broken."""
    config = StreamConfig(
        name=ROSTER,
        subjects=[f"{ROSTER}.*"],
        max_msgs_per_subject=1,
        num_replicas=bus.access.copies,
    )

    async def make() -> None:
        if not await exists(bus, ROSTER):
            await bus.js.add_stream(config)

    await bus.persist(make)
    payload = entry.model_dump_json().encode()
    await bus.persist(lambda: bus.js.publish(f"{ROSTER}.{user}", payload))


async def has_roster(bus: Bus) -> bool:
    """Not until somebody has been enrolled."""
    return await bus.persist(lambda: exists(bus, ROSTER))


async def serve_each(bus: Bus, work: Work) -> None:
    """Run `work` for everybody on the roster, as they come and go, until cancelled."""
    _allow_many_connections()
    presence.announce(state="running")
    while not await has_roster(bus):
        await asyncio.sleep(1)
    serving: dict[str, asyncio.Task[None]] = {}
    door = asyncio.Semaphore(CONNECTING_AT_ONCE)
    async with asyncio.TaskGroup() as tasks:
        async for raw in Tail(bus, ROSTER).read(0, None):
            user = raw.subject.rpartition(".")[2]
            if earlier := serving.pop(user, None):
                earlier.cancel()
            try:
                credentials = Entry.model_validate_json(raw.data).credentials
            except ValidationError:
                log.error("Not served: enrolled by a newer release. Upgrade this one.", user=user)
                continue
            if credentials:
                serving[user] = tasks.create_task(_keep_serving(bus, user, credentials, work, door))


async def _keep_serving(
    bus: Bus, user: str, credentials: str, work: Work, door: asyncio.Semaphore
) -> None:
    """A person can do anything to their own account, and none of it may hold up others."""
    access = bus.access.model_copy(update={"credentials": credentials})
    clock, wait = asyncio.get_running_loop().time, 0.25
    while True:
        began = clock()
        try:
            async with door:
                own = await Bus.connect(bus.url, patient=True, access=access)
            async with own, asyncio.TaskGroup() as tasks:
                tasks.create_task(work(own, user))
                await _until_shut_out(own)
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            # Only our own errors are sure not to quote an activity.
            cause = str(error) if isinstance(error, ProactiveError) else type(error).__name__
            wait = 0.5 if clock() - began > LONGEST_WAIT else min(2 * wait, LONGEST_WAIT)
            log.warning("A person is not being served; trying again", user=user, cause=cause)
        await asyncio.sleep(wait)


async def _until_shut_out(bus: Bus) -> None:
    changed = asyncio.Event()
    bus.on_change.add(changed.set)
    while not bus.nats.is_closed:
        await changed.wait()
        changed.clear()
    raise BusUnreachable("The bus closed the connection.")


def _allow_many_connections() -> None:
    """Each person costs an open file, of the usual 1,024, and a TLS buffer, by default 256 KiB."""
    asyncio.sslproto.SSLProtocol.max_size = TLS_BUFFER_BYTES
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
