"""`proactive gym bench replicas`"""

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import unused_data_option
from proactive_cli.options import json_option
from proactive_cli.stopping import finished
from proactive_gym.bench.load.replicas import run
from proactive_runtime.settings import load_settings


@click.command("replicas")
@click.option("--seconds", type=click.FloatRange(1, 3_600), default=60, help="For each of the two.")
@unused_data_option
@json_option
def command(seconds: float, as_json: bool) -> None:
    """Count the moments that one agent puts to the language model, and then two agents.

    It calls the model in your settings without a pause, with made-up activity. A paid one bills
    for every call.
    """
    show(finished(run(load_settings().model, seconds)), as_json)
