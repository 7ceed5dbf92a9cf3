"""The table of gym commands."""

import click

from proactive_cli.lazy import LazyGroup

_SUMMARIES = {
    "data": "Download the public data sets.",
    "train": "Fit the classifiers to labelled rows and your own answers.",
    "bench": "Run a benchmark.",
}
COMMANDS = {name: (f"proactive_cli.gym.{name}", text) for name, text in _SUMMARIES.items()}


@click.group("gym", cls=LazyGroup, table=COMMANDS)
def command() -> None:
    """Train and measure."""
