"""Runs the inbox's web server inside the notifier's event loop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from proactive_notifier.inbox import actions, pages, personas
from proactive_notifier.inbox.address import Address, listen
from proactive_notifier.inbox.guard import Guard
from proactive_notifier.inbox.mirror import Mirror
from proactive_runtime.bus import Bus
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings


class _Server(uvicorn.Server):
    """uvicorn's own wakes ten times a second, and takes over the process's signals."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stop = asyncio.Event()

    async def main_loop(self) -> None:
        await self.stop.wait()

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()


@asynccontextmanager
async def running_inbox(bus: Bus, settings: Settings, home: Home) -> AsyncIterator[Address]:
    listener, address = listen(home.folder() / "inbox.json", settings.inbox.port)
    mirror = Mirror(bus, settings)
    config = uvicorn.Config(
        Guard(_app(mirror), address),
        lifespan="off",
        ws="none",
        proxy_headers=False,
        log_config=None,
        log_level="error",
        access_log=False,  # it would record the token
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    async with asyncio.TaskGroup() as tasks:
        following = tasks.create_task(mirror.follow())
        # Outside the group, so that cancelling us leaves it to close its connections in good order.
        serving = asyncio.create_task(server.serve([listener]))
        try:
            await mirror.loaded(seconds=1)
            yield address
        finally:
            mirror.close()
            server.stop.set()
            await serving
            # Python 3.11's wait_for loses a cancellation that coincides with a message.
            while following.cancel():
                await asyncio.wait([following], timeout=0.1)


def _app(mirror: Mirror) -> Starlette:
    static = Mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app = Starlette(
        routes=[*pages.ROUTES, *actions.ROUTES, *personas.ROUTES, static],
        exception_handlers={HTTPException: pages.problem},
    )
    app.state.mirror = mirror
    return app
