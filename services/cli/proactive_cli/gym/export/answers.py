"""`proactive gym export proposer`, `judge` and `preferences`: what answers to offers teach."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from proactive_cli.connection import on_bus
from proactive_cli.gym.export.files import (
    ExportFiles,
    held_out_option,
    keep_option,
    promptable,
    unreported,
)
from proactive_cli.gym.export.teaching import in_turn, with_teacher
from proactive_cli.gym.options import new_file_option
from proactive_cli.options import config_option
from proactive_runtime.bus import Bus
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Message
from proactive_toolkit.model import LanguageModel

if TYPE_CHECKING:
    from proactive_gym.export.cases import Case

_sources_argument = click.argument(
    "sources", nargs=-1, type=click.Path(exists=True, path_type=Path)
)


@click.command()
@_sources_argument
@new_file_option
@held_out_option
@keep_option
@click.option(
    "--judge",
    type=click.Choice(["classifiers", "model"]),
    default="classifiers",
    show_default=True,
    help="Who judges what no person has answered.",
)
@click.option(
    "--resample",
    type=click.IntRange(0, 20),
    default=0,
    help="Where help was needed and no offer will do, ask the model up to this many times.",
)
@config_option
def proposer(
    sources: Sequence[Path],
    out: Path,
    held_out: Path | None,
    keep_reported: bool,
    judge: str,
    resample: int,
) -> None:
    """Chats for the proposer: accepted offers, and right silences."""
    from proactive_gym.bench.judges import ModelJudge
    from proactive_gym.export.judge import RunningClassifiers
    from proactive_gym.export.proposer import ProposerLessons
    from proactive_reward.api import JudgePrompt

    settings, teacher = with_teacher()
    cases, traces = _cases(sources, settings, keep_reported, proposing=True)
    files = ExportFiles(out, held_out, traces)
    if resample:
        asyncio.run(teacher.model.endpoint())  # so that its absence is an error
    stand_in: ModelJudge | RunningClassifiers
    if judge == "model":
        patience = {"timeout": settings.model.timeout}  # no offer is waiting
        model = LanguageModel(
            settings.reward.judge_model(settings.model).model_copy(update=patience)
        )
        asyncio.run(model.endpoint())
        stand_in = ModelJudge(model, JudgePrompt(settings.reward.template))
    else:
        stand_in = RunningClassifiers(settings, Home.find())
    lessons = ProposerLessons(settings, stand_in, teacher, resample)
    files.write([[chat] if chat else [] for chat in in_turn(cases, lessons.chat)], teacher)


@click.command()
@_sources_argument
@new_file_option
@held_out_option
@keep_option
@config_option
def judge(sources: Sequence[Path], out: Path, held_out: Path | None, keep_reported: bool) -> None:
    """Chats for a language-model judge, from people's answers."""
    from proactive_gym.export.judge import judge_chats
    from proactive_reward.api import JudgePrompt

    settings, teacher = with_teacher()
    prompt = JudgePrompt(settings.reward.template)
    cases, traces = _cases(sources, settings, keep_reported)
    files = ExportFiles(out, held_out, traces)
    files.write(
        in_turn(cases, lambda case: judge_chats(case, teacher, prompt, settings.zone)), teacher
    )


@click.command()
@_sources_argument
@new_file_option
@held_out_option
@keep_option
@config_option
def preferences(
    sources: Sequence[Path], out: Path, held_out: Path | None, keep_reported: bool
) -> None:
    """Pairs of a better and a worse reply of the proposer, from people's answers."""
    from proactive_gym.export.proposer import pairs_of

    settings, teacher = with_teacher()
    cases, traces = _cases(sources, settings, keep_reported, proposing=True)
    ExportFiles(out, held_out, traces).write([pairs_of(case, settings) for case in cases], teacher)


def _cases(
    sources: Sequence[Path], settings: Settings, keep_reported: bool, *, proposing: bool = False
) -> tuple[list["Case"], list[str]]:
    """With the trace of each."""
    from proactive_gym.datasets.reported import is_reported
    from proactive_gym.export.cases import cases_in, read_cases
    from proactive_gym.export.split import traces_among

    cases = read_cases(sources, settings) if sources else cases_in(on_bus(_history), settings)
    if not keep_reported:
        cases = unreported(cases, lambda case: any(map(is_reported, case.context)), "moments")
    if proposing and settings.agent.template:
        cases = promptable(cases, settings)
    return cases, traces_among(cases)


async def _history(bus: Bus, settings: Settings) -> list[Message]:
    return [message async for _, message in bus.history(settings.user)]
