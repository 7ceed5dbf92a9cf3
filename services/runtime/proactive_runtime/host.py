"""The life of one service's process: `python -m proactive_runtime.host NAME`."""

import asyncio
import importlib
import os
import sys
from collections.abc import Awaitable, Callable
from importlib.metadata import version

import structlog

from proactive_runtime import local_model, nats_server, presence
from proactive_runtime.bus import Bus, BusUnreachable
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.lifetime import become, die_with_parent, until_stopped
from proactive_runtime.logs import configure_logs
from proactive_runtime.metrics import serve_metrics
from proactive_runtime.settings import Settings, load_settings

SERVERS = ("bus", "model")
SERVICES = ("sensor", "agent", "reward", "notifier", "executor")
MISCONFIGURED = 78
"""The exit status (EX_CONFIG) for a fault that restarting will not mend."""

Serve = Callable[[Bus, Settings, Home], Awaitable[None]]
log = structlog.get_logger()


def run(name: str, metrics_port: int = 0) -> int:
    """Run a service, or a server, until it is told to stop. Returns the exit status."""
    die_with_parent()
    home = Home.find()
    try:
        settings = load_settings(home)
        configure_logs(settings.log_level, name)
        if name in SERVERS:
            return _run_server(name, settings, home)
        # Each extra thread of numpy's costs memory, and nothing here is large enough to gain.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        presence.arrive(home, name)
        serve: Serve = importlib.import_module(f"proactive_{name}.service").serve
        asyncio.run(until_stopped(_host(serve, settings, home, metrics_port)))
    except (ProactiveError, ExceptionGroup) as error:
        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        if not isinstance(error, ProactiveError):
            raise
        print(f"Error in {name}: {error}", file=sys.stderr)
        return 1 if isinstance(error, BusUnreachable) else MISCONFIGURED
    finally:
        presence.leave()
    return 0


def _run_server(name: str, settings: Settings, home: Home) -> int:
    if name == "bus" and settings.nats.url:
        raise ProactiveError("`nats.url` names a bus already. Unset it to run our own.")
    if any(process["name"] == name for process in presence.present(home)):
        raise ProactiveError(f"This home's {name} is running already. See `proactive status`.")
    presence.arrive(home, name)
    if name == "bus":
        command, address = nats_server.prepare(home)
        presence.announce(nats_url=nats_server.url_of(address), port=address.port)
    else:
        command, address = local_model.prepare(settings, home)
        presence.announce(port=address.port, health="/health")
    log.info("starting", program=command[0], port=address.port)
    return become(command)


async def _host(serve: Serve, settings: Settings, home: Home, metrics_port: int) -> None:
    try:
        metrics = await serve_metrics(metrics_port)
    except OSError as error:
        raise ProactiveError(f"Cannot serve metrics: {error}. Choose another port.") from None
    presence.announce(
        metrics_url=f"http://127.0.0.1:{metrics.sockets[0].getsockname()[1]}/metrics",
        version=version("proactive-agent"),
        user=settings.user,
    )
    async with metrics, await _wait_for_bus(settings, home) as bus, asyncio.TaskGroup() as tasks:
        await bus.enrol(settings.user)
        tasks.create_task(_watch_connection(bus, settings, home))
        log.info("on the bus")
        await serve(bus, settings, home)


async def _wait_for_bus(settings: Settings, home: Home) -> Bus:
    tries = 0
    while True:
        try:
            return await Bus.connect(nats_server.bus_url(settings, home), patient=True)
        except BusUnreachable:
            tries += 1
            if tries == 30:
                log.warning("waiting for the bus: start `proactive run bus`, or check `nats.url`")
            await asyncio.sleep(0.1 if tries < 30 else 1)


async def _watch_connection(bus: Bus, settings: Settings, home: Home) -> None:
    changed = asyncio.Event()
    bus.on_change.add(changed.set)
    while await changed.wait():
        changed.clear()
        if bus.nats.is_connected:
            continue
        presence.announce(connected=False)
        while not bus.nats.is_connected:
            await asyncio.sleep(0.2)
            if bus.nats.is_closed or _has_moved(bus, settings, home):
                raise BusUnreachable("The bus has moved or shut us out; restart to join it again.")
        presence.announce(connected=True)
        log.info("back on the bus")


def _has_moved(bus: Bus, settings: Settings, home: Home) -> bool:
    try:
        return nats_server.bus_url(settings, home) != bus.url
    except BusUnreachable:
        return False


if __name__ == "__main__":
    sys.exit(run(sys.argv[1]))
