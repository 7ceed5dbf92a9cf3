"""`proactive gym bench learning`"""

import os
import tempfile
from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import plot_option, require_train_extra, unused_data_option
from proactive_cli.gym.simulation_options import crowd_options, plan_of
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_gym.files import new_folder
from proactive_runtime.settings import load_settings

PLOTTED = ("false_alarm_first", "false_alarm_last", "needs_met", "needs_met_last")
REPORTING_SEED = 7001
"""Reward's policy was developed on seeds below 100, and never on this one."""


@click.command("learning")
@crowd_options(people=20, days=10, seed=REPORTING_SEED)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the four runs in this new folder.",
)
@unused_data_option
@json_option
@plot_option
@config_option
def command(out: Path | None, as_json: bool, plot: Path | None, **choices: int) -> None:
    """Play the same simulated people with learning on, off, and against two plain rivals."""
    require_train_extra()
    from proactive_gym.bench.learning import PINNED, run

    settings = load_settings(environ=os.environ | PINNED)
    plan = plan_of(settings, (), **choices)
    with tempfile.TemporaryDirectory(prefix="proactive-learning-") as scratch:
        # In a used folder the old runs would be reported again, whatever has changed since.
        report = finished(run(plan, settings, new_folder(out or Path(scratch))))
    show(report, as_json, plot, PLOTTED)
