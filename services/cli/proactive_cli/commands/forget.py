"""`proactive forget`"""

import contextlib
import shutil
import sys
from datetime import UTC, datetime, tzinfo
from functools import partial
from typing import Any

import click
from pydantic import ValidationError

from proactive_admin.erasing.due import erase_due
from proactive_admin.erasing.preview import listing
from proactive_admin.erasing.reach import on_data
from proactive_cli.options import config_option, yes_option
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.preview import Listing, Thing, as_previewed
from proactive_runtime.process.lifetime import die_with_parent
from proactive_runtime.settings import Settings, load_settings
from proactive_schemas import Control, explain
from proactive_toolkit.when import parse_duration


@click.command("forget")
@click.option("--last", metavar="LENGTH", help="The time up to now, such as 1h or 2d.")
@click.option("--since", metavar="TIME", help="From 14:00 today, or from 2030-05-06 14:00.")
@click.option("--until", metavar="TIME", help="Up to this time.")
@click.option("--site", "--word", "value", help="Whatever shows this site, or this whole word.")
@click.option("--app", help="What you did in this app.")
@click.option("--everything", "--all", is_flag=True, help="All history, and all that was learned.")
@yes_option
@click.option("--dry-run", is_flag=True, help="Only list what would go.")
@click.option("--json", "as_json", is_flag=True, help="With `--dry-run`, give the list as JSON.")
@click.option("--resume", is_flag=True, help="Only finish an erasure that was interrupted.")
@click.option("--due", is_flag=True, help="Erase now what is too old for the `retention` settings.")
@config_option
def command(yes: bool, dry_run: bool, as_json: bool, resume: bool, due: bool, **scope: Any) -> None:
    """Erase a stretch of time, a site, a word, an app, or everything, with all that came of it.

    A site, word or app can be combined with a time. It works whether or not Proactive is running.
    """
    die_with_parent()
    chosen = any(value not in (None, False) for value in scope.values())
    if chosen == (resume or due) or (dry_run and not chosen):
        raise click.UsageError(
            "Say what to forget, such as `--last 1h`, `--site example.com`, `--app Slack` or "
            "`--everything`. `--resume` and `--due` go alone."
        )
    if as_json and not dry_run:
        raise click.UsageError("`--json` lists what would go, so it needs `--dry-run`.")
    settings = load_settings()
    order, shown = _order(settings, **scope) if chosen else None, None
    if order and (dry_run or not yes):
        order = as_previewed(order)
        if not (shown := on_data(partial(listing, order=order))):
            raise click.Abort
        if as_json:
            return click.echo(shown.model_dump_json(exclude_none=True))
        _show(shown, shown.things, settings.zone)
    while not dry_run:
        if shown:
            click.confirm("It cannot be undone. Go on?", abort=True, err=True)
        outcome = on_data(partial(_erase, order=order, agreed=shown, sweep=due))
        if outcome is None:
            raise ProactiveError(
                "Stopped part of the way. Proactive finishes it when it next runs, and "
                "`proactive forget --resume` does so now."
            )
        if not outcome:
            break
        click.echo("Nothing is erased yet, because more has come since that list.")
        shown, new = outcome
        _show(shown, new, settings.zone)
    return None


async def _erase(
    bus: Bus,
    settings: Settings,
    home: Home,
    *,
    order: Control | None,
    agreed: Listing | None,
    sweep: bool,
) -> tuple[Listing, list[Thing]] | tuple[()]:
    """If more would go than was agreed to, erases nothing and gives the list and what is new."""
    if order and agreed and not order.everything:
        now = await listing(bus, settings, home, order)
        if new := now.beyond(agreed.marks):
            return now, new
    await erase_due(bus, settings, home, click.echo, order=order, sweep=sweep)
    return ()


def _show(going: Listing, things: list[Thing], zone: tzinfo) -> None:
    """Titles are untrusted, so each is quoted with its control characters escaped."""
    lines = [going.summary]
    for thing in things:
        when = f", {thing.time.astimezone(zone):%Y-%m-%d %H:%M}" if thing.time else ""
        where = f", at {thing.url!r}" if thing.url else ""
        lines.append(f"  The {thing.what} {thing.text!r}{when}{where}")
    lines += going.notes
    if sys.stdout.isatty() and len(lines) >= shutil.get_terminal_size().lines:
        click.echo_via_pager("\n".join(lines))
        click.echo(going.summary)
    else:
        click.echo("\n".join(lines))


def _order(
    settings: Settings, last: str | None, since: str | None, until: str | None, **fields: Any
) -> Control:
    fields["everything"] = fields["everything"] or None
    if last is not None:
        if since:
            raise click.UsageError("Give `--last` or `--since`, not both.")
        length = parse_duration(f"1 {last}" if last in ("hour", "day", "week") else last)
        fields["since"] = datetime.now(UTC) - length
    for name, text in (("since", since), ("until", until)):
        if text is not None:
            fields[name] = _time(text, settings.zone)
    if since and fields["since"] > datetime.now(UTC):  # "23:00", said after midnight
        raise click.UsageError(f"{fields['since']:%Y-%m-%d %H:%M} is yet to come. Give its date.")
    try:
        return Control(user=settings.user, action="forget", **fields)
    except ValidationError as error:
        raise click.UsageError(f"{explain(error).replace('`value`', '`site`')}.") from None


def _time(text: str, zone: tzinfo) -> datetime:
    for form in (text, f"{datetime.now(zone):%Y-%m-%d} {text.zfill(5)}"):
        with contextlib.suppress(ValueError):
            time = datetime.fromisoformat(form)
            return time if time.tzinfo else time.replace(tzinfo=zone)
    raise click.UsageError(
        f"{text!r} is not a time. Write 14:00, 2030-05-06 or '2030-05-06 14:00'."
    )
