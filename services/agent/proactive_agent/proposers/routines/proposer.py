"""Follows your routines, and offers the steps that it can take alongside you."""

import copy
import math
import time
from collections.abc import AsyncIterator, Iterator
from datetime import datetime, timedelta
from functools import partial

import structlog

from proactive_agent.proposer import (
    DETECTED,
    AgentState,
    BudgetedModel,
    Listing,
    Moment,
    Proposer,
    Remark,
    Suggestion,
)
from proactive_agent.proposers.routines import corrections, library
from proactive_agent.proposers.routines.board import board_of
from proactive_agent.proposers.routines.following import Following, Graphs
from proactive_agent.proposers.routines.graph import Graph
from proactive_agent.proposers.routines.offers import next_offer
from proactive_agent.proposers.routines.run import OFFER_LASTS
from proactive_agent.proposers.routines.sent import KEPT_BYTES, SentRoutines
from proactive_agent.proposers.routines.spotter import Spotter
from proactive_runtime.consumer import Turn
from proactive_runtime.home import Home
from proactive_runtime.own_files import OwnFiles
from proactive_runtime.settings import Settings
from proactive_schemas import (
    ROUTINES_KEY,
    Control,
    Feedback,
    Message,
    Offer,
    Result,
    Tick,
    Verdict,
    derive_id,
)
from proactive_schemas.own_files import OWN_ROUTINES_KEY
from proactive_toolkit.exclusion import Excluded

P_NEED = 0.8
"""The routine's author has said that the step is one to hand over."""
LOOK_SECONDS = 5
"""The least time between two looks at the folders."""

log = structlog.get_logger()


class RoutinesProposer(Proposer):
    prior, cost, watches = DETECTED, 10, True
    controls = corrections.ACTIONS

    def __init__(self, settings: Settings, home: Home) -> None:
        self._settings, self._home = settings, home
        self._listing: library.Listing = {}
        self._spotter = Spotter({}, settings)
        self._look_at = 0.0
        self._sent = OwnFiles(
            settings, OWN_ROUTINES_KEY, partial(SentRoutines, settings), KEPT_BYTES
        )

    async def for_person(self, turn: Turn[AgentState]) -> Proposer:
        if not (sent := await self._sent.of(turn)):
            return self
        theirs, reported = copy.copy(self), len(sent.refused)
        theirs._spotter, theirs._look_at = sent.beside(self._current()), math.inf
        if len(sent.refused) > reported:
            await self._sent.of(turn)  # which reports it
        return theirs

    async def propose(
        self, moment: Moment, state: AgentState, model: BudgetedModel
    ) -> AsyncIterator[Suggestion | Remark]:
        following = state.routines
        if moment.requested or moment.leaving:
            return
        spotter = self._current()
        following.fit_to(spotter.graphs)
        self._pass_time(following, moment.now, spotter.graphs)
        if moment.control:
            paused = state.steering.is_paused(moment.now)
            yield corrections.correct(moment.control, following, spotter.graphs, moment, paused)
            if paused:
                return
        if moment.activity:
            following.look_away()
        async for remark in spotter.spot(following, moment, model):
            yield remark
        self._pass_time(following, moment.now, spotter.graphs)
        for name in following.at("under_way"):
            if found := _suggestion(following, spotter.graphs[name], moment):
                yield found
                return

    def hear(self, message: Message, state: AgentState) -> Iterator[Remark | Listing]:
        """What became of an offer, and the news for the inbox."""
        following = state.routines
        if not (following.runs or following.board or following.lessons):
            return
        graphs = self._current().graphs
        following.fit_to(graphs)
        match message:
            case Verdict(kept=False, offer=Offer(id=offer_id)):
                yield from _settle(following, offer_id, "unshown", message.time, graphs)
            case Feedback(offer=offer, outcome=outcome):
                yield from _settle(following, offer.id, outcome, message.time, graphs)
            case Result(offer_id=offer_id, ok=ok):
                ending = "done" if ok else "failed"
                yield from _settle(following, offer_id, ending, message.time, graphs)
            case Control(action="exclude"):
                following.exclude(Excluded.by(message))
        if isinstance(message, Tick | Result):
            self._pass_time(following, message.time, graphs)
        board = board_of(following, graphs, message.time)
        fingerprint = derive_id(board.model_dump_json()) if board.routines else ""
        if fingerprint != following.board:
            following.board = fingerprint
            yield Listing(ROUTINES_KEY, board)

    def _pass_time(self, following: Following, now: datetime, graphs: Graphs) -> None:
        following.pass_time(now, graphs, timedelta(hours=self._settings.routines.lapse_hours))

    def _current(self) -> Spotter:
        if time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + LOOK_SECONDS
            if (listing := library.list_files(self._settings, self._home)) != self._listing:
                found, off = library.Library.read(listing), self._settings.routines.off
                for fault in found.faults:
                    log.warning("A routine is not followed", fault=fault)
                graphs = {name: graph for name, graph in found.graphs.items() if name not in off}
                self._listing, self._spotter = listing, Spotter(graphs, self._settings)
        return self._spotter


def _suggestion(following: Following, graph: Graph, moment: Moment) -> Suggestion | None:
    if not (found := next_offer(following, graph, moment)):
        return None
    step, offer = found
    return Suggestion(
        [offer],
        P_NEED,
        episode=(),
        purpose=graph.title,
        lasts=OFFER_LASTS,
        by=offer.kind,
        remark=Remark("routine", f"A step of “{graph.title}” could be done alongside you."),
        when_made=lambda made: following.runs[graph.name].hand_over(step, made.id, moment.now),
    )


def _settle(
    following: Following, offer_id: str, outcome: str, now: datetime, graphs: Graphs
) -> Iterator[Remark]:
    if found := following.handover_of(offer_id):
        (name, step), handover = found
        if handover.settle(offer_id, outcome, now) and outcome == "done":
            reason = f"“{graphs[name].steps[step].text}” is done, in “{graphs[name].title}”."
            yield Remark("routine_step_done", reason, offer_id=offer_id)
