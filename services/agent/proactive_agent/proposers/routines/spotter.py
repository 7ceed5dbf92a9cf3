"""Perception at work on live activity: captions here, and windows and commands in `desktop`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from proactive_agent.asking import BudgetedModel
from proactive_agent.proposers.routines import second_opinion
from proactive_agent.proposers.routines.cues import Cues, cues_in
from proactive_agent.proposers.routines.desktop.purposes import window_of
from proactive_agent.proposers.routines.desktop.spotter import DesktopSpotter
from proactive_agent.proposers.routines.following import Following, Graphs
from proactive_agent.proposers.routines.lessons import taught
from proactive_agent.skill import Moment, Remark
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import DESKTOP_SOURCES

if TYPE_CHECKING:
    from proactive_agent.proposers.routines.perception import Perceiver
    from proactive_toolkit.encoder import Floats

UNCLEAR = (0.1, 0.8)
"""With the best step's probability between these, the language model is worth asking."""


class Spotter:
    def __init__(self, graphs: Graphs, settings: Settings, remembered: int | None = None) -> None:
        self.graphs, self._settings, self._remembered = graphs, settings, remembered
        self._desktop = DesktopSpotter(graphs, self._embed)

    @cached_property
    def _perceiver(self) -> "Perceiver":
        from proactive_agent.proposers.routines.perception import Perceiver
        from proactive_agent.proposers.routines.weights import shipped_weights

        return Perceiver(
            list(self.graphs.values()), self._embed, shipped_weights(), self._remembered
        )

    async def spot(
        self, following: Following, moment: Moment, model: BudgetedModel
    ) -> AsyncIterator[Remark]:
        """An activity is accounted for if it was a step of a routine under way."""
        deed = moment.just_done
        if deed and deed.activity.source not in DESKTOP_SOURCES:
            remarks = self._spot_caption(following, moment, model)
        elif not moment.activity or (deed and deed.doing != "leisure"):
            remarks = self._desktop.spot(following, moment, model)
        else:
            return
        async for remark in remarks:
            yield remark
        for name in following.at("under_way") if deed else ():
            run, graph = following.runs[name], self.graphs[name]
            for each in [*run.taken[-1:], *run.captions[-1:]]:
                if deed and each.activity == deed.activity.id:
                    step = graph.steps[each.step].text
                    yield Remark(
                        "routine_step", f"You were at “{step}”, a step of “{graph.title}”."
                    )

    async def _spot_caption(
        self, following: Following, moment: Moment, model: BudgetedModel
    ) -> AsyncIterator[Remark]:
        deed, cues = moment.deeds[-1], self._cues(following, moment)
        if not cues.certain and not cues.possible:
            return
        text, stories = deed.activity.text, following.stories
        done = {
            name: [*run.by_agent, *(each.step for each in run.taken)]
            for name, run in following.runs.items()
        }
        if cues.certain:
            belief = self._perceiver.assume(cues.certain, stories, done)
        else:
            window = window_of(deed)
            lessons = {name: taught(following.lessons, name, window) for name in self.graphs}
            try:
                belief = await asyncio.to_thread(
                    self._perceiver.perceive, text, stories, done, cues.possible, taught=lessons
                )
            except ProactiveError as error:
                yield Remark("no_perception", str(error), settles=False)
                return
            unclear = belief.steps and UNCLEAR[0] < belief.steps[0][1] < UNCLEAR[1]
            if unclear and self._settings.routines.ask_model:
                steps = [step for step, _ in belief.steps]
                number, remarks = await second_opinion.consult(model, text, steps, self.graphs)
                for remark in remarks:
                    yield remark
                if number == 0:
                    return
                if number:
                    belief = self._perceiver.assume([steps[number - 1]], stories, done)
        if belief.steps:
            following.retell(belief.stories, belief.sighting, deed, self.graphs, belief.evidence)

    def _cues(self, following: Following, moment: Moment) -> Cues:
        deed = moment.deeds[-1]
        # The same command in another project is not this routine's step.
        closed = following.resting + [
            name
            for name, run in following.runs.items()
            if deed.project and run.project and deed.project.casefold() != run.project.casefold()
        ]
        closed += moment.settings.routines.off  # the person's own, where a replica serves many
        graphs = (graph for name, graph in self.graphs.items() if name not in closed)
        return cues_in(deed, graphs, following.at("under_way"))

    def _embed(self, texts: Sequence[str]) -> "Floats":
        from proactive_toolkit.encoder import load_encoder, with_shipped_encoder

        return load_encoder(with_shipped_encoder(self._settings)).embed(texts)
