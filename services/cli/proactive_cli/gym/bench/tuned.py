"""`proactive gym bench tuned`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, require_train_extra
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_gym.datasets.sources import data_folder
from proactive_runtime.settings import load_settings

if TYPE_CHECKING:
    from proactive_gym.bench.report import Report


@click.command("tuned")
@click.argument("model")
@data_option
@click.option("--short", is_flag=True, help="Ask as `gym export reasoner --short` teaches.")
@click.option("--limit", type=click.IntRange(1), help="Ask about a seeded draw of this many.")
@click.option(
    "--max-tokens",
    type=click.IntRange(1),
    default=200,
    show_default=True,
    help="Cut replies off here, which makes them invalid.",
)
@json_option
@config_option
def command(
    model: str, data: Path | None, short: bool, limit: int | None, max_tokens: int, as_json: bool
) -> None:
    """Serve MODEL, and measure its valid replies and Acc-P on ContextAgentBench's test split.

    MODEL is whatever --local-model takes. Run this before and after `proactive gym finetune`.
    """
    require_train_extra()
    work = _run(model, data_folder(data, "contextagentbench"), short, limit, max_tokens)
    show(finished(work), as_json)


async def _run(source: str, data: Path, short: bool, limit: int | None, tokens: int) -> "Report":
    from proactive_gym.datasets.context import read_split
    from proactive_gym.export.reasoner import tools_in
    from proactive_gym.finetune.serving import served
    from proactive_gym.finetune.trial import drawn, trial

    samples = drawn(read_split(data, "test"), limit)
    tools = None if short else await tools_in(read_split(data, "train"), load_settings())
    async with served(source) as model:
        return await trial(model, samples, tools, tokens)
