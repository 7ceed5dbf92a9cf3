"""`proactive pause`"""

import re
from datetime import UTC, datetime, timedelta

import click

from proactive_cli.connection import on_bus
from proactive_cli.options import config_option
from proactive_runtime.bus import Bus
from proactive_runtime.settings import Settings
from proactive_schemas import Control

_PART = r"(\d{1,4}(?:\.\d+)?)\s*(d(?:ays?)?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)\s*"
_SECONDS = {"d": 86_400, "h": 3_600, "m": 60, "s": 1}


def _span(_context: click.Context, _argument: click.Parameter, words: tuple[str, ...]) -> float:
    text = " ".join(words).lower()
    if not re.fullmatch(f"(?:{_PART}){{0,4}}", text):
        raise click.BadParameter("give a number and a unit, such as 45m, 2h or 1d.")
    seconds = sum(float(count) * _SECONDS[unit[0]] for count, unit in re.findall(_PART, text))
    if text and not 0 < seconds <= 366 * 86_400:
        raise click.BadParameter("give between a second and a year, or nothing for no end.")
    return seconds


@click.command("pause")
@click.argument("duration", nargs=-1, callback=_span)
@config_option
def command(duration: float) -> None:
    """Stop watching and offering, for a DURATION such as 45m or 2h, or until `resume`."""

    async def work(bus: Bus, settings: Settings) -> None:
        until = datetime.now(UTC) + timedelta(seconds=duration) if duration else None
        await bus.publish(Control(user=settings.user, action="pause", until=until))
        end = f"{until.astimezone(settings.zone):%a %H:%M}" if until else "`proactive resume`"
        click.echo(f"Paused until {end}.")

    on_bus(work)
