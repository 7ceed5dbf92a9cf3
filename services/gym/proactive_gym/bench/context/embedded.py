"""The reasoner on ContextAgentBench, fitted on the training split alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from proactive_agent.api import (
    Chooser,
    EmbeddedReasoner,
    Example,
    Reasoner,
    Reasoning,
    Scene,
    Weights,
    read_examples,
)
from proactive_gym.bench.context import rivals
from proactive_gym.bench.context.scores import Answered, figures
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import share
from proactive_gym.datasets import context as dataset
from proactive_gym.datasets.context import NOW, Sample, read_split
from proactive_gym.training.examples import training_encoder
from proactive_gym.training.reasoner import fit, fit_scene
from proactive_runtime.settings import Settings
from proactive_schemas import Step
from proactive_toolkit.encoder import Encoder, with_shipped_encoder

UNSEEN_SCENES = Path(dataset.__file__).with_name("unseen_scenes.toml")
ROTATIONS = 3
FOLDS = 5

# The summary retells every sense, so it must go before one of them can be taken away.
ABLATIONS: Mapping[str, Callable[[Scene], Scene]] = {
    "no_personas": lambda scene: replace(scene, personas=()),
    "no_summary": lambda scene: replace(scene, summary=""),
    "no_vision": lambda scene: replace(scene, summary="", seen=""),
    "no_audio": lambda scene: replace(scene, summary="", heard=""),
}


async def run_embedded(data: Path, settings: Settings) -> Report:
    train, test = read_split(data, "train"), read_split(data, "test")
    encoder = training_encoder(with_shipped_encoder(settings))
    cases = await answer(EmbeddedReasoner(encoder, fit(encoder, train)), test, "Test split")
    report = _report(cases, encoder, train, test)
    report.metrics |= _doubt(cases) | _headline("ood", _across_categories(encoder, train, test))
    for name, without in tqdm(ABLATIONS.items(), "Ablations", leave=False, disable=None):
        seen, unseen = (
            [replace(s, scene=without(s.scene)) for s in part] for part in (train, test)
        )
        report.metrics |= _headline(name, _without_arguments(encoder, seen, unseen))
        if name == "no_summary":
            for rival, guesses in _by_rivals(encoder, seen, unseen).items():
                report.add_baseline(rival, _headline(name, guesses))
    report.about["no_summary"] = "live input has no summary, so these figures are the ones to quote"
    report.metrics |= await _on_raw_scenes(EmbeddedReasoner(encoder, Weights.shipped()))
    report.about["raw"] = (
        "raw_* is the shipped model, which also learned from examples of our own, on other "
        "transcripts, notifications and sights of our own writing (model-labelled)"
    )
    return report


async def run_folds(data: Path, settings: Settings) -> Report:
    """For choosing between designs. It never opens the test split."""
    train = read_split(data, "train")
    encoder = training_encoder(with_shipped_encoder(settings))
    cases: list[Answered] = []
    for fold in range(FOLDS):
        rest = [sample for at, sample in enumerate(train) if at % FOLDS != fold]
        reasoner = EmbeddedReasoner(encoder, fit(encoder, rest))
        cases += await answer(reasoner, train[fold::FOLDS], f"Fold {fold + 1}")
    report = measured(f"ContextAgentBench, {FOLDS} folds of the training split", cases)
    report.metrics |= _doubt(cases) | _headline("ood", _across_categories(encoder, train, train))
    return report


async def answer(reasoner: Reasoner, examples: Sequence[Example], title: str) -> list[Answered]:
    progress = tqdm(examples, title, unit=" scenes", leave=False, disable=None)
    return [
        Answered(f"{title} {at}", example.answer, await reasoner.reason(example.scene, NOW))
        for at, example in enumerate(progress)
    ]


def _across_categories(
    encoder: Encoder, train: Sequence[Sample], test: Sequence[Sample]
) -> list[Answered]:
    """Each test sample once, by a model that saw neither its category nor two others."""
    categories = sorted({sample.category for sample in (*train, *test)})
    cases = []
    for held in map(set, np.array_split(categories, ROTATIONS)):
        seen = [sample for sample in train if sample.category not in held]
        unseen = [sample for sample in test if sample.category in held]
        cases += _without_arguments(encoder, seen, unseen)
    return cases


def _without_arguments(
    encoder: Encoder, train: Sequence[Sample], test: Sequence[Sample]
) -> list[Answered]:
    chooser = Chooser(encoder, fit_scene(encoder, train))
    chosen = (chooser.choose(sample.scene) for sample in test)
    return [
        Answered(sample.name, sample.answer, Reasoning(score, [Step(tool=tool) for tool in chain]))
        for sample, (score, chain) in zip(test, chosen, strict=True)
    ]


async def _on_raw_scenes(reasoner: Reasoner) -> Figures:
    examples = read_examples(UNSEEN_SCENES)
    answered = list(zip(examples, await answer(reasoner, examples, "Raw scenes"), strict=True))
    wanted = [case for _, case in answered if case.gold.helps]
    dull = [(example.scene, case.given) for example, case in answered if not case.gold.helps]
    silent = {
        "raw_chatter_silent": [not given.helps for scene, given in dull if scene.heard],
        "raw_notifications_silent": [not given.helps for scene, given in dull if scene.phone],
    }
    return {name: share(sum(quiet), len(quiet)) for name, quiet in silent.items()} | {
        "raw_needs_met": figures(wanted)["acc_p"],
        "raw_needs_tool_f1": figures(wanted)["tool_f1"],
    }


def _report(
    cases: Sequence[Answered],
    encoder: Encoder,
    train: Sequence[Sample],
    test: Sequence[Sample],
) -> Report:
    report = measured("ContextAgentBench, embedded back end", cases)
    for name, guesses in _by_rivals(encoder, train, test).items():
        report.add_baseline(name, figures(guesses))
    compared = sum(len(case.arguments) for case in cases)
    report.about["data"] = (
        f"openaiotlab/ContextAgent, {len(train)} samples to learn from and {len(test)} to test on; "
        f"acc_args compares {compared} calls"
    )
    report.about["rivals"] = (
        "naive_bayes reads words, and plain_logistic TF-IDF and our vectors. Their settings and "
        "thresholds are chosen in folds of the training samples, and they give no arguments"
    )
    return report


def measured(title: str, cases: Sequence[Answered]) -> Report:
    report = Report(title)
    report.measure(cases, figures, {c.trace: f"{len(c.gold.calls)}-tool" for c in cases})
    return report


def _by_rivals(
    encoder: Encoder, train: Sequence[Sample], test: Sequence[Sample]
) -> dict[str, list[Answered]]:
    answers = rivals.answers(encoder, train, [sample.scene for sample in test])
    return {
        name: [Answered(s.name, s.answer, answer) for s, answer in zip(test, given, strict=True)]
        for name, given in answers.items()
    }


def _doubt(cases: Sequence[Answered]) -> Figures:
    """How often a language model would be asked, and what share of the mistakes it could mend."""
    wrong = [case.given.unsure for case in cases if case.given.helps != case.gold.helps]
    return {
        "unsure": share(sum(case.given.unsure for case in cases), len(cases)),
        "mistakes_unsure": share(sum(wrong), len(wrong)),
    }


def _headline(prefix: str, cases: Sequence[Answered]) -> Figures:
    found = figures(cases)
    return {f"{prefix}_{name}": found[name] for name in ("acc_p", "tool_f1")}
