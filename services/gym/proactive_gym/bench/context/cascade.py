"""The cascade on ContextAgentBench: a language model is asked only where the embedded is unsure."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from proactive_agent.api import (
    EmbeddedReasoner,
    ExampleIndex,
    PromptedReasoner,
    Reasoner,
    prompted,
)
from proactive_gym.bench.context.embedded import answer, measured
from proactive_gym.bench.context.scores import UNREADABLE, Answered, figures
from proactive_gym.bench.replies import ResumingModel
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import share
from proactive_gym.datasets.context import NOW, read_split
from proactive_gym.training.examples import training_encoder
from proactive_gym.training.reasoner import fit
from proactive_runtime.settings import Settings
from proactive_schemas import ModelCall, ToolInfo
from proactive_toolkit.encoder import with_shipped_encoder
from proactive_toolkit.model import ModelError

_OF_ONE_SCENE = ("bad_response", "refused", "too_long")


async def run_cascade(
    data: Path,
    settings: Settings,
    tools: Sequence[ToolInfo],
    limit: int | None = None,
    replies: Path | None = None,
    *,
    ask_always: bool = False,
) -> Report:
    model = ResumingModel(settings.model, replies)
    name = await model.name()
    train, test = read_split(data, "train"), read_split(data, "test")[:limit]
    used = {call.tool for sample in train for call in sample.answer.calls}
    tools = [tool for tool in tools if tool.name in used]
    encoder = training_encoder(with_shipped_encoder(settings))
    second: Reasoner = (
        prompted.TunedReasoner(model, tools)
        if settings.agent.tuned_reasoner
        else PromptedReasoner(model, ExampleIndex(encoder, train), tools)
    )
    alone = await answer(EmbeddedReasoner(encoder, fit(encoder, train)), test, "Test split")
    cases, unanswered = list(alone), 0
    unsure = [at for at, case in enumerate(alone) if ask_always or case.given.unsure]
    for at in tqdm(unsure, "Asking", unit=" scenes", leave=False, disable=None):
        try:
            cases[at] = replace(alone[at], given=await second.reason(test[at].scene, NOW))
        except ModelError as error:
            if error.code not in _OF_ONE_SCENE:
                raise  # an outage is no answer of the model's
            unanswered += 1
            if ask_always:
                cases[at] = replace(alone[at], given=UNREADABLE)

    how = "asking" if ask_always else "cascade to"
    report = measured(f"ContextAgentBench, {how} {name}", cases)
    report.add_baseline("embedded_alone", figures(alone) | _among(alone, unsure))
    report.metrics |= {"asked": share(len(unsure), len(cases)), "unanswered": unanswered}
    report.metrics |= _among(cases, unsure) | _cost(model.used)
    report.about["data"] = (
        f"openaiotlab/ContextAgent, {len(train)} samples to learn from and {len(test)} to test on"
    )
    unread = "counts as silence" if ask_always else "leaves the embedded answer"
    report.about["asked"] = (
        f"{len(unsure)} scenes; the costs are for all of them, and an unreadable reply {unread}"
    )
    return report


def _among(cases: Sequence[Answered], asked: Sequence[int]) -> Figures:
    return {"asked_acc_p": figures([cases[at] for at in asked])["acc_p"]}


def _cost(calls: Sequence[ModelCall]) -> Figures:
    return {
        "prompt_tokens": sum(call.prompt_tokens for call in calls),
        "completion_tokens": sum(call.completion_tokens for call in calls),
        "model_seconds": sum(call.seconds for call in calls),
        "model_cost": sum(call.cost for call in calls),
    }
