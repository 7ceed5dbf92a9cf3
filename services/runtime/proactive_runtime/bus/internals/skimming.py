"""Reading a whole stream from our own server's files, many times faster than it can send it."""

from pathlib import Path

from proactive_runtime.bus import Bus
from proactive_runtime.bus.internals.blocks import live_records
from proactive_runtime.bus.internals.layout import blocks_of, folder_for
from proactive_runtime.bus.record import Record

TRIES = 3
"""Content may be erased just then."""


async def skim(bus: Bus, store: Path, stream: str) -> list[Record] | None:
    """In order, and without headers. None unless they are as many as the server counts."""
    for _ in range(TRIES):
        state = (await bus.api(f"STREAM.INFO.{stream}"))["state"]
        blocks = (path.read_bytes() for path in blocks_of(folder_for(store, stream)))
        try:
            records = live_records(blocks, state["first_seq"], state["last_seq"])
        except OSError:  # a block has just gone
            continue
        if records is not None and len(records) == state["messages"]:
            return records
    return None
