"""`proactive answer`"""

from datetime import UTC, datetime

import click

from proactive_cli import results, transcript
from proactive_cli.connection import on_bus, recent
from proactive_cli.console import Console
from proactive_cli.options import config_option
from proactive_cli.waiting import ANSWERS, LastRequest, Waiting
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import Confirm, Consent, Feedback, Result


@click.command("answer")
@click.argument("answer", type=click.Choice(list(ANSWERS)), required=False)
@click.argument("code", required=False)
@click.option(
    "--wait",
    type=click.FloatRange(0),
    default=300,
    show_default=True,
    help="Seconds to wait for the result of accepting. With 0, return at once.",
)
@config_option
def command(answer: str | None, code: str | None, wait: float) -> None:
    """Answer the latest offer, or the offer or step with this CODE.

    With no arguments, it lists what waits for an answer, each with its code. `accept` does the
    work and prints the result, `reject` says that it was not useful, and `never` mutes that kind
    of offer. A step that changes something can be accepted only by its code. Just after
    `proactive now`, `accept` prints that result again.
    """

    async def work(bus: Bus, settings: Settings) -> None:
        waiting, asked = Waiting(), LastRequest()
        read_to = await bus.last_sequence(settings.user)
        async for message in recent(bus, settings.user):
            waiting.note(message)
            asked.note(message)
        if not answer:
            _list(waiting, settings)
        elif answer == "accept" and not code and asked.is_meant(datetime.now(UTC)):
            await _repeat(bus, settings, asked, read_to, wait)
            if waiting.questions and not isinstance(asked.news, Confirm):
                click.echo("`proactive answer` lists what else waits, with codes.", err=True)
        else:
            reply = waiting.answer(answer, code)
            sequence = await bus.publish(reply)
            transcript.show(reply, settings.zone)
            if answer == "accept" and isinstance(reply, Feedback | Consent):
                offer_id = reply.offer.id if isinstance(reply, Feedback) else reply.offer_id
                await _await(bus, settings, offer_id, sequence, wait)

    on_bus(work)


def _list(waiting: Waiting, settings: Settings) -> None:
    for code, question in waiting.questions.items():
        transcript.show(question, settings.zone)
        click.echo(f"{'':10}proactive answer accept|reject {code}")
    if not waiting.questions:
        click.echo("Nothing waits for an answer.")


async def _repeat(
    bus: Bus, settings: Settings, asked: LastRequest, after: int, wait: float
) -> None:
    if isinstance(asked.news, Result):
        results.show(asked.news, settings.zone)
    elif isinstance(asked.news, Confirm):
        console = Console(bus, settings)
        console.interactive = False
        console.show(asked.news)
    elif asked.offer_id:
        await _await(bus, settings, asked.offer_id, after, wait)
    else:
        raise ProactiveError(transcript.plain(f"Your request gave no offer. {asked.refusal}"))


async def _await(bus: Bus, settings: Settings, offer_id: str, after: int, wait: float) -> None:
    """The answer has been given, so the status is 0 whatever comes of it."""
    if wait:
        click.echo("Working on it …", err=True)
        try:
            if result := await results.outcome(bus, settings, offer_id, after, wait):
                results.show(result, settings.zone)
        except results.Unfinished as reason:
            click.echo(reason, err=True)
