"""`proactive answer`"""

import click

from proactive_cli import transcript
from proactive_cli.connection import on_bus, recent
from proactive_cli.options import config_option
from proactive_cli.waiting import ANSWERS, Waiting
from proactive_runtime.bus import Bus
from proactive_runtime.settings import Settings


@click.command("answer")
@click.argument("answer", type=click.Choice(list(ANSWERS)), required=False)
@click.argument("code", required=False)
@config_option
def command(answer: str | None, code: str | None) -> None:
    """Answer the latest offer, or the offer or step with this CODE. Alone, list what waits."""

    async def work(bus: Bus, settings: Settings) -> None:
        waiting = Waiting()
        async for message in recent(bus, settings.user):
            waiting.note(message)
        if answer:
            reply = waiting.answer(answer, code)
            await bus.publish(reply)
            transcript.show(reply, settings.zone)
            return
        for its_code, question in waiting.questions.items():
            transcript.show(question, settings.zone)
            click.echo(f"{'':10}proactive answer accept|reject {its_code}")
        if not waiting.questions:
            click.echo("Nothing waits for an answer.")

    on_bus(work)
