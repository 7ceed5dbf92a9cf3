"""Why the model could add nothing at this moment. None of it takes the encoder or a call."""

from proactive_agent.deed import Deed
from proactive_agent.proposer import AgentState, Moment, Remark
from proactive_agent.proposers.language.prompt import MINUTES
from proactive_agent.proposers.language.thinking import LASTS
from proactive_toolkit.phrasing import duration
from proactive_toolkit.runs import has_failed


def not_the_moment(moment: Moment, state: AgentState) -> Remark | None:
    deed = moment.deeds[-1]
    if moment.current and moment.current.doing == "call":
        return Remark("in_call", "You were in a call.")
    if deed.doing == "leisure":
        return Remark("leisure", "This did not look like work.")
    if deed.doing == "private":
        return Remark("private", "This was private.")
    if state.shown and state.was_shown(deed.activity.text, moment.now):
        return Remark("unchanged", "Nothing had changed since the model last looked.")
    return None


def nothing_to_add(moment: Moment, state: AgentState) -> Remark | None:
    """Findings and the person's own search go first. The model is for what those leave open."""
    *before, deed = moment.deeds
    answered = {each.time for each in state.outcomes.offered if not each.is_refused}
    if any(each.time in answered and _one_subject(each, deed) for each in before):
        return Remark("same_episode", "An offer had already been made about this.")
    if moment.led and _is_first_try(deed, moment):
        return Remark("first_try", "A skill was looking into this, so the model was not asked.")
    is_command = deed.doing == "run" and deed.activity.source in ("window", "shell")
    if is_command and not has_failed(deed.activity) and _is_first_try(deed, moment):
        return Remark("first_try", "Nothing said that this command had gone wrong.")
    search = before[-1] if before and before[-1].doing == "search" else None
    if search and deed.doing == "read" and _is_first_try(search, moment):
        return Remark("first_try", "You had only just opened a result of your search.")
    if state.outcomes.awaits_answer(moment.now, LASTS):
        return Remark("too_soon", "The model's last offer was still waiting for your answer.")
    if wait := state.outcomes.wait_left(moment.now, moment.settings.agent.call_gap):
        reason = "The model's last call gave nothing that you wanted"
        return Remark("too_soon", f"{reason}, so the next is {duration(wait)} away.")
    return None


def _is_first_try(deed: Deed, moment: Moment) -> bool:
    others = (each for each in moment.recent(MINUTES) if each is not deed)
    return not any(each.doing == deed.doing and _one_subject(each, deed) for each in others)


def _one_subject(one: Deed, other: Deed) -> bool:
    """They share more than half of the shorter one's words."""
    shared = len(one.keywords & other.keywords)
    return 2 * shared > min(len(one.keywords), len(other.keywords))
