import json
import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from proactive_gym.bench.report import Report
from proactive_gym.bench.scores import Act, act_figures, auc, calibration_error


def test_the_papers_counts_give_the_papers_figures():
    # Claude-3-Sonnet in ProactiveAgent's table: TP, FP, TN, FN.
    counts = {(True, True): 67, (True, False): 67, (False, True): 54, (False, False): 39}
    figures = act_figures([Act("t", *case) for case, count in counts.items() for _ in range(count)])
    assert figures["f1"] == pytest.approx(0.5583, abs=1e-4)
    assert figures["false_alarm"] == 0.5
    assert figures["recall"] == 67 / 106
    assert figures["speaking_rate"] == 134 / 227


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0.2, 0.5, 1])), min_size=2))
def test_auc_agrees_with_scikit_learn(cases):
    labels, scores = zip(*cases, strict=True)
    assume(len(set(labels)) == 2)
    assert auc(labels, scores) == pytest.approx(roc_auc_score(labels, scores))


def test_calibration_errors_of_different_bins_do_not_cancel():
    assert calibration_error([True, False, False, False], [0.25] * 4) == 0
    assert calibration_error([True, False], [0.0, 1.0]) == 1


def test_intervals_resample_whole_traces():
    acts = [Act(trace, True, trace == "good") for trace in ("good", "bad") for _ in range(20)]
    report = Report("Test")
    report.measure(acts, act_figures, {"good": "coding", "bad": "writing"})
    assert report.metrics["precision"] == 0.5
    assert report.intervals["precision"] == (0, 1)
    assert [figures["precision"] for figures in report.breakdown.values()] == [1, 0]


def test_one_trace_gives_no_interval():
    report = Report("Test")
    report.measure([Act("t", True, True), Act("t", True, False)], act_figures, {"t": "coding"})
    assert (report.metrics["precision"], report.intervals) == (0.5, {})


def test_an_undefined_figure_is_null_and_not_zero():
    report = Report("Test")
    report.measure([Act("t", False, True)], act_figures, {"t": "coding"})
    assert math.isnan(report.metrics["precision"])
    assert json.loads(json.dumps(report.to_json(), allow_nan=False))["metrics"]["precision"] is None
    assert "n/a" in report.to_text()
