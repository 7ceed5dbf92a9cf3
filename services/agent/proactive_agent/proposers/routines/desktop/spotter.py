"""Following routines through live windows and commands."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterator
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from proactive_agent.asking import BudgetedModel
from proactive_agent.deed import Deed
from proactive_agent.proposers.routines import second_opinion
from proactive_agent.proposers.routines.cues import OUR_COMMAND, desktop_cues
from proactive_agent.proposers.routines.following import Following, Graphs
from proactive_agent.proposers.routines.graph import Graph
from proactive_agent.proposers.routines.story import Sighting
from proactive_agent.skill import Moment, Remark
from proactive_runtime.errors import ProactiveError
from proactive_schemas import DESKTOP_SOURCES

if TYPE_CHECKING:
    from proactive_agent.proposers.routines.desktop.contest import Contest
    from proactive_agent.proposers.routines.desktop.reader import Reading
    from proactive_agent.proposers.routines.desktop.texts import Texts
    from proactive_agent.proposers.routines.matching import Embed

LOOKS_BACK = timedelta(hours=2)
"""No longer than a routine rests, so that what ended one cannot begin it again."""
TEXT_DUE = timedelta(minutes=2)
"""A window's text reaches memory after its activity. For so long, ticks look for it."""
CLEAR = 1.0
"""A window that adds less to its reading is worth a question to the language model."""


class DesktopSpotter:
    def __init__(self, graphs: Graphs, embed: "Embed") -> None:
        self._graphs, self._embed = graphs, embed

    @cached_property
    def _contest(self) -> "Contest":
        from proactive_agent.proposers.routines.desktop.contest import Contest
        from proactive_agent.proposers.routines.desktop.field import Field

        return Contest(self._graphs, self._embed, Field.load())

    @cached_property
    def _texts(self) -> "Texts":
        from proactive_agent.proposers.routines.desktop.texts import Texts

        return Texts(self._graphs.values(), TEXT_DUE)

    async def spot(
        self, following: Following, moment: Moment, model: BudgetedModel
    ) -> AsyncIterator[Remark]:
        """At a window or a command, at a correction, and at a tick that brings a window's text."""
        is_tick = not (moment.activity or moment.control)
        if is_tick and all(graph.has_patterns for graph in self._graphs.values()):
            return
        front = next(_at_the_desk(moment), None)
        if not front or (is_tick and moment.now - front.time > TEXT_DUE):
            return
        if not (names := self._in_play(front, following, moment)):
            return
        deeds = [*_at_the_desk(moment)][::-1]
        if not await self._texts.ask(deeds, moment.compare) and is_tick:
            return
        try:
            won = await self._settle(deeds, following, names)
        except ProactiveError as error:
            yield Remark("no_perception", str(error), settles=False)
            return
        if not (moment.activity and moment.settings.routines.ask_model and deeds[-1].is_work):
            return
        for name, reading in won.items():
            if reading.latest_gain is not None and reading.latest_gain < CLEAR:
                steps, latest = [Sighting(name, id) for id in reading.likeliest], deeds[-1].activity
                number, remarks = await second_opinion.consult(
                    model, latest.text, steps, self._graphs
                )
                for remark in remarks:
                    yield remark
                if number is not None:
                    following.runs[name].settle(latest.id, steps[number - 1].step if number else "")
                    await self._settle(deeds, following, names)

    def _in_play(self, front: Deed, following: Following, moment: Moment) -> list[str]:
        """The cheap look: those of which the latest window could be a step."""
        closed = [*following.resting, *moment.settings.routines.off]
        taught = {lesson.routine for lesson in following.lessons if lesson.step}
        corrected = moment.control.routine if moment.control else None

        def is_cued(name: str, graph: Graph) -> bool:
            if not any(desktop_cues(front, graph)):
                return False
            openers = {id for id, node in graph.steps.items() if node.begins}
            if not openers or name in following.at("under_way"):
                return True
            deeds = _at_the_desk(moment)
            return any(openers & cued for deed in deeds for cued in desktop_cues(deed, graph))

        return [
            name
            for name, graph in self._graphs.items()
            if name not in closed and (name in (*taught, corrected) or is_cued(name, graph))
        ]

    async def _settle(
        self, deeds: list[Deed], following: Following, names: Collection[str]
    ) -> dict[str, "Reading"]:
        from proactive_agent.proposers.routines.desktop.reader import Row

        row = Row(deeds, self._texts.closeness(deeds))
        won = await asyncio.to_thread(self._contest.hold, row, following, names)
        following.drop([name for name in following.at("under_way") if name in {*names} - {*won}])
        for name, reading in won.items():
            following.take(name, reading.taken, deeds)
        return won


def _at_the_desk(moment: Moment) -> Iterator[Deed]:
    """Latest first."""
    return (
        deed
        for deed in reversed(moment.deeds)
        if deed.activity.source in DESKTOP_SOURCES
        and deed.doing != "leisure"
        and not OUR_COMMAND.match(deed.activity.text)
        and abs(moment.now - deed.time) < LOOKS_BACK
    )
