"""`proactive gym bench variety`"""

from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, require_train_extra
from proactive_cli.options import config_option, json_option
from proactive_gym.datasets.sources import data_folder
from proactive_runtime.settings import load_settings


@click.command("variety")
@data_option
@click.option("--seed", type=click.IntRange(0), default=0, help="Decides the generated people.")
@json_option
@config_option
def command(data: Path | None, seed: int, as_json: bool) -> None:
    """Generate 6,790 events without a model, and set their variety beside the real traces'."""
    require_train_extra()
    from proactive_gym.bench.variety import run

    show(run(data_folder(data, "proactivebench"), load_settings(), seed), as_json)
