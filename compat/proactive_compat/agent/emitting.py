"""What every proposer does with its outcome: report it, pay for it, and finish its offers."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from proactive_agent import plans
from proactive_agent.asking import TOKENS
from proactive_agent.decisions import DECISIONS
from proactive_agent.deed import CONTEXT, context_of
from proactive_agent.skill import Moment
from proactive_compat.agent.memory import Memory
from proactive_runtime.consumer import Turn
from proactive_schemas import MAX_LINE, Decision, ModelCall, Offer, derive_id

__all__ = ["CONTEXT", "context_of", "decide", "finished", "spend"]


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
