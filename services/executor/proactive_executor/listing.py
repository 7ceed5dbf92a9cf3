"""Keeping the list of tools, and of which are ready, where proposers read it."""

import time

from proactive_executor.toolbox import Toolbox
from proactive_runtime.bus.bucket import Bucket
from proactive_schemas import MAX_MESSAGE_BYTES, TOOLS_KEY

READINESS_SECONDS = 60
"""While messages come, readiness is checked at most this often."""
IDLE_SECONDS = 600
"""And this often while none does."""


class Lister:
    def __init__(self, toolbox: Toolbox, bucket: Bucket) -> None:
        self._toolbox, self._bucket = toolbox, bucket
        self._listed_at = -float("inf")

    async def refresh(self) -> float:
        """Gives the seconds until it is next due."""
        if time.monotonic() - self._listed_at >= READINESS_SECONDS:
            self._listed_at = time.monotonic()
            await self._list()
        return IDLE_SECONDS

    async def _list(self) -> None:
        tools = await self._toolbox.listing()
        listing = tools.model_dump_json().encode()
        if len(listing) > MAX_MESSAGE_BYTES:  # MCP servers' schemas can outgrow a value on the bus.
            listing = tools.model_dump_json(exclude={"tools": {"__all__": {"parameters"}}}).encode()
        if listing != await self._bucket.get(TOOLS_KEY):
            await self._bucket.put(TOOLS_KEY, listing)
