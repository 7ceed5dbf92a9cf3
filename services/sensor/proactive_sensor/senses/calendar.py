"""Events that are about to begin, and events that clash, each reported once."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.state import State
from proactive_schemas import Activity, derive_id
from proactive_sensor.privacy import Privacy
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.senses.roster import Source
from proactive_sensor.senses.upcoming import HORIZON
from proactive_sensor.windows.titles import clean
from proactive_toolkit.agenda import Event, calendar_names, clashes, read_agenda

MAX_EVENTS = 50


class CalendarState(State):
    told: dict[str, float] = {}
    """The ids of what was reported, each with the time at which it can be forgotten."""


def sources(settings: Settings) -> dict[str, Source]:
    return {"calendar": watch}


async def watch(outlet: Outlet) -> None:
    settings = outlet.settings
    lead = timedelta(minutes=settings.senses.calendar.lead_minutes)
    store = outlet.store("calendar", CalendarState)
    state = await store.load()
    while True:
        now = datetime.now(settings.zone)
        events = await outlet.upcoming.events(now)
        await outlet.catch_up()
        if not outlet.paused():
            found = news(events, now, lead, outlet.privacy)
            fresh = [activity for activity in found if activity.id not in state.told]
            state.told = {key: end for key, end in state.told.items() if end > now.timestamp()}
            state.told |= {activity.id: (now + 2 * HORIZON).timestamp() for activity in fresh}
            await store.commit(state, await outlet.screen(fresh))
        coming = [wait for e in events if (wait := (e.start - lead - now).total_seconds()) > 0]
        await asyncio.sleep(min([settings.senses.calendar.refresh_seconds, *coming]))


def news(
    events: Sequence[Event], now: datetime, lead: timedelta, privacy: Privacy
) -> Iterator[Activity]:
    timed = [event for event in events if event.busy and not event.all_day][:MAX_EVENTS]
    # A clash names two events, and the rules would judge the title of only one.
    nameable = [event for event in timed if _may_be_named(_upcoming(event, now), privacy)]
    for one, other in clashes(nameable):
        if max(one.start, other.start) > now:
            yield _clash(one, other, now)
    for event in timed:
        if now < event.start <= now + lead:
            yield _upcoming(event, now)


def upcoming_id(event: Event) -> str:
    return derive_id("upcoming", *_identity(event))


def _may_be_named(activity: Activity, privacy: Privacy) -> bool:
    screened = privacy.screen(activity)
    return bool(screened and screened.title)


def _upcoming(event: Event, now: datetime) -> Activity:
    location = clean(event.location)
    place = f" ({location})" if location else ""
    return Activity(
        id=upcoming_id(event),
        time=now,
        source="calendar",
        text=f"“{_title(event)}” begins at {event.start:%H:%M}{place}",
        title=_title(event),
        details={"event": "upcoming", **_span(event), "location": location},
    )


def _clash(one: Event, other: Event, now: datetime) -> Activity:
    return Activity(
        id=derive_id("clash", *_identity(one), *_identity(other)),
        time=now,
        source="calendar",
        text=f"“{_title(one)}” clashes with “{_title(other)}” on {other.start:%A at %H:%M}",
        title=_title(one),
        details={"event": "clash", **_span(one), "other": _title(other), **_span(other, "other_")},
    )


def _identity(event: Event) -> tuple[str, float]:
    return event.uid or event.title, event.start.timestamp()


def _title(event: Event) -> str:
    return clean(event.title) or "An untitled event"


def _span(event: Event, prefix: str = "") -> dict[str, str]:
    return {f"{prefix}start": event.start.isoformat(), f"{prefix}end": event.end.isoformat()}


async def check(settings: Settings, home: Home) -> str:
    now = datetime.now(settings.zone)
    agenda = await asyncio.to_thread(read_agenda, settings.tools.calendar, home, now, now + HORIZON)
    names = ", ".join(calendar_names(settings.tools.calendar))
    return " ".join([f"Read {names}. Events coming up: {len(agenda.events)}.", *agenda.problems])
