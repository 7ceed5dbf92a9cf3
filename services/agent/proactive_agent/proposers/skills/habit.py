"""Once a day, at a lull in the work: does memory show a habit that is no routine yet?"""

from datetime import timedelta

from proactive_agent.journal import working_day
from proactive_agent.skill import Moment, Suggestion
from proactive_agent.timeline import LONG_BREAK
from proactive_schemas import Offer, Step

LEAST_WORK = 3600
"""Seconds. The start of a day belongs to what was left unfinished."""
LONGEST_WAIT = 3 * 3600
"""After so much work with no lull, any change of window will do."""


def suggest(moment: Moment) -> Suggestion | None:
    """Once a day, at a lull after the first hour of work, it looks for steps that you have repeated
    on three days, and offers them as a routine."""
    if moment.leaving or moment.requested or not (moment.activity and moment.journals):
        return None
    journal = moment.journals[-1]
    if journal.day != working_day(moment.now, moment.settings.zone):
        return None
    if not (moment.can("find_habit", "keep_routine") and _is_good_moment(moment, journal.seconds)):
        return None
    found = {"name": "$RESULT(find_habit.name)", "routine": "$RESULT(find_habit.routine)"}
    plan = [Step(tool="find_habit"), Step(tool="keep_routine", args={**found})]
    return Suggestion(
        [Offer(kind="habit", title="Keep a habit as a routine", plan=plan)],
        p_need=0.7,
        episode=[f"habits {journal.day}"],
        purpose="Turn a habit into a routine",
        lasts=timedelta(hours=8),
        lead=True,
    )


def _is_good_moment(moment: Moment, worked: float) -> bool:
    doing = moment.just_done.doing if moment.just_done else None
    if moment.back_after >= LONG_BREAK or doing in ("call", "run", "search"):
        return False
    lull = bool(moment.back_after) or doing in ("leisure", "private")
    return worked >= LEAST_WORK if lull else bool(doing) and worked >= LONGEST_WAIT
