"""The agent's answer to each message: which proposers are consulted, or why none is."""

import copy
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

import structlog

from proactive_agent import plans
from proactive_agent.asking import BudgetedModel
from proactive_agent.decisions import decide
from proactive_agent.history import History
from proactive_agent.personas import upkeep
from proactive_agent.plugins import switched_off
from proactive_agent.proposer import Listing, Proposer
from proactive_agent.round import Round
from proactive_agent.skill import NOTHING_TO_OFFER, Comparer, Moment, Remark
from proactive_agent.state import AgentState
from proactive_runtime.caches import forgetful_cache
from proactive_runtime.consumer import Turn
from proactive_runtime.errors import NeedsRestart
from proactive_runtime.logs import trace_of
from proactive_runtime.profile import is_hosts_own, settings_for
from proactive_runtime.settings import Settings
from proactive_schemas import DESKTOP_SOURCES, TOOLS_KEY, Activity, Control, Message, Tick
from proactive_schemas.own_files import OWN_KEY
from proactive_toolkit.model import LanguageModel

_ready_tools = forgetful_cache(32)(plans.ready_tools)
_UNREAD = "The proposer `request` has failed, or is in `agent.skills_off`. See `proactive why`."
_NO_FINDING = "Nothing in your recent work gives a finding. Say what you want."

log = structlog.get_logger()


class Pipeline:
    def __init__(
        self,
        settings: Settings,
        proposers: Mapping[str, Proposer],
        model: LanguageModel,
        comparer: Callable[[str], Comparer] | None = None,
    ) -> None:
        """`comparer` gives the way to one person's memory."""
        self._settings, self._model, self._comparer = settings, model, comparer
        self._proposers = sorted(proposers.items(), key=lambda named: (named[1].cost, named[0]))
        self.broken: set[str] = set()
        """The proposers that have failed. Each is logged once."""

    async def new_history(self, turn: Turn[AgentState]) -> History:
        return History((await settings_for(turn, self._settings)).zone)

    async def handle(self, message: Message, turn: Turn[AgentState]) -> None:
        """The history already holds the message."""
        await (await self._for_person(turn))._handle(message, turn)

    async def _for_person(self, turn: Turn[AgentState]) -> "Pipeline":
        """With the routines and the classifier that their desktop has sent, if it has."""
        if is_hosts_own(turn.message.user, self._settings) or not await turn.read(OWN_KEY):
            return self
        theirs = copy.copy(self)
        theirs._proposers = [*self._proposers]
        for at, (name, proposer) in enumerate(self._proposers):
            if for_person := getattr(proposer, "for_person", None):
                theirs._proposers[at] = name, await for_person(turn)
        return theirs

    async def _handle(self, message: Message, turn: Turn[AgentState]) -> None:
        state, history = turn.state, turn.projection
        assert isinstance(history, History)
        settings = await settings_for(turn, self._settings)
        history.zone = settings.zone
        state.apply(message)
        deeds = history.timeline.deeds
        await _tell(turn, upkeep.hear(message, history.deed, state.personas, settings.zone, deeds))
        paused, away = state.steering.is_paused(message.time), history.timeline.away
        match message:
            case Control(action="now"):
                wish, fixes = (message.value or "").strip(), plans.fixes(await turn.read(TOOLS_KEY))
                await self._request(
                    await self._round(
                        turn, history, settings, requested=True, wish=wish, fixes=fixes
                    )
                )
            case Control(action=action):
                for name, proposer in self._proposers:
                    if action in proposer.controls:
                        round = await self._round(turn, history, settings, control=message)
                        await self._try(round, name, proposer)
            case Tick() if not (paused or away):
                await self._consult(await self._round(turn, history, settings), watching=True)
            case Activity(away=None) if paused:
                decide(turn, Remark("paused", "Proactive was paused."))
            case Activity() if not paused:
                round = await self._round(turn, history, settings, activity=message)
                await self._notice(round, message, away)
        for name, proposer in self._proposers:
            try:
                news = list(proposer.hear(message, state))
            except Exception as error:
                self._failed(name, error)
            else:
                await _tell(turn, news)

    async def _notice(self, round: Round, activity: Activity, away: bool) -> None:
        absent = away and (activity.away or activity.source in DESKTOP_SOURCES)
        if round.moment.leaving or not absent:
            await self._consult(round, watching=True)
        if round.settled:
            return
        if absent:
            round.say(Remark("away", "You were away."))
        elif activity.source == "afk":
            round.say(Remark("returned", "You had only just come back."))
        else:
            await self._consult(round, watching=False)
            if not round.settled:
                round.say(Remark("no_skill", "Nothing had an offer."))

    async def _request(self, round: Round) -> None:
        wish = round.moment.wish
        for name, proposer in reversed(self._proposers):
            if not round.settled and (proposer.takes_words or not wish):
                await self._try(round, name, proposer)
        if not round.settled:
            round.say(Remark(NOTHING_TO_OFFER, _UNREAD if wish else _NO_FINDING))

    async def _consult(self, round: Round, *, watching: bool) -> None:
        for name, proposer in self._proposers:
            if proposer.watches == watching and (watching or not round.settled):
                await self._try(round, name, proposer)

    async def _try(self, round: Round, name: str, proposer: Proposer) -> None:
        """A proposer that fails stops no other."""
        try:
            if name not in switched_off(round.moment.settings.agent.skills_off):
                await round.consult(name, proposer)
        except NeedsRestart:
            raise
        except Exception as error:
            self._failed(name, error)
            if round.moment.activity or round.moment.requested:
                reason = f"The {name} proposer failed with {type(error).__name__}."
                round.say(Remark("proposer_failed", reason, settles=False))

    def _failed(self, name: str, error: Exception) -> None:
        if name not in self.broken:
            self.broken.add(name)
            log.error("A proposer failed", proposer=name, exception=trace_of(error))

    async def _round(
        self, turn: Turn[AgentState], history: History, settings: Settings, **facts: Any
    ) -> Round:
        moment = Moment(
            now=turn.message.time.astimezone(settings.zone),
            deeds=tuple(history.timeline.deeds),
            tools=_ready_tools(await turn.read(TOOLS_KEY)),
            settings=settings,
            journals=history.journals,
            back_after=history.back_after,
            leaving=history.leaving,
            personas=turn.state.personas.statements,
            current=history.timeline.current,
            latest_result=history.latest_result,
            compare=self._comparer(turn.message.user) if self._comparer else None,
            **facts,
        )
        wall = datetime.now(UTC) if settings.live else None
        return Round(
            turn, moment, BudgetedModel(self._model, turn.state, moment, wall, turn.bucket)
        )


async def _tell(turn: Turn[AgentState], news: Iterable[Remark | Listing]) -> None:
    for item in news:
        if isinstance(item, Remark):
            decide(turn, item)
        else:  # before the state is stored, so that a crash cannot leave it behind that
            await turn.bucket.put(item.key, item.value.model_dump_json().encode())
