"""Waiting until a stream's consumers have handled all of it."""

import asyncio
import contextlib
from collections.abc import Collection
from typing import TYPE_CHECKING

import nats.errors
from nats.aio.msg import Msg

from proactive_runtime.bus.internals.acks import ack_patterns, acknowledged
from proactive_runtime.bus.working import is_working

if TYPE_CHECKING:
    from proactive_runtime.bus import Bus

RECHECK_SECONDS = 0.5
WORKING_SECONDS = 0.05


async def wait_until_drained(
    bus: "Bus", stream: str, services: Collection[str], jobs: bool = True
) -> int:
    """Overhears the acknowledgements, because polling would take the CPU from the services."""
    handled: dict[str, int] = {}
    awaited: set[str] = set()
    last, overdue = 0, False
    caught_up = asyncio.Event()

    def note(consumer: str, sequence: int) -> None:
        handled[consumer] = max(sequence, handled.get(consumer, 0))

    def is_drained() -> bool:
        return all(handled.get(consumer, 0) >= last for consumer in awaited)

    async def overhear(ack: Msg) -> None:
        if ack.data in (b"", b"+ACK"):
            note(*acknowledged(ack.subject, stream))
            if is_drained():
                caught_up.set()

    subscriptions = [await bus.nats.subscribe(each, cb=overhear) for each in ack_patterns(stream)]
    try:
        while True:
            if not caught_up.is_set():
                awaited = set(services)
                listed = (await bus.api(f"CONSUMER.LIST.{stream}"))["consumers"] or []
                for consumer in filter(None, listed):  # one that is being deleted is null
                    note(consumer["name"], consumer["ack_floor"]["stream_seq"])
                    # The last message may have been erased before this one came to it.
                    if overdue and not (consumer["num_pending"] or consumer["num_ack_pending"]):
                        note(consumer["name"], last)
                    if consumer.get("push_bound") and consumer["config"].get("deliver_group"):
                        awaited.add(consumer["name"])
            # Only what was handled before the question counts: later work may have added output.
            least = min((handled.get(consumer, 0) for consumer in awaited), default=None)
            if jobs and await is_working(bus, stream):
                await asyncio.sleep(WORKING_SECONDS)
                continue
            last = int((await bus.api(f"STREAM.INFO.{stream}"))["state"]["last_seq"])
            if least is None or least >= last:
                return last
            overdue = False
            if is_drained():
                caught_up.set()
                continue
            caught_up.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(RECHECK_SECONDS):
                    await caught_up.wait()
            overdue = not caught_up.is_set()
    finally:
        for subscription in subscriptions:
            with contextlib.suppress(nats.errors.Error):
                await subscription.unsubscribe()
