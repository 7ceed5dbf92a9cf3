"""`proactive why`"""

import json
from collections import deque
from datetime import datetime

import click

from proactive_cli import transcript
from proactive_cli.connection import RECENT_MESSAGES, on_bus, recent
from proactive_cli.options import config_option, json_option
from proactive_runtime.bus import Bus
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Decision, Feedback, Lead, Message, Notice, Verdict


@click.command("why")
@click.option(
    "-n",
    "--last",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="How many decisions to list.",
)
@json_option
@config_option
def command(last: int, as_json: bool) -> None:
    """List what you did lately and why it made or kept back an offer, with today's model cost."""

    async def work(bus: Bus, settings: Settings) -> None:
        today = datetime.now(settings.zone).date()
        totals = {"offers": 0, "calls": 0, "tokens": 0, "cost": 0.0}
        moments = deque[tuple[Activity | None, Message]](maxlen=min(last, RECENT_MESSAGES))
        doing = None
        async for message in recent(bus, settings.user):
            if isinstance(message, Activity):
                doing = message
            elif isinstance(message, Lead) and not as_json:
                # It says what was looked for, which the agent's remark just before it does not.
                if moments and getattr(moments[-1][1], "code", None) == "lead":
                    moments.pop()
                moments.append((doing, message))
            elif isinstance(message, Decision | Verdict | Notice | Feedback):
                moments.append((doing, message))
                if message.time.astimezone(settings.zone).date() == today:
                    _count(message, totals)
        if as_json:
            entries = [
                {"kind": message.KIND, "activity": doing and doing.text, **message.to_json()}
                for doing, message in moments
            ]
            click.echo(json.dumps({"moments": entries, "today": totals}))
            return
        shown = None
        for doing, message in moments:
            if doing and doing is not shown:
                transcript.show(doing, settings.zone)
            shown = doing
            transcript.show(message, settings.zone)
        if not moments:
            click.echo("No moments yet. If you have been working, run `proactive doctor`.")
        summary = "\nToday: offers {offers}, model calls {calls}, tokens {tokens}, cost {cost:.4f}."
        click.echo(summary.format_map(totals))

    on_bus(work)


def _count(message: Message, totals: dict[str, float]) -> None:
    totals["offers"] += isinstance(message, Notice)
    if isinstance(message, Feedback) and (message.outcome, message.weight) == ("accepted", 0):
        totals["offers"] = max(0, totals["offers"] - 1)  # a request, which started by itself
    if isinstance(message, Decision) and message.call:
        totals["calls"] += 1
        totals["tokens"] += message.call.prompt_tokens + message.call.completion_tokens
        totals["cost"] += message.call.cost
