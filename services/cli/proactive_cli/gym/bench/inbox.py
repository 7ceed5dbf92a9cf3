"""`proactive gym bench inbox`"""

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import unused_data_option
from proactive_cli.options import json_option
from proactive_cli.stopping import finished
from proactive_gym.bench.inbox import run


@click.command("inbox")
@click.option("--days", type=click.IntRange(1, 366), default=30, help="Days of history.")
@unused_data_option
@json_option
def command(days: int, as_json: bool) -> None:
    """Time the inbox's pages with a month of history, against an empty inbox."""
    show(finished(run(days)), as_json)
