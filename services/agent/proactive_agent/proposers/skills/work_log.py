"""A stand-up is near, a day or a week is ending, or the next day has begun: what was done?"""

from datetime import datetime, timedelta

from proactive_agent.deed import Deed, Doing
from proactive_agent.deferred import Deferred
from proactive_agent.journal import Entry, Journal, working_day
from proactive_agent.proposers.skills.meetings import next_stand_up
from proactive_agent.proposers.skills.notes import return_marks, section
from proactive_agent.skill import Moment, Suggestion, note_offer
from proactive_schemas import Offer, Step
from proactive_toolkit.markdown import plain
from proactive_toolkit.phrasing import duration, listing, shorten

LEAST_WORK = 30 * 60
LEAST_FOR_A_PROJECT = 60
NIGHT = timedelta(hours=3)
OLDEST = timedelta(days=4)
FRIDAY = 4
WINDING_DOWN = timedelta(hours=1)
"""The week is offered so long before the day ends, while there is still time to send it."""
SETTLES = timedelta(minutes=10)
MAX_PROJECTS = 10

_VERBS: dict[Doing, str] = {
    "edit": "Worked on",
    "search": "Looked into",
    "read": "Read",
    "call": "Calls:",
    "other": "Used",
}


def suggest(moment: Moment) -> Suggestion | None:
    """It lists what you did, by project: before a stand-up or on a weekday morning, when you turn
    to leisure after `agent.day_ends`, and for the whole week on Friday. It takes a commit, a
    meeting or two hours of work. Days turn at 04:00."""
    # Never as the person leaves: the offer would meet them at their return, beside another.
    if moment.leaving or moment.requested:
        return None
    return _before_stand_up(moment) or _at_weeks_end(moment) or _after_a_day(moment)


def _before_stand_up(moment: Moment) -> Suggestion | None:
    if not (found := next_stand_up(moment)):
        return None
    deed, left = found
    weekly = "week" in (deed.activity.title or "").casefold()
    report = _report("the past week" if weekly else "stand-up", "Your stand-up")
    return Suggestion(
        [report.model_copy(update={"urgent": True})],
        p_need=0.85,
        episode=[f"meeting {deed.activity.id}"],
        purpose="Get ready for the stand-up",
        lasts=left + timedelta(minutes=5),
        context=[deed],
        lead=True,
    )


def _at_weeks_end(moment: Moment) -> Suggestion | None:
    if not (_is_weeks_end(moment) and len(moment.journals) > 1):
        return None
    before, friday = moment.journals[-2:]
    worked = before.seconds + friday.seconds >= 2 * LEAST_WORK
    this_week = friday.day == moment.now.date() and (friday.day - before.day).days <= FRIDAY
    if not (worked and this_week and _has_settled(moment)):
        return None
    return Suggestion(
        [_report("this week", "Your week")],
        p_need=0.75,
        episode=[f"week ending {friday.day}"],
        purpose="Account for the week",
        lasts=timedelta(hours=3),
        lead=True,
    )


def _after_a_day(moment: Moment) -> Suggestion | None:
    today = working_day(moment.now, moment.settings.zone)
    worked = (each for each in reversed(moment.journals) if each.seconds >= LEAST_WORK)
    if not (journal := next(worked, None)):
        return None
    if journal.day == today:
        if not any(_ends_the_day(deed, journal, moment) for deed in moment.deeds[-1:]):
            return None
        report = _report("today", "Your work log")
    else:
        begins = moment.activity and moment.journals[-1].day != today and today.weekday() <= FRIDAY
        slept = NIGHT <= moment.now - journal.ended <= OLDEST
        if not (begins and slept) or any(_ends_the_day(d, journal, moment) for d in moment.deeds):
            return None
        report = _report("stand-up", "Your stand-up")
    return Suggestion(
        [report],
        p_need=0.7,
        episode=[f"work log {journal.day}", *return_marks(moment)],
        purpose="Account for the day",
        lasts=timedelta(hours=2),
        lead=True,
        unprepared=Deferred(lambda: [_from_journal(journal, moment)]),
    )


def _ends_the_day(deed: Deed, journal: Journal, moment: Moment) -> bool:
    """They turned to leisure that evening. A Friday's has the week instead."""
    zone = moment.settings.zone
    if deed.doing != "leisure" or journal.day.weekday() == FRIDAY:
        return False
    ends = datetime.combine(journal.day, moment.settings.agent.day_ends, zone)
    return deed.time >= ends and working_day(deed.time, zone) == journal.day


def _has_settled(moment: Moment) -> bool:
    """They have not only just come back."""
    then = moment.now - SETTLES
    deed = next((d for d in reversed(moment.deeds) if d.time <= then), None)
    return bool(
        deed and (deed is moment.current or deed.seconds >= (then - deed.time).total_seconds())
    )


def _is_weeks_end(moment: Moment) -> bool:
    time = moment.now
    ends = datetime.combine(time.date(), moment.settings.agent.day_ends, time.tzinfo)
    return time.weekday() == FRIDAY and time >= ends - WINDING_DOWN


def _report(period: str, title: str) -> Offer:
    """The finding brings a title with its dates."""
    step = Step(tool="work_report", args={"period": period, "unasked": True})
    return Offer(kind="work_log", title=title, plan=[step])


def _from_journal(journal: Journal, moment: Moment) -> Offer:
    """For an executor that does not prepare. It knows times and titles, and no commits."""
    zone = moment.settings.zone
    totals = [
        (project, seconds)
        for project, seconds in journal.by_project().most_common(MAX_PROJECTS)
        if seconds >= LEAST_FOR_A_PROJECT
    ]
    totals.sort(key=lambda total: not total[0])
    projects = listing(shorten(project, 30) for project, _ in totals if project)
    worked = f"{duration(journal.seconds)} of work"
    hours = f"{journal.began.astimezone(zone):%H:%M} and {journal.ended.astimezone(zone):%H:%M}"
    return note_offer(
        "work_log",
        f"Write up {journal.day:%A}'s work log",
        f"{worked}{f' on {projects}' if projects else ''}, ready for a stand-up or a timesheet.",
        f"Work log, {journal.day:%A} {journal.day.day} {journal.day:%B %Y}",
        f"{worked} between {hours}. Breaks, leisure and private pages are left out.",
        *(
            section(
                f"{plain(project) or ('Other work' if projects else 'Work')}: {duration(seconds)}",
                _lines([entry for entry in journal.entries if entry.project == project]),
            )
            for project, seconds in totals
        ),
    )


def _lines(entries: list[Entry]) -> list[str]:
    lines = []
    for doing, verb in _VERBS.items():
        own = sorted((e for e in entries if e.doing == doing), key=lambda entry: -entry.seconds)
        if names := [_name(entry) for entry in own if entry.subject]:
            lines.append(f"{verb} {listing(names, most=5 if doing == 'edit' else 3)}")
        elif own and doing == "call":
            lines.append(f"{verb} {duration(sum(entry.seconds for entry in own))}")
    if running := sum(entry.seconds for entry in entries if entry.doing == "run"):
        lines.append(f"In the terminal for {duration(running)}")
    return lines


def _name(entry: Entry) -> str:
    if entry.doing in ("search", "read"):
        return f"“{plain(entry.subject)}”"
    return f"{plain(entry.subject)} ({duration(entry.seconds)})"
