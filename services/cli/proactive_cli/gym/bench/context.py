"""`proactive gym bench context`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, plot_option, require_train_extra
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
@click.option("--limit", type=click.IntRange(1), help="With --model, ask about only this many.")
@json_option
@plot_option
@config_option
def command(
    data: Path | None, folds: bool, model: bool, limit: int | None, as_json: bool, plot: Path | None
) -> None:
    """Fit the embedded reasoner on ContextAgentBench's training split, and score it on the test."""
    if (folds and model) or (limit and not model):
        raise click.UsageError("--limit goes with --model, and --folds with neither.")
    require_train_extra()
    report = finished(_run(data_folder(data, "contextagentbench"), folds, model, limit))
    show(report, as_json, plot, PLOTTED)


async def _run(data: Path, folds: bool, model: bool, limit: int | None) -> "Report":
    from proactive_executor.toolbox import Toolbox
    from proactive_gym.bench.context import run_embedded, run_folds, run_prompted

    settings = load_settings()
    if model:
        return await run_prompted(data, settings, (await Toolbox(settings).listing()).tools, limit)
    return await (run_folds if folds else run_embedded)(data, settings)
