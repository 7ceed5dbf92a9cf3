"""`proactive tap`"""

import asyncio
import contextlib
import json
import re

import click
from nats.aio.msg import Msg

from proactive_cli import transcript
from proactive_cli.connection import on_bus
from proactive_cli.options import config_option, json_option
from proactive_runtime.bus import Bus, read
from proactive_runtime.settings import Settings
from proactive_schemas import KINDS, InvalidMessage

NEWCOMER_SECONDS = 2


def _pattern(_context: click.Context, _argument: click.Parameter, subject: str) -> re.Pattern[str]:
    tokens = ["proactive", subject, "*"] if subject in KINDS else subject.split(".")
    whole = len(tokens) == 3 or (len(tokens) < 3 and tokens[-1] == ">")
    known = len(tokens) < 2 or tokens[1] in (*KINDS, "*", ">")
    if not (whole and known and tokens[0] in ("proactive", "*", ">")):
        raise click.BadParameter(
            f"give a kind ({', '.join(KINDS)}) or a subject such as 'proactive.verdict.*'."
        )
    wildcards = {"*": "[^.]+", ">": ".+"}
    return re.compile(r"\.".join(wildcards.get(token, re.escape(token)) for token in tokens))


@click.command("tap")
@click.argument("subject", default="proactive.>", callback=_pattern)
@json_option
@click.option("--from-start", is_flag=True, help="Begin with what the bus has stored.")
@config_option
def command(subject: re.Pattern[str], as_json: bool, from_start: bool) -> None:
    """Print the messages between the services as they pass, until Ctrl-C.

    `proactive tap activity` shows what Proactive sees of you. SUBJECT is a kind of message, or a
    NATS subject with wildcards.
    """

    async def follow(bus: Bus, settings: Settings, user: str, after: int) -> None:
        async for raw in bus.tail(user, after):
            if subject.fullmatch(raw.subject):
                _print(raw, settings, as_json)

    async def follow_everybody(bus: Bus, settings: Settings) -> None:
        bus.patient = True
        people = await bus.people()
        starts = {user: 0 if from_start else await bus.last_sequence(user) for user in people}
        followed: dict[str, asyncio.Task[None]] = {}
        while True:
            for user in set(await bus.people()) - set(followed):
                work = follow(bus, settings, user, starts.get(user, 0))
                followed[user] = asyncio.create_task(work)
            ended, _ = await asyncio.wait(followed.values(), timeout=NEWCOMER_SECONDS)
            for task in ended:
                task.result()

    with contextlib.suppress(click.Abort):  # Ctrl-C is its only end
        on_bus(follow_everybody)


def _print(raw: Msg, settings: Settings, as_json: bool) -> None:
    try:
        message = read(raw)
    except InvalidMessage as error:
        if as_json:
            transcript.show_json(raw.subject, {"invalid": str(error)})
        else:
            click.echo(transcript.plain(f"{'':8}  invalid   {raw.subject}: {error}"))
        return
    if as_json:  # a sender's own fields are kept
        transcript.show_json(raw.subject, json.loads(raw.data.strip() or "{}") | message.to_json())
    else:
        transcript.show(message, settings.zone)
