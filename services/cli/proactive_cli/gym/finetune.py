"""`proactive gym finetune`"""

import os
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from proactive_cli.gym.options import require_train_extra
from proactive_gym.files import new_folder
from proactive_gym.finetune.recipe import Recipe
from proactive_runtime.extras import require_extra

_COUNT = click.IntRange(1)
_POSITIVE = click.FloatRange(0, min_open=True)


@click.command("finetune", context_settings={"show_default": True})
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A new folder for the tuned model.",
)
@click.option("--base", default=Recipe.base, help="OWNER/NAME on Hugging Face, or a folder.")
@click.option("--epochs", type=_POSITIVE, default=Recipe.epochs, help="Passes over the examples.")
@click.option("--steps", type=_COUNT, help="Make this many updates, whatever --epochs says.")
@click.option("--batch", type=_COUNT, default=Recipe.batch, help="Examples in each update.")
@click.option("--rate", type=_POSITIVE, help="Learning rate: 5e-4 for chats, 2e-5 for pairs.")
@click.option("--rank", type=_COUNT, default=Recipe.rank, help="The adapter's rank.")
@click.option("--layers", type=_COUNT, help="Adapt only this many of the last layers: faster.")
@click.option(
    "--max-tokens", type=_COUNT, default=Recipe.max_tokens, help="Leave out longer examples."
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=Recipe.seed, help="The seed.")
@click.option("--cpu", is_flag=True, help="Use the CPU even if there is a GPU.")
def command(files: tuple[Path, ...], out: Path, **recipe: Any) -> None:
    """Tune a language model with LoRA on FILES, as `proactive gym export` writes them.

    Chats are learned by supervision, and preference pairs by DPO.
    """
    require_train_extra()
    from proactive_gym.export.lessons import read_lessons

    lessons = read_lessons(files)
    require_extra("finetune", "torch", "trl", "peft")
    new_folder(out)
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # TRL reports each run unless told not to
    from proactive_gym.finetune.lora import tune

    outcome = tune(lessons, Recipe(**recipe), out)
    losses = outcome.losses
    tenth = max(1, len(losses) // 10)
    click.echo(f"Examples: {outcome.learned:,}. Left out as too long: {outcome.too_long:,}.")
    click.echo(
        f"Updates: {len(losses):,}. The loss went from {fmean(losses[:tenth]):.3f} "
        f"to {fmean(losses[-tenth:]):.3f}."
    )
    click.echo(f"Serve it with: proactive up --local-model {out}")
