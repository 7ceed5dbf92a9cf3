"""ProactiveAgent's table for a reward model, with the rows that stand beside ours."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proactive_gym.bench.folds import Models
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import confusion, share
from proactive_gym.datasets.reward_rows import RewardRow, activities_of
from proactive_schemas import Offer
from proactive_toolkit.classifier import Role

Rule = Callable[[RewardRow], bool]

_CATEGORIES = {"mn": (False, False), "nr": (False, True), "cd": (True, True), "fa": (True, False)}
"""Missed need, no response, correct detection, false alarm: (is an offer, is valid)."""
_COLUMNS = (*_CATEGORIES, "accuracy", "precision", "recall", "f1")
_PUBLISHED = {
    "published_reward_model": (0.8, 0.8667, 1.0, 1.0, 0.9167, 0.9032, 0.9333, 0.918),
    "published_gpt_4o": (0.0333, 1.0, 1.0, 0.0, 0.5083, 0.5042, 1.0, 0.6704),
}


@dataclass(frozen=True)
class Ruling:
    """Whether a model holds a test row's offer, or its silence, to be valid."""

    trace: str
    row: RewardRow
    valid: bool


def table(prefix: str, rulings: Sequence[Ruling]) -> Figures:
    figures = {}
    for name, category in _CATEGORIES.items():
        own = [r for r in rulings if (bool(r.row.pred_task), r.row.valid) == category]
        figures[name] = share(sum(r.valid == r.row.valid for r in own), len(own))
    figures |= confusion((r.valid, r.valid == r.row.valid) for r in rulings)
    return {prefix + name: value for name, value in figures.items()}


def by_classifiers(models: Models, row: RewardRow) -> bool:
    context = activities_of(row.obs)
    if row.pred_task:
        [p_accept] = models.scorer.p_accept([Offer(title=row.pred_task)], context)
        return p_accept >= base_rate(models, "accept")
    return models.need.p_need(context) < base_rate(models, "need")


def base_rate(models: Models, role: Role) -> float:
    """The test rows are balanced, so the line is drawn at each label's share in training."""
    return statistics.fmean(example.label for example in models.trained_on[role])


def add_rivals(
    report: Report, train: Sequence[RewardRow], rulings: Callable[[Rule], list[Ruling]]
) -> None:
    """On the official split."""
    needed = {row.obs for row in train if row.help_needed}
    remembered = rulings(lambda row: (row.obs in needed) == bool(row.pred_task))
    report.add_baseline("memorises_moments", table("official_", remembered))
    report.add_baseline("always_valid", table("official_", rulings(lambda _: True)))
    for name, figures in _PUBLISHED.items():
        names = (f"official_{column}" for column in _COLUMNS)
        report.add_baseline(name, dict(zip(names, figures, strict=True)))
    report.about |= {
        "strongest_simple_rival": "memorises_moments looks up in the training rows whether the "
        "same moment needed help, and never reads the offer.",
        "published": "ProactiveAgent's own figures on its 120 test rows, from its README, and not "
        "measured here. Its reward model was tuned on the training rows.",
    }
