"""A language model by itself on ContextAgentBench: no worked examples, and no grammar."""

import random
from collections.abc import Sequence

from pydantic import ValidationError
from tqdm import tqdm

from proactive_agent.api import Reasoning, prompted
from proactive_gym.bench.context.scores import UNREADABLE, Answered, figures
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import share
from proactive_gym.datasets.context import Sample
from proactive_gym.export.reasoner import prompt_for
from proactive_schemas import ToolInfo
from proactive_toolkit.model import LanguageModel


def drawn(samples: Sequence[Sample], count: int | None) -> list[Sample]:
    """The same for every model, and a larger draw holds every smaller one."""
    return random.Random(0).sample(samples, len(samples))[:count]


async def trial(
    model: LanguageModel,
    samples: Sequence[Sample],
    tools: Sequence[ToolInfo] | None,
    max_tokens: int,
) -> Report:
    cases = []
    for sample in tqdm(samples, "Asking", unit=" scenes", leave=False, disable=None):
        completion = await model.complete(prompt_for(sample.scene, tools), max_tokens=max_tokens)
        cases.append(Answered(sample.name, sample.answer, read_answer(completion.text)))
    report = Report(f"ContextAgentBench, {(await model.endpoint()).model} by itself")
    report.measure(cases, _figures, {c.trace: "help" if c.gold.helps else "quiet" for c in cases})
    for name, answer in {"never_help": Reasoning(1), "always_help": Reasoning(5)}.items():
        report.add_baseline(name, figures([Answered(s.name, s.answer, answer) for s in samples]))
    report.about["data"] = f"openaiotlab/ContextAgent, {len(samples)} test samples"
    return report


def read_answer(text: str) -> Reasoning:
    try:
        reply = prompted.Reply.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError:
        return UNREADABLE
    return Reasoning(reply.score, reply.calls, reply.thoughts)


def _figures(cases: Sequence[Answered]) -> Figures:
    valid = sum(case.given != UNREADABLE for case in cases)
    return {"valid_replies": share(valid, len(cases)), **figures(cases)}
