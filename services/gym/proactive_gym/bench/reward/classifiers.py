"""The classifiers against people's labels: the paper's table, and the same with no leak."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from proactive_gym.bench.folds import Models, all_examples, leave_one_trace_out, train_models
from proactive_gym.bench.plain import PlainLogistic
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.reward.speed import scoring_speed
from proactive_gym.bench.reward.table import (
    Rule,
    Ruling,
    add_rivals,
    base_rate,
    by_classifiers,
    table,
)
from proactive_gym.bench.scores import auc, calibration_error
from proactive_gym.datasets.reward_rows import (
    RewardRow,
    activities_of,
    moments_of,
    read_official,
    traces_of,
)
from proactive_gym.datasets.traces import read_traces, themes_of
from proactive_gym.training.examples import Example, examples_of, training_encoder
from proactive_runtime.settings import Settings
from proactive_toolkit.classifier import Role, describe
from proactive_toolkit.encoder import Encoder, ensure_encoder

_PREFIXES: dict[Role, str] = {"accept": "heldout_", "need": "heldout_need_"}


@dataclass(frozen=True)
class Scored:
    trace: str
    label: bool
    score: float


def run(data: Path, settings: Settings) -> Report:
    train, test = read_official(data)
    moments = moments_of([*train, *test])
    themes = themes_of(moments, read_traces(data, Settings()))
    trace_of = traces_of([*train, *test])
    tested = [(trace_of[row.obs], row) for row in test]
    encoder = training_encoder(settings)
    report = Report("The reward classifiers against people's labels")

    def rulings(rule: Rule, only: str | None = None) -> list[Ruling]:
        return [Ruling(trace, row, rule(row)) for trace, row in tested if only in (None, trace)]

    official = train_models(all_examples(moments_of(train), encoder), encoder)
    report.measure(rulings(partial(by_classifiers, official)), partial(table, "official_"), themes)
    report.add_baseline(
        "plain_logistic", table("official_", rulings(_Plain(official, encoder).rule))
    )
    add_rivals(report, train, rulings)

    heldout: list[Ruling] = []
    by_plain: list[Ruling] = []
    scored: dict[tuple[Role, str], list[Scored]] = {}
    for models, held in leave_one_trace_out(moments, encoder):
        heldout += rulings(partial(by_classifiers, models), only=held[0].trace)
        plain = _Plain(models, encoder)
        by_plain += rulings(plain.rule, only=held[0].trace)
        for role in _PREFIXES:
            examples = examples_of(role, held, encoder)
            for name, scores in _scores(role, models, plain, examples).items():
                scored.setdefault((role, name), []).extend(
                    Scored(example.moment.trace, example.label, score)
                    for example, score in zip(examples, scores, strict=True)
                )
    report.measure(heldout, partial(table, "heldout_"), themes)
    report.add_baseline("plain_logistic", table("heldout_", by_plain))
    report.add_baseline("always_valid", table("heldout_", rulings(lambda _: True)))
    for (role, name), cases in scored.items():
        if name == "ours":
            report.measure(cases, partial(_quality, _PREFIXES[role]), themes)
        else:
            report.add_baseline(name, _quality(_PREFIXES[role], cases))

    report.metrics |= scoring_speed(official.scorer.classifier, moments, ensure_encoder(settings))
    report.about |= {
        "official": f"fitted on {len(train):,} rows and tested on {len(test)}. Their moments are "
        "in the training rows too, so memory alone scores well.",
        "heldout": f"the same recipe on both files, leaving out each of {len(themes)} traces in "
        f"turn: {len(scored['accept', 'ours']):,} offers at {len(moments)} moments.",
    }
    return report


class _Plain:
    """The simple rival in both roles, fitted on what `models` were."""

    def __init__(self, models: Models, encoder: Encoder) -> None:
        self._models, self._encoder = models, encoder
        self.fitted = {role: PlainLogistic(train) for role, train in models.trained_on.items()}

    def rule(self, row: RewardRow) -> bool:
        role: Role = "accept" if row.pred_task else "need"
        features = describe(self._encoder, activities_of(row.obs), row.pred_task or None)
        [score] = self.fitted[role].scores([features])
        return (score >= base_rate(self._models, role)) == (role == "accept")


def _scores(
    role: Role, models: Models, plain: _Plain, held: Sequence[Example]
) -> dict[str, list[float]]:
    if not held:
        return {}
    rows = [example.features for example in held]
    classifier = (models.need if role == "need" else models.scorer).classifier
    return {
        "ours": classifier.probability(rows).tolist(),
        "plain_logistic": plain.fitted[role].scores(rows),
    }


def _quality(prefix: str, cases: Sequence[Scored]) -> Figures:
    labels, scores = [case.label for case in cases], [case.score for case in cases]
    return {f"{prefix}auc": auc(labels, scores), f"{prefix}ece": calibration_error(labels, scores)}
