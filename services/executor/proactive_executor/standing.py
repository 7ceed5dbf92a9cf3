"""Standing jobs: work that changes nothing, accepted once and then done on a schedule."""

import calendar
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from proactive_executor import calls
from proactive_executor.job import Job
from proactive_executor.state import ExecutorState, Standing
from proactive_executor.tool import Leader
from proactive_executor.toolbox import Toolbox
from proactive_executor.writing import wishes
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Offer, Step, derive_id
from proactive_toolkit.markdown import shorten
from proactive_toolkit.phrasing import day_and_time
from proactive_toolkit.when import parse_schedule

MAX_STANDING = 20
MAX_STANDING_BYTES = 8_000
MAX_TITLE = 200

_DATED = re.compile(rf"[:,] [^:,]*\d+ (?:{'|'.join(calendar.month_name[1:])})[\d ]*$")
"""As in "Your week: 2 to 6 March", which the next run's is not."""
_OF_ONE_MOMENT = frozenset(
    {"recall_answer", "recall_fix", "explain_source", "command_outcome", "fill_gap"}
    | {"read_this", "fetch_this", "read_seen", "find_cause"}
)


def make(
    state: ExecutorState, job: Job, words: str, cause: str, toolbox: Toolbox, now: datetime
) -> Standing:
    """Raises `ProactiveError` with the reason. `now` carries the person's zone."""
    offer, plan = job.offer, job.offer.prepared_from or job.own_plan
    for step in plan:
        if (tool := toolbox.find(step.tool)) is None:
            raise ProactiveError(f"There is no tool `{step.tool}`.")
        if tool.effect == "change":
            raise ProactiveError(
                f"Its step `{step.tool}` changes something, which needs your consent each time."
            )
        if isinstance(tool, Leader):
            _check_leader(tool, step, toolbox)
    if reason := why_not_repeatable(job):
        raise ProactiveError(reason)
    schedule = parse_schedule(words, now)
    for other in state.standing:
        if (other.plan, other.schedule) == (plan, schedule):
            return other
    if len(state.standing) >= MAX_STANDING:
        raise ProactiveError(f"There are {MAX_STANDING} already. Stop one: `proactive jobs stop`.")
    title = _DATED.sub("", offer.title.removesuffix(f", {offer.schedule}")) or offer.title
    standing = Standing(
        id=derive_id(cause, "standing")[:8],
        title=shorten(title, MAX_TITLE),
        plan=plan,
        corrections=[each for each in job.corrections if not _is_about_one_text(each)],
        schedule=schedule,
        made=now,
        next_run=schedule.next_after(now),
        origin=None if job.sources() else offer.id,
        holds_content=offer.holds_content and not offer.prepared_from,
    )
    if len(standing.model_dump_json().encode()) > MAX_STANDING_BYTES:
        raise ProactiveError(f"Its plan is over {MAX_STANDING_BYTES:,} bytes, too long to keep.")
    state.standing.append(standing)
    return standing


def why_not_repeatable(job: Job) -> str:
    """Empty if, as far as it has run, it could be a standing job."""
    if any(ended.effect == "change" for ended in job.ended.values()):
        return "It changes something, and that needs your consent each time."
    if any(ended.output and ended.output.reminder for ended in job.ended.values()):
        return "It set a reminder for one time. Ask for one that repeats: “remind me every …”."
    if any(map(_is_of_one_moment, job.offer.prepared_from or job.own_plan)):
        return "It is about what was in front of you then, so it would give the same each time."
    is_finished = all(step.tool == "save_note" for step in job.own_plan)
    if is_finished and not (job.offer.prepared_from or job.offer.schedule):
        return "It only handed over a finished text, so there is no work to do again."
    return ""


def _is_of_one_moment(step: Step) -> bool:
    """A page whose address was typed may well have changed by next week."""
    is_typed = step.tool == "fetch_this" and step.args.get("place") == step.args.get("url")
    return step.tool in _OF_ONE_MOMENT and not is_typed


def _check_leader(leader: Leader[Any], step: Step, toolbox: Toolbox) -> None:
    for name in leader.may_use(calls.validate(leader, step.args)):
        if (tool := toolbox.find(name)) and tool.effect == "change":
            raise ProactiveError(
                f"It may use `{name}`, which changes something and needs your consent each time."
            )


def announced(standing: Standing, now: datetime) -> str:
    first = day_and_time(standing.next_run, now)
    return (
        f"“{standing.title}” will be done {standing.schedule}, next {first}. "
        f"`proactive jobs stop {standing.id}` stops it."
    )


def take_due(state: ExecutorState, now: datetime) -> Iterator[tuple[Standing, Job]]:
    """However many times were missed, each runs once, for the latest of them."""
    for standing in state.standing:
        if standing.next_run <= now:
            offer = Offer(
                id=derive_id(standing.id, standing.next_run.timestamp()),
                kind="standing",
                title=standing.title,
                plan=standing.plan,
                holds_content=standing.holds_content,
            )
            standing.next_run = standing.schedule.next_after(now)
            job = Job(
                offer=offer,
                # Friday's report is of Friday's week, though the laptop slept until Monday.
                time=standing.schedule.latest(now),
                standing_id=standing.id,
                corrections=standing.corrections,
                correction="\n".join(standing.corrections),
            )
            yield standing, job


def _is_about_one_text(correction: str) -> bool:
    return any(wish.verb == "add" for wish in wishes.read(correction))
