"""What the gym's commands have in common."""

import importlib.util
from pathlib import Path

import click

from proactive_runtime.errors import ProactiveError

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of public data sets. By default, where `proactive gym data` puts them.",
)
unused_data_option = click.option("--data", hidden=True, expose_value=False)
"""Every benchmark takes `--data`, even one that reads none."""
plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also draw the result in this .png, .svg or .pdf file.",
)


def require_train_extra() -> None:
    if not all(map(importlib.util.find_spec, ("sklearn", "onnx", "matplotlib", "yaml"))):
        raise ProactiveError("This needs the train extra: pip install 'proactive-agent[train]'")
