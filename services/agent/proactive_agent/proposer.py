"""The contract of every source of offers. Built-in proposers and plugins use the same one.

A proposer is a subclass of `Proposer`, registered under the entry-point group
`proactive.proposers`. It says what it has found. The pipeline owns the budget, the episodes and
the messages, and does all the reading and writing on the bus.

Unlike a skill, it can ask the language model, explain its silence, and hear the answers to its
offers. `examples/proposer-plugin` is a whole one. One that does not load is named by
`proactive doctor`, and one that raises is logged once and stops no other.
"""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass

from pydantic import BaseModel

from proactive_agent.asking import BudgetedModel
from proactive_agent.skill import Moment, Remark, Suggestion
from proactive_agent.state import AgentState
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Message

__all__ = ["AgentState", "BudgetedModel", "Listing", "Moment", "Proposer", "Remark", "Suggestion"]

DETECTED = 0.6
"""The prior of a proposer that speaks only on a pattern it has detected, with finished work."""


@dataclass(frozen=True)
class Listing:
    """Something for the inbox to show, kept under a key of the person's bucket."""

    key: str
    value: BaseModel


class Proposer:
    prior: float | None = None
    """The share of its offers that people are expected to want, which reward trusts above its
    classifier. None leaves it to the classifier."""
    cost: int = 50
    """Proposers are consulted cheapest first, until one accounts for the activity. When the
    person asks for help it is dearest first, until one makes an offer."""
    watches: bool = False
    """It is also consulted at ticks, as the person leaves or returns, and when a cheaper one has
    spoken. It must then be quick."""
    takes_words: bool = False
    """It answers a typed request, `moment.wish`. No other proposer is consulted about one."""
    controls: frozenset[str] = frozenset()
    """The actions at which it is consulted, with `moment.control`, also during a pause."""

    def __init__(self, settings: Settings, home: Home) -> None:
        """These are the host's. One person's settings come with each moment."""

    def propose(
        self, moment: Moment, state: AgentState, model: BudgetedModel
    ) -> AsyncIterator[Suggestion | Remark]:
        """An async generator of offers, and of reasons for having none."""
        raise NotImplementedError

    def hear(self, message: Message, state: AgentState) -> Iterable[Remark | Listing]:
        """After every message that the agent takes, such as the answer to an offer."""
        return ()
