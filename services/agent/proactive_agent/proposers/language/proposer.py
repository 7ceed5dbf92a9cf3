"""Asks your language model what might help, at the few moments that nothing else covers."""

import asyncio
import copy
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from proactive_agent.deed import context_of
from proactive_agent.proposer import AgentState, BudgetedModel, Moment, Proposer, Remark, Suggestion
from proactive_agent.proposers.language import objections, prompt, thinking
from proactive_agent.proposers.language.leads import as_leads
from proactive_runtime.consumer import Turn
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.own_files import OwnFiles
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Message
from proactive_schemas.own_files import OWN_NEED_KEY

if TYPE_CHECKING:
    from proactive_agent.need import Need

KEPT_NEED_BYTES = 128 * 2**20
"""For all people's own need classifiers together, in one process."""


class ModelProposer(Proposer):
    cost = 100

    def __init__(
        self,
        settings: Settings,
        home: Home,
        p_need: Callable[[Sequence[Activity]], float] | None = None,
    ) -> None:
        self._settings, self._home = settings, home
        self._p_need = p_need or (lambda context: self._need.p_need(context))
        self._sent = OwnFiles(
            settings, OWN_NEED_KEY, lambda sent: self._need.open_sent("need", sent), KEPT_NEED_BYTES
        )

    async def for_person(self, turn: Turn[AgentState]) -> Proposer:
        if not (sent := await self._sent.of(turn)):
            return self
        theirs = copy.copy(self)
        theirs._p_need = self._need.with_classifier(sent).p_need
        return theirs

    @cached_property
    def _need(self) -> "Need":
        # Only a language model needs the trigger. Without one the encoder stays out of memory.
        from proactive_agent.need import load_need

        return load_need(self._settings, self._home)

    async def propose(
        self, moment: Moment, state: AgentState, model: BudgetedModel
    ) -> AsyncIterator[Suggestion | Remark]:
        if not moment.requested:
            need = await self._need_if_worth_a_call(moment, state, model)
            yield need if isinstance(need, Remark) else await _ask(moment, state, model, need)
        elif prompt.shown_deeds(moment) and await model.may_ask():
            yield await _ask(moment, state, model, p_need=1.0)

    def hear(self, message: Message, state: AgentState) -> tuple[()]:
        state.outcomes.hear(message)
        return ()

    async def _need_if_worth_a_call(
        self, moment: Moment, state: AgentState, model: BudgetedModel
    ) -> float | Remark:
        """The reasons against come cheapest first."""
        if remark := objections.not_the_moment(moment, state):
            return remark
        if problem := await model.problem():
            scores = {"model_resting": 1.0} if model.rests else {}
            return Remark("no_skill", f"No skill had an offer. {problem}", scores)
        if remark := objections.nothing_to_add(moment, state):
            return remark
        try:
            p_need = round(await asyncio.to_thread(self._p_need, context_of(moment.deeds)), 4)
        except ProactiveError as error:
            return Remark("no_trigger", str(error))
        await model.catch_up()
        refusal = model.refusal(p_need)
        state.needs.add(moment.now, p_need)
        return refusal or p_need


async def _ask(
    moment: Moment, state: AgentState, model: BudgetedModel, p_need: float
) -> Suggestion | Remark:
    shown = [deed.activity.text for deed in prompt.shown_deeds(moment)]
    if moment.personas:
        about = " ".join(shown[::-1][:3])
        moment = replace(moment, personas=await asyncio.to_thread(_personas_for, moment, about))
    thought = await thinking.think(model, moment, state.rejected, state.steering.muted)
    reply = thought.reply
    leads = [] if moment.requested else as_leads(thought.offers, moment)
    if thought.call and thought.call.reply:
        state.note_shown(shown, moment.now)
        if not moment.requested:  # a lead that comes to nothing gets no verdict
            state.outcomes.note_call(moment.now, missed=bool(leads) or not thought.offers)
    scores = {"p_need": p_need} | ({"score": reply.score} if reply and reply.score else {})
    remark = Remark(thought.code, thought.reason, scores)
    if not (reply and thought.offers):
        return remark
    return Suggestion(
        leads or thought.offers,
        p_need,
        episode=(),
        purpose=reply.purpose,
        lasts=thinking.LASTS,
        thoughts=reply.thoughts,
        score=reply.score,
        remark=remark,
        lead=bool(leads),
        unprepared=thought.offers,
    )


def _personas_for(moment: Moment, about: str) -> tuple[str, ...]:
    """Only those that bear on it; with no encoder, none."""
    from proactive_agent.personas.relevance import relevant
    from proactive_toolkit.encoder import load_encoder

    try:
        return relevant(load_encoder(moment.settings), moment.personas, about)
    except ProactiveError:
        return ()
