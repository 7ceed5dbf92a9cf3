"""`proactive doctor`"""

import asyncio
import dataclasses
import importlib
import json
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

import click

from proactive_cli.options import config_option, json_option
from proactive_cli.shared_bus.checks import check_shared_bus
from proactive_cli.transcript import plain
from proactive_runtime.errors import ProactiveError
from proactive_runtime.finding import Finding
from proactive_runtime.home import Home
from proactive_runtime.host import ROLES, serving_home
from proactive_runtime.logs import configure_logs
from proactive_runtime.nats_server import ensure_nats_server, join_bus
from proactive_runtime.settings import Settings, load_settings
from proactive_runtime.supervisor import states, supervise
from proactive_schemas import Tick, new_id

Check = Callable[[Settings, Home], Awaitable[list[Finding]]]

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


@click.command("doctor")
@json_option
@config_option
def command(as_json: bool) -> None:
    """Try every part for real, and name the fix. Fails if Proactive cannot work as it is set up."""
    configure_logs("error")

    async def report() -> list[Finding]:
        findings = []
        async for finding in _examine(Home.find()):
            findings.append(finding)
            if not as_json:
                click.secho(f"{finding.status:<5}", fg=_COLOURS[finding.status], nl=False)
                click.echo(plain(f"{finding.part:<15} {finding.detail}"))
                if finding.fix:
                    click.echo(plain(f"{'':20} Fix: {finding.fix}"))
        return findings

    findings = asyncio.run(report())
    if as_json:
        click.echo(json.dumps([dataclasses.asdict(finding) for finding in findings]))
    sys.exit(any(finding.status == "fail" for finding in findings))


async def _examine(home: Home) -> AsyncIterator[Finding]:
    try:
        settings = load_settings(home)
    except ProactiveError as error:
        yield Finding("settings", "fail", str(error))
        return
    source = home.config_file if home.config_file.exists() else "The defaults"
    yield Finding("settings", "ok", f"{source}; data in {home.data}")
    checks: dict[str, Check] = {"bus": _check_bus, "services": _check_services}
    for name in ROLES[settings.nats.in_force.role]:
        checks[name] = importlib.import_module(f"proactive_{name}.checks").checks
    for name, check in checks.items():
        try:
            own = name in ("bus", "services")
            findings = await check(settings, home if own else serving_home(settings, home))
        except (ProactiveError, OSError) as error:
            findings = [Finding(name, "fail", str(error))]
        for finding in findings:
            yield finding


async def _check_bus(settings: Settings, home: Home) -> list[Finding]:
    access = settings.nats.in_force
    if access.credentials or access.role != "all":
        return await check_shared_bus(settings, home)
    if settings.nats.url or any(process["name"] == "bus" for process in states(home)):
        return [await _try_bus(settings, home)]
    ensure_nats_server()
    with tempfile.TemporaryDirectory(dir=home.folder("run")) as folder:
        scratch = Home.at(Path(folder))
        environ = {**os.environ, "PROACTIVE_HOME": folder, "PROACTIVE_LOG_LEVEL": "error"}
        async with supervise(scratch, ["bus"], environ, give_up=True):
            return [await _try_bus(settings, scratch)]


async def _try_bus(settings: Settings, home: Home) -> Finding:
    user = f"doctor-{new_id()}"
    async with await join_bus(settings, home) as bus:
        await bus.enrol(user)
        try:
            await bus.publish(Tick(user=user))
        finally:
            await bus.erase(user)
        version = bus.nats.connected_server_version
    return Finding("bus", "ok", f"nats-server {version.major}.{version.minor} stored a message.")


async def _check_services(settings: Settings, home: Home) -> list[Finding]:
    running = {process["name"] for process in states(home) if process["state"] == "running"}
    role = settings.nats.in_force.role
    if absent := [name for name in ROLES[role] if name not in running]:
        return [Finding("services", "warn", f"Not running: {', '.join(absent)}.", "proactive up")]
    who = "All five" if role == "all" else f"This {role}'s {', '.join(ROLES[role])}"
    return [Finding("services", "ok", f"{who} are on the bus.")]
