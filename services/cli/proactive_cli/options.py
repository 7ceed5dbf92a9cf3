"""Options that mean the same on every command."""

import os
from pathlib import Path

import click

from proactive_runtime.process.roles import SERVICES


def _use_config(_context: click.Context, _option: click.Parameter, path: Path | None) -> None:
    if path:  # in the environment, so that the services we start read it too
        os.environ["PROACTIVE_CONFIG"] = str(path.absolute())


config_option = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_use_config,
    expose_value=False,
    help="Also read this settings file, or a ProactiveAgent private.toml.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
without_option = click.option(
    "--without",
    multiple=True,
    type=click.Choice(["bus", *SERVICES]),
    help="Do not start this part, so that you can run your own. May be repeated.",
)
