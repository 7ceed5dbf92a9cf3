"""Giving a service a durable consumer on the stream of each person that it serves."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import nats.errors
import nats.js.errors
import structlog
from nats.aio.msg import Msg
from nats.js.api import AckPolicy, ConsumerConfig, ConsumerInfo, DeliverPolicy

from proactive_runtime.bus import Bus, stream_name
from proactive_runtime.bus.streams import PREFIX
from proactive_runtime.state import is_in_this_stream, last_handled

log = structlog.get_logger()

ACK_WAIT = 5.0
"""How soon a dead process's message goes to another. A living one keeps asking for more time."""
CREATED = "$JS.EVENT.ADVISORY.STREAM.CREATED"


def delivery_subject(service: str, user: str | None) -> str:
    return f"deliver.{service}" + (f".{user}" if user else "")


async def make_consumer(bus: Bus, service: str, user: str, deliver_to: str) -> None:
    """It has as many copies as its stream, unless the bus `spares_disk`."""
    config = ConsumerConfig(
        durable_name=service,
        deliver_subject=deliver_to,
        deliver_group=service,
        ack_policy=AckPolicy.EXPLICIT,
        ack_wait=ACK_WAIT,
        max_ack_pending=1,
    )

    async def make() -> None:
        found = None
        with contextlib.suppress(nats.js.errors.NotFoundError):
            found = await bus.js.consumer_info(stream_name(user), service)
        if found and found.config.mem_storage:
            if found.config.deliver_subject != deliver_to:
                moved = found.config.evolve(deliver_subject=deliver_to)
                await bus.js.add_consumer(stream_name(user), moved)
        elif bus.spares_disk:
            await _make_in_memory(bus, service, user, config, on_disk=found)
        # On a cluster, making one, even again, is work for every node.
        elif not (found and bus.access.copies > 1 and found.config.deliver_subject == deliver_to):
            await bus.js.add_consumer(stream_name(user), config)

    await bus.persist(make)


async def _make_in_memory(
    bus: Bus, service: str, user: str, config: ConsumerConfig, on_disk: ConsumerInfo | None
) -> None:
    """It goes on from one that is `on_disk`, as release 0.1.0 kept them."""
    stream, start = stream_name(user), await _bookmark(bus, service, user)
    if on_disk and on_disk.ack_floor:
        start = max(start, on_disk.ack_floor.stream_seq + 1)
        with contextlib.suppress(nats.js.errors.NotFoundError):
            await bus.js.delete_consumer(stream, service)
    from_start = {"deliver_policy": DeliverPolicy.BY_START_SEQUENCE, "opt_start_seq": start}
    try:
        await bus.js.add_consumer(stream, config.evolve(mem_storage=True, **from_start))
    except nats.js.errors.APIError:
        await bus.js.consumer_info(stream, service)  # a replica was first, or this fails too


async def _bookmark(bus: Bus, service: str, user: str) -> int:
    """The last input that was stored with the state, whose output may still have to be sent.

    Those after it changed nothing, so they can be handled again.
    """
    handled = last_handled(await (await bus.bucket(user)).get(f"state.{service}"))
    return handled.sequence if await is_in_this_stream(bus, user, handled) else 1


@contextlib.asynccontextmanager
async def attached(
    bus: Bus, service: str, deliver_to: str, user: str | None
) -> AsyncIterator[None]:
    """With no `user`, to everybody's stream. A stream made later, or afresh, is attached too."""

    async def attach(name: str) -> None:
        with contextlib.suppress(nats.js.errors.NotFoundError):  # erased; its return is announced
            await make_consumer(bus, service, name, deliver_to)

    async def attach_everybody() -> None:
        for name in [user] if user else await bus.people():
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
    advisories = await bus.nats.subscribe(
        f"{CREATED}.{stream_name(user) if user else '*'}", cb=attach_newcomer
    )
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


def person_of(raw: Msg) -> str | None:
    """Whose stream delivered it. None for anything else that was sent to a delivery subject."""
    try:
        stream = raw.metadata.stream
    except (nats.errors.NotJSMessageError, ValueError, OverflowError, OSError):
        return None
    return stream.removeprefix(PREFIX) if stream.startswith(PREFIX) else None
