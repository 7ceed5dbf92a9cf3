"""A command keeps failing. Its cause is looked for, and a fix may be tried in a scratch copy."""

from collections.abc import Sequence
from typing import Literal

from proactive_agent.deed import Deed
from proactive_agent.proposers.skills.notes import quoted
from proactive_agent.skill import Moment, Suggestion
from proactive_schemas import Offer, Step
from proactive_toolkit.entries import detail
from proactive_toolkit.repeatable import is_repeatable
from proactive_toolkit.runs import command_of, has_failed, in_one_place, status_of

MINUTES = 45
REPEATED = 3
"""So many failures of one command, or searches on one subject, show a lack of progress."""

_FIXING = ("open_copy", "mend", "apply_fix")


def keeps_failing(moment: Moment) -> Suggestion | None:
    """A command fails for the third time with no pass between. It shows the line at fault, and
    offers to try a fix in a scratch copy."""
    deed = moment.just_done
    if not (deed and moment.settings.live and moment.can("find_cause") and _has_project(deed)):
        return None
    attempts = failures(deed, moment.recent(MINUTES))
    if not has_failed(deed.activity) or len(attempts) < REPEATED:
        return None
    command = quoted(command_of(deed.activity))
    step = Step(tool="find_cause", args={"run": deed.activity.id, "only_if": "located"})
    told = Offer(kind="cause", title=f"Find why {command} fails", plan=[step])
    return Suggestion(
        [fix_offer(deed, moment, "useful") or told],
        p_need=0.9,
        episode=[f"keeps failing {each.activity.id}" for each in attempts[-REPEATED:]],
        purpose=f"Get {command} to work",
        lead=True,
    )


def fix_offer(
    deed: Deed, moment: Moment, only_if: Literal["remembered", "useful"] | None = None
) -> Offer | None:
    """None if the command should not be run again, or nothing here could do that."""
    command = command_of(deed.activity)
    if not (moment.can("find_cause", *_FIXING) and _has_project(deed) and is_repeatable(command)):
        return None
    args = {"run": deed.activity.id} | ({"only_if": only_if} if only_if else {})
    plan = [Step(tool="find_cause", args={**args}), *(Step(tool=tool) for tool in _FIXING)]
    return Offer(kind="fix", title=f"Try a fix for {quoted(command)} in a scratch copy", plan=plan)


def failures(latest: Deed, deeds: Sequence[Deed]) -> list[Deed]:
    """Of that command in that place, since it last worked."""
    run, found = latest.activity, list[Deed]()
    for deed in deeds:
        if deed.subject == latest.subject and in_one_place(deed.activity, run):
            if not status_of(deed.activity):
                found = []
            elif has_failed(deed.activity):
                found.append(deed)
    return found


def _has_project(deed: Deed) -> bool:
    return (detail(deed.activity, "folder") or detail(deed.activity, "cwd")) not in ("", "~", "/")
