"""ContextAgentBench as life gives it: over the bus, sense by sense, among many personas."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from tqdm import tqdm

from proactive_admin.replacements import Replacements
from proactive_admin.replay import Pipeline, play, running_pipeline
from proactive_agent.api import Reasoning, Scene, shorten
from proactive_executor.api import Toolbox
from proactive_gym.bench.context import rivals
from proactive_gym.bench.context.scores import Answered, figures
from proactive_gym.bench.report import Figures, Report
from proactive_gym.datasets.context import NOW, Sample, read_split
from proactive_gym.training.examples import training_encoder
from proactive_runtime.settings import Settings
from proactive_schemas import (
    MAX_PERSONA,
    PERSONAS_KEY,
    TOOLS_KEY,
    Activity,
    Control,
    Message,
    Offer,
    PersonaList,
    Proposal,
    ToolList,
    Verdict,
)
from proactive_toolkit.encoder import with_shipped_encoder

SERVICES = ("agent", "reward")
OTHERS = 10
SEED = 0
APART = timedelta(weeks=5)
"""So that no scene lingers into the next, or makes it a repeat."""
HEADLINE = ("acc_p", "md", "fd", "tool_precision", "tool_recall", "tool_f1")


async def run_live(
    data: Path, settings: Settings, replacements: Replacements, limit: int | None
) -> Report:
    train, test = read_split(data, "train"), read_split(data, "test")
    people = among_others(test)[:limit]
    offered, shown = await lived(people, replacements)
    report = Report("ContextAgentBench, live")
    report.measure(offered, _headline, {case.trace: "all" for case in offered})
    report.breakdown.clear()
    report.metrics |= {f"shown_{name}": figures(shown)[name] for name in ("acc_p", "tool_f1")}

    encoder = training_encoder(with_shipped_encoder(settings))
    known, asked = ([_as(s, personas=()) for s in part] for part in (train, people))
    for name, given in rivals.answers(encoder, known, [s.scene for s in asked]).items():
        cases = [Answered(s.name, s.answer, one) for s, one in zip(asked, given, strict=True)]
        report.add_baseline(name, _headline(cases))
    report.about |= {
        "data": f"{len(people)} test scenes with no summary, each among {OTHERS} other samples' "
        f"personas (seed {SEED}), with every tool ready",
        "scored": "all tools in the plans of all that the agent offers with a score of 3 or more; "
        "shown_* counts only what reward lets through",
        "rivals": "they ignore personas, read the whole scene at once, and make no offer of it",
        **{f"own_{name}": command for name, command in replacements.named().items()},
    }
    return report


def among_others(samples: Sequence[Sample]) -> list[Sample]:
    """Each also gets all personas of ten others that have any, in no telling order."""
    chance, holders = random.Random(SEED), [s for s in samples if s.scene.personas]
    people = []
    for sample in samples:
        others = [holder for holder in holders if holder is not sample]
        drawn = chance.sample(others, min(OTHERS, len(others)))
        personas = sorted({text for each in (sample, *drawn) for text in each.scene.personas})
        people.append(_as(sample, personas=tuple(chance.sample(personas, len(personas)))))
    return people


async def lived(
    people: Sequence[Sample], replacements: Replacements
) -> tuple[list[Answered], list[Answered]]:
    """What was offered and what was shown. One person on the bus is each of them in turn."""
    offered, shown = [], []
    async with running_pipeline(SERVICES, None, replacements, personal=False) as pipeline:
        bucket = await pipeline.bus.bucket(pipeline.settings.user)
        await bucket.put(
            TOOLS_KEY, (await _all_ready(pipeline.settings)).model_dump_json().encode()
        )
        for at, sample in enumerate(tqdm(people, "Scenes", leave=False, disable=None)):
            now = NOW - (len(people) - at) * APART
            held = PersonaList.model_validate_json(await bucket.get(PERSONAS_KEY) or b"{}")
            for control in _becoming(held, sample.scene.personas, now):
                await pipeline.bus.publish(
                    control.model_copy(update={"user": pipeline.settings.user})
                )
            heard = await _exchange(pipeline, list(_sensed(sample.scene, now)))
            made = [m for m in heard if isinstance(m, Proposal) and (m.score or 5) >= 3]
            passed = [m.offer for m in heard if isinstance(m, Verdict) and m.show and m.offer]
            offered.append(_answered(sample, [proposal.offers[0] for proposal in made]))
            shown.append(_answered(sample, passed))
    return offered, shown


async def _exchange(pipeline: Pipeline, events: Sequence[Message]) -> list[Message]:
    bus, user = pipeline.bus, pipeline.settings.user
    return [m async for m in play(bus, user, events, services=SERVICES, watch=pipeline.watch)]


async def _all_ready(settings: Settings) -> ToolList:
    """Plans are scored, and never run."""
    tools = (await Toolbox(settings).listing()).tools
    return ToolList(tools=[tool.model_copy(update={"ready": True, "fix": None}) for tool in tools])


def _becoming(held: PersonaList, wanted: Sequence[str], now: datetime) -> Iterator[Control]:
    """An edit does the work of a deletion and an addition."""
    spare = [persona.id for persona in held.personas]
    for text in (shorten(text, MAX_PERSONA) for text in wanted):
        if spare:
            yield Control(action="edit_persona", persona_id=spare.pop(), value=text, time=now)
        else:
            yield Control(action="add_persona", value=text, time=now)
    yield from (Control(action="delete_persona", persona_id=id, time=now) for id in spare)


def _sensed(scene: Scene, now: datetime) -> Iterator[Activity]:
    """A second apart, in the sentences of our own senses."""
    parts = (
        ("vision", "Saw: {}", scene.seen),
        ("phone", "Notification: “{}”", scene.phone),
        ("audio", "Heard: “{}”", scene.heard),
    )
    for at, (source, sentence, words) in enumerate(parts):
        if words:
            time = now + timedelta(seconds=at)
            yield Activity(source=source, text=sentence.format(words), title=words, time=time)


def _answered(sample: Sample, offers: Sequence[Offer]) -> Answered:
    calls = [step for offer in offers for step in offer.plan]
    return Answered(sample.name, sample.answer, Reasoning(5 if offers else 1, calls))


def _as(sample: Sample, personas: tuple[str, ...]) -> Sample:
    return replace(sample, scene=replace(sample.scene, summary="", personas=personas))


def _headline(cases: Sequence[Answered]) -> Figures:
    found = figures(cases)
    return {name: found[name] for name in HEADLINE}
