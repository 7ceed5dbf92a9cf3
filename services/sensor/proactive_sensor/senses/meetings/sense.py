"""Each meeting as content, once it has begun, and its agenda in time for a brief."""

import asyncio
from datetime import datetime, timedelta

from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE, Content, derive_id
from proactive_sensor.senses.calendar import upcoming_id
from proactive_sensor.senses.meetings.invitation import agenda_in, without_contacts
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.senses.roster import Source
from proactive_sensor.windows.titles import clean
from proactive_toolkit.agenda import Event, calendar_names, read_agenda

HORIZON = timedelta(hours=24)
MAX_AT_ONCE = 20
MAX_NAMES = 50
FILING_SECONDS = 30


def sources(settings: Settings) -> dict[str, Source]:
    return {"meeting reader": watch}


async def watch(outlet: Outlet) -> None:
    """It stores nothing: a meeting that is told again after a restart has the same id."""
    settings, told = outlet.settings, set[str]()
    while True:
        now = datetime.now(settings.zone)
        meetings = [*filter(is_meeting, await outlet.upcoming.events(now, HORIZON))]
        begun = {_id(each): each for each in meetings if each.start <= now}
        near = {_agenda_id(each): each for each in meetings if _is_near(each, now, settings)}
        told &= {*begun, *near}
        for key in [key for key in near if key not in told][:MAX_AT_ONCE]:
            await outlet.catch_up()
            if not outlet.paused():
                told.add(key)
                await outlet.share(await asyncio.to_thread(agenda_of, near[key], now))
        for key in [key for key in begun if key not in told][:MAX_AT_ONCE]:
            sealed, event = await outlet.sealed_until(), begun[key]
            if outlet.paused():
                break
            told.add(key)
            if event.start.timestamp() >= sealed:
                content = await asyncio.to_thread(content_of, event)
                cause = upcoming_id(event) if settings.senses.calendar.enabled else None
                await outlet.share(content.model_copy(update={"cause": cause}))
        later = datetime.now(settings.zone).timestamp()
        coming = [each.start.timestamp() - later for each in meetings if each.start > now]
        await asyncio.sleep(min([settings.senses.calendar.refresh_seconds, *coming]))


def is_meeting(event: Event) -> bool:
    """An entry with neither people nor a description only holds the time."""
    has_more = bool(len(event.attendees) > 1 or event.description.strip())
    return has_more and event.busy and not (event.all_day or event.private)


def content_of(event: Event) -> Content:
    title = without_contacts(clean(event.title))[:MAX_LINE] or "An untitled meeting"
    names = [without_contacts(clean(name)) for name in event.attendees if name][:MAX_NAMES]
    unnamed = len(event.attendees) - len(names)
    people = "; ".join([*names, *([f"{unnamed} not named"] if unnamed else [])])
    parts = (agenda_in(event.description), f"Attendees: {people}" if people else "")
    return Content(
        id=_id(event),
        time=event.start,
        form="meeting",
        title=title,
        text="\n\n".join(filter(None, parts)) or title,
        details={"end": event.end.isoformat()},
    )


def agenda_of(event: Event, now: datetime) -> Content:
    """`details.start` tells it from a meeting that has been held."""
    held = content_of(event)
    details = {**(held.details or {}), "start": event.start.isoformat()}
    own = {"id": _agenda_id(event), "time": now, "cause": upcoming_id(event), "details": details}
    return held.model_copy(update=own)


def _is_near(event: Event, now: datetime, settings: Settings) -> bool:
    """One reading before the calendar's sense reports it, so that memory has the agenda by then."""
    sense = settings.senses.calendar
    ahead = timedelta(minutes=sense.lead_minutes, seconds=sense.refresh_seconds + FILING_SECONDS)
    return sense.enabled and bool(event.description.strip()) and now < event.start <= now + ahead


def _agenda_id(event: Event) -> str:
    return derive_id("agenda", upcoming_id(event))


def _id(event: Event) -> str:
    return derive_id("meeting", upcoming_id(event))


async def check(settings: Settings, home: Home) -> str:
    now = datetime.now(settings.zone)
    agenda = await asyncio.to_thread(read_agenda, settings.tools.calendar, home, now, now + HORIZON)
    meetings = [content_of(event) for event in agenda.events if is_meeting(event)]
    names = ", ".join(calendar_names(settings.tools.calendar))
    read = f"Read {names}. Meetings to keep within a day: {len(meetings)}."
    return " ".join([read, *agenda.problems])
