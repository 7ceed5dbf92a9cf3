"""`proactive gym bench offers`"""

from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, plot_option, require_train_extra
from proactive_cli.options import config_option, json_option
from proactive_gym.datasets.sources import data_folder
from proactive_runtime.settings import load_settings

PLOTTED = ("f1", "speaking_rate", "false_alarm", "top_quarter_false_alarm")


@click.command("offers")
@data_option
@json_option
@plot_option
@config_option
def command(data: Path | None, as_json: bool, plot: Path | None) -> None:
    """At each labelled moment, let the trigger and filter choose an offer or stay silent."""
    require_train_extra()
    from proactive_gym.bench.offers import run

    show(run(data_folder(data, "proactivebench"), load_settings()), as_json, plot, PLOTTED)
