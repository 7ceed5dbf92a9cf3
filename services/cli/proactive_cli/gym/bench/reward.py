"""`proactive gym bench reward`"""

from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, plot_option, require_train_extra
from proactive_cli.options import config_option, json_option
from proactive_gym.datasets.sources import data_folder
from proactive_runtime.settings import load_settings

PLOTTED = ("official_f1", "heldout_f1", "heldout_auc", "heldout_need_auc")


@click.command("reward")
@data_option
@json_option
@plot_option
@config_option
def command(data: Path | None, as_json: bool, plot: Path | None) -> None:
    """Score the classifiers on the official split, and with each trace held out."""
    require_train_extra()
    from proactive_gym.bench.reward import run

    show(run(data_folder(data, "proactivebench"), load_settings()), as_json, plot, PLOTTED)
