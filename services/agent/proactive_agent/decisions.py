"""Each activity and each model call gets a decision, whose code says what became of it.

| Code | Meaning |
| --- | --- |
| `skill`, `routine`, `reasoned`, `proposed` | A skill, routine, the reasoner or model offers |
| `requested`, `nothing_to_offer` | What you asked for was understood, or cannot be done |
| `lead`, `not_prepared` | A lead went to the executor, or no executor takes leads |
| `paused`, `away`, `returned`, `in_call`, `leisure`, `private` | It was no moment for an offer |
| `no_skill` | No skill had an offer, and there is no model, or it has just failed |
| `same_episode` | An offer had already been made about this |
| `unchanged`, `first_try` | The model has seen this, or your own first try had its turn first |
| `too_soon` | The model's last call was recent or not wanted, or there have been enough offers |
| `low_need`, `hourly_cap`, `daily_cap` | It was not worth a call; `scores` has `p_need` and `bar` |
| `low_score`, `no_offer` | The model scored it under `agent.min_score`, or offered nothing |
| `empty_reply`, `unreadable_reply`, `cut_off`, `example_repeated` | The reply was of no use |
| `already_refused`, `invalid_plan`, `tool_not_ready` | Every offer was dropped |
| `asked`, `model_call`, `routine_asked` | A proposer or a routine asked the model |
| `model_…`, `bad_template` | The call failed or was withheld, or your template failed |
| `no_need`, `no_plan` | The reasoner saw no need, or had no ready tool for it |
| `no_trigger`, `no_reasoner`, `no_perception` | A classifier or the encoder could not be loaded |
| `proposer_failed` | A proposer raised an error |
| `routine_step`, `routine_step_done` | You were at a routine's step, or a step's result came |
| `routine_corrected`, `routine_dismissed`, `routine_refused` | The answer to your correction |
| `persona_changed`, `persona_refused` | The answer to a change of a persona |
"""

from prometheus_client import Counter

from proactive_agent.skill import Remark
from proactive_agent.state import AgentState
from proactive_runtime.consumer import Turn
from proactive_schemas import MAX_LINE, Decision, ModelCall

DECISIONS = Counter("proactive_agent_decisions", "Moments, by what was decided.", ["code"])


def decide(turn: Turn[AgentState], remark: Remark, call: ModelCall | None = None) -> None:
    DECISIONS.labels(remark.code).inc()
    turn.emit(
        Decision,
        code=remark.code,
        reason=remark.reason[:MAX_LINE],
        scores=remark.scores,
        offer_id=remark.offer_id,
        call=call,
    )
