"""`proactive resume`"""

import click

from proactive_cli.connection import on_bus
from proactive_cli.options import config_option
from proactive_schemas import Control


@click.command("resume")
@config_option
def command() -> None:
    """End a pause."""
    on_bus(lambda bus, settings: bus.publish(Control(user=settings.user, action="resume")))
    click.echo("Watching again.")
