"""Somebody else's reward model on the official split: a language model, or ONNX files."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from proactive_agent.api import Need
from proactive_gym.bench.folds import Models, all_examples, train_models
from proactive_gym.bench.report import Report
from proactive_gym.bench.reward.asking import ask_each
from proactive_gym.bench.reward.table import Rule, Ruling, add_rivals, by_classifiers, table
from proactive_gym.datasets.reward_rows import moments_of, read_official, traces_of
from proactive_gym.datasets.traces import read_traces, themes_of
from proactive_gym.training.examples import training_encoder
from proactive_reward.api import JudgePrompt, Scorer, read_judgement
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_runtime.settings.model import ModelSettings
from proactive_toolkit.classifier import Classifier


class _Split:
    def __init__(self, data: Path, settings: Settings) -> None:
        self.train, self.test = read_official(data)
        self.moments = moments_of([*self.train, *self.test])
        self.encoder = training_encoder(settings)
        self._themes = themes_of(self.moments, read_traces(data, Settings()))
        self._trace_of = traces_of([*self.train, *self.test])

    @cached_property
    def ours(self) -> Models:
        return train_models(all_examples(moments_of(self.train), self.encoder), self.encoder)

    def ruling(self, number: int, valid: bool) -> Ruling:
        return Ruling(self._trace_of[self.test[number].obs], self.test[number], valid)

    def rulings(self, rule: Rule) -> list[Ruling]:
        return [self.ruling(number, rule(row)) for number, row in enumerate(self.test)]

    def report(self, judge: str, rulings: Sequence[Ruling]) -> Report:
        report = Report(
            "A reward model against people's labels", about={"judge": judge}, measured="the judge"
        )
        report.measure(rulings, partial(table, "official_"), self._themes)
        report.metrics["judged"] = len(rulings)
        ours = self.rulings(partial(by_classifiers, self.ours))
        report.add_baseline("our_classifiers", table("official_", ours))
        report.about["official"] = (
            f"{len(self.test)} test rows. Their moments are in the {len(self.train):,} training "
            "rows too, on which our_classifiers were fitted."
        )
        add_rivals(report, self.train, self.rulings)
        return report


async def run_model(
    data: Path, settings: Settings, judge: ModelSettings, template: Path | None, kept: Path | None
) -> Report:
    prompt, split = JudgePrompt(template, "--judge-template"), _Split(data, settings)
    name, replies = await ask_each(split.test, judge, prompt, kept)
    said = {number: read_judgement(reply) for number, reply in replies.items()}
    rulings = [split.ruling(number, valid) for number, valid in said.items() if valid is not None]
    if not rulings:
        raise ProactiveError(
            "The judge gave no readable judgement. A reply must have the key `judgement`, with "
            "accepted or rejected; --replies FILE keeps what it wrote."
        )
    report = split.report(f"the language model {name}, with {prompt.name}.", rulings)
    report.metrics |= {
        "unreadable": len(replies) - len(rulings),
        "failed": len(split.test) - len(replies),
        "median_seconds": statistics.median(reply.call.seconds for reply in replies.values()),
    }
    report.about["failures"] = (
        "a reply that is unreadable, or a call that failed, is left out of the judge's rates. "
        "The baselines' are over every row."
    )
    return report


def run_files(data: Path, settings: Settings, accept: Path | None, need: Path | None) -> Report:
    """Ours, fitted on the training rows, stands in for the file that is not given."""
    split = _Split(data, settings)
    encoder = split.encoder
    offers = Classifier(accept, "accept", encoder) if accept else None
    silences = Classifier(need, "need", encoder) if need else None
    models = split.ours
    if offers:
        models = replace(models, scorer=Scorer(encoder, lambda: offers))
    if silences:
        models = replace(models, need=Need(encoder, lambda: silences))
    judge = f"for offers {_about(offers, split)}; for silences {_about(silences, split)}."
    return split.report(judge, split.rulings(partial(by_classifiers, models)))


def _about(classifier: Classifier | None, split: _Split) -> str:
    if classifier is None:
        return "our classifier, fitted on the training rows"
    name = classifier.path.name
    if not classifier.trained_on:
        return f"{name}, which does not record what it was fitted on"
    with_test_rows = {moment.fingerprint for moment in split.moments}
    with_test_rows -= {moment.fingerprint for moment in moments_of(split.train)}
    if classifier.trained_on & with_test_rows:
        return f"{name}, which was fitted on test rows, so this is no test of it"
    return name
