"""A long command ended while the person was elsewhere."""

from datetime import datetime, timedelta

from proactive_agent.deed import Deed
from proactive_agent.proposers.skills.notes import quoted, return_marks, source
from proactive_agent.skill import Moment, Suggestion, note_offer
from proactive_schemas import Step
from proactive_toolkit.markdown import code
from proactive_toolkit.phrasing import duration, shorten
from proactive_toolkit.words import any_of

LONG = timedelta(minutes=2)

_INTERRUPTED = (130, 146, 148)
_MEANINGS = {
    124: "it ran out of time",
    126: "the file cannot be run: check its permissions and its first line",
    127: "the command was not found: check its spelling, PATH and the active environment",
    134: "the program aborted itself, often at a failed assertion",
    137: "it was killed, often for lack of memory",
    139: "it crashed on a bad memory access",
    143: "something told it to stop",
}
# These run for as long as the person uses them.
_ATTENDED = any_of(
    r"^(?:sudo )?(?:n?vim?|nano|emacs|hx|less|man|ssh|mosh|tmux|screen|[bh]?top|watch|tail|psql"
    r"|mysql|sqlite3|gdb|git (?:log|diff|show))(?= |$)|^(?:i?python3?|node|(?:ba|z|fi)?sh)$"
)


def finished(moment: Moment) -> Suggestion | None:
    """A command of two minutes or more has ended in another window, or during your break. It tells
    you the outcome and the error."""
    if moment.leaving or moment.requested:
        return None
    ended = moment.deeds if moment.back_after else moment.deeds[-1:]
    run = next((deed for deed in reversed(ended) if _was_missed(deed, moment)), None)
    if run is None:
        return None
    outcome = "failed" if _status(run) else "finished"
    took = duration(run.activity.duration or 0)
    clock = f"{run.time.astimezone(moment.now.tzinfo):%H:%M}"
    command = code(shorten(run.subject, 120))
    facts = f"{command}{_where(run)} {outcome} at {clock} after {took}, {_ending(run)}."
    title = f"{quoted(run.subject)} {outcome} after {took}"
    told = note_offer("command_finished", title, facts, title, facts).model_copy(
        update={
            "preview": facts,
            "sources": [source(run)],
            "strength": 0.9,
            "novelty": 0.9,
            "urgent": True,
        }
    )
    step = Step(tool="command_outcome", args={"activity": run.activity.id, "outcome": facts})
    has_error = bool(_status(run)) and moment.can(step.tool)
    return Suggestion(
        [told.model_copy(update={"plan": [step], "preview": None}) if has_error else told],
        p_need=0.85 if _status(run) else 0.8,
        episode=[_finished_mark(run)],
        covers=return_marks(moment),
        purpose=f"Wait for {quoted(run.subject)}",
        lasts=timedelta(minutes=10),
        context=[run],
        lead=has_error,
        unprepared=[told],
    )


def _status(deed: Deed) -> int | None:
    """None unless it is a command that ran to its end."""
    status = (deed.activity.details or {}).get("status")
    if deed.activity.source != "shell" or not deed.subject or not isinstance(status, int | float):
        return None
    return None if status in _INTERRUPTED else int(status)


def _was_missed(run: Deed, moment: Moment) -> bool:
    long = (run.activity.duration or 0) >= LONG.total_seconds()
    if not long or _status(run) is None or _ATTENDED.search(run.subject):
        return False
    if moment.back_after:
        return moment.now - moment.back_after <= run.time <= moment.now
    seen = [deed for deed in moment.deeds if deed.activity.source in ("window", "web", "editor")]
    # A window that was already in front when the command began holds the shell itself.
    elsewhere = bool(seen) and seen[-1].doing != "run" and _began(run) < seen[-1].time
    return elsewhere and abs(moment.now - run.time) < LONG


def _began(run: Deed) -> datetime:
    return run.time - timedelta(seconds=run.activity.duration or 0)


def _finished_mark(run: Deed) -> str:
    return f"finished {run.activity.id}"


def _where(run: Deed) -> str:
    folder = (run.activity.details or {}).get("folder")
    return f" in {code(shorten(str(folder), 80))}" if folder else ""


def _ending(run: Deed) -> str:
    status = _status(run) or 0
    return f"with status {status}" + (f" ({_MEANINGS[status]})" if status in _MEANINGS else "")
