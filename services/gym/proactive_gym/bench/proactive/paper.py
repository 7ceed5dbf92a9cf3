"""ProactiveAgent's own protocol: the model alone, asked at every event, and its published rows."""

import time
from collections.abc import Sequence

from tqdm import tqdm

from proactive_admin.replacements import Replacements
from proactive_admin.replay import running_pipeline
from proactive_agent.api import CONTEXT, Moment, prompt, read_activity, think
from proactive_gym.bench.proactive.live import Notes, showing_of
from proactive_gym.bench.proactive.outcomes import Outage, Outcomes, Reaction
from proactive_gym.datasets.traces import Trace
from proactive_gym.simulation.link import Link
from proactive_gym.simulation.replaced import scratch_services
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Message, Proposal
from proactive_toolkit.model import LanguageModel

_FIGURES = ("recall", "precision", "accuracy", "false_alarm", "f1")
PUBLISHED = {
    model: dict(zip(_FIGURES, figures, strict=True))
    for model, figures in {
        "GPT-4o-mini": (1.0, 0.3528, 0.3612, 0.6473, 0.5215),
        "GPT-4o": (0.9811, 0.4815, 0.4978, 0.5185, 0.6460),
        "Claude-3.5-Sonnet": (0.9789, 0.4537, 0.4978, 0.5463, 0.6200),
        "LLaMA-3.1-8B": (0.9886, 0.3816, 0.3906, 0.6184, 0.5506),
        "LLaMA-3.1-8B-Proactive": (0.9906, 0.4976, 0.5286, 0.5024, 0.6625),
        "Qwen2-7B": (0.9802, 0.4400, 0.4361, 0.5600, 0.6074),
        "Qwen2-7B-Proactive": (1.0, 0.4978, 0.5066, 0.5022, 0.6647),
    }.items()
}
"""From the README of thunlp/ProactiveAgent."""
ABOUT_PUBLISHED = (
    "by ProactiveAgent (arXiv 2410.12361), not run here, and judged differently: by its own "
    "reward model, with the model asked at each of 227 events."
)


async def ask_at_every_event(
    traces: Sequence[Trace], *, filtered: bool, replacements: Replacements, outcomes: Outcomes
) -> list[Reaction]:
    """No skill, trigger, budget or preparing has a part in it."""
    asked, outage = [], Outage()
    async with running_pipeline(()) as pipeline:  # for a model that Proactive runs itself
        model = LanguageModel(pipeline.settings.model)
        for trace in tqdm(traces, "Asking", leave=False, disable=None):
            asked.append(await _ask(model, pipeline.settings, trace, outcomes, outage))
    if filtered:
        async with scratch_services(replacements, ("reward",)) as services:
            for number, (trace, reactions) in enumerate(zip(traces, asked, strict=True)):
                user = f"trace-{number}"
                async with services.join(user, {}) as link:
                    await _filter(link, user, trace, reactions, Notes(showing_of(replacements)))
                outcomes.keep(reactions)
    return [reaction for reactions in asked for reaction in reactions]


async def _ask(
    model: LanguageModel, settings: Settings, trace: Trace, outcomes: Outcomes, outage: Outage
) -> list[Reaction]:
    reactions, activities = outcomes.kept(trace), trace.activities
    deeds = [read_activity(activity) for activity in activities]
    for length in range(len(reactions) + 1, len(activities) + 1):
        seen = deeds[:length]
        moment = Moment(seen[-1].time.astimezone(settings.zone), seen, {}, settings)
        replies = {
            r.context[-1].id: r.calls[-1].reply for r in reactions if r.calls and not r.failed
        }
        shown = seen if settings.agent.template else seen[-prompt.MAX_LINES :]
        began = time.perf_counter()
        thought = await think(model, moment, (), (), deeds=shown, replies=replies)
        reactions.append(
            Reaction(
                trace.name,
                activities[:length],
                offer=thought.offers[0] if thought.offers else None,
                calls=[thought.call] if thought.call else [],
                seconds=time.perf_counter() - began,
                code=thought.code,
                reason=thought.reason,
                proposed=thought.offers,
            )
        )
        await outage.outwait(reactions[-1])
        if not outage.failures:
            outcomes.keep(reactions)
    outcomes.keep(reactions)
    return reactions


async def _filter(
    link: Link, user: str, trace: Trace, reactions: Sequence[Reaction], notes: Notes
) -> None:
    """Play the trace to the reward service, each activity with what the model proposed at it."""
    ruled_on = [reaction.offer for reaction in reactions]
    for event in trace.events:
        messages: list[Message] = [event]
        if isinstance(event, Activity):
            reaction = reactions[len(notes.reactions)]
            reaction.offer = None
            notes.begin(event, reaction)
            if offers := reaction.proposed:
                context = reaction.context[-CONTEXT:]
                messages += [
                    Proposal(offers=offers, context=context, time=event.time, cause=event.id)
                ]
        notes.take(await link.exchange([m.model_copy(update={"user": user}) for m in messages]))
    for reaction, offer in zip(reactions, ruled_on, strict=True):
        reaction.ruling = reaction.ruling if reaction.offer == offer else None
