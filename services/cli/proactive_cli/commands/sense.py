"""`proactive sense`: give Proactive one recording, picture or video."""

from pathlib import Path

import click

from proactive_cli.connection import on_bus
from proactive_cli.options import config_option
from proactive_cli.stopping import finished
from proactive_cli.transcript import plain
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings, load_settings
from proactive_schemas import Activity
from proactive_sensor.privacy import Privacy
from proactive_sensor.senses.media import perceive, sense_for
from proactive_sensor.senses.outlet import Outlet


@click.command("sense")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--as",
    "sense",
    type=click.Choice(["audio", "vision"]),
    help="Take it for this, whatever the file's name says.",
)
@click.option("--dry-run", is_flag=True, help="Only print it. Proactive need not be running.")
@config_option
def command(file: Path, sense: str | None, dry_run: bool) -> None:
    """Hear a recording, or see a picture or a video, and report it as activity.

    The file is left as it is. The first use downloads a model.
    """
    chosen, home = sense or sense_for(file), Home.find()

    async def read(settings: Settings) -> list[Activity]:
        click.echo(f"Reading {file.name} …", err=True)
        return await perceive(chosen, file, settings)

    async def report(bus: Bus, settings: Settings) -> list[Activity]:
        outlet = await Outlet.open(bus, settings, home)
        if outlet.paused():
            raise ProactiveError("Proactive is paused. Run `proactive resume` first.")
        async with outlet.perceiving():
            return await outlet.report(*await read(settings))

    if dry_run:
        settings = load_settings(home)
        privacy = Privacy.of(settings)
        activities = list(filter(None, map(privacy.screen, finished(read(settings)))))
    else:
        activities = on_bus(report)
    for activity in activities:
        click.echo(plain(activity.text))
    if not activities:
        click.echo("Nothing was found that may be reported.", err=True)
