import json

import pytest


@pytest.mark.slow
def test_the_benchmark_times_every_page_against_an_empty_inbox(cli, nats_program):
    report = json.loads(cli("gym", "bench", "inbox", "--days", "1", "--json").stdout)
    metrics, empty = report["metrics"], report["baselines"]["empty"]
    assert metrics["open_ratio"] == pytest.approx(metrics["offers_ms"] / empty["offers_ms"], 0.01)
    assert set(empty) < set(metrics)
