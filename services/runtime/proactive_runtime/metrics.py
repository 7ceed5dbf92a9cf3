"""Prometheus metrics that several services have, and the listener that serves them.

A label takes its values from a short list in the code: never a person's name, nor any text.
"""

import asyncio
import contextlib
import time
from collections.abc import Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING

from nats.aio.msg import Msg
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.metrics_core import CounterMetricFamily
from prometheus_client.registry import Collector

from proactive_runtime.bus.connection import published
from proactive_runtime.errors import Misconfigured
from proactive_runtime.process import presence
from proactive_runtime.process.roles import SERVICES

if TYPE_CHECKING:
    from proactive_runtime.settings import Settings

LOOPBACK = "127.0.0.1"
_SECONDS = (0.005, 0.02, 0.1, 0.5, 2, 5, 15, 60, 300)

BUILD = Gauge("proactive_build_info", "The release that runs", ["service", "version"])
CONNECTED = Gauge("proactive_bus_connected", "1 while the process is on the bus")
HANDLED = Counter(
    "proactive_messages_total", "Messages consumed, by how it went", ["service", "kind", "outcome"]
)
HANDLING = Histogram(
    "proactive_handling_seconds",
    "Time taken to handle one message",
    ["service", "kind"],
    buckets=_SECONDS,
)
BACKLOG = Gauge("proactive_backlog_messages", "Messages in hand, and those that were behind them")
LAG = Gauge("proactive_lag_seconds", "How long ago the oldest message in hand was stored")
MODEL_CALLS = Counter(
    "proactive_model_calls_total", "Attempts to use the language model, by outcome", ["outcome"]
)
MODEL_SECONDS = Histogram(
    "proactive_model_seconds", "Time that the language model took to answer", buckets=_SECONDS
)

_in_hand: dict[object, Msg.Metadata] = {}


@contextlib.contextmanager
def handling(service: str, kind: str, delivery: Msg.Metadata) -> Iterator[None]:
    """Time one message. A delivery says how many wait behind it, so the bus is never polled."""
    _in_hand[key := object()] = delivery
    try:
        with HANDLING.labels(service, kind).time():
            yield
    finally:
        del _in_hand[key]


def _lag() -> float:
    now = time.time()
    return max([0.0, *(now - held.timestamp.timestamp() for held in _in_hand.values())])


class _Published(Collector):
    def collect(self) -> Iterator[CounterMetricFamily]:
        family = CounterMetricFamily("proactive_published", "Messages published", labels=["kind"])
        for kind, count in published.items():
            family.add_metric([kind], count)
        yield family


REGISTRY.register(_Published())
BACKLOG.set_function(lambda: sum(1 + held.num_pending for held in _in_hand.values()))
LAG.set_function(_lag)


async def listen(service: str, settings: "Settings", port: int = 0) -> asyncio.Server:
    """Serve metrics and announce where. prometheus_client's server wakes twice a second."""
    # A replay runs beside the real services with their settings, and is nobody's to watch.
    host = settings.metrics.host if settings.live else LOOPBACK
    if settings.live and settings.metrics.first_port and not port:
        port = settings.metrics.first_port + SERVICES.index(service)
    try:
        server = await asyncio.start_server(_answer, host, port, limit=8192)
    except (OSError, UnicodeError) as error:
        raise Misconfigured(
            f"Cannot serve metrics on {host} port {port}: {error}. Change `metrics.host` or "
            "`metrics.first_port`, or give a replica its own `--metrics-port`."
        ) from None
    disable_created_metrics()
    BUILD.labels(service, version("proactive-agent")).set(1)
    address, port = server.sockets[0].getsockname()[:2]
    address = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(address, address)
    place = f"[{address}]" if ":" in address else address
    presence.announce(metrics_url=f"http://{place}:{port}/metrics")
    return server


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
