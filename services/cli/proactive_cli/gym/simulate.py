"""`proactive gym simulate`"""

import asyncio
import sys
from pathlib import Path
from typing import Any

import click

from proactive_admin.replacements import Replacements
from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import require_train_extra
from proactive_cli.gym.service_options import replacement_options
from proactive_cli.gym.simulation_options import (
    crowd_options,
    engine_option,
    plan_of,
    scenes_option,
)
from proactive_cli.options import config_option, json_option
from proactive_runtime.home import Home
from proactive_runtime.process.lifetime import until_stopped
from proactive_runtime.settings import load_settings
from proactive_schemas import derive_id


@click.command("simulate")
@crowd_options(people=6, days=3, seed=0)
@scenes_option
@engine_option
@click.option(
    "--assistant/--no-assistant",
    "assisted",
    default=True,
    help="Without the assistant no service is needed, and the run is activity alone.",
)
@click.option(
    "--at-once",
    type=click.IntRange(1, 200),
    default=4,
    show_default=True,
    help="How many people are on the bus at one time.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The run's folder. By default, one in your data folder that is named after the options.",
)
@replacement_options
@json_option
@config_option
def command(
    at_once: int, out: Path | None, replacements: Replacements, as_json: bool, **choices: Any
) -> None:
    """Play simulated people against the running agent and reward services.

    If Proactive is not running, or with --service, they are started on a throw-away bus. To resume
    after an interruption, give the same command again.

    An agent with a language model calls it for simulated people too, at your cost. A live one
    also holds its hourly cap by the real clock, so stop Proactive to measure a model.
    """
    if replacements and not choices["assisted"]:
        raise click.UsageError("With --no-assistant no service would run.")
    require_train_extra()
    from proactive_gym.simulation.figures import report_on, tally
    from proactive_gym.simulation.run import Run
    from proactive_gym.simulation.venue import simulate

    home = Home.find()
    settings = load_settings(home)
    plan = plan_of(settings, **choices).model_copy(update={"services": replacements.named()})
    options = plan.model_dump_json(exclude=None if replacements else {"services"})
    run = Run(out or home.folder("runs") / derive_id(options)[:8], plan)
    truths = asyncio.run(until_stopped(simulate(run, settings, home, at_once, _tell, replacements)))
    if truths is None:
        sys.exit(f"Stopped. The same command resumes {run.folder}.")
    events = sum(truth.world.events for truth in truths)
    title = f"Simulated people: {plan.people}, days each: {plan.days}, activities: {events:,}"
    report = report_on(title, [tally(truth, plan.days) for truth in truths])
    report.about = {"figures": "simulated", **plan.services, "folder": str(run.folder)}
    if plan.assisted or as_json:
        show(report, as_json)
    else:
        click.echo(f"{title}\nFolder: {run.folder}")


def _tell(news: str) -> None:
    click.echo(news, err=True)
