"""iCalendar text to occurrences, and a new event to text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice
from typing import Any

from proactive_runtime.agenda.events import Agenda, Event
from proactive_runtime.errors import ProactiveError

MAX_OCCURRENCES = 1000
EMPTY_CALENDAR = (
    "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Proactive//Agenda//EN\r\nEND:VCALENDAR\r\n"
)

_TIMES = "DTSTART|DTEND|EXDATE|RDATE|RECURRENCE-ID"
_DASHED = re.compile(r"(\d{4})[-/.](\d\d)[-/.](\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?")


def occurrences(text: str, name: str, start: datetime, end: datetime) -> Agenda:
    """What overlaps the span, with repeats expanded. Times with no zone are in `start`'s."""
    if not text.strip():
        return Agenda(problems=[f"{name} is an empty file, as a failed export leaves"])
    agenda = Agenda()
    for calendar in _calendars(text, name):
        # Each series alone, so that one broken entry does not hide the others.
        series = defaultdict(list)
        for place, entry in enumerate(calendar.walk("VEVENT")):
            series[str(entry.get("UID") or place)].append(entry)
        for entries in series.values():
            try:
                agenda.events += _expand(calendar, entries, start, end)
            except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
                title = entries[0].get("SUMMARY", "Untitled")
                agenda.problems.append(f'"{title}" in {name}: {error}')
    return agenda


def event_text(event: Event, now: datetime) -> str:
    """A VEVENT block. Its times are in UTC, so that it needs no VTIMEZONE beside it."""
    import icalendar

    entry = icalendar.Event()
    entry.add("UID", event.uid)
    entry.add("DTSTAMP", now.astimezone(UTC))
    for key, moment in (("DTSTART", event.start), ("DTEND", event.end)):
        entry.add(key, moment.date() if event.all_day else moment.astimezone(UTC))
    for key, words in (("SUMMARY", event.title), ("LOCATION", event.location)):
        if words:
            entry.add(key, " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", words).split()))
    return str(entry.to_ical().decode())


def alone(block: str) -> str:
    """A calendar that holds just this block."""
    return EMPTY_CALENDAR.replace("END:VCALENDAR", f"{block}END:VCALENDAR")


def _calendars(text: str, name: str) -> Iterator[Any]:
    import icalendar

    unfolded = re.sub(r"\n[ \t]", "", re.sub(r"\n+", "\n", text.replace("\r", "\n")))
    tidy = "\n".join(map(_tidy, unfolded.split("\n")))
    blocks = re.findall(r"(?ims)^BEGIN:VCALENDAR$.*?^END:VCALENDAR", tidy)
    begun = len(re.findall(r"(?im)^BEGIN:VCALENDAR$", tidy))
    if not blocks or len(blocks) != begun:
        fault = "is cut off before END:VCALENDAR" if begun else "is not an iCalendar file"
        raise ProactiveError(f"{name} {fault}. Export the calendar again, as .ics.")
    for block in blocks:
        try:
            yield icalendar.Calendar.from_ical(block)
        except (ValueError, KeyError, TypeError) as error:
            raise ProactiveError(f"{name} is damaged: {error}. Export it again.") from None


def _tidy(line: str) -> str:
    """Hand-written files spell times as ISO 8601 does elsewhere, with dashes and colons."""

    def compact(match: re.Match[str]) -> str:
        year, month, day, hour, minute, second = match.groups("00")
        return year + month + day + (f"T{hour:0>2}{minute}{second}" if match[4] else "")

    line = line.strip()
    if not re.match(rf"(?i)({_TIMES}|RRULE)[;:]", line):
        return line
    line = re.sub(r"(?<=[:,=]) +", "", _DASHED.sub(compact, line))
    return re.sub(r"\d{8}T\d{6}[+-]\d\d:?\d\d", _in_utc, line)


def _in_utc(match: re.Match[str]) -> str:
    try:
        return f"{datetime.fromisoformat(match[0]).astimezone(UTC):%Y%m%dT%H%M%SZ}"
    except (ValueError, OverflowError):
        return match[0]


def _expand(calendar: Any, entries: list[Any], start: datetime, end: datetime) -> list[Event]:
    import recurring_ical_events

    series = calendar.copy()
    for entry in entries:
        _check(entry)
        series.add_component(entry)
    # A day's margin takes in the entries with no zone, which are placed afterwards.
    margin = timedelta(days=1)
    found = recurring_ical_events.of(series).between(start - margin, end + margin)
    kept = (entry for entry in found if str(entry.get("STATUS")).upper() != "CANCELLED")
    events = (_event(entry, start.tzinfo) for entry in kept)
    return list(islice((event for event in events if event.overlaps(start, end)), MAX_OCCURRENCES))


def _check(entry: Any) -> None:
    for key, fault in entry.errors:
        if re.fullmatch(f"{_TIMES}|RRULE|DURATION", key or ""):
            raise ValueError(f"its {key} cannot be read ({fault})")
    if "DTSTART" not in entry:
        raise ValueError("it has no start")
    begins = entry["DTSTART"]
    if isinstance(begins.dt, datetime) and not begins.dt.tzinfo and "TZID" in begins.params:
        raise ValueError(f"its time zone, {begins.params['TZID']}, is unknown")
    # Expanding these would take hours, or never end.
    rules = re.findall(r"(?m)^RRULE.*", entry.to_ical().decode().replace("\r\n ", ""))
    if re.search(r"SECONDLY|MINUTELY|INTERVAL=[-0]", "".join(rules)):
        raise ValueError("it repeats more often than hourly")


def _event(entry: Any, zone: tzinfo | None) -> Event:
    all_day = not isinstance(entry.start, datetime)
    shown_as = str(entry.get("TRANSP", "TRANSPARENT" if all_day else "OPAQUE"))
    return Event(
        uid=str(entry.get("UID", "")),
        title=str(entry.get("SUMMARY") or "Untitled"),
        start=_local(entry.start, zone),
        end=_local(entry.end, zone),
        all_day=all_day,
        location=str(entry.get("LOCATION", "")),
        busy=shown_as.upper() != "TRANSPARENT",
    )


def _local(moment: date, zone: tzinfo | None) -> datetime:
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time(), zone)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
