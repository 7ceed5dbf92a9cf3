"""`proactive gym bench routines`"""

from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, require_train_extra
from proactive_cli.options import config_option, json_option
from proactive_runtime.settings import load_settings


@click.command("routines")
@data_option
@json_option
@click.option("--ship", is_flag=True, help="Measure nothing; rebuild the package's weights.")
@config_option
def command(data: Path | None, as_json: bool, ship: bool) -> None:
    """Follow CaptainCook4D's recipes, and cook alongside the people who were recorded."""
    require_train_extra()
    from proactive_gym.bench.routines import run

    if ship:
        click.echo(f"Wrote {run.ship(data, load_settings())}")
    else:
        show(run.run(data, load_settings()), as_json)
