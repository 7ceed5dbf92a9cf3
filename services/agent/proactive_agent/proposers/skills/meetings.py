"""The calendar: a meeting is near, or two events clash."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from proactive_agent.deed import Deed
from proactive_agent.proposers.skills.notes import quoted, section, source
from proactive_agent.skill import Moment, Suggestion, note_offer
from proactive_schemas import Offer, Step
from proactive_toolkit.markdown import plain
from proactive_toolkit.phrasing import duration, shorten
from proactive_toolkit.words import any_of

_STAND_UP = any_of(r"stand.?ups?|scrum$|daily(?: scrum| sync| huddle| check.?in|$)")


@dataclass(frozen=True)
class _Event:
    title: str
    start: datetime
    end: datetime

    def __str__(self) -> str:
        return f"**{plain(self.title)}**, {self.start:%A %d %B, %H:%M} to {self.end:%H:%M}"


def near(moment: Moment) -> Suggestion | None:
    """A meeting is about to begin. It brings the agenda, last time's notes, and the documents and
    commits of the last 45 days that share its words, so it misses synonyms. With only the agenda,
    only titles, or only what you have just had open, it says nothing."""
    # Only with something to bring: the calendar's own app already gives the bare reminder.
    for deed, event in coming(moment):
        if _STAND_UP.search(event.title):
            continue
        args = {"title": event.title, "start": event.start.isoformat()}
        step = Step(tool="meeting_brief", args={**args, "unasked": not moment.requested})
        title = f"For {quoted(event.title)} at {event.start:%H:%M}"
        return Suggestion(
            [Offer(kind="meeting_brief", title=title, plan=[step], urgent=True)],
            p_need=0.8,
            episode=[f"meeting {deed.activity.id}"],
            purpose=f"Get ready for {quoted(event.title)}",
            lasts=event.start - moment.now + timedelta(minutes=5),
            context=[deed],
            lead=True,
        )
    return None


def next_stand_up(moment: Moment) -> tuple[Deed, timedelta] | None:
    """Its announcement, and how long there is until it begins."""
    own = ((deed, event) for deed, event in coming(moment) if _STAND_UP.search(event.title))
    return next(((deed, event.start - moment.now) for deed, event in own), None)


def coming(moment: Moment) -> Iterator[tuple[Deed, _Event]]:
    return (each for each in _reported(moment, "upcoming") if each[1].start > moment.now)


def clash(moment: Moment) -> Suggestion | None:
    """Two events in your calendar overlap. It shows both, and Accept gives a message that asks to
    move either one."""
    for deed, one in _reported(moment, "clash"):
        other = _event(moment, deed, other=True)
        if other is None or other.start <= moment.now:
            continue
        overlap = duration((min(one.end, other.end) - other.start).total_seconds())
        free = max(one.end, other.start)
        finding = (
            f"{_brief(one)} and {_brief(other)} overlap by {overlap} on "
            f"{other.start:%A} {other.start.day} {other.start:%B}."
        )
        offer = note_offer(
            "calendar_clash",
            f"Sort out the clash of {quoted(one.title)} and {quoted(other.title)}",
            f"{finding}\n\nGet a message that asks to move either one.",
            f"Clash: {one.title} and {other.title}",
            section(f"They overlap by {overlap}", map(str, (one, other))),
            _plea(other, f"to {free:%H:%M} or later"),
            _plea(one, f"so that it ends by {other.start:%H:%M}, or to another day"),
        )
        found = {"preview": finding, "sources": [source(deed)], "strength": 0.9, "novelty": 0.7}
        return Suggestion(
            [offer.model_copy(update=found)],
            p_need=0.8,
            episode=[f"clash {deed.activity.id}"],
            purpose="Keep two appointments",
            lasts=min(other.start - moment.now, timedelta(hours=4)),
            context=[deed],
        )
    return None


def _brief(event: _Event) -> str:
    return f"**{plain(shorten(event.title, 80))}** ({event.start:%H:%M} to {event.end:%H:%M})"


def _plea(event: _Event, change: str) -> str:
    title = plain(event.title)
    return (
        f"## To move {title}\n\nHi, I am double-booked on {event.start:%A at %H:%M}. "
        f"Could we move “{title}” {change}? Sorry for the trouble."
    )


def _reported(moment: Moment, what: str) -> Iterator[tuple[Deed, _Event]]:
    """Latest first."""
    for deed in reversed(moment.deeds):
        activity = deed.activity
        fits = activity.source == "calendar" and (activity.details or {}).get("event") == what
        if fits and (event := _event(moment, deed)):
            yield deed, event


def _event(moment: Moment, deed: Deed, *, other: bool = False) -> _Event | None:
    details, prefix = deed.activity.details or {}, "other_" if other else ""
    title = details.get("other") if other else deed.activity.title
    try:
        start, end = (
            datetime.fromisoformat(str(details[prefix + name])).astimezone(moment.now.tzinfo)
            for name in ("start", "end")
        )
    except (KeyError, ValueError):
        return None
    return _Event(str(title), start, end) if title else None
