"""`proactive replay`"""

import contextlib
import os
import sys
from collections import Counter
from pathlib import Path

import click
from tqdm import tqdm

from proactive_admin.replay import WITH_MEMORY, play, scratch_pipeline
from proactive_cli import transcript
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import Settings, load_settings
from proactive_schemas import Activity, Content, Decision, Message, Outcome, Tick
from proactive_sensor.playback import read_with_content


@click.command("replay")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
@click.option(
    "--answer",
    type=click.Choice(["accepted", "rejected", "ignored"]),
    help="Give every offer this answer. Without it, nothing is learned.",
)
@config_option
def command(file: Path, as_json: bool, answer: Outcome | None) -> None:
    """Play an ActivityWatch export, a ProactiveBench trace or a saved `proactive tap --json`.

    The real services run on a throw-away bus: no toasts, no effects, your history untouched. They
    have your settings, routines and trained classifiers, but nothing else that they learned.
    """
    os.environ.setdefault("PROACTIVE_LOG_LEVEL", "warning")
    settings = load_settings()
    configure_logs(settings.log_level)
    events = list(read_with_content(file, settings))
    counts = finished(_replay(events, settings, as_json, answer))
    click.echo(
        f"\nActivities: {counts['activity']}, model calls: {counts['call']}, "
        f"proposals: {counts['proposal']}, offers shown: {counts['notice']}, "
        f"results: {counts['result']}.",
        err=as_json,
    )


async def _replay(
    events: list[Activity | Content | Tick],
    settings: Settings,
    as_json: bool,
    answer: Outcome | None,
) -> Counter[str]:
    counts = Counter[str]()
    # On a terminal the transcript is its own progress.
    progress = tqdm(events, unit="event", leave=False, disable=sys.stdout.isatty() or None)
    async with scratch_pipeline(WITH_MEMORY) as bus:
        played = play(bus, settings.user, progress, services=WITH_MEMORY, answer=answer)
        async with contextlib.aclosing(played) as messages:
            async for message in messages:
                counts[_sort_of(message)] += 1
                if as_json:
                    transcript.show_json(message.subject, message.to_json())
                elif not isinstance(message, Tick):
                    transcript.show(message, settings.zone)
    return counts


def _sort_of(message: Message) -> str:
    return "call" if isinstance(message, Decision) and message.call else message.KIND
