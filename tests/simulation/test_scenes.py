import json
from collections import Counter

import pytest
from click.testing import CliRunner

from proactive_cli.gym.scenes import command
from proactive_gym.datasets.context import read_split
from proactive_gym.simulation import scene as scene_format
from proactive_gym.simulation.procedural.engine import ProceduralEngine
from proactive_gym.simulation.scene_files import load_scenes, load_seed_tasks
from proactive_runtime.errors import ProactiveError
from tests.fakes.model import FakeModel

SCENE = """\
environment:
  theme: Café accounts
  description: A back room.
  entities:
    - Till: closed
    - No
  agent_ops: [{action: text.read, description: Reads.}]
user: {description: The owner., goal: Write an SQL query for the takings.}
eventSink: {out_file: unused.jsonl}
"""
DRAFT = {
    "theme": "Allotment plan",
    "place": "A shed with a laptop.",
    "person": "A keen gardener.",
    "entities": ["Seed box", "Plan"],
    "events": ["The user opens the plan.", "The user counts seeds."],
    "project": "plot",
    "files": ["beds.xlsx", "notes.md"],
    "problems": ["beans not sprouting", "plan will not print"],
    "topics": ["crop rotation", "compost"],
    "choices": [{"one": "Hoe", "other": "Fork"}],
}
MOMENT = {
    "vision": "A bus stop in the rain.",
    "audio": "",
    "persona": "Commutes daily.",
    "thoughts": "They may be waiting.",
    "response": "The next bus is due.",
}


def scenes(monkeypatch, model, *args):
    monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
    return CliRunner().invoke(command, list(map(str, args)))


def test_the_documented_example_is_a_scene(tmp_path):
    example = scene_format.__doc__.split("```")[1].removeprefix("yaml")
    (tmp_path / "own.yaml").write_text(example, encoding="utf-8")
    (read,) = load_scenes([tmp_path / "own.yaml"])
    assert (read.theme, read.material.files) == ("The allotment", ["beds.xlsx"])


def test_we_ship_scenes_for_three_settings(plan):
    assert Counter(s.setting for s in plan.scenes) == {"coding": 4, "writing": 4, "daily_life": 4}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_scene_reads_the_same_however_it_was_saved(tmp_path, encoding):
    typed = SCENE.replace("  ", "\t").replace("theme: ", "theme:\xa0")
    (tmp_path / "s.yaml").write_text(typed, encoding=encoding, newline="\r\n")
    (scene,) = load_scenes([tmp_path / "s.yaml"])
    assert (scene.theme, scene.setting, scene.things) == ("Café accounts", "coding", ["Till", "No"])
    assert scene.environment.agent_ops == ["text.read"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("user: [", "not valid YAML.*line 1"),
        ("just words", "Scene 1 of .* is not valid"),
        (SCENE + "---\n" + SCENE.replace("goal", "aim"), "Scene 2 .* user.goal"),
        (SCENE + "setting: sport", "setting: .*daily_life"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, text, cause):
    (tmp_path / "s.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(ProactiveError, match=cause):
        load_scenes([tmp_path / "s.yaml"])


def test_every_original_scene_can_be_played(shared_data, plan):
    folder = shared_data / "proactivebench"
    originals = load_scenes([folder / "example_scene.yaml", folder / "new_scenes_good.yaml"])
    assert len(originals) == 69
    assert len(load_seed_tasks(folder / "seedtask.yaml")) == 3
    for scene in originals:
        world = plan.model_copy(update={"scenes": [scene]}).world(0, "sim")
        engine = ProceduralEngine([scene])
        while (task := engine.draw_task(world)).day == 0:
            world.begin(task)
            assert world.act().text


def test_generated_scenes_read_back_and_a_failure_skips_one(tmp_path, monkeypatch):
    (tmp_path / "seeds.yaml").write_text("daily: {tasks: [Plan the beds], sample_events: [Digs]}")
    with FakeModel(DRAFT, "no", "no", "no", f"```json\n{json.dumps(DRAFT)}\n```") as model:
        args = "generate", "--tasks", tmp_path / "seeds.yaml", "--out", tmp_path / "new.yaml"
        done = scenes(monkeypatch, model, *args, "--count", 3)
        again = scenes(monkeypatch, model, *args)
    assert "Wrote 2 of 3" in done.output
    assert "Plan the beds" in model.prompts[0] and "Digs" in model.prompts[0]
    first, _ = load_scenes([tmp_path / "new.yaml"])
    assert (first.user.goal, first.material.choices) == ("Plan the beds", ["Hoe vs Fork"])
    assert "Name a new file" in again.stderr


def test_samples_are_read_as_the_benchmarks_own(tmp_path, monkeypatch):
    def calling(**parameters):
        return MOMENT | {"calls": [{"name": "check_bus_schedule", "parameters": parameters}]}

    out = tmp_path / "contextagentbench" / "cab_train.json"
    out.parent.mkdir()
    echo = MOMENT | {"vision": "Here no help is needed, and any would intrude."}
    with FakeModel(echo, MOMENT, calling(where="here"), calling(bus_stop="Mill Lane")) as model:
        args = "--scenario", "Travel", "--score", 1, "--score", 5, "--out", out
        scenes(monkeypatch, model, "samples", *args)
    assert "repeats the request" in model.prompts[1]
    assert "the tool is check_bus_schedule(bus_stop" in model.prompts[3]
    assert len(read_split(tmp_path, "train")) == 2
    quiet, helpful = json.loads(out.read_text()).values()
    assert (quiet["Proactive index"], quiet["Tools"]) == ("false", "None")
    assert (helpful["Category"], helpful["Proactive score"]) == ("Travel", 5)
    assert json.loads(helpful["Tools"])[0]["parameters"] == {"bus_stop": "Mill Lane"}
