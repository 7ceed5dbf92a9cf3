"""The arithmetic of the metrics. What is undefined is NaN, never zero."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import rankdata

from proactive_gym.bench.report import Figures

CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Act:
    """Speaking or staying silent at one moment, and whether that was right."""

    trace: str
    spoke: bool
    right: bool


def share(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def confusion(cases: Iterable[tuple[bool, bool]]) -> Figures:
    """From pairs of (said yes, was right)."""
    counts = Counter(cases)
    tp, fp = counts[True, True], counts[True, False]
    tn, fn = counts[False, True], counts[False, False]
    return {
        "accuracy": share(tp + tn, counts.total()),
        "precision": share(tp, tp + fp),
        "recall": share(tp, tp + fn),
        "f1": share(2 * tp, 2 * tp + fp + fn),
    }


def act_figures(acts: Sequence[Act]) -> Figures:
    """ProactiveAgent's five metrics, and the speaking rate without which they mislead."""
    figures = confusion((act.spoke, act.right) for act in acts)
    return figures | {
        "false_alarm": 1 - figures["precision"],
        "speaking_rate": share(sum(act.spoke for act in acts), len(acts)),
    }


def auc(labels: Sequence[bool], scores: Sequence[float]) -> float:
    """The chance that a yes is scored above a no; a tie counts half."""
    yes = sum(labels)
    ranks = float(rankdata(scores)[np.array(labels, dtype=bool)].sum())
    return share(ranks - yes * (yes + 1) / 2, yes * (len(labels) - yes))


def calibration_error(labels: Sequence[bool], probabilities: Sequence[float]) -> float:
    """The mean gap between probability and frequency, over ten bins of equal width."""
    p = np.array(probabilities)
    bins = np.minimum(p * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    gaps = np.bincount(bins, weights=np.array(labels) - p)
    return share(float(np.abs(gaps).sum()), len(p))
