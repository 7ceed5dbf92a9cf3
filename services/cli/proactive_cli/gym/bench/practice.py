"""`proactive gym bench practice`"""

import asyncio
import tempfile
from dataclasses import replace
from pathlib import Path

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, require_train_extra
from proactive_cli.options import config_option, json_option
from proactive_runtime.errors import ProactiveError
from proactive_runtime.logs import configure_logs
from proactive_runtime.process.lifetime import until_stopped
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
@data_option
@json_option
@config_option
def command(
    rounds: int, episodes: int, seed: int, out: Path | None, data: Path | None, as_json: bool
) -> None:
    """Practise on twelve MiniWoB++ pages, then be scored by their reward, and on four others.

    The pages come with the train extra; --data is taken so that all benchmarks can be run alike.
    """
    require_train_extra()
    from proactive_gym.bench.practice.run import run
    from proactive_gym.practice.plan import Plan

    configure_logs("warning")
    if out and out.exists() and any(out.iterdir()):
        raise ProactiveError(f"{out} is not empty. Name a new folder with --out.")
    plan = Plan(rounds, explorations=14, tasks=4, seed=seed, screenshots=False)
    settings = load_settings().practice
    with tempfile.TemporaryDirectory(prefix="proactive-practice-") as scratch:
        folder = out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        work = run(plan, episodes, settings, folder, lambda news: click.echo(news, err=True))
        report = asyncio.run(until_stopped(work))
    if report is None:
        raise click.Abort
    # A column for each of sixteen pages would not fit a terminal.
    show(report if as_json else replace(report, breakdown={}), as_json)
    if not as_json:
        click.echo(f"\n{'':20}  before  after")
        for page, figures in report.breakdown.items():
            click.echo(
                f"{page:20}  {figures['success_before']:6.2f}  {figures['success_after']:5.2f}"
            )
