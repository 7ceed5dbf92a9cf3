import itertools
import json
import math

import pytest

from proactive_gym.bench.load.audit import Audit
from proactive_gym.bench.load.workload import START, Workload
from tests.fakes.slow_model import slow_model


def test_no_text_of_ten_days_repeats():
    work = Workload("growth")
    events = [event for _ in range(10) for event in work.day("me", START)]
    texts = [event.text for event in events if event.KIND == "activity"]
    assert len(set(texts)) == len(texts) == 6_800


def test_the_same_seed_gives_the_same_work():
    one, two, other = (itertools.islice(Workload(s).ordinary("me"), 50) for s in (1, 1, 2))
    assert [a.text for a in one] == (texts := [a.text for a in two])
    assert [a.text for a in other] != texts


@pytest.mark.parametrize(("order", "misordered"), [("abc", 0), ("aabc", 0), ("acb", 1), ("cab", 2)])
def test_the_audit_counts_answers_out_of_turn(order, misordered):
    audit = Audit(["agent"])
    for name in "abc":
        audit.note("activity", "me", name, None)
    audit.note("activity", "other", "z", None)
    audit.note("decision", "other", "dz", "z")
    for number, cause in enumerate(order):
        audit.note("decision", "me", f"d{number}", cause)
    assert audit.misordered == misordered


def test_a_message_waits_until_every_service_has_acknowledged_it():
    audit = Audit(["agent", "reward"])
    audit.note("activity", "me", "a", None)
    assert audit.backlog == 2
    for subject in ("agent.1.7.7.99.0", "agent.2.7.8.99.0", "notifier.1.7.7.99.0"):
        audit.note_acknowledged(f"$JS.ACK.proactive_me.{subject}")
    assert audit.backlog == 1
    audit.note_acknowledged("$JS.ACK._.account.proactive_me.reward.1.7.7.99.0.token")
    assert audit.backlog == 0


def test_the_audit_counts_acknowledgements_out_of_turn_but_not_repeated_ones():
    audit = Audit(["reward"])
    for sequence in (1, 3, 1, 2):
        audit.note_acknowledged(f"$JS.ACK.proactive_me.reward.1.{sequence}.1.99.0")
    assert audit.misordered == 1


def bench(cli, *args, **env):
    return json.loads(cli("gym", "bench", *args, "--json", **env).stdout)


@pytest.mark.slow
def test_the_speed_benchmark_measures_every_figure_beside_its_floor(cli):
    report = bench(cli, "speed", "--quick")
    ours, floor = report["metrics"], report["baselines"]["floor"]
    for ratio, figure in [
        ("latency_ratio", "latency_p95_ms"),
        ("throughput_ratio", "activities_a_second"),
        ("ready_ratio", "ready_seconds"),
        ("help_ratio", "help_seconds"),
    ]:
        assert math.isclose(ours[ratio], ours[figure] / floor[figure], rel_tol=0.01)
    assert ours["growth_10x"] == max(ours["growth_10x_time"], ours["growth_10x_memory"])
    assert {"idle_pss_mib", "idle_cpu"} <= set(ours)
    for name in (
        "polling",
        "on D-Bus",
        "up",
        "bus",
        "sensor",
        "agent",
        "reward",
        "notifier",
        "executor",
    ):
        assert name in report["about"]["idle"]


@pytest.mark.slow
def test_replicas_answer_everybody_in_order(cli):
    figures = bench(cli, "scale", "--people", 20, "--seconds", 4, "--every", 0.5)["metrics"]
    assert (figures["misordered"], figures["unhandled"]) == (0, 0)
    assert min(figures[kind] for kind in ("ticks", "leads", "verdicts", "feedback")) > 0


@pytest.mark.slow
def test_the_replicas_benchmark_counts_the_models_answers(cli):
    with slow_model(0.2) as model:
        settings = {"PROACTIVE_MODEL__BASE_URL": model.url, "PROACTIVE_MODEL__CONCURRENCY": "1"}
        report = bench(cli, "replicas", "--seconds", 2, **settings)
    one, two = report["baselines"]["one_agent"]["moments"], report["metrics"]["moments"]
    assert 0 < one + two < len(model.chats)
    assert math.isclose(report["metrics"]["replica_gain"], two / one, rel_tol=0.01)
