"""`proactive gym bench learning`"""

import asyncio
import os
import tempfile
from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, plot_option, require_train_extra
from proactive_cli.gym.simulation_options import crowd_options, plan_of
from proactive_cli.options import config_option, json_option
from proactive_runtime.lifetime import until_stopped
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import load_settings

PLOTTED = ("false_alarm_first", "false_alarm_last", "needs_met", "needs_met_last")
REPORTING_SEED = 7001
"""Reward's policy was developed on seeds below 100, and never on this one."""


@click.command("learning")
@crowd_options(people=20, days=10, seed=REPORTING_SEED)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the four runs in this folder.",
)
@data_option
@json_option
@plot_option
@config_option
def command(
    out: Path | None, data: Path | None, as_json: bool, plot: Path | None, **choices: int
) -> None:
    """Play the same simulated people with learning on, off, and against two plain rivals.

    It reads no public data; --data is taken so that all benchmarks can be run alike.
    """
    require_train_extra()
    from proactive_gym.bench.learning import PINNED, run

    configure_logs("warning")
    settings = load_settings(environ=os.environ | PINNED)
    plan = plan_of(settings, (), **choices)
    with tempfile.TemporaryDirectory(prefix="proactive-learning-") as scratch:
        report = asyncio.run(until_stopped(run(plan, settings, out or Path(scratch))))
    if report is None:
        raise click.Abort
    show(report, as_json, plot, PLOTTED)
