"""The life of one service's process: `python -m proactive_runtime.host NAME`."""

import asyncio
import importlib
import sys
from collections.abc import Awaitable, Callable
from importlib.metadata import version

import structlog

from proactive_runtime import local_model
from proactive_runtime.bus import Bus, BusUnreachable, NoStream, nats_server
from proactive_runtime.bus.nats_server import wait_for_bus
from proactive_runtime.bus.watchdog import watch_bus
from proactive_runtime.consumer.redelivery import watch_redelivery
from proactive_runtime.errors import Misconfigured, ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.janitor import keep_house
from proactive_runtime.logs import configure_logs
from proactive_runtime.metrics import CONNECTED, listen
from proactive_runtime.process import presence
from proactive_runtime.process.footprint import start_small, stay_small
from proactive_runtime.process.lifetime import become, die_with_parent, until_stopped
from proactive_runtime.process.output import outlive_output
from proactive_runtime.process.roles import ROLES, SERVERS
from proactive_runtime.profile import keep_profile, write_profile
from proactive_runtime.settings import Settings, load_settings

Serve = Callable[[Bus, Settings, Home], Awaitable[None]]
log = structlog.get_logger()


def run(name: str, metrics_port: int = 0) -> int:
    """Run a service, or a server, until it is told to stop. Returns the exit status."""
    die_with_parent()
    start_small()
    outlive_output()
    home = Home.find()
    try:
        settings = load_settings(home)
        configure_logs(settings.log_level, name)
        if name in SERVERS:
            return _run_server(name, settings, home)
        if name not in ROLES[role := settings.nats.in_force.role]:
            raise ProactiveError(f'`nats.role` is "{role}", which runs {", ".join(ROLES[role])}.')
        presence.arrive(home, name)
        serve: Serve = importlib.import_module(f"proactive_{name}.service").serve
        asyncio.run(until_stopped(_host(name, serve, settings, home, metrics_port)))
    except (ProactiveError, ExceptionGroup) as error:
        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        if not isinstance(error, ProactiveError):
            raise
        print(f"Error in {name}: {error}", file=sys.stderr)
        return 1 if isinstance(error, BusUnreachable | NoStream) else Misconfigured.exit_status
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
    presence.write()
    return become(command)


def serving_home(settings: Settings, home: Home) -> Home:
    """A replica serves others, so it must not see its host's own routines and trained models."""
    return Home.at(home.data / "replica") if settings.nats.in_force.role == "replica" else home


async def _host(name: str, serve: Serve, settings: Settings, home: Home, metrics_port: int) -> None:
    metrics, role = await listen(name, settings, metrics_port), settings.nats.in_force.role
    presence.announce(version=version("proactive-agent"), user=settings.user, role=role)
    if settings.nats.url:
        presence.announce(nats_url=settings.nats.url)
    async with metrics, await wait_for_bus(settings, home) as bus, asyncio.TaskGroup() as tasks:
        CONNECTED.set_function(lambda: bus.nats.is_connected)
        tasks.create_task(_watch_connection(bus, settings, home))
        tasks.create_task(stay_small())
        if role != "replica":
            tasks.create_task(watch_bus(bus, home, settings.user))
            await bus.enrol(settings.user)
        if not settings.nats.url:
            tasks.create_task(watch_redelivery(bus, settings.user, name))
        if name in ROLES["desktop"]:
            tasks.create_task(keep_house(bus, settings, home))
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


if __name__ == "__main__":
    sys.exit(run(sys.argv[1]))
