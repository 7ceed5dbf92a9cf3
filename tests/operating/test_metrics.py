import asyncio
import socket

import pytest
from prometheus_client import REGISTRY

from proactive_runtime.consumer import consume
from proactive_runtime.errors import Misconfigured
from proactive_runtime.metrics import listen
from proactive_runtime.settings import Settings
from proactive_runtime.state import State
from proactive_schemas import Tick
from tests.harness.bus import eventually


async def test_backlog_and_lag_show_a_stuck_service_and_then_clear(bus, seen, run_service):
    def gauges():
        names = ("proactive_backlog_messages", "proactive_lag_seconds")
        return tuple(REGISTRY.get_sample_value(name) for name in names)

    released = asyncio.Event()

    async def serve(bus, *_):
        await consume(bus, "stuck", State, lambda *_: released.wait(), kinds=[Tick], user="me")

    for _ in range(7):
        await bus.publish(Tick())
    await run_service(serve)
    await eventually(lambda: gauges()[1] > 0.2)
    assert gauges()[0] == 7
    released.set()
    await seen.settle("stuck")
    assert gauges() == (0, 0)


async def test_a_taken_port_is_named_and_a_replay_never_takes_it():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        metrics = {"first_port": port - 2}
        with pytest.raises(Misconfigured, match=f"port {port}.*metrics.first_port"):
            await listen("reward", Settings(metrics=metrics))
        replay = Settings(metrics=metrics | {"host": "127.0.0.2"}, mode="replay")
        async with await listen("reward", replay) as server:
            assert server.sockets[0].getsockname()[0] == "127.0.0.1"
