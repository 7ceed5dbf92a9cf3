"""Reading a stream in order, a batch at a time, across restarts of the server."""

import asyncio
import contextlib
import json
import time
from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING

import nats.errors
from nats.aio.msg import Msg
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy

if TYPE_CHECKING:
    from proactive_runtime.bus import Bus

BATCH = 256
MAX_BATCH_BYTES = 8 * 2**20
WAIT_SECONDS = 60
PULSE_SECONDS = 4
"""On a cluster the reader lives on one node, which may die while our connection lasts."""
FORGOTTEN_SECONDS = 10.0
"""The server drops a consumer left this long without a request, and then ignores requests."""


class Tail:
    """nats-py's `fetch` waits for a full batch, so this asks the pull API directly."""

    def __init__(self, bus: "Bus", stream: str) -> None:
        self._bus = bus
        self._stream = stream

    async def read(self, after: int, until: int | None) -> AsyncGenerator[Msg]:
        while until is None or after < until:
            async with contextlib.aclosing(self._session(after, until is not None)) as session:
                async for raw in session:
                    if raw is None:
                        return
                    after = raw.metadata.sequence.stream
                    yield raw
                    if until is not None and after >= until:
                        return

    async def _session(self, after: int, finite: bool) -> AsyncGenerator[Msg | None]:
        """One throw-away consumer's messages, until in doubt. None: a finite read has ended."""
        config = ConsumerConfig(
            deliver_policy=DeliverPolicy.BY_START_SEQUENCE,
            opt_start_seq=after + 1,
            ack_policy=AckPolicy.NONE,
            inactive_threshold=FORGOTTEN_SECONDS,
            mem_storage=True,
        )
        bus, inbox = self._bus, self._bus.nats.new_inbox()
        # For minutes a cluster still places readers on a node that has died, so ask again soon.
        limits = iter((1.0, 1.0, 2.0) if bus.access.copies > 1 else ())
        consumer = await bus.persist(
            lambda: bus.js.add_consumer(self._stream, config, timeout=next(limits, None))
        )
        arrivals: asyncio.Queue[Msg | None] = asyncio.Queue()
        subscription = await bus.nats.subscribe(inbox, cb=arrivals.put)
        pull = f"$JS.API.CONSUMER.MSG.NEXT.{self._stream}.{consumer.name}"
        request, patience = _pull_request(finite, clustered=bus.access.copies > 1)

        def interrupt() -> None:
            arrivals.put_nowait(None)

        bus.on_change.add(interrupt)
        try:
            asked = time.monotonic()
            while time.monotonic() - asked < FORGOTTEN_SECONDS / 2:
                asked = time.monotonic()
                await bus.nats.publish(pull, request, reply=inbox)
                size = 0
                for _ in range(BATCH):
                    raw = await _next(arrivals, patience)
                    if raw is None:
                        return
                    if raw.reply:
                        yield raw
                        size += len(raw.data)
                        # The server may end a batch that has filled up without a word.
                        if size > MAX_BATCH_BYTES // 2:
                            return
                        continue
                    status = (raw.headers or {}).get("Status")
                    if status not in ("404", "408"):  # anything but "no more for now"
                        await asyncio.sleep(0.1)
                        return
                    if status == "404":
                        yield None
                    elif time.monotonic() - asked < patience - FORGOTTEN_SECONDS / 4:
                        asked = time.monotonic()  # it has only just expired, so the consumer lives
                    break
        except TimeoutError:
            return
        finally:
            bus.on_change.discard(interrupt)
            with contextlib.suppress(nats.errors.Error):
                await subscription.unsubscribe()
                if bus.access.credentials:  # an account may have only so many
                    delete = f"$JS.API.CONSUMER.DELETE.{self._stream}.{consumer.name}"
                    await bus.nats.publish(delete, reply=inbox)


def _pull_request(finite: bool, *, clustered: bool) -> tuple[bytes, float]:
    """With the seconds of silence after which the consumer is given up."""
    request: dict[str, int] = {"batch": BATCH, "max_bytes": MAX_BATCH_BYTES}
    if finite:
        request["no_wait"] = True
    elif clustered:  # where a new consumer is dear, so one is kept for longer
        request |= {"expires": 15 * WAIT_SECONDS * 10**9, "idle_heartbeat": PULSE_SECONDS * 10**9}
    else:
        request["expires"] = WAIT_SECONDS * 10**9
    return json.dumps(request).encode(), 2 * PULSE_SECONDS if clustered else WAIT_SECONDS + 5


async def _next(arrivals: asyncio.Queue[Msg | None], patience: float) -> Msg | None:
    """Heartbeats only renew the patience."""
    while True:
        async with asyncio.timeout(patience):
            raw = await arrivals.get()
        if raw is None or raw.reply or (raw.headers or {}).get("Status") != "100":
            return raw
