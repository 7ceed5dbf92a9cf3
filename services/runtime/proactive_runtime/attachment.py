"""Giving a service a durable consumer on the stream of each person that it serves."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import nats.errors
import nats.js.errors
import structlog
from nats.aio.msg import Msg
from nats.js.api import AckPolicy, ConsumerConfig

from proactive_runtime.bus import PREFIX, Bus, stream_name

log = structlog.get_logger()

ACK_WAIT = 5.0
"""How soon a dead process's message goes to another. A living one keeps asking for more time."""
_CREATED = "$JS.EVENT.ADVISORY.STREAM.CREATED.*"


@contextlib.asynccontextmanager
async def attached(
    bus: Bus, service: str, deliver_to: str, user: str | None
) -> AsyncIterator[None]:
    """With no `user`, to everybody's stream, including those made later."""
    config = ConsumerConfig(
        durable_name=service,
        deliver_subject=deliver_to,
        deliver_group=service,
        ack_policy=AckPolicy.EXPLICIT,
        ack_wait=ACK_WAIT,
        max_ack_pending=1,
    )

    async def attach(name: str) -> None:
        await bus.persist(lambda: bus.js.add_consumer(stream_name(name), config))

    if user:
        await attach(user)
        yield
        return

    async def attach_everybody() -> None:
        for name in await bus.people():
            with contextlib.suppress(nats.js.errors.NotFoundError):  # erased meanwhile
                await attach(name)

    async def attach_newcomer(advisory: Msg) -> None:
        stream = advisory.subject.rpartition(".")[2]
        if stream.startswith(PREFIX):
            await attach(stream.removeprefix(PREFIX))

    async def catch_up() -> None:
        """Advisories are not stored, so a stream made during an outage is never announced."""
        while await changed.wait():
            changed.clear()
            try:
                if bus.nats.is_connected:
                    await attach_everybody()
            except nats.errors.Error as error:
                log.warning("could not look for newcomers", error=repr(error))

    changed = asyncio.Event()
    advisories = await bus.nats.subscribe(_CREATED, cb=attach_newcomer)
    bus.on_change.add(changed.set)
    watcher = asyncio.create_task(catch_up())
    try:
        await attach_everybody()
        yield
    finally:
        watcher.cancel()
        bus.on_change.discard(changed.set)
        with contextlib.suppress(nats.errors.Error):
            await advisories.unsubscribe()
