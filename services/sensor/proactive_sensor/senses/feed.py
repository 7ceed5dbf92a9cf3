"""The person's activities, whoever noticed them, for the senses that act on one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from proactive_schemas import Activity

MAX_UNREAD = 200
"""Activities that a sense has not got to. Past this, the oldest are dropped."""


class ActivityFeed:
    def __init__(self) -> None:
        self.count = 0
        self._listeners: set[asyncio.Queue[Activity]] = set()
        self._next = asyncio.Event()

    def add(self, activity: Activity) -> None:
        self.count += 1
        self._next.set()
        self._next = asyncio.Event()
        for arrivals in self._listeners:
            if arrivals.full():
                arrivals.get_nowait()
            arrivals.put_nowait(activity)

    async def __aiter__(self) -> AsyncIterator[Activity]:
        """Each from now on."""
        arrivals = asyncio.Queue[Activity](MAX_UNREAD)
        self._listeners.add(arrivals)
        try:
            while True:
                yield await arrivals.get()
        finally:
            self._listeners.discard(arrivals)

    async def passes(self, count: int, seconds: float) -> bool:
        """Whether there have been more than `count`, waiting so long for another."""
        if self.count <= count:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._next.wait()
        return self.count > count
