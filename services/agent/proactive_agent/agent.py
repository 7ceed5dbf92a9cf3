"""The agent's answer to each message: a proposal, or the reason for silence."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from prometheus_client import Counter

from proactive_agent import plans, trigger
from proactive_agent.deed import Deed
from proactive_agent.language import prompt
from proactive_agent.language.proposer import think
from proactive_agent.memory import Memory
from proactive_agent.plugins import Skills
from proactive_agent.skill import Moment, Suggestion
from proactive_runtime.consumer import Turn
from proactive_runtime.errors import ProactiveError
from proactive_runtime.model import LanguageModel
from proactive_runtime.settings import Settings
from proactive_schemas import (
    DESKTOP_SOURCES,
    MAX_LINE,
    TOOLS_KEY,
    Activity,
    Control,
    Decision,
    Feedback,
    Message,
    Offer,
    Proposal,
    Tick,
    derive_id,
)

CONTEXT = 20
"""How many activities a proposal carries, and the trigger sees."""
MODEL_OFFER_LASTS = timedelta(minutes=15)

DECISIONS = Counter("proactive_agent_decisions", "Moments, by what was decided.", ["code"])
TOKENS = Counter("proactive_agent_tokens", "Tokens that the language model read and wrote.")


@dataclass(frozen=True)
class Agent:
    settings: Settings
    skills: Skills
    model: LanguageModel
    p_need: Callable[[Sequence[Activity]], float]

    async def handle(self, message: Message, turn: Turn[Memory]) -> None:
        memory, zone = turn.state, self.settings.zone
        match message:
            case Feedback():
                memory.learn(message)
            case Control(action="now"):
                await self._help_now(turn, message.value or "")
            case Control():
                memory.steer(message, zone)
            case Tick():
                memory.timeline.tick(message.time, zone)
                if memory.timeline.current and not memory.is_paused(message.time):
                    self._run_skills(turn, await self._moment(turn))
            case Activity():
                await self._notice(turn, message)

    async def _notice(self, turn: Turn[Memory], activity: Activity) -> None:
        memory, timeline = turn.state, turn.state.timeline
        paused = memory.is_paused(activity.time)
        if paused and activity.away is None:
            return _decide(turn, "paused", "Proactive was paused.")
        was_away = timeline.away
        back_after = timeline.add(activity, self.settings.zone)
        if paused:
            return None
        leaving = timeline.away and not was_away
        moment = await self._moment(turn, back_after=back_after, leaving=leaving)
        absent = timeline.away and (activity.away or activity.source in DESKTOP_SOURCES)
        if (leaving or not absent) and self._run_skills(turn, moment):
            return None
        if absent:
            return _decide(turn, "away", "You were away.")
        if activity.source == "afk":
            return _decide(turn, "returned", "You had only just come back.")
        return await self._consider_model(turn, moment)

    async def _consider_model(self, turn: Turn[Memory], moment: Moment) -> None:
        memory = turn.state
        if silence := trigger.wrong_moment(memory, moment.deeds[-1], moment.now):
            return _decide(turn, silence.code, silence.reason)
        if not await self.model.available():
            return _decide(turn, "no_skill", f"No skill had an offer. {self.model.problem}")
        try:
            p_need = round(await asyncio.to_thread(self.p_need, _context(moment.deeds)), 4)
        except ProactiveError as error:
            return _decide(turn, "no_trigger", str(error))
        silence = trigger.not_worth_a_call(memory, p_need, moment.now, self._wall(), self.settings)
        memory.needs.add(moment.now, p_need)
        if silence:
            return _decide(turn, silence.code, silence.reason, scores=silence.scores)
        await self._ask_model(turn, moment, p_need)
        return None

    async def _help_now(self, turn: Turn[Memory], wish: str) -> None:
        moment = await self._moment(turn, requested=True, wish=wish.strip())
        worth_asking = (moment.wish or prompt.shown_deeds(moment)) and await self.model.available()
        if worth_asking and await self._ask_model(turn, moment, p_need=1.0):
            return
        for name, suggestion in self.skills.suggest(moment):
            if _propose_suggestion(turn, moment, name, suggestion):
                turn.state.claim_episode(suggestion.episode, suggestion.covers)
                return
        _decide(turn, "nothing_to_offer", "There is no recent work to help with.")

    async def _ask_model(self, turn: Turn[Memory], moment: Moment, p_need: float) -> bool:
        memory = turn.state
        thought = await think(self.model, moment, memory.rejected, memory.muted)
        reply, call = thought.reply, thought.call
        scores = {"p_need": p_need} | ({"score": reply.score} if reply and reply.score else {})
        _decide(turn, thought.code, thought.reason, scores=scores, call=call)
        if call:
            memory.budget.record(call, moment.now, self._wall(), self.settings.agent)
            TOKENS.inc(call.prompt_tokens + call.completion_tokens)
        if call and call.reply:
            memory.note_shown((d.activity.text for d in prompt.shown_deeds(moment)), moment.now)
        if reply and thought.offers:
            turn.emit(
                Proposal,
                offers=_finished(turn, moment, thought.offers, MODEL_OFFER_LASTS),
                context=_context(moment.deeds),
                proposer="model",
                purpose=reply.purpose or None,
                thoughts=reply.thoughts or None,
                score=reply.score,
                p_need=p_need,
                requested=moment.requested,
            )
        return bool(thought.offers)

    def _run_skills(self, turn: Turn[Memory], moment: Moment) -> bool:
        proposed = False
        for name, suggestion in self.skills.suggest(moment):
            if turn.state.claim_episode(suggestion.episode, suggestion.covers):
                proposed |= _propose_suggestion(turn, moment, name, suggestion)
        return proposed

    async def _moment(self, turn: Turn[Memory], **facts: Any) -> Moment:
        timeline = turn.state.timeline
        return Moment(
            now=turn.message.time.astimezone(self.settings.zone),
            deeds=tuple(timeline.deeds),
            tools=plans.ready_tools(await turn.bucket.get(TOOLS_KEY)),
            settings=self.settings,
            journals=tuple(filter(None, (timeline.previous_day, timeline.today))),
            **facts,
        )

    def _wall(self) -> datetime | None:
        return datetime.now(UTC) if self.settings.live else None


def _propose_suggestion(
    turn: Turn[Memory], moment: Moment, name: str, suggestion: Suggestion
) -> bool:
    """Muted kinds are left to the reward service, whose verdict explains them."""
    offers = [offer for offer in suggestion.offers if plans.can_run(offer.plan, moment.tools)]
    if not offers:
        _decide(turn, "tool_not_ready", f"The skill {name} needs a tool that is not ready.")
        return False
    p_need = 1.0 if moment.requested else suggestion.p_need
    _decide(turn, "skill", f"The skill {name} made an offer.", scores={"p_need": p_need})
    turn.emit(
        Proposal,
        offers=_finished(turn, moment, offers[: prompt.MAX_OFFERS], suggestion.lasts),
        context=_context(suggestion.context or moment.deeds),
        proposer=f"skill:{name}",
        purpose=suggestion.purpose or None,
        score=round(1 + 4 * p_need, 1),
        p_need=p_need,
        requested=moment.requested,
    )
    return True


def _finished(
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


def _context(deeds: Sequence[Deed]) -> list[Activity]:
    """A proposal's context may be sent to a model, so leisure and private things stay out."""
    return [deed.activity for deed in deeds if deed.is_work][-CONTEXT:]


def _decide(turn: Turn[Memory], code: str, reason: str, **fields: Any) -> None:
    DECISIONS.labels(code).inc()
    turn.emit(Decision, code=code, reason=reason[:MAX_LINE], **fields)
