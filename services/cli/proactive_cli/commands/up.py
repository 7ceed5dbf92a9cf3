"""`proactive up`"""

import asyncio
import contextlib
import os
import shutil
from functools import partial

import click
from filelock import Timeout

from proactive_admin.home_lock import owning
from proactive_admin.supervisor import states, supervise
from proactive_admin.warm_parent import WarmParent
from proactive_cli.console import Console
from proactive_cli.options import config_option, without_option
from proactive_runtime.bus.access import place
from proactive_runtime.bus.nats_server import ensure_nats_server, join_bus, wait_for_bus
from proactive_runtime.errors import Misconfigured, ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.process.footprint import stay_small
from proactive_runtime.process.lifetime import die_with_parent, until_stopped
from proactive_runtime.process.output import outlive_output
from proactive_runtime.process.roles import ROLES
from proactive_runtime.settings import Settings, load_settings
from proactive_toolkit import local_model
from proactive_toolkit.encoder_files import ensure_encoder

_DEMO = {"PROACTIVE_USER": "demo", "PROACTIVE_MODE": "demo", "PROACTIVE_TIMEZONE": "UTC"}


@click.command("up")
@without_option
@click.option("--demo", is_flag=True, help="Play two sample days, apart from your own history.")
@click.option(
    "--local-model",
    "source",
    is_flag=False,
    flag_value="",
    default=None,
    metavar="[MODEL]",
    help="Run a private language model with llama.cpp, in place of any other. MODEL is a GGUF "
    "file, or a Hugging Face repository such as Qwen/Qwen3-8B-GGUF:Q4_K_M. SmolLM2 and SmolLM3 "
    "weights are converted. By default, `local_model.source`.",
)
@config_option
def command(without: tuple[str, ...], demo: bool, source: str | None) -> None:
    """Run the bus and all services, restart any that die or hang, and stop them on Ctrl-C.

    On a shared bus it runs only this machine's share, by `nats.role`.
    """
    warm = WarmParent.branch_off()
    die_with_parent()
    outlive_output()
    home = Home.find()
    if demo:
        os.environ.update(_DEMO)
        os.environ.setdefault("PROACTIVE_LOG_LEVEL", "warning")
        without = (*without, "sensor")
        if _load(home).nats.role != "all":  # a shared bus has no room for the user `demo`
            os.environ["PROACTIVE_NATS__URL"] = "own"
    if source is not None:
        os.environ.pop("PROACTIVE_MODEL__BASE_URL", None)
        os.environ["PROACTIVE_LOCAL_MODEL__ENABLED"] = "true"
    if source:
        os.environ["PROACTIVE_LOCAL_MODEL__SOURCE"] = source
    settings = _load(home)
    configure_logs(settings.log_level)
    services = [name for name in ROLES[settings.nats.in_force.role] if name not in without]
    try:
        with owning(home):
            servers = _fetch_servers(settings, home, own_bus="bus" not in without)
            if {"agent", "reward", "executor"} & set(services):
                ensure_encoder(settings)
            if demo and "memory" in services:
                from proactive_admin.replay import try_for_reranker

                try_for_reranker(settings)
            asyncio.run(until_stopped(_run(settings, home, servers, services, warm)))
    except Timeout:
        raise Misconfigured(
            "Proactive is running already: see `proactive status`. To run a second one, give it "
            "its own PROACTIVE_HOME."
        ) from None


def _load(home: Home) -> Settings:
    try:
        return load_settings(home)
    except ProactiveError as error:
        raise Misconfigured(str(error)) from None


def _fetch_servers(settings: Settings, home: Home, *, own_bus: bool) -> list[str]:
    """Downloads happen here, where their progress and faults are seen."""
    servers = []
    if own_bus and not settings.nats.url:
        ensure_nats_server()
        servers.append("bus")
    if settings.nats.is_shared and "memory" in ROLES[settings.nats.role]:
        ensure_nats_server()
        servers.append("private-bus")
    if settings.local_model.enabled:
        local_model.prepare(settings, home)
        servers.append("model")
    return servers


async def _run(
    settings: Settings, home: Home, servers: list[str], services: list[str], warm: WarmParent | None
) -> None:
    async with contextlib.AsyncExitStack() as running:
        if warm:
            running.callback(warm.close)
        running.callback(asyncio.create_task(stay_small()).cancel)
        await running.enter_async_context(supervise(home, servers, os.environ, warm=warm))
        role, start = settings.nats.in_force.role, 0
        # A shared bus is often out of reach for a while, as when a laptop has just woken, and one
        # that was left out may yet be started. Any other that does not answer is likely mistyped.
        is_named = role == "all" and settings.nats.url
        join = partial(join_bus, patient=True) if is_named else wait_for_bus
        bus = await running.enter_async_context(await join(settings, home))
        if settings.mode == "demo":
            await bus.erase(settings.user)
            shutil.rmtree(home.data / "memory" / settings.user, ignore_errors=True)
        if role != "replica":
            await bus.enrol(settings.user)
            start = await bus.last_sequence(settings.user)
        await running.enter_async_context(supervise(home, services, os.environ, warm=warm))
        if warm:
            warm.close()
        click.echo(f"Proactive is running: {', '.join([*servers, *services])}. Ctrl-C stops it.")
        if role == "replica":
            await asyncio.Event().wait()
        if role == "desktop":
            click.echo(f"You are {settings.user} on the shared bus at {place(bus.url)}.")
        for process in states(home):
            if "inbox_url" in process:
                click.echo(f"Inbox: {process['inbox_url']}")
        if settings.mode == "demo":
            from proactive_cli.demo import play_demo

            await play_demo(bus, settings, services)
            return
        console = Console(bus, settings)
        async with console.listening():
            async for _, message in bus.follow(settings.user, after=start):
                console.overhear(message)
