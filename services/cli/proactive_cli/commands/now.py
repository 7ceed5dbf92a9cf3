"""`proactive now`"""

import asyncio

import click

from proactive_cli.connection import on_bus
from proactive_cli.console import Console
from proactive_cli.options import config_option
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import (
    MAX_LINE,
    Confirm,
    Control,
    Decision,
    Feedback,
    Notice,
    Result,
    Verdict,
)


@click.command("now")
@click.argument("wish", nargs=-1)
@click.option(
    "--wait",
    type=click.FloatRange(0),
    default=300,
    show_default=True,
    help="Seconds to wait for the offer. With 0, only ask.",
)
@config_option
def command(wish: tuple[str, ...], wait: float) -> None:
    """Ask for help at once, past the trigger, the filter and the timing. WISH says with what."""
    words = " ".join(wish)
    if len(words) > MAX_LINE:
        raise ProactiveError(f"A wish can have {MAX_LINE} characters. Shorten it.")

    async def work(bus: Bus, settings: Settings) -> None:
        request = Control(user=settings.user, action="now", value=words or None)
        asked_at = await bus.publish(request)
        if not wait:
            return
        if not await bus.is_served(settings.user, "agent"):
            click.echo("Asked. Our agent is not running, so there is nothing to wait for.")
            return
        click.echo("Looking at what you have been doing …", err=True)
        try:
            found = await asyncio.wait_for(_offer_for(bus, request, asked_at), wait)
        except TimeoutError:
            raise ProactiveError(
                f"No offer came in {wait:g} s. `proactive doctor` tries every part."
            ) from None
        if found:
            await _see_through(bus, settings, *found)

    on_bus(work)


async def _offer_for(bus: Bus, request: Control, asked_at: int) -> tuple[int, Notice] | None:
    chain = {request.id}
    async for sequence, message in bus.follow(request.user, after=asked_at):
        if isinstance(message, Notice) and {message.cause, message.proposal_id} & chain:
            return sequence, message
        if message.cause in chain:
            chain.add(message.id)
            if isinstance(message, Decision | Verdict) and _is_refusal(message):
                click.echo(message.reason or "There is nothing to offer.")
                break
    return None


def _is_refusal(message: Decision | Verdict) -> bool:
    return message.code == "nothing_to_offer" if isinstance(message, Decision) else not message.show


async def _see_through(bus: Bus, settings: Settings, sequence: int, notice: Notice) -> None:
    """Show the offer and, at a terminal, stay for the answer and the result."""
    console = Console(bus, settings)
    console.show(notice)

    async def until_done() -> None:
        async for _, message in bus.follow(notice.user, after=sequence):
            if isinstance(message, Confirm | Result) and message.offer_id == notice.offer.id:
                console.show(message)
                if isinstance(message, Result):
                    return
            elif (
                isinstance(message, Feedback)
                and message.offer.id == notice.offer.id
                and message.outcome in ("rejected", "never")
            ):
                return

    if console.interactive:
        async with console.listening():
            await console.unless_skipped(until_done())
