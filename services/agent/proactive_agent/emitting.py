"""What every proposer does with its outcome: report it, pay for it, and finish its offers."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from prometheus_client import Counter

from proactive_agent import plans
from proactive_agent.deed import Deed
from proactive_agent.memory import Memory
from proactive_agent.skill import Moment
from proactive_runtime.consumer import Turn
from proactive_schemas import MAX_LINE, Activity, Decision, ModelCall, Offer, derive_id

CONTEXT = 20
"""How many activities a proposal carries, and the trigger sees."""
DECISIONS = Counter("proactive_agent_decisions", "Moments, by what was decided.", ["code"])
TOKENS = Counter("proactive_agent_tokens", "Tokens that the language model read and wrote.")


def context_of(deeds: Sequence[Deed]) -> list[Activity]:
    """A proposal's context may be sent to a model, so leisure and private things stay out."""
    return [deed.activity for deed in deeds if deed.is_work][-CONTEXT:]


def decide(turn: Turn[Memory], code: str, reason: str, **fields: Any) -> None:
    DECISIONS.labels(code).inc()
    turn.emit(Decision, code=code, reason=reason[:MAX_LINE], **fields)


def spend(
    turn: Turn[Memory], call: ModelCall | None, moment: Moment, wall: datetime | None
) -> None:
    if call:
        turn.state.budget.record(call, moment.now, wall, moment.settings.agent)
        TOKENS.inc(call.prompt_tokens + call.completion_tokens)


def finished(
    turn: Turn[Memory], moment: Moment, offers: Sequence[Offer], lasts: timedelta
) -> list[Offer]:
    return [
        offer.model_copy(
            update={
                "id": derive_id("offer", turn.message.user, turn.message.id, len(turn.outbox), at),
                "body": plans.disclosed(offer, moment.tools),
                "expires": offer.expires or turn.message.time + lasts,
            }
        )
        for at, offer in enumerate(offers)
    ]
