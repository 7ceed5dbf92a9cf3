"""`proactive gym scenes`"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import click
from tqdm import tqdm

from proactive_cli.gym.options import new_file_option, require_train_extra
from proactive_cli.options import config_option
from proactive_gym.files import save
from proactive_runtime.errors import ProactiveError
from proactive_runtime.process.lifetime import until_stopped
from proactive_runtime.settings import load_settings
from proactive_toolkit.model import LanguageModel

Order = TypeVar("Order")

SCENARIOS = (
    *("Chitchat", "Cooking", "Health", "Leisure", "Outdoors"),
    *("Shopping", "Travel", "Work", "Others"),
)

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("scenes")
def command() -> None:
    """List scenes, or write new ones and samples with your language model.

    Only the form of what it writes is checked, so read it.
    """
    require_train_extra()


@command.command("list")
@click.argument("files", nargs=-1, type=_FILE)
def list_scenes(files: Sequence[Path]) -> None:
    """Check and list the scenes in FILES, or those that we ship."""
    from proactive_gym.simulation.scene_files import load_scenes

    for scene in load_scenes(files):
        click.echo(f"{scene.setting:<11} {scene.theme}: {' '.join(scene.user.goal.split())}")


@command.command("generate")
@click.option(
    "--tasks", type=_FILE, help="A file of seed tasks, as ProactiveAgent's seedtask.yaml."
)
@click.option("--task", multiple=True, help="One seed task, in words.")
@click.option("--count", type=click.IntRange(1, 10_000), help="By default, one for each task.")
@click.option("--seed", type=int, default=0, help="Decides the order of the tasks.")
@new_file_option
@config_option
def generate(
    tasks: Path | None, task: Sequence[str], count: int | None, seed: int, out: Path
) -> None:
    """Write scenes from seed tasks."""
    from proactive_gym.simulation.authoring import write_scene
    from proactive_gym.simulation.scene import MAX_PROSE
    from proactive_gym.simulation.scene_files import dump_scene, load_seed_tasks

    if any(len(text) > MAX_PROSE for text in task):
        raise click.BadParameter(f"it is over {MAX_PROSE:,} characters.", param_hint="--task")
    seeds = [(text, list[str]()) for text in task if text.strip()]
    for group in load_seed_tasks(tasks) if tasks else ():
        seeds += [(text, group.sample_events) for text in group.tasks]
    if not seeds:
        raise click.UsageError("Give --tasks or --task.")
    dice, written = Random(seed), list[str]()
    dice.shuffle(seeds)

    async def add(model: LanguageModel, order: tuple[str, list[str]]) -> str:
        written.append(dump_scene(await write_scene(model, *order, dice)))
        return "".join(written)

    _write_each(list(islice(cycle(seeds), count or len(seeds))), add, out)


@command.command("samples")
@click.option("--scenario", multiple=True, help=f"By default, each of {', '.join(SCENARIOS)}.")
@click.option("--score", multiple=True, type=click.IntRange(1, 5), help="By default, each.")
@click.option("--count", type=click.IntRange(1, 1000), default=1, help="How many of each pair.")
@new_file_option
@config_option
def samples(scenario: Sequence[str], score: Sequence[int], count: int, out: Path) -> None:
    """Write model-labelled samples in ContextAgentBench's format, by scenario and score."""
    from proactive_gym.simulation.samples import write_sample

    rows: dict[str, dict[str, Any]] = {}

    async def add(model: LanguageModel, order: tuple[str, int]) -> str:
        earlier = [row["Vision"] for row in rows.values() if row["Category"] == order[0]]
        rows[f"generated-{len(rows)}"] = await write_sample(model, *order, earlier)
        return json.dumps(rows, indent=1, ensure_ascii=False)

    _write_each(count * list(product(scenario or SCENARIOS, score or range(1, 6))), add, out)


def _write_each(
    orders: Sequence[Order], add: Callable[[LanguageModel, Order], Awaitable[str]], out: Path
) -> None:
    """`add` gives the file's new text, which is saved at once: an interruption loses nothing."""
    from proactive_gym.simulation.asking import UnusableReply

    model, done = LanguageModel(load_settings().model), list[Order]()

    async def work() -> None:
        for order in tqdm(orders, leave=False, disable=None):
            try:
                save(out, await add(model, order))
                done.append(order)
            except UnusableReply as error:
                click.echo(f"Skipped one. {error}", err=True)

    asyncio.run(until_stopped(work()))
    if not done:
        raise ProactiveError("Nothing was written.")
    click.echo(f"Wrote {len(done)} of {len(orders)} to {out}.")
