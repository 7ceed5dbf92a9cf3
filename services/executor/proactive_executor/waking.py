"""Sleeping until something is due, or until a message comes.

Timers stand still while a laptop sleeps. The sensor's first tick afterwards wakes each sleeper,
which then reads the clock.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from proactive_runtime.bus import BusUnreachable, NoStream
from proactive_runtime.bus.nats_server import join_bus
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Tick


class Waker:
    def __init__(self) -> None:
        self._sleepers: list[asyncio.Event] = []

    def wake(self) -> None:
        for woken in self._sleepers:
            woken.set()

    async def repeat(self, act: Callable[[], Awaitable[float | None]]) -> None:
        """`act` gives the seconds until it is next due, or None if only a message makes it so."""
        self._sleepers.append(woken := asyncio.Event())
        while True:
            woken.clear()
            seconds = await act()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await woken.wait()


async def wake_executor(settings: Settings, home: Home) -> None:
    """For a command that has left it a reminder. One that is not running looks when it starts."""
    with suppress(BusUnreachable, NoStream):
        async with await join_bus(settings, home) as bus:
            await bus.publish(Tick(user=settings.user))
