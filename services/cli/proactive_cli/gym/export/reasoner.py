"""`proactive gym export reasoner`"""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click

from proactive_cli.gym.export.files import (
    ExportFiles,
    held_out_option,
    keep_option,
    unreported,
)
from proactive_cli.gym.export.teaching import in_turn, with_teacher
from proactive_cli.gym.options import data_option, new_file_option
from proactive_cli.options import config_option
from proactive_gym.datasets.sources import data_folder

_SAMPLES_FIX = "Give ContextAgentBench's format, as `proactive gym scenes samples` writes it."


@click.command("reasoner")
@click.argument("samples", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@new_file_option
@held_out_option
@keep_option
@data_option
@click.option("--shipped", is_flag=True, help="Add the reasoner's own worked examples.")
@click.option(
    "--short", is_flag=True, help="The scene alone, and the score first: for a small model."
)
@config_option
def command(
    samples: Sequence[Path],
    out: Path,
    held_out: Path | None,
    keep_reported: bool,
    data: Path | None,
    shipped: bool,
    short: bool,
) -> None:
    """Chats for the reasoner, from ContextAgentBench's training split or SAMPLES in its format.

    Turn on `agent.tuned_reasoner` for a model that has learned from --short chats.
    """
    from proactive_agent.proposers.reasoner.examples import read_examples
    from proactive_gym.datasets.context import read_samples, read_split
    from proactive_gym.datasets.reported import is_reported_scene
    from proactive_gym.export.reasoner import reasoner_chat, tools_in

    settings, teacher = with_teacher()
    examples = read_examples() if shipped else []
    examples += [sample for path in samples for sample in read_samples(path, _SAMPLES_FIX)]
    if data or not samples:
        examples += read_split(data_folder(data, "contextagentbench"), "train")
    if not keep_reported:
        examples = unreported(examples, lambda each: is_reported_scene(each.scene), "samples")
    files = ExportFiles(
        out, held_out, [each.scene.sensed or each.scene.summary for each in examples]
    )
    tools = None if short else asyncio.run(tools_in(examples, settings))
    chats = in_turn(examples, lambda example: reasoner_chat(example, tools, teacher))
    files.write([[chat] for chat in chats], teacher)
