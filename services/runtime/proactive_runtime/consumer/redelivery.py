"""Gets a dead process's message to its successor though the clock was set back meanwhile.

nats-server times a delivery by the wall clock, so it would wait for that to catch up, with all of
the person's later messages held behind it.
"""

import asyncio
import contextlib

import nats.errors

from proactive_runtime.bus import Bus, stream_name
from proactive_runtime.bus.internals.acks import ack_subject, restart_timer
from proactive_runtime.consumer.attachment import ACK_WAIT


async def watch_redelivery(bus: Bus, user: str, service: str) -> None:
    """A message can be left in flight only by a death or a lost connection, so it looks then.

    It looks at every service's consumer, since a `service` may have more than the one of its name.
    """
    joined = asyncio.Event()
    joined.set()
    bus.on_change.add(joined.set)
    while await joined.wait():
        joined.clear()
        with contextlib.suppress(nats.errors.Error):  # such as there being no stream yet
            if bus.nats.is_connected and (left := await _in_flight(bus, user)):
                await asyncio.sleep(ACK_WAIT + 1)
                for delivery in left & await _in_flight(bus, user):
                    # "In progress" restarts its timer, and takes nothing from a replica at work.
                    await restart_timer(bus, delivery)


async def _in_flight(bus: Bus, user: str) -> set[str]:
    """The subjects that acknowledge the services' outstanding deliveries."""
    stream = stream_name(user)
    listed = (await bus.api(f"CONSUMER.LIST.{stream}"))["consumers"] or []
    return {
        ack_subject(stream, each["name"], last["stream_seq"], last["consumer_seq"])
        for each in filter(None, listed)  # one that is being deleted is null
        if each["num_ack_pending"] and each["config"].get("deliver_group") == each["name"]
        for last in [each["delivered"]]
    }
