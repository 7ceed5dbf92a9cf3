import json

import pytest

from proactive_gym.bench.context.live import among_others
from proactive_gym.datasets.context import read_split
from tests.reasoner.test_benchmark import row, write_split


def test_each_holds_their_own_personas_and_those_of_ten_others(tmp_path):
    rows = [row("A", "A room.", Personas=[f"Fact {n}"] * (n % 2)) for n in range(40)]
    write_split(tmp_path, "test", rows)
    samples = read_split(tmp_path, "test")
    people = among_others(samples)
    assert people == among_others(samples)
    for sample, person in zip(samples, people, strict=True):
        own, held = set(sample.scene.personas), set(person.scene.personas)
        assert own <= held and len(held - own) == 10 and not person.scene.summary


@pytest.mark.slow
def test_what_is_scored_is_what_the_running_agent_plans(cli, tmp_path):
    timer, music = (json.dumps([{"name": name}]) for name in ("set_timer", "play_music"))
    asked = {"Audio": "Set a timer for ten minutes."}
    rows = [
        row("A", "", 5, timer, **asked),
        row("A", "A desk with a lamp.", Personas=["Is a dog owner"]),
        row("B", "", 5, music, **asked),
        row("B", "An empty corridor.", 5, music, Personas=["Lives in Leeds"]),
    ]
    write_split(tmp_path, "train", rows * 3)
    write_split(tmp_path, "test", rows)
    ran = cli("gym", "bench", "context", "--live", "--data", tmp_path, "--json")
    report = json.loads(ran.stdout)
    assert (report["metrics"]["acc_p"], report["metrics"]["tool_f1"]) == (0.75, 0.5)
    assert report["metrics"]["shown_acc_p"] == 0.75 and "naive_bayes" in report["baselines"]
