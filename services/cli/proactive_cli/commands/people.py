"""`proactive people`"""

import asyncio
import contextlib
import dataclasses
import json
import re
import sys
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

import click
import nats.errors

from proactive_admin.settings_file import save_settings
from proactive_admin.shared_bus import claims, handouts, register
from proactive_admin.shared_bus.certificates import LIFETIME, lasting_authority
from proactive_admin.shared_bus.expiry import expiring
from proactive_admin.shared_bus.nodes import (
    nodes_of,
    parse_nodes,
    run_node,
    write_certificates,
    write_node,
)
from proactive_admin.shared_bus.office import Office, Standing
from proactive_cli.options import json_option, yes_option
from proactive_cli.questions import agrees
from proactive_runtime.bus import Bus
from proactive_runtime.bus.access import place
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import load_settings
from proactive_schemas import USER_PATTERN

DEFAULT_MEGABYTES = 256
_MEGABYTES = click.IntRange(16, 2**20)

_folder_option = click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda _context, _option, path: path or Home.find().data / "shared-bus",
    help="Where the bus's keys are kept. By default, `shared-bus` in the data folder.",
)


@click.group("people")
def command() -> None:
    """Set up a shared bus, and enrol people on it."""
    configure_logs("error")


@command.command("setup")
@click.argument("addresses", nargs=-1, required=True, metavar="HOST[:PORT[:ROUTE_PORT]]...")
@_folder_option
def setup(addresses: tuple[str, ...], folder: Path) -> None:
    """Make the keys, and a folder for each of 1, 3 or 5 nodes, named as others will dial them."""
    nodes = parse_nodes(addresses)
    if (folder / register.FILE_NAME).exists():
        raise ProactiveError(
            f"A bus is set up in {folder} already, and new keys would shut everybody out. For a "
            "second one, give another --folder."
        )
    made = register.Register(urls=[node.url for node in nodes])
    places = [folder / name for name in nodes_of(made)]
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for node, node_folder in zip(nodes, places, strict=True):
            write_node(node_folder, node, nodes, made)
        access = made.access(claims.credentials_for(made.replicas, "replica"), "replica")
        handouts.write_replica_file(folder / handouts.REPLICA_FILE, access)
        made.save(folder)
    except OSError as error:
        raise ProactiveError(f"Cannot write in {folder}: {error.strerror}.") from None
    click.echo(f"Keep {folder / register.FILE_NAME} secret, and back it up. Next:")
    for node, node_folder in zip(nodes, places, strict=True):
        click.echo(f"  on {node.host}: proactive people node {node_folder}")
    click.echo(f"  on each replica: proactive up --config {folder / handouts.REPLICA_FILE}")
    click.echo("  here: proactive people enrol NAME")


@command.command("node")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def node(folder: Path) -> None:
    """Run one node in the foreground, from the folder that `setup` made for it."""
    sys.exit(run_node(folder))


@command.command("renew")
@click.argument("names", nargs=-1, metavar="[NODE]...")
@click.option(
    "--days", type=click.IntRange(1, 36_500), default=LIFETIME.days, help="How long they last."
)
@_folder_option
def renew(names: tuple[str, ...], days: int, folder: Path) -> None:
    """Make new certificates for all nodes, or for those named, such as node-2.

    Nobody is enrolled again, and no data is touched. The bus need not be running, and the old
    certificates may have expired. They stay valid until their own date.
    """
    with register.opened(folder) as opened:
        nodes = nodes_of(opened)
        if unknown := [name for name in names if name not in nodes]:
            raise ProactiveError(f"There is no node {unknown[0]}. There are {', '.join(nodes)}.")
        chosen = {name: nodes[name] for name in names or nodes}
        try:
            opened.authority = lasting_authority(opened.authority)
            opened.save(folder)
            for name, node in chosen.items():
                write_certificates(folder / name, node, opened, timedelta(days))
        except OSError as error:
            raise ProactiveError(f"Cannot write in {folder}: {error.strerror}.") from None
    click.echo(f"Renewed for {days:,} days. For one node at a time, copy node.pem, node.key and")
    click.echo("authority.pem to the folder that it runs from, and restart it:")
    for name, node in chosen.items():
        click.echo(f"  from {folder / name}, to {node.host}")
    click.echo("Before the next, wait until `proactive doctor` on a replica finds every copy.")


@command.command("enrol")
@click.argument("name")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write their file. By default, NAME.toml.",
)
@click.option(
    "--megabytes", type=_MEGABYTES, help=f"Their storage. By default, {DEFAULT_MEGABYTES}."
)
@click.option("--again", is_flag=True, help="Replace lost credentials. Their data is kept.")
@_folder_option
def enrol(name: str, out: Path | None, megabytes: int | None, again: bool, folder: Path) -> None:
    """Give a person an account, and write the file that lets them in."""
    if not re.fullmatch(USER_PATTERN, name):
        raise ProactiveError(f"{name!r} cannot be a name. Use 1 to 64 of A-Z, a-z, 0-9, _ and -.")
    out = out or Path(f"{name}.toml")
    with _office(folder) as office:
        known = office.register.account_of(name) if again else office.register.people.get(name)
        if known and known.holder and not again:
            raise ProactiveError(f"{name} is enrolled already. For new credentials, add --again.")
        if out.exists() and not (known and handouts.is_person_file(out, name)):
            raise ProactiveError(f"{out} exists already. Name another file with --out.")
        megabytes = megabytes or (known.megabytes if known else DEFAULT_MEGABYTES)
        asyncio.run(office.enrol(name, megabytes, out))
    click.echo(f"Enrolled {name}. Pass {out} to them privately; they run:")
    click.echo(f"  proactive people join {out.name}")


@command.command("join")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--previews/--no-previews",
    default=None,
    help="Whether findings made from your pages, errors and documents may cross the bus.",
)
def join(file: Path, previews: bool | None = None) -> None:
    """Put this machine on a shared bus, with the file from its operator."""
    given = load_settings(Home(file, file.parent), {})
    if not (given.nats.url and given.nats.credentials and given.nats.role == "desktop"):
        raise ProactiveError(f"{file} is not a person's file from `proactive people enrol`.")

    async def knock(url: str) -> None:
        async with await Bus.connect(url, access=given.nats) as bus:
            await bus.enrol(given.user)

    asyncio.run(knock(given.nats.url))
    home = Home.find()
    load_settings(home, {})  # a file that cannot be read is not rewritten
    if previews is None:
        previews = agrees(
            "Offers can quote your pages, errors and documents. The operator could read those "
            "quotations. Allow that?"
        )
    save_settings(home, handouts.membership(given) | {"content.shared_bus": previews})
    at = place(given.nats.url)
    click.echo(f"You are {given.user} on the bus at {at}; see {home.config_file}.")
    click.echo("Your activity will be kept there, where its operator can read it.")
    if not previews:
        click.echo("Offers will rest on titles alone, until you set `content.shared_bus`.")
    click.echo("Start, or restart, `proactive up`.")


@command.command("list")
@json_option
@_folder_option
def list_people(as_json: bool, folder: Path) -> None:
    """Show everybody, with their storage and the services that are taking their messages.

    It also warns of a node's certificate that expires within 90 days.
    """

    async def ask(office: Office) -> list[Standing]:
        for found in await expiring(office.register.urls):
            click.echo(f"{found.detail} Run `proactive people renew`.", err=True)
        return [await office.standing(name) for name in sorted(office.register.people)]

    with _office(folder) as office:
        standings = asyncio.run(ask(office))
    if as_json:
        click.echo(json.dumps([dataclasses.asdict(standing) for standing in standings]))
        return
    for one in standings:
        click.echo(
            f"{one.name:<16} {one.messages:>8} messages  {one.used_megabytes:>6} of "
            f"{one.megabytes} MiB  served by {', '.join(one.served_by) or 'nothing'}"
        )
    if not standings:
        click.echo("Nobody is enrolled. Run `proactive people enrol NAME`.")


@command.command("resize")
@click.argument("name")
@click.argument("megabytes", type=_MEGABYTES)
@_folder_option
def resize(name: str, megabytes: int, folder: Path) -> None:
    """Change how much a person may store."""
    with _office(folder) as office:
        asyncio.run(office.resize(name, megabytes))
    click.echo(f"{name} may store {megabytes} MiB.")


@command.command("remove")
@click.argument("name")
@yes_option
@_folder_option
def remove(name: str, yes: bool, folder: Path) -> None:
    """Shut a person out, and erase their messages and state."""
    with _office(folder) as office:
        office.register.account_of(name)
        if not yes:
            click.confirm(
                f"Erase all that the bus holds of {name}, for good?", abort=True, err=True
            )
        asyncio.run(office.remove(name))
    click.echo(f"Removed {name}.")


@contextlib.contextmanager
def _office(folder: Path) -> Iterator[Office]:
    with register.opened(folder) as opened:
        try:
            yield Office(folder, opened)
        except nats.errors.Error as error:
            raise ProactiveError(f"The bus refused a step ({error}). Run this again.") from None
