"""Runs the inbox's web server inside the notifier's event loop, from its first visitor on."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from proactive_notifier.inbox.address import Address, listen
from proactive_notifier.inbox.mirror import Mirror
from proactive_runtime.bus import Bus
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings


@asynccontextmanager
async def running_inbox(
    bus: Bus, settings: Settings, home: Home, mirror: Mirror | None = None
) -> AsyncIterator[Address]:
    listener, address = listen(home.folder() / "inbox.json", settings.inbox.port)
    mirror = mirror or Mirror(bus, settings)

    async def serve() -> None:
        await _first_visitor(listener)
        from proactive_notifier.inbox.app import inbox_app
        from proactive_runtime.web_server import serving

        async with serving(inbox_app(bus, home, mirror, address), listener):
            await asyncio.Event().wait()

    with listener:
        async with asyncio.TaskGroup() as tasks:
            server, following = tasks.create_task(serve()), tasks.create_task(mirror.follow())
            try:
                yield address
            finally:
                mirror.close()
                server.cancel()
                # Python 3.11's wait_for loses a cancellation that coincides with a message.
                while following.cancel():
                    await asyncio.wait([following], timeout=0.1)


async def _first_visitor(listener: socket.socket) -> None:
    """Until then the notifier does without the web libraries. Windows' loop cannot wait for it."""
    loop, knocked = asyncio.get_running_loop(), asyncio.Event()
    with suppress(NotImplementedError):
        loop.add_reader(listener, knocked.set)
        try:
            await knocked.wait()
        finally:
            loop.remove_reader(listener)
