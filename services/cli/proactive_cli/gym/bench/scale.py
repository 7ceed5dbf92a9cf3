"""`proactive gym bench scale`"""

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import unused_data_option
from proactive_cli.options import json_option
from proactive_cli.stopping import finished
from proactive_gym.bench.load.scale import run


@click.command("scale")
@click.option("--people", type=click.IntRange(10, 10_000), default=1_000, help="How many.")
@click.option("--seconds", type=click.FloatRange(1, 86_400), default=300, help="For how long.")
@click.option(
    "--every",
    type=click.FloatRange(0.1, 3_600),
    default=30,
    help="Seconds between one person's activities.",
)
@unused_data_option
@json_option
def command(people: int, seconds: float, every: float, as_json: bool) -> None:
    """Serve many people with two agents and two rewards, and then a tenth as many to compare.

    Each sends activities and ticks, and answers their offers. It takes about a quarter of an hour
    and 2 GB of memory, on a throw-away bus.
    """
    if seconds < every:
        raise click.BadParameter("must be at least --every.", param_hint="--seconds")
    show(finished(run(people, seconds, every)), as_json)
