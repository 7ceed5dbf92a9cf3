"""`proactive gym train`"""

from pathlib import Path

import click

from proactive_cli.connection import on_bus
from proactive_cli.gym.options import data_option, require_train_extra
from proactive_cli.options import config_option
from proactive_gym.datasets.feedback import answered_moments
from proactive_gym.datasets.moments import Moment
from proactive_runtime.bus import BusUnreachable
from proactive_runtime.home import Home
from proactive_runtime.settings import load_settings


@click.command("train")
@click.argument("row_files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--no-feedback", is_flag=True, help="Leave out your own answers.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write need.onnx and accept.onnx here, and leave the running models alone.",
)
@click.option("--ship", is_flag=True, help="Rebuild the package's models, from public data alone.")
@config_option
def command(
    row_files: tuple[Path, ...], data: Path | None, no_feedback: bool, out: Path | None, ship: bool
) -> None:
    """Fit the need and accept classifiers to the public labels, ROW_FILES and your own answers.

    A running model is replaced, with no restart, only if the new one does better on held-out rows.
    That takes 20 new rows in two traces. To go back to ours, delete it from `models` in the data
    folder. ROW_FILES are in the format of ProactiveBench's reward data.

    A model that has learned from your answers holds none of your text, but does hold averaged
    vectors of what you worked on.
    """
    if ship and (row_files or out):
        raise click.UsageError("--ship takes neither row files nor --out.")
    require_train_extra()
    from proactive_gym.datasets.reward_rows import moments_of, read_official, read_rows
    from proactive_gym.datasets.sources import data_folder
    from proactive_gym.training.train import SHIPPED, improve_models, shipped_targets, write_models

    home = Home.find()
    settings = load_settings(home)
    train, test = read_official(data_folder(data, "proactivebench"))
    moments = moments_of([*train, *test, *(row for path in row_files for row in read_rows(path))])
    click.echo(f"Labelled moments: {len(moments):,}")
    if not (ship or no_feedback):
        moments += _own_moments()
    if ship:
        lines = write_models(moments, settings, shipped_targets(settings))
    elif out:
        lines = write_models(moments, settings, {role: out / f"{role}.onnx" for role in SHIPPED})
    else:
        lines = improve_models(moments, settings, home)
    for line in lines:
        click.echo(line)


def _own_moments() -> list[Moment]:
    try:
        own = on_bus(lambda bus, settings: answered_moments(bus.history(settings.user)))
    except BusUnreachable:
        click.echo("Your answers: not read. They are on the bus, so start `proactive up` first.")
        return []
    click.echo(f"Your answers: {len(own):,}")
    return own
