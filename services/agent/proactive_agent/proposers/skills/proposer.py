"""Runs the installed skills, which need no language model to notice their moments."""

from collections.abc import AsyncIterator
from dataclasses import replace

from proactive_agent.plugins import Skills, switched_off
from proactive_agent.proposer import (
    DETECTED,
    AgentState,
    BudgetedModel,
    Moment,
    Proposer,
    Remark,
    Suggestion,
)
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings


class SkillsProposer(Proposer):
    prior, cost, watches = DETECTED, 20, True

    def __init__(self, settings: Settings, home: Home, skills: Skills | None = None) -> None:
        self._skills = skills or Skills.installed(off=settings.agent.skills_off)

    async def propose(
        self, moment: Moment, state: AgentState, model: BudgetedModel
    ) -> AsyncIterator[Suggestion]:
        if not (moment.activity or moment.current or moment.requested):
            return
        off = switched_off(moment.settings.agent.skills_off)  # where a replica serves many
        for name, found in self._skills.suggest(
            moment, lambda m: moment.requested or state.is_new(m)
        ):
            if name not in off:
                remark = Remark("skill", f"The skill {name} made an offer.")
                yield replace(found, by=f"skill:{name}", remark=remark)
