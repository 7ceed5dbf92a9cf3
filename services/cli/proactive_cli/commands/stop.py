"""`proactive stop`"""

import click

from proactive_cli import results
from proactive_cli.connection import decided, on_bus
from proactive_cli.options import config_option
from proactive_cli.transcript import plain
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import Control

ANSWER_SECONDS = 15


@click.command("stop")
@click.option("--offer", metavar="ID", help="Stop only the work on this offer.")
@config_option
def command(offer: str | None) -> None:
    """Stop the work that is running or waits for consent, and print what it has so far.

    A change that is under way is finished first. To stop watching, use `proactive pause`.
    """

    async def work(bus: Bus, settings: Settings) -> None:
        after = await bus.last_sequence(settings.user)
        control = Control(user=settings.user, action="stop", offer_id=offer or None)
        if (decision := await decided(bus, control, "executor", ANSWER_SECONDS)) is None:
            raise ProactiveError("The executor did not answer. See `proactive status`.")
        click.echo(plain(decision.reason), err=bool(decision.offer_id))
        if decision.offer_id:
            try:
                result = await results.ending(bus, settings.user, decision.offer_id, after)
            except TimeoutError:
                click.echo("A change is still under way. Its result will be in the inbox.")
            else:
                results.show(result, settings.zone)

    on_bus(work)
