"""Reading on from the sensor's place in the stream, also when the stream has gone back."""

from collections.abc import AsyncIterator

import structlog

from proactive_runtime.bus import Bus, read, stream_name
from proactive_runtime.bus.lookup import FEW, look_up
from proactive_schemas import InvalidMessage, Message

log = structlog.get_logger()


async def unheard(
    bus: Bus, user: str, heard: int, heard_at: float
) -> AsyncIterator[tuple[int, Message | None]]:
    """Each place after `heard`, with its message if that is valid and new.

    A home's own bus never goes back, but another may, after a power cut or a restored backup.
    Then all that it has stored since `heard_at` is new, or a pause would go unheeded.
    """
    last = await bus.last_sequence(user)
    if went_back := last < heard:
        log.warning("The bus has lost messages. Reading its controls again.")
    if 0 <= last - heard <= FEW:  # cheaper than a consumer
        raws = look_up(bus, stream_name(user), heard, last)
    else:
        raws = bus.tail(user, 0 if went_back else heard, last)
    async for raw in raws:
        try:
            old = went_back and raw.metadata.timestamp.timestamp() < heard_at
            yield raw.metadata.sequence.stream, None if old else read(raw)
        except InvalidMessage:
            yield raw.metadata.sequence.stream, None
    if went_back:
        yield last, None
