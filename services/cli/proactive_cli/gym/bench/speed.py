"""`proactive gym bench speed`"""

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import unused_data_option
from proactive_cli.options import json_option
from proactive_cli.stopping import finished
from proactive_gym.bench.load.speed import run


@click.command("speed")
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(["idle", "growth", "starting", "pace", "prepared", "forgetting"]),
    help="Measure this part alone. May be repeated.",
)
@click.option("--quick", is_flag=True, help="A short trial, whose figures are rough.")
@unused_data_option
@json_option
def command(only: tuple[str, ...], quick: bool, as_json: bool) -> None:
    """Measure latency, throughput, idle cost, growth and starting, each beside its floor.

    It takes about half an hour, most of it waiting, on throw-away homes.
    """
    show(finished(run(only, quick=quick)), as_json)
