"""`proactive status`"""

import asyncio
import json
import sys

import click

from proactive_admin.recovery.report import recent_damage
from proactive_admin.shared_bus.checks import replica_states
from proactive_admin.supervisor import tried_states
from proactive_cli.options import config_option, json_option
from proactive_runtime.bus.nats_server import token_apart
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.process.roles import ROLES, SERVERS, SERVICES
from proactive_runtime.settings import load_settings

_FIELDS = ("name", "pid", "state", "metrics_url", "version")


@click.command("status")
@json_option
@config_option
def command(as_json: bool) -> None:
    """Show what is running or hung, and any damage that was mended in the last week.

    It prints the addresses of the inbox and the bus, which hold their tokens, so do not share
    them. The exit status is 1 when nothing runs.
    """
    home = Home.find()
    order = [*SERVERS, *SERVICES]
    processes = sorted(asyncio.run(tried_states(home)), key=lambda each: order.index(each["name"]))
    facts = {name: value for process in processes for name, value in process.items()}
    nats_url = facts.get("nats_url") or load_settings(home).nats.url
    apart = token_apart(nats_url or "")
    private = facts.get("private_url")
    role = facts.get("role", "all")
    replicas = _replicas(home, nats_url) if role == "desktop" else {}
    if as_json:
        services = [{name: process.get(name) for name in _FIELDS} for process in processes]
        report = {"nats_url": nats_url, "inbox_url": facts.get("inbox_url"), "services": services}
        extras: dict[str, object] = {name.lower(): value for name, value in apart.items()}
        extras |= {"replicas": replicas, "damage": recent_damage(home), "private_url": private}
        click.echo(json.dumps(report | {name: found for name, found in extras.items() if found}))
    elif processes:
        for process in processes:
            line = "{name:<11} {state:<12} pid {pid:<8}".format_map(process)
            click.echo(f"{line} {process.get('metrics_url', '')}".rstrip())
        for name, state in replicas.items():
            click.echo(f"{name:<11} {state:<12} on the shared bus")
        click.echo(f"\nBus:   {nats_url or 'none'}")
        if apart:
            click.echo("  or   " + " ".join(f"{name}={value}" for name, value in apart.items()))
        click.echo(f"Inbox: {facts.get('inbox_url', 'none')}")
        if private:
            click.echo(f"Private bus, for content and memory: {private}")
        notes = [process["note"] for process in processes if process.get("note")]
        for line in (*notes, *recent_damage(home)):
            click.echo(f"\n{line}")
    if not processes:
        sys.exit("Proactive is not running. Start it with `proactive up`.")


def _replicas(home: Home, nats_url: str | None) -> dict[str, str]:
    configure_logs("error")
    settings = load_settings(home)
    if settings.nats.url != nats_url:  # the services were given a `--config` that we were not
        return dict.fromkeys(ROLES["replica"], "unknown")
    return asyncio.run(replica_states(settings, home))
