"""`proactive jobs`"""

import json
from datetime import datetime

import click

from proactive_cli.changes import send_change, stored_list
from proactive_cli.connection import on_bus
from proactive_cli.options import config_option, json_option
from proactive_cli.transcript import plain
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import STANDING_KEY, StandingJob, StandingList
from proactive_toolkit.phrasing import day_and_time
from proactive_toolkit.when import parse_schedule

NONE_YET = "None yet. After a result: proactive jobs add every Friday at 4"


@click.group("jobs", invoke_without_command=True)
@json_option
@config_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List the standing jobs: work that changes nothing, done again on a schedule."""

    async def work(bus: Bus, settings: Settings) -> None:
        jobs, now = await _listed(bus, settings), datetime.now(settings.zone)
        if as_json:
            click.echo(json.dumps([job.to_json() for job in jobs], indent=2))
        else:
            click.echo("\n".join(_told(job, now) for job in jobs) or NONE_YET)

    if context.invoked_subcommand is None:
        on_bus(work)


@command.command("add")
@click.argument("words", metavar="SCHEDULE", nargs=-1, required=True)
@click.option("--offer", "offer_id", metavar="ID", help="This offer's result, not the latest.")
@config_option
def add(words: tuple[str, ...], offer_id: str | None) -> None:
    """Do the latest result's work again on a SCHEDULE, such as: every Friday at 4.

    A schedule names days (every weekday at 9, on the 1st of each month) or an interval (every 2
    hours). With no time of day, it takes the time at which you ask.
    """

    async def work(bus: Bus, settings: Settings) -> None:
        schedule = parse_schedule(" ".join(words), datetime.now(settings.zone))
        await send_change(
            bus, settings, "executor", action="repeat", value=str(schedule), offer_id=offer_id
        )

    on_bus(work)


@command.command("stop")
@click.argument("words", metavar="[ID]", nargs=-1)
@config_option
def stop(words: tuple[str, ...]) -> None:
    """Stop a standing job. Name its ID, or a part of its title, unless there is only one."""

    async def work(bus: Bus, settings: Settings) -> None:
        jobs, name = await _listed(bus, settings), " ".join(words).casefold()
        named = [job for job in jobs if job.id == name] or [
            job
            for job in jobs
            if job.id.startswith(name) or name in f"{job.title}, {job.schedule}".casefold()
        ]
        if len(named) != 1:
            how_many = f"{len(named)} standing jobs fit" if named else "No standing job fits"
            raise ProactiveError(f"{how_many} that. Give an id that `proactive jobs` lists.")
        await send_change(
            bus, settings, "executor", action="stop_repeating", standing_id=named[0].id
        )

    on_bus(work)


async def _listed(bus: Bus, settings: Settings) -> list[StandingJob]:
    return (await stored_list(bus, settings, STANDING_KEY, StandingList, "jobs")).jobs


def _told(job: StandingJob, now: datetime) -> str:
    last = f"; last {day_and_time(job.last_run, now)}" if job.last_run else ""
    times = f"{job.schedule}; next {day_and_time(job.next_run, now)}{last}"
    return plain(f"{job.id}  {job.title}") + f"\n{'':{len(job.id)}}  {plain(times)}"
