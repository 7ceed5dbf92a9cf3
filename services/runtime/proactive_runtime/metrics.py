"""Prometheus metrics that every service has, and the listener that serves them."""

import asyncio
import contextlib

from prometheus_client import CONTENT_TYPE_LATEST, Counter, Histogram, generate_latest

HANDLED = Counter(
    "proactive_messages_total", "Messages consumed, by how it went", ["service", "kind", "outcome"]
)
HANDLING = Histogram(
    "proactive_handling_seconds", "Time taken to handle one message", ["service", "kind"]
)
PUBLISHED = Counter("proactive_published_total", "Messages published", ["kind"])


async def serve_metrics(port: int) -> asyncio.Server:
    """Listen on loopback. prometheus_client's own server wakes twice a second; this one sleeps."""
    return await asyncio.start_server(_answer, "127.0.0.1", port, limit=8192)


async def _answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    unfinished = (OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError)
    with contextlib.closing(writer), contextlib.suppress(*unfinished):
        await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 10)
        body = generate_latest()
        writer.write(
            f"HTTP/1.1 200 OK\r\nContent-Type: {CONTENT_TYPE_LATEST}\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n".encode()
            + body
        )
        await writer.drain()
