"""A proposer: when a page's title has an abbreviation in it, ask the model and offer the answer."""

import re
from collections.abc import AsyncIterator

from proactive_agent.proposer import AgentState, BudgetedModel, Moment, Proposer, Suggestion
from proactive_agent.skill import note_offer
from proactive_toolkit.markdown import plain

SCHEMA = {"type": "object", "properties": {"meaning": {"type": "string"}}, "required": ["meaning"]}
TASK = 'Say what the abbreviation in this title stands for, as {"meaning": "…"}.'


class Glossary(Proposer):
    prior = 0.5

    async def propose(
        self, moment: Moment, state: AgentState, model: BudgetedModel
    ) -> AsyncIterator[Suggestion]:
        page = moment.current if moment.activity else None
        found = page and page.doing == "read" and re.search(r"\b[A-Z]{3,6}\b", page.subject)
        if not page or not found:
            return
        chat = [{"role": "system", "content": TASK}, {"role": "user", "content": page.subject}]
        if reply := await model.ask(chat, SCHEMA):  # None with no model, or no budget left
            title = f"{found[0]}: {str(reply['meaning'])[:100]}"
            offer = note_offer("glossary", title, "Keep it as a note.", found[0], plain(title))
            yield Suggestion([offer], p_need=0.6, episode=[f"glossary {found[0]}"])
