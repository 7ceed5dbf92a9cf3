"""Reading the agenda and adding to it.

Calendars are iCalendar files (`tools.calendar.files`) or a CalDAV server. `caldav_url` may be a
server, an account or one calendar. The login is HTTP Basic and goes to that host only; where a
provider points on to another host, the error gives the address to set. OAuth, which Google Calendar
demands, is not supported.

Repeats, exceptions, moved occurrences and time zones, Outlook's names included, are expanded. An
entry that cannot be read, or has an `EXRULE`, is named in the result. Of an event that is in
several calendars, the copy with the highest `SEQUENCE` stands.

Cancelled events and those that you declined are left out. You are known by the address or full name
that a calendar or its file is named after, by your CalDAV account, and by
`tools.calendar.addresses`. Free and all-day events are listed but do not clash, unless they are
marked as busy. Nor do those whose subject begins "Canceled:" or "Declined:".

A new event goes to CalDAV if that is set, else to the first file, else to `agenda.ics` in the data
folder, and you are told what it clashes with. With no end, it lasts `tools.calendar.event_minutes`.
It is spliced into a file in that file's encoding, and every other byte stays. A file that is cut
off, read-only, or in an encoding that cannot hold the text is left alone. A folder gets one file
for each event.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

from pydantic import Field

from proactive_executor.tool import (
    Arguments,
    Context,
    Finding,
    OutcomeUnknown,
    Output,
    Source,
    Tool,
    ToolError,
)
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_toolkit.agenda import (
    Event,
    Unanswered,
    add_event,
    calendar_names,
    clashes,
    read_agenda,
)
from proactive_toolkit.markdown import plain
from proactive_toolkit.phrasing import count, listing
from proactive_toolkit.when import When, parse_when

LOOK_AHEAD = timedelta(days=7)
MAX_LISTED = 40
MAX_TITLE = 500


class ConflictArguments(Arguments):
    time: str = ""
    """When to look, such as "Friday at three". Left out, the next seven days."""


class CheckAgenda(Tool[ConflictArguments]):
    name = "check_agenda_time_conflict"
    effect = "network"  # when the calendar is on a CalDAV server
    description = "List what is in the calendar at a time, and which events clash."
    arguments = ConflictArguments
    timeout = 60
    prepares = True

    def may_prepare(self, settings: Settings) -> bool:
        return not settings.tools.calendar.caldav_url or super().may_prepare(settings)

    def discloses(self, settings: Settings) -> str:
        return f"Reads {', '.join(calendar_names(settings.tools.calendar))}."

    async def run(self, args: ConflictArguments, context: Context) -> Output:
        calendar = context.settings.tools.calendar
        if args.time.strip():
            span = _lasting(parse_when(args.time, context.now), context.settings)
        else:
            span = When(context.now, context.now + LOOK_AHEAD, "part")
        read = partial(read_agenda, calendar, context.home, span.start, span.end)
        try:
            agenda = await asyncio.to_thread(read)
        except ProactiveError as error:
            if {AddToAgenda.name, AddMeeting.name}.isdisjoint(context.later):
                raise
            # A failed step would stop the adding, which may be what creates the calendar.
            unread = "Your calendar could not be checked for clashes."
            finding = Finding(preview=unread, holds_content=False, joins=True)
            return Output(text=f"{unread} {plain(str(error))}", finding=finding)
        pairs = clashes(agenda.events)
        taken = span.precision == "time" and any(event.busy for event in agenda.events)
        names = calendar_names(calendar)
        if not agenda.events:
            verdict = f"nothing in {plain(', '.join(names))}"
        elif taken:
            verdict = "that time is taken"
        else:
            verdict = "some events clash" if pairs else "no clashes"
        overlaps = [f"{_line(one)} overlaps {plain(other.title)}" for one, other in pairs]
        text = "\n\n".join(
            [
                f"{span}: {verdict}.",
                *_listed("", [_line(event) for event in agenda.events]),
                *_listed("Clashes:", overlaps),
                *_listed("Could not be read, so not counted:", [*map(plain, agenda.problems)]),
            ]
        )
        return Output(
            text=text,
            finding=Finding(
                preview=_how_full(span, agenda.events), holds_content=False, joins=True
            ),
            fields={"conflict": taken or bool(pairs), "events": len(agenda.events)},
            sources=[Source(title=name) for name in names],
        )


def _how_full(span: When, events: Sequence[Event]) -> str:
    """It names no event, since a preview may be pushed to a phone."""
    busy = [f"{event.start:%a %H:%M}" for event in events if event.busy]
    if not busy:
        return f"{span}: you are free."
    if span.precision == "time":
        return f"{span}: that clashes with what you have at {listing(busy)}."
    return f"{span}: you have {count(len(busy), 'event')}, at {listing(busy, 5)}."


class AgendaArguments(Arguments):
    event: str = Field(pattern=r"\S", max_length=MAX_TITLE)
    """The event's title."""
    time: str
    """When, such as "Friday at three". A day alone makes an all-day event."""


class AddToAgenda(Tool[AgendaArguments]):
    name = "add_to_agenda"
    effect = "change"
    description = "Add an event or a deadline to the calendar."
    arguments = AgendaArguments
    timeout = 60

    def discloses(self, settings: Settings) -> str:
        return f"Adds an event to {_target(settings)}, once you confirm it."

    async def resolve(self, args: AgendaArguments, context: Context) -> AgendaArguments:
        return args.model_copy(update={"time": parse_when(args.time, context.now).isoformat()})

    def action(self, args: AgendaArguments, settings: Settings) -> str:
        return _heading(args.time, settings)

    async def run(self, args: AgendaArguments, context: Context) -> Output:
        return await _add(args.event, parse_when(args.time, context.now), "", context)


class MeetingArguments(Arguments):
    meeting_topic: str = Field(pattern=r"\S", max_length=MAX_TITLE)
    """What the meeting is about."""
    start_time: str
    """The day and the time of day, such as "Tuesday 2-3 pm"."""
    meeting_location: str = Field(default="", max_length=MAX_TITLE)
    """A room, an address or a link."""


class AddMeeting(Tool[MeetingArguments]):
    name = "add_meeting"
    effect = "change"
    description = "Add a meeting, with its place, to the calendar. Nobody is invited."
    arguments = MeetingArguments
    timeout = 60

    def discloses(self, settings: Settings) -> str:
        return f"Adds a meeting to {_target(settings)}, once you confirm it."

    async def resolve(self, args: MeetingArguments, context: Context) -> MeetingArguments:
        when = parse_when(args.start_time, context.now)
        if when.precision != "time":
            raise ToolError(f'"{args.start_time}" has no time of day. Add one, such as "at 3 pm".')
        return args.model_copy(update={"start_time": when.isoformat()})

    def action(self, args: MeetingArguments, settings: Settings) -> str:
        return _heading(args.start_time, settings)

    async def run(self, args: MeetingArguments, context: Context) -> Output:
        when = parse_when(args.start_time, context.now)
        return await _add(args.meeting_topic, when, args.meeting_location, context)


async def _add(title: str, when: When, location: str, context: Context) -> Output:
    when = _lasting(when, context.settings)
    event = Event(context.key, title, when.start, when.end, when.precision == "days", location)
    calendar = context.settings.tools.calendar
    overlapped = await asyncio.to_thread(_overlapped, event, context)
    try:
        place = await asyncio.to_thread(add_event, calendar, context.home, event, context.now)
    except Unanswered as error:
        raise OutcomeUnknown(str(error)) from None
    added = _listed(f"Added to {plain(place)}:", [_line(event)])
    return Output(
        text="\n\n".join([*added, *_listed("It clashes with:", [*map(_line, overlapped)])]),
        fields={"start": event.start.isoformat(), "end": event.end.isoformat(), "uid": event.uid},
    )


def _overlapped(event: Event, context: Context) -> list[Event]:
    """A deadline takes no time, and a calendar that cannot be read does not stop the adding."""
    if event.all_day:
        return []
    try:
        agenda = read_agenda(context.settings.tools.calendar, context.home, event.start, event.end)
    except ProactiveError:
        return []
    return [other for other in agenda.events if other.busy and other.uid != event.uid]


def _lasting(when: When, settings: Settings) -> When:
    """A time with no end gets the usual length."""
    if when.start != when.end:
        return when
    end = when.start.astimezone(UTC) + timedelta(minutes=settings.tools.calendar.event_minutes)
    return replace(when, end=end.astimezone(when.start.tzinfo))


def _target(settings: Settings) -> str:
    return calendar_names(settings.tools.calendar)[0]


def _heading(exact_time: str, settings: Settings) -> str:
    when = _lasting(parse_when(exact_time, datetime.now(settings.zone)), settings)
    return f"Add to {_target(settings)}: {when}"


def _line(event: Event) -> str:
    when = When(event.start, event.end, "days" if event.all_day else "time")
    place = f" ({plain(event.location)})" if event.location else ""
    return f"{when}: {plain(event.title)}{place}"


def _listed(heading: str, lines: list[str]) -> list[str]:
    """The paragraphs of a list, or none."""
    if len(lines) > MAX_LISTED:
        lines = [*lines[:MAX_LISTED], f"and {len(lines) - MAX_LISTED} more"]
    items = "\n".join(f"- {line}" for line in lines)
    return [paragraph for paragraph in (heading, items) if lines and paragraph]
