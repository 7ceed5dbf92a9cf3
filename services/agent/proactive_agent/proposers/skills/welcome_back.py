"""The person is back from a long break, or at a project that they left days ago."""

from collections.abc import Iterator
from datetime import timedelta

from proactive_agent.deed import Deed
from proactive_agent.proposers.skills import work_log
from proactive_agent.proposers.skills.meetings import coming
from proactive_agent.proposers.skills.notes import return_marks
from proactive_agent.skill import Moment, Suggestion, note_offer
from proactive_agent.timeline import LONG_BREAK
from proactive_schemas import DESKTOP_SOURCES, Offer, Step
from proactive_toolkit.markdown import plain

LONGEST_BREAK = timedelta(days=4)
"""After more than a long weekend, the old work is not what one comes back to first."""
OLDEST = timedelta(days=30)
GIVEN_UP = timedelta(days=7)
"""For a project that they did not go back to, though they worked on other days."""


def suggest(moment: Moment) -> Suggestion | None:
    """You are back after a break of 25 minutes to four days, or reopen a project that you left up
    to 30 days ago. It names the command that was still failing, the search that you had not
    settled, and the files that are not committed. With a meeting about to begin, it is silent."""
    if moment.leaving or moment.wish:
        return None
    is_back = moment.requested or LONG_BREAK <= moment.back_after <= LONGEST_BREAK
    project = "" if is_back else _taken_up_again(moment)
    if not (is_back or project):
        return None
    before = [deed for deed in _work_before(moment) if is_back or deed.project == project][::-1]
    if not before:
        return None
    if not moment.requested and any(coming(moment)):  # their mind is on that, and so is an offer
        return None
    step = Step(tool="left_off", args={"project": project, "unasked": not moment.requested})
    # One return gets one offer, so the stand-up is only what is left if nothing was unfinished.
    off = moment.requested or "work_log" in moment.settings.agent.skills_off
    log = None if off else work_log.suggest(moment)
    return Suggestion(
        [
            Offer(kind="recap", title="Where you left off", plan=[step]),
            *(log.offers if log else ()),
        ],
        p_need=0.3 if moment.requested else 0.75,
        episode=[f"break after {before[-1].activity.id}", *return_marks(moment)],
        covers=log.episode if log else (),
        purpose="Get back to work",
        lasts=timedelta(minutes=30),
        context=before,
        lead=True,
        unprepared=[_recap(before)] if moment.requested else log.unprepared if log else (),
    )


def _recap(work: list[Deed]) -> Offer:
    """All that can be given to one who asks, where the executor does not prepare."""
    steps = dict.fromkeys(plain(deed.activity.text) for deed in work[-5:])
    title = "Recap your last steps"
    return note_offer("recap", title, "", "Your last steps", "\n".join(f"- {s}" for s in steps))


def _work_before(moment: Moment) -> Iterator[Deed]:
    """Latest first."""
    for deed in reversed(moment.deeds):
        at_the_desk = deed.is_work and deed.activity.source in DESKTOP_SOURCES
        if at_the_desk and (moment.requested or deed.time < moment.now):
            yield deed


def _taken_up_again(moment: Moment) -> str:
    current = moment.deeds[-1] if moment.deeds else None
    if not (current and current.project and current.time == moment.now):
        return ""
    last = next((deed for deed in _work_before(moment) if deed.project == current.project), None)
    if last is None or moment.now - last.time <= LONGEST_BREAK:
        return ""
    day = timedelta(days=1)
    worked_since = any(last.time + day < d.time < moment.now - day for d in _work_before(moment))
    oldest = GIVEN_UP if worked_since else OLDEST
    return current.project if moment.now - last.time <= oldest else ""
