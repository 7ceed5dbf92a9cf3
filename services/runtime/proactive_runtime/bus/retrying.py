"""Which failures of a request pass, how long to wait for that, and what to say if they do not."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

import nats.errors
import nats.js.errors
import structlog

from proactive_runtime.bus.access import BusUnreachable, place
from proactive_runtime.bus.streams import NoRoom, NoStream, exists
from proactive_runtime.errors import ProactiveError

if TYPE_CHECKING:
    from proactive_runtime.bus import Bus

T = TypeVar("T")
log = structlog.get_logger()

OUTAGES = (
    TimeoutError,
    nats.errors.NoRespondersError,
    nats.errors.OutboundBufferLimitError,
    nats.js.errors.NoStreamResponseError,
    nats.js.errors.ServiceUnavailableError,
)
TRIES = 3
WRITE_TRIES = 5
"""About three seconds: enough for a stream that is being made afresh."""
CLUSTER_TRIES = 7
"""About eleven seconds: enough for an election."""
_OVER_ACCOUNT_LIMIT = 10002
_TOO_MANY_CONSUMERS = 10026


async def persist(bus: "Bus", attempt: Callable[[], Awaitable[T]], stream: str | None) -> T:
    enough = CLUSTER_TRIES if bus.access.copies > 1 else WRITE_TRIES if stream else TRIES
    tries = 0
    while True:
        try:
            with _cancellable():
                return await attempt()
        except (*OUTAGES, nats.js.errors.APIError) as error:
            if not (trouble := _passing_trouble(bus, error)):
                raise
            tries += 1
            bus.stalled.set()
            if stream and tries >= WRITE_TRIES:
                await _require(bus, stream)
            if tries == enough:
                if not bus.patient:
                    raise trouble from None
                log.warning(f"{trouble} Still trying.")
            await asyncio.sleep(min(0.1 * 2 ** min(tries, 6), 5))


def _passing_trouble(bus: "Bus", error: Exception) -> ProactiveError | None:
    code, description = (getattr(error, name, None) for name in ("err_code", "description"))
    if code == _OVER_ACCOUNT_LIMIT or "maximum bytes" in (description or ""):
        return NoRoom(
            "This person's storage on the bus is full. Free some with `proactive forget`, or "
            "have the operator raise it with `proactive people resize`."
        )
    if code == _TOO_MANY_CONSUMERS:  # the server soon drops those that were abandoned
        return BusUnreachable("Too many programs are reading this person's stream. End some.")
    if not isinstance(error, OUTAGES):
        return None
    clustered = bus.access.copies > 1
    advice = "Are most of its nodes running?" if clustered else "Is nats-server run with -js?"
    return BusUnreachable(f"JetStream does not answer at {place(bus.url)} ({error!r}). {advice}")


async def _require(bus: "Bus", stream: str) -> None:
    with contextlib.suppress(*OUTAGES):
        if not await exists(bus, stream):
            raise NoStream(
                f"The bus has no stream {stream}. Start Proactive as that user, or on a "
                "shared bus enrol them with `proactive people enrol`."
            ) from None


@contextlib.contextmanager
def _cancellable() -> Iterator[None]:
    """nats-py uses `wait_for`, which in Python 3.11 drops a cancellation that meets a result."""
    task = asyncio.current_task()
    assert task
    before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > before:
            raise asyncio.CancelledError
