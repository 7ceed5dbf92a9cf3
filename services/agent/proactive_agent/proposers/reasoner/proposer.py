"""Answers what is heard, seen or shown on your phone with everyday tools, such as the calendar or
the timetable. It follows ContextAgent, understands English, and asks a model only when unsure."""

import asyncio
from collections.abc import AsyncIterator
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from proactive_agent.asking import failure
from proactive_agent.deed import Deed
from proactive_agent.proposer import (
    DETECTED,
    AgentState,
    BudgetedModel,
    Moment,
    Proposer,
    Remark,
    Suggestion,
)
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import AMBIENT_SOURCES
from proactive_toolkit import position
from proactive_toolkit.model import ModelError
from proactive_toolkit.phrasing import listing

if TYPE_CHECKING:
    from proactive_agent.proposers.reasoner.live import Conclusion, LiveReasoner

LASTS = timedelta(hours=1)


class ReasonerProposer(Proposer):
    prior, cost = DETECTED, 80

    def __init__(self, settings: Settings, home: Home) -> None:
        self._settings = settings

    @cached_property
    def _reasoner(self) -> "LiveReasoner":
        # Most people enable no such sense, and then the encoder stays out of memory.
        from proactive_agent.proposers.reasoner.live import LiveReasoner
        from proactive_toolkit.encoder import load_encoder, with_shipped_encoder

        return LiveReasoner(load_encoder(with_shipped_encoder(self._settings)))

    async def propose(
        self, moment: Moment, state: AgentState, model: BudgetedModel
    ) -> AsyncIterator[Suggestion | Remark]:
        activity = moment.activity
        if not (activity and activity.source in AMBIENT_SOURCES):
            return
        if not (moment.deeds[-1].is_work or activity.title):
            # The privacy rules left only its kind, and that sentence is nobody's words.
            yield Remark("private", "This was private.")
            return
        if position.is_coordinates(activity.text):
            yield Remark("no_need", "A position is only kept for the tools that need it.")
            return
        try:
            reasoner = await asyncio.to_thread(lambda: self._reasoner)
        except ProactiveError as error:
            yield Remark("no_reasoner", str(error))
            return
        found = await reasoner.glance(activity, moment)
        stuck = found.reasoning.helps and found.offer is None
        doubtful = (found.reasoning.unsure or stuck) and reasoner.tools_in(moment)
        # A category marks something private, such as a health reading.
        if doubtful and not activity.category and await model.may_ask():
            try:
                found = await reasoner.ponder(activity, moment, model)
            except ModelError as error:
                yield failure(error)
        yield _outcome(found, moment)


def _outcome(found: "Conclusion", moment: Moment) -> Suggestion | Remark:
    reasoning, scores = found.reasoning, {"score": float(found.reasoning.score)}
    if reasoning.score == 1 or not (reasoning.helps or found.offer):
        reason = f"The reasoner scored the need for help {reasoning.score} of 5."
        return Remark("no_need", reason, scores)
    if found.offer is None:
        reason = "The reasoner saw a need, but nothing that a ready tool could do."
        if absent := listing(
            (call.tool for call in reasoning.calls if not moment.can(call.tool)), 5
        ):
            reason += f" `proactive tools list` says what would ready {absent}."
        return Remark("no_plan", reason, scores)
    # Nothing is fetched for a need too faint to be shown at the usual eagerness.
    leads = found.leads if reasoning.helps else []
    return Suggestion(
        leads or [found.offer],
        lead=bool(leads),
        settles=True,
        unprepared=[found.offer],
        p_need=None,
        # A faint need leaves the episode open, for the words that follow to make it plain.
        episode=found.episode if reasoning.helps else (),
        covers=found.covers if reasoning.helps else (),
        lasts=LASTS,
        context=[Deed(activity=each, doing="other", subject="") for each in found.activities],
        thoughts=reasoning.thoughts,
        score=reasoning.score,
        by=f"reasoner:{found.back_end}",
        remark=Remark("reasoned", "The reasoner made an offer.", scores),
    )
