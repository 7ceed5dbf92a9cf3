"""The life of one service on the bus. Begin reading the runtime here."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from importlib.metadata import version
from typing import Any

import structlog

from proactive_runtime.bus import Bus, BusUnreachable, nats_server
from proactive_runtime.bus.nats_server import wait_for_bus
from proactive_runtime.bus.watchdog import watch_bus
from proactive_runtime.consumer.redelivery import watch_redelivery
from proactive_runtime.home import Home
from proactive_runtime.metrics import CONNECTED, listen
from proactive_runtime.process import presence
from proactive_runtime.process.footprint import stay_small
from proactive_runtime.process.roles import ROLES
from proactive_runtime.profile import keep_profile, write_profile
from proactive_runtime.settings import Settings

Serve = Callable[[Bus, Settings, Home], Coroutine[Any, Any, None]]
log = structlog.get_logger()


def serving_home(settings: Settings, home: Home) -> Home:
    """A replica serves others, so it must not see its host's own routines and trained models."""
    return Home.at(home.data / "replica") if settings.nats.in_force.role == "replica" else home


async def host(
    name: str, serve: Serve, settings: Settings, home: Home, metrics_port: int, beside: Serve
) -> None:
    """Join the bus and serve. On the person's own machine, `beside` runs next to the service."""
    metrics, role = await listen(name, settings, metrics_port), settings.nats.in_force.role
    presence.announce(version=version("proactive-agent"), user=settings.user, role=role)
    if settings.nats.url:
        presence.announce(nats_url=settings.nats.url)
    async with contextlib.AsyncExitStack() as stack:
        stack.callback(metrics.close)  # from Python 3.12, `async with` waits for idle clients
        bus = await stack.enter_async_context(await wait_for_bus(settings, home))
        bus.spares_disk = not settings.nats.url
        tasks = await stack.enter_async_context(asyncio.TaskGroup())
        CONNECTED.set_function(lambda: bus.nats.is_connected)
        tasks.create_task(_watch_connection(bus, settings, home))
        tasks.create_task(stay_small())
        if role != "replica":
            tasks.create_task(watch_bus(bus, home, settings.user))
            await bus.enrol(settings.user)
        if not settings.nats.url:
            tasks.create_task(watch_redelivery(bus, settings.user, name))
        if name in ROLES["desktop"]:
            tasks.create_task(beside(bus, settings, home))
            if settings.live:
                tasks.create_task(keep_profile(bus, settings))
                await write_profile(bus, settings)
        log.info("on the bus")
        await serve(bus, settings, serving_home(settings, home))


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
