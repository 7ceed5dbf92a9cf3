"""`proactive now`"""

import asyncio
import time

import click

from proactive_cli import results, transcript
from proactive_cli.connection import on_bus
from proactive_cli.console import Console
from proactive_cli.options import config_option
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE, Control, Decision, Feedback, Notice, Proposal, Verdict

START_SECONDS = 2
"""A released executor starts nothing by itself. After so long, the Accept is sent from here."""


class NoOffer(Exception):
    """The text is the reason that was given."""


@click.command("now")
@click.argument("wish", nargs=-1)
@click.option(
    "--wait",
    type=click.FloatRange(0),
    default=300,
    show_default=True,
    help="Seconds to wait for the result. With 0, ask and return at once.",
)
@config_option
def command(wish: tuple[str, ...], wait: float) -> None:
    """Do what WISH asks, and print the result. With no WISH, help with what you are doing.

    A step that changes something is shown first, and waits for your consent.

    \b
      proactive now write my stand-up
      proactive now set a timer for ten minutes
    """
    words = " ".join(wish).strip()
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
        click.echo("Working on it …" if words else "Looking at what you were doing …", err=True)
        began = time.monotonic()
        try:
            async with results.working(wait):
                sequence, notice, preaccepted = await _offer_for(bus, request, asked_at)
            left = max(1, round(wait - (time.monotonic() - began)))
            if await _is_accepted(bus, settings, sequence, notice, preaccepted):
                await _print_result(bus, settings, notice, sequence, left)
        except TimeoutError:
            raise ProactiveError(
                f"No offer came in {wait:g} s. `proactive doctor` tries every part."
            ) from None
        except (NoOffer, results.Unfinished) as reason:
            if words or not isinstance(reason, NoOffer):
                raise ProactiveError(transcript.plain(str(reason))) from None
            click.echo(transcript.plain(str(reason)))  # having nothing to say is no failure

    on_bus(work)


async def _offer_for(bus: Bus, request: Control, asked_at: int) -> tuple[int, Notice, bool]:
    """Its place in the stream, the notice, and whether the request stands for Accept."""
    chain, preaccepted = {request.id}, False
    async for sequence, message in bus.follow(request.user, after=asked_at):
        if isinstance(message, Notice) and {message.cause, message.proposal_id} & chain:
            return sequence, message, preaccepted
        if message.cause in chain:
            chain.add(message.id)
            match message:
                case Proposal():
                    preaccepted = message.preaccepted
                case Decision(code="nothing_to_offer") | Verdict(show=False):
                    raise NoOffer(message.reason or "There is nothing to offer.")
    raise TimeoutError


async def _is_accepted(
    bus: Bus, settings: Settings, sequence: int, notice: Notice, preaccepted: bool
) -> bool:
    async def answer() -> bool:
        async for _, message in bus.follow(notice.user, after=sequence):
            match message:
                case Feedback(outcome="accepted" | "rejected" | "never"):
                    if message.offer.id == notice.offer.id:
                        return message.outcome == "accepted"
        return False

    console = Console(bus, settings)
    if preaccepted:
        try:
            return await asyncio.wait_for(answer(), START_SECONDS)
        except TimeoutError:
            console.waiting.note(notice)
            accept = console.waiting.answer("accept", None)
            await bus.publish(accept.model_copy(update={"weight": 0}))
            return True
    console.show(notice)
    if console.interactive:
        async with console.listening():
            await console.unless_skipped(console.until_answered(sequence))
    return not console.waiting.questions and await answer()


async def _print_result(
    bus: Bus, settings: Settings, notice: Notice, sequence: int, seconds: float
) -> None:
    result = await results.outcome(bus, settings, notice.offer.id, sequence, seconds)
    if result and (result.ok or any(step.status == "done" for step in result.steps)):
        results.show(result, settings.zone)
    if result and not result.ok:
        raise ProactiveError(results.cause_of_failure(result))
