"""`proactive gym bench context`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from proactive_admin.replacements import Replacements
from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, in_a_folder, plot_option, require_train_extra
from proactive_cli.gym.service_options import replacement_options
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_gym.datasets.sources import data_folder
from proactive_runtime.settings import load_settings

if TYPE_CHECKING:
    from proactive_gym.bench.report import Report

PLOTTED = ("acc_p", "tool_f1", "acc_args")


@click.command("context")
@data_option
@click.option("--folds", is_flag=True, help="Cross-validate inside the training split instead.")
@click.option("--model", is_flag=True, help="Score the language model in the settings instead.")
@click.option("--cascade", is_flag=True, help="With --model, ask it only where the agent would.")
@click.option(
    "--replies",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=in_a_folder,
    help="With --model, keep its replies in this file, as JSON lines, and resume from it.",
)
@click.option(
    "--live",
    is_flag=True,
    help="Play the scenes over a bus, to people with many personas, instead.",
)
@click.option("--limit", type=click.IntRange(1), help="With --model or --live, only this many.")
@replacement_options
@json_option
@plot_option
@config_option
def command(
    data: Path | None,
    folds: bool,
    model: bool,
    cascade: bool,
    replies: Path | None,
    live: bool,
    limit: int | None,
    replacements: Replacements,
    as_json: bool,
    plot: Path | None,
) -> None:
    """Fit the embedded reasoner on ContextAgentBench's training split, and score it on the test."""
    if folds + model + live > 1 or (limit and not (model or live)):
        raise click.UsageError(
            "Give one of --folds, --model and --live. --limit goes with the last two."
        )
    if replacements and not (live and replacements.commands.keys() <= {"agent", "reward"}):
        raise click.UsageError("--service goes with --live, and names the agent or reward.")
    if (replies or cascade) and not model:
        raise click.UsageError("--cascade and --replies go with --model.")
    require_train_extra()
    folder = data_folder(data, "contextagentbench")
    if live:
        from proactive_gym.bench.context.live import run_live

        report = finished(run_live(folder, load_settings(), replacements, limit))
    else:
        report = finished(_run(folder, folds, model, cascade, limit, replies))
    show(report, as_json, plot, PLOTTED[:2] if live else PLOTTED)


async def _run(
    data: Path, folds: bool, model: bool, cascade: bool, limit: int | None, replies: Path | None
) -> "Report":
    from proactive_executor.toolbox import Toolbox
    from proactive_gym.bench.context.cascade import run_cascade
    from proactive_gym.bench.context.embedded import run_embedded, run_folds

    settings = load_settings()
    if model:
        tools = (await Toolbox(settings).listing()).tools
        return await run_cascade(data, settings, tools, limit, replies, ask_always=not cascade)
    return await (run_folds if folds else run_embedded)(data, settings)
