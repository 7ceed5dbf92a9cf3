"""A web server inside a service's own event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

import uvicorn
from starlette.types import ASGIApp

MAX_CONNECTIONS = 128
MAX_HEADER_BYTES = 2**16
LIMITS: dict[str, Any] = {
    "http": "h11",  # the other parser, taken if it is installed, reads headers of any length
    "h11_max_incomplete_event_size": MAX_HEADER_BYTES,
    "limit_concurrency": MAX_CONNECTIONS,
}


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
async def serving(
    app: ASGIApp, listener: socket.socket, certificate: Path | None = None
) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        log_config=None,
        log_level="error",
        access_log=False,  # it would record a token
        timeout_graceful_shutdown=1,
        ssl_certfile=certificate,
        **LIMITS,
    )
    config.load()
    server = _Server(config)
    # A task of its own, so that cancelling us leaves it to close its connections in good order.
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.stop.set()
        await task
