"""What proposers find at one message becomes decisions, leads and proposals, only here."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from pydantic import ValidationError

from proactive_agent import plans
from proactive_agent.asking import BudgetedModel
from proactive_agent.decisions import decide
from proactive_agent.deed import context_of
from proactive_agent.proposer import Proposer
from proactive_agent.skill import MAX_OFFERS, NOTHING_TO_OFFER, Moment, Remark, Suggestion
from proactive_agent.state import AgentState
from proactive_runtime.consumer import Turn
from proactive_schemas import (
    PREPARING_KEY,
    Lead,
    Lease,
    Offer,
    Proposal,
    derive_id,
)

_SAID_BY_EXECUTOR = ("no_skill", "first_try")
"""Not worth a decision beside a lead, of which the executor will say what came."""


class Round:
    def __init__(self, turn: Turn[AgentState], moment: Moment, model: BudgetedModel) -> None:
        self._turn, self.moment, self._model = turn, moment, model
        self.settled = False
        """Somebody has accounted for the moment. A request takes an offer or a refusal."""

    async def consult(self, name: str, proposer: Proposer) -> None:
        try:
            async for found in proposer.propose(self.moment, self._turn.state, self._model):
                if isinstance(found, Remark):
                    self.say(found)
                elif await self._offer(name, proposer, found) and self.moment.requested:
                    self.settled = True
                    return
        finally:
            while self._model.unreported:
                decide(self._turn, *self._model.unreported.pop(0))

    def say(self, remark: Remark) -> None:
        unreported = self._model.unreported
        if not (self.moment.led and remark.code in _SAID_BY_EXECUTOR):
            decide(self._turn, remark, unreported.pop()[1] if unreported else None)
        self.settled |= remark.settles and not self.moment.requested
        self.settled |= remark.code == NOTHING_TO_OFFER

    async def _offer(self, name: str, proposer: Proposer, found: Suggestion) -> bool:
        """Muted kinds are left to the reward service, whose verdict explains them."""
        state, moment, by = self._turn.state, self.moment, found.by or name
        if not (moment.requested or state.claim_episode(found.episode, found.covers)):
            if not proposer.watches:  # one that does would say so at every tick
                self.say(
                    Remark("same_episode", f"The {name} had already made an offer about this.")
                )
            return False
        if found.lead and not await self._is_prepared_for():
            if not found.unprepared:
                reason = f"The {by.replace(':', ' ')} had a lead, and no executor prepares."
                self.say(Remark("not_prepared", reason, settles=False))
                return False
            found = replace(found, offers=found.unprepared, lead=False)
        offers = [offer for offer in found.offers if plans.can_run(offer.plan, moment.tools)]
        if not offers:
            reason = f"The {by.replace(':', ' ')} needs a tool that is not ready."
            self.say(Remark("tool_not_ready", reason, settles=False))
            return False
        p_need = 1.0 if moment.requested and found.p_need is not None else found.p_need
        remark = found.remark or Remark("proposed", f"The {name} proposer made an offer.")
        if found.lead:  # it may come to nothing, so the dearer proposers still have their turn
            reason = f"The {by.replace(':', ' ')} had a lead."
            remark = Remark("lead", reason, remark.scores, settles=found.settles)
            self.moment = replace(moment, led=True)
        scores = {} if p_need is None else {"p_need": p_need}
        self.say(replace(remark, scores=scores | dict(remark.scores)))
        asks = found.lead and await self._model.has_call_for_lead()
        proposal = self._turn.emit(
            Lead if found.lead else Proposal,
            offers=self._finished(offers[:MAX_OFFERS], found.lasts),
            context=context_of(found.context or moment.deeds),
            proposer=by,
            prior=proposer.prior,
            purpose=found.purpose or None,
            thoughts=found.thoughts or None,
            score=found.score or (None if p_need is None else round(1 + 4 * p_need, 1)),
            p_need=p_need,
            requested=moment.requested,
            **({"may_ask_model": True} if asks else {}),
            preaccepted=moment.requested
            and not any(offer.schedule for offer in offers)
            and (found.preaccepted or plans.stays_here(offers, moment.tools)),
        )
        if asks:
            state.budget.set_aside[proposal.id] = moment.now
        if moment.requested:
            state.claim_episode(found.episode, found.covers)
        if found.when_made:
            found.when_made(proposal.offers[0])
        return True

    async def _is_prepared_for(self) -> bool:
        try:
            lease = Lease.model_validate_json(await self._turn.bucket.get(PREPARING_KEY) or b"")
        except ValidationError:
            return False
        return lease.until > datetime.now(UTC)

    def _finished(self, offers: Sequence[Offer], lasts: timedelta) -> list[Offer]:
        message, place = self._turn.message, len(self._turn.outbox)
        return [
            offer.model_copy(
                update={
                    "id": derive_id("offer", message.user, message.id, place, at),
                    "body": plans.disclosed(offer, self.moment.tools),
                    "expires": offer.expires or message.time + lasts,
                }
            )
            for at, offer in enumerate(offers)
        ]
