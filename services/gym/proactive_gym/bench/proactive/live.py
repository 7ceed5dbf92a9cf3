"""Playing recorded traces through the real services, and noting what came of each activity."""

import time
from collections.abc import Sequence

from tqdm import tqdm

from proactive_admin.replacements import NONE, Replacements
from proactive_gym.bench.proactive.outcomes import Outage, Outcomes
from proactive_gym.bench.proactive.outcomes import Reaction as Reaction
from proactive_gym.datasets.traces import Trace
from proactive_gym.simulation.link import Services
from proactive_gym.simulation.replaced import scratch_services
from proactive_schemas import Activity, Dead, Decision, Message, Notice, Proposal, Verdict

Showing = type[Proposal | Verdict | Notice]
"""The kind of message whose offer counts as shown."""


async def react_to(
    traces: Sequence[Trace],
    *,
    filtered: bool,
    replacements: Replacements = NONE,
    outcomes: Outcomes | None = None,
) -> list[Reaction]:
    """Unfiltered, the agent's first offer stands for what would be shown."""
    outcomes, outage = outcomes or Outcomes(), Outage()
    names = ("agent", "reward") if filtered else ("agent",)
    showing = showing_of(replacements) if filtered else Proposal
    reactions = {trace.name: outcomes.kept(trace) for trace in traces}
    if left := [trace for trace in traces if len(reactions[trace.name]) < len(trace.activities)]:
        async with scratch_services(replacements, names) as services:
            for trace in tqdm(left, "Playing", leave=False, disable=None):
                # A person of its own, so that no trace spends another's budget.
                user = f"trace-{traces.index(trace)}"
                reactions[trace.name] = await _play(
                    services, user, trace, showing, outcomes, outage
                )
    return [reaction for trace in traces for reaction in reactions[trace.name]]


def showing_of(replacements: Replacements) -> Showing:
    return Notice if "notifier" in replacements.commands else Verdict


async def _play(
    services: Services,
    user: str,
    trace: Trace,
    showing: Showing,
    outcomes: Outcomes,
    outage: Outage,
) -> list[Reaction]:
    kept, activities = outcomes.kept(trace), trace.activities
    memory = outcomes.memory_after(kept)
    notes = Notes(showing, kept if memory else [])
    reactions = notes.reactions
    saved = len(reactions)
    async with services.join(user, memory) as link:
        for event in trace.events[trace.events.index(activities[saved]) :]:
            if isinstance(event, Activity):
                if any(each.calls for each in reactions[saved:]) and not outage.failures:
                    outcomes.keep(reactions, await link.memory())
                    saved = len(reactions)
                notes.begin(event, Reaction(trace.name, activities[: len(reactions) + 1]))
            began = time.perf_counter()
            notes.take(await link.exchange([event.model_copy(update={"user": user})]))
            if isinstance(event, Activity):
                reactions[-1].seconds = time.perf_counter() - began
                await outage.outwait(reactions[-1])
    outcomes.keep(reactions)
    outcomes.drop_checkpoint()
    return reactions


class Notes:
    """A message counts for the activity that caused it, however late it comes."""

    def __init__(self, showing: Showing, reactions: Sequence[Reaction] = ()) -> None:
        self._showing, self.reactions = showing, list(reactions)
        self._by_cause: dict[str | None, Reaction] = {}

    def begin(self, activity: Activity, reaction: Reaction) -> None:
        self.reactions.append(reaction)
        self._by_cause[activity.id] = reaction

    def take(self, messages: Sequence[Message]) -> None:
        for message in messages:
            reaction = self._by_cause.get(message.cause) or self.reactions[-1]
            self._note(self._by_cause.setdefault(message.id, reaction), message)

    def _note(self, reaction: Reaction, message: Message) -> None:
        """With no notifier, a finding that is given a later turn counts at its own moment."""
        offer = None
        match message:
            case Decision(call=call):
                failure = call and call.error and f"model_{call.error}"
                resting = "model_resting" if "model_resting" in message.scores else None
                reaction.note(failure or resting or message.code or "", message.reason)
                reaction.calls += [call] if call else []
            case Dead():
                reaction.note("dead", f"The {message.service} failed: {message.error}")
            case Proposal():
                reaction.proposed = reaction.proposed or list(message.offers)
                offer = message.offers[0]
            case Verdict() if message.show or message.not_before:
                offer = message.offer
            case Verdict():
                reaction.note("filtered", message.reason or "")
            case Notice():
                offer = message.offer
        if isinstance(message, self._showing):
            reaction.offer = reaction.offer or offer
