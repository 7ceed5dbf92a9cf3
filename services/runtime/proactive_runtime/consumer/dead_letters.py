"""Reporting a message that cannot be handled, on `dead`."""

import re

from nats.aio.msg import Msg

from proactive_runtime.bus import Bus
from proactive_schemas import MAX_LINE, Content, Dead, derive_id, subject

DEAD_PAYLOAD_BYTES = 16_384

_HOLDS_CONTENT = re.compile(rb'"holds_content"\s*:\s*true')
"""In the bytes, since the message may be one that cannot be read."""


async def bury(
    bus: Bus, user: str, service: str, raw: Msg, error: str, *, own_fault: bool = False
) -> None:
    """Every service finds the same fault in an invalid message; equal ids make that one."""
    stored, payload = raw.metadata, raw.data[:DEAD_PAYLOAD_BYTES]
    is_content = raw.subject.startswith(subject(Content.KIND, ""))
    if is_content or _HOLDS_CONTENT.search(raw.data):  # a dead letter would outlast it
        payload, error = b"", error.partition(":")[0] if own_fault else error
    whose = [service] if own_fault else []
    await bus.publish(
        Dead(
            id=derive_id(stored.stream, stored.sequence.stream, stored.timestamp, *whose),
            user=user,
            time=stored.timestamp,
            subject=raw.subject[:MAX_LINE],
            error=error[:MAX_LINE],
            payload=payload.decode(errors="replace"),
            service=service,
        )
    )
