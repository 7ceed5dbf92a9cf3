"""`proactive gym bench practice`"""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import require_train_extra, unused_data_option
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_gym.files import new_folder
from proactive_runtime.settings import load_settings

REPORTING_SEED = 7001
"""Practice was developed on seeds below 100, and never on this one."""


@click.command("practice", context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(1, 20), default=3, help="Rounds of practice.")
@click.option("--episodes", type=click.IntRange(1, 1000), default=25, help="Scored on each page.")
@click.option("--seed", type=click.IntRange(0, 10**6), default=REPORTING_SEED, help="The seed.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the attempts and their report in this new folder.",
)
@unused_data_option
@json_option
@config_option
def command(rounds: int, episodes: int, seed: int, out: Path | None, as_json: bool) -> None:
    """Practise on twelve MiniWoB++ pages, then be scored by their reward, and on four others."""
    require_train_extra()
    from proactive_gym.bench.practice.run import run
    from proactive_gym.practice.plan import Plan

    plan = Plan(rounds, explorations=14, tasks=4, seed=seed, screenshots=False)
    settings = load_settings().practice
    with tempfile.TemporaryDirectory(prefix="proactive-practice-") as scratch:
        folder = new_folder(out or Path(scratch))
        report = finished(run(plan, episodes, settings, folder, partial(click.echo, err=True)))
    # A column for each of sixteen pages would not fit a terminal.
    show(report if as_json else replace(report, breakdown={}), as_json)
    if not as_json:
        click.echo(f"\n{'':20}  before  after")
        for page, figures in report.breakdown.items():
            click.echo(
                f"{page:20}  {figures['success_before']:6.2f}  {figures['success_after']:5.2f}"
            )
