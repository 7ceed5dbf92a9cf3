"""Work that goes on after its message was acknowledged, so that `drained` can wait for it too."""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

import nats.js.errors

from proactive_runtime.bus.record import Record
from proactive_runtime.bus.streams import PREFIX, bucket_stream_name
from proactive_schemas import Lease

if TYPE_CHECKING:
    from proactive_runtime.bus import Bus

WORKING_KEY = "working"
"""Where the executor keeps a `Lease` while any job runs."""
LEASE = timedelta(seconds=15)
"""How long a dead process is waited for."""


async def say_working(bus: "Bus", user: str, working: bool) -> None:
    """Say so before the acknowledgement, again within each `LEASE`, and no more once done."""
    lease = Lease(until=datetime.now(UTC) + LEASE if working else datetime.fromtimestamp(0, UTC))
    await (await bus.bucket(user)).put(WORKING_KEY, lease.model_dump_json().encode(), durable=False)


async def is_working(bus: "Bus", stream: str) -> bool:
    call = f"STREAM.MSG.GET.{bucket_stream_name(stream.removeprefix(PREFIX))}"
    try:
        found = await bus.api(call, last_by_subj=f"$KV.{stream}.{WORKING_KEY}")
        lease = Lease.model_validate_json(Record.of(found["message"]).payload)
    except (nats.js.errors.NotFoundError, ValueError):
        return False
    # One from further ahead was written before the clock was set back.
    return timedelta() < lease.until - datetime.now(UTC) <= 2 * LEASE
