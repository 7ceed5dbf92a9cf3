"""`proactive gym finetune`"""

import os
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from proactive_cli.gym.options import require_train_extra
from proactive_gym.finetune.recipe import Recipe
from proactive_runtime.extras import require_extra

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_COUNT = click.IntRange(1)
_POSITIVE = click.FloatRange(0, min_open=True)


@click.command("finetune", context_settings={"show_default": True})
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A new folder for the tuned model, or that of an interrupted run.",
)
@click.option("--held-out", type=_FILE, help="Chats to count the right decisions on afterwards.")
@click.option("--base", default=Recipe.base, help="OWNER/NAME on Hugging Face, or a folder.")
@click.option("--epochs", type=_POSITIVE, default=Recipe.epochs, help="Passes over the examples.")
@click.option("--steps", type=_COUNT, help="Make this many updates, whatever --epochs says.")
@click.option("--batch", type=_COUNT, default=Recipe.batch, help="Examples in each update.")
@click.option("--rate", type=_POSITIVE, help="Learning rate: 5e-4 for chats, 2e-5 for pairs.")
@click.option(
    "--decision-weight",
    type=click.FloatRange(1, 1000),
    default=Recipe.decision_weight,
    help="In the loss, a reply's score or judgement counts as this many tokens.",
)
@click.option("--rank", type=_COUNT, default=Recipe.rank, help="The adapter's rank.")
@click.option("--layers", type=_COUNT, help="Adapt only this many of the last layers: faster.")
@click.option(
    "--max-tokens", type=_COUNT, default=Recipe.max_tokens, help="Leave out longer examples."
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=Recipe.seed, help="The seed.")
@click.option("--cpu", is_flag=True, help="Use the CPU even if there is a GPU.")
def command(files: tuple[Path, ...], out: Path, held_out: Path | None, **options: Any) -> None:
    """Tune a language model with LoRA on FILES, as `proactive gym export` writes them.

    Chats are learned by supervision, and preference pairs by DPO. To resume an interrupted run,
    repeat its command. The folder gets the merged model, and the adapter in `adapter`.

    Any chat model with Llama's layer names can be tuned, but --local-model converts only SmolLM2
    and SmolLM3: for others, run llama.cpp's convert_hf_to_gguf.py on the folder.
    """
    require_train_extra()
    from proactive_gym.export.lessons import Chat, read_lessons
    from proactive_gym.finetune import checkpoints

    lessons, recipe = read_lessons(files), Recipe(**options)
    unseen = read_lessons([held_out]) if held_out else []
    chats = [each for each in unseen if isinstance(each, Chat)]
    if unseen and not (chats and isinstance(lessons[0], Chat)):
        raise click.UsageError("--held-out goes with chats, not with preference pairs.")
    require_extra("finetune", "torch", "trl", "peft")
    checkpoints.claim(out, lessons, recipe)
    if checkpoint := checkpoints.latest(out):
        click.echo(f"Resuming from {checkpoint}.")
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # TRL reports each run unless told not to
    from proactive_gym.finetune.lora import tune

    outcome = tune(lessons, recipe, out, chats)
    losses = outcome.losses
    tenth = max(1, len(losses) // 10)
    click.echo(f"Examples: {outcome.learned:,}. Left out as too long: {outcome.too_long:,}.")
    click.echo(
        f"Updates: {len(losses):,}. The loss went from {fmean(losses[:tenth]):.3f} "
        f"to {fmean(losses[-tenth:]):.3f}."
    )
    if held_out:
        right = outcome.held_out
        click.echo(f"Held-out decisions that it makes rightly: {sum(right):,} of {len(right):,}.")
    click.echo(f"Serve it with: proactive up --local-model {out}")
