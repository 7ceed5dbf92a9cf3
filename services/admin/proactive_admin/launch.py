"""Starting one process, a service or a server: `python -m proactive_admin.launch NAME`."""

import asyncio
import gc
import importlib
import os
import sys
import time

import structlog
from filelock import FileLock

from proactive_admin.erasing.janitor import keep_house
from proactive_runtime.bus import BusUnreachable, NoStream, nats_server, private
from proactive_runtime.errors import Misconfigured, NeedsRestart, ProactiveError, mendable
from proactive_runtime.first_run import note_first_run
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.process import presence
from proactive_runtime.process.footprint import start_small
from proactive_runtime.process.lifetime import (
    GRACE_SECONDS,
    PARENT_VARIABLE,
    become,
    die_with_parent,
    until_stopped,
)
from proactive_runtime.process.output import outlive_output, use_utf8
from proactive_runtime.process.roles import REPLICATED, ROLES, SERVERS
from proactive_runtime.service import Serve, host
from proactive_runtime.settings import Settings, load_settings
from proactive_toolkit import local_model
from proactive_toolkit.model_host import keep_models_apart

log = structlog.get_logger()


def run(name: str, metrics_port: int = 0) -> int:
    """Run a service, or a server, until it is told to stop. Returns the exit status."""
    supervisor = int(os.environ.get(PARENT_VARIABLE, 0))
    die_with_parent()
    start_small()
    use_utf8()
    outlive_output()
    home = Home.find()
    try:
        settings = load_settings(home)
        configure_logs(settings.log_level, name)
        note_first_run(home)
        if name in SERVERS:
            return _run_server(name, settings, home, supervisor)
        if name not in ROLES[role := settings.nats.in_force.role]:
            raise ProactiveError(f'`nats.role` is "{role}", which runs {", ".join(ROLES[role])}.')
        _arrive(home, name, supervisor)
        if role != "replica":
            keep_models_apart()
        serve: Serve = importlib.import_module(f"proactive_{name}.service").serve
        gc.freeze()  # or each full collection would look through all that was imported
        asyncio.run(until_stopped(host(name, serve, settings, home, metrics_port, keep_house)))
    except (ProactiveError, NeedsRestart, ImportError, ExceptionGroup) as error:
        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        if isinstance(error, ImportError):
            error = mendable(error) or error
        if not isinstance(error, ProactiveError | NeedsRestart):
            raise
        print(f"Error in {name}: {error}", file=sys.stderr)
        may_pass = isinstance(error, BusUnreachable | NoStream | NeedsRestart)
        return 1 if may_pass else Misconfigured.exit_status
    finally:
        presence.leave()
    return 0


def _arrive(home: Home, name: str, supervisor: int) -> None:
    """Refuse to be a second copy, before anything of the first's has been touched."""
    patience = time.monotonic() + 2 * GRACE_SECONDS
    with FileLock(home.folder("run") / f"{name}.lock"):
        while first := name not in REPLICATED and _running(home, name):
            # One whose supervisor was killed is about to stop.
            orphaned = first.get("supervisor") and not presence.is_alive(first["supervisor"])
            if not orphaned or time.monotonic() > patience:
                apart = f"To run it apart from the rest, use `proactive up --without {name}`."
                raise ProactiveError(
                    f"This home's {name} is running already, as process {first['pid']}. "
                    + ("See `proactive status`." if name in SERVERS else apart)
                )
            time.sleep(0.1)
        presence.arrive(home, name)
        presence.announce(supervisor=supervisor)


def _running(home: Home, name: str) -> presence.Record | None:
    return next((process for process in presence.present(home) if process["name"] == name), None)


def _run_server(name: str, settings: Settings, home: Home, supervisor: int) -> int:
    if name == "bus" and settings.nats.url:
        raise ProactiveError("`nats.url` names a bus already. Unset it to run our own.")
    _arrive(home, name, supervisor)
    if name == "bus":
        from proactive_admin.recovery.start import prepare_sound_bus

        command, address = prepare_sound_bus(settings, home)
        presence.announce(nats_url=nats_server.url_of(address), port=address.port)
    elif name == private.SERVER:
        command, address = private.prepare(home)
        presence.announce(private_url=nats_server.url_of(address), port=address.port)
    else:
        command, address = local_model.prepare(settings, home)
        presence.announce(port=address.port, health="/health")
    log.info("starting", program=command[0], port=address.port)
    presence.write()
    return become(command)


if __name__ == "__main__":
    sys.exit(run(sys.argv[1]))
