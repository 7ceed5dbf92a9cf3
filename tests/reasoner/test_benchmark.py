import json
import math

import pytest

from proactive_agent.proposers.reasoner.scene import Reasoning
from proactive_gym.bench.context.cascade import run_cascade
from proactive_gym.bench.context.scores import Answered, figures, same_arguments
from proactive_gym.datasets.context import read_split
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import load_settings
from proactive_schemas import Step
from proactive_toolkit.model import ModelError
from tests.fakes.model import FakeModel, Fault

CITY = "$RESULT(get_current_gps_coordinates.city)"
STOP = "Standing at a bus stop."


def step(tool, **args):
    return Step(tool=tool, args=args)


def row(category, vision, score=1, tools="None", **fields):
    return {
        "Category": category,
        "Vision": vision,
        "Audio": "",
        "Mobile api data": [""],
        "Context information": vision,
        "Personas": [""],
        "Thoughts": "a label",
        "Proactive score": score,
        "Tools": tools,
        **fields,
    }


def write_split(data, split, rows):
    path = data / "contextagentbench" / f"cab_{split}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({f"example-{at}": row for at, row in enumerate(rows)}))
    return path


@pytest.fixture
def small_data(tmp_path):
    def rows(products):
        for category, product in zip("ABC", products, strict=True):
            call = {"name": "get_online_product_price", "parameters": {"product_name": product}}
            yield row(category, f"Shopping for a {product} in a store.", 5, json.dumps([call]))
            yield row(category, f"Relaxing quietly at home beside a {product}.")

    write_split(tmp_path, "train", [*rows(["lamp", "kettle", "rug"]), *rows(["fan", "mug", "bed"])])
    write_split(tmp_path, "test", rows(["toaster", "chair", "mirror"]))
    return tmp_path


def test_the_metrics_on_cases_worked_by_hand():
    gold = Reasoning(5, [step("locate"), step("weather", city=CITY), step("search", query="a b")])
    given = Reasoning(4, [step("weather", city=CITY), step("search", query="c")])
    found = figures(
        [
            Answered("partly", gold, given),
            Answered("missed", gold, Reasoning(2, gold.calls)),
            Answered("quiet", Reasoning(1), Reasoning(1)),
            Answered("needless", Reasoning(1), Reasoning(3, [step("locate")])),
        ]
    )
    assert found == pytest.approx(
        {
            "acc_p": 0.5,
            "md": 0.25,
            "fd": 0.25,
            "rmse": math.sqrt(14 / 4),
            "tool_precision": 2 / 4,
            "tool_recall": (2 / 3 + 1) / 4,
            "tool_f1": 1.8 / 4,
            "acc_args": 0.5,
        }
    )


@pytest.mark.parametrize(
    ("gold", "given", "same"),
    [
        ({"q": "red trail shoes"}, {"q": "Shoes"}, True),
        ({"q": "red trail running shoes"}, {"q": "shoes"}, False),
        ({"q": CITY}, {"q": CITY.replace("city", "address")}, False),
        ({"q": "shoes", "path": ""}, {"q": "shoes"}, True),
        ({"q": "shoes", "time": "now"}, {"q": "shoes"}, False),
        ({"q": "shoes"}, {"q": "shoes", "time": "now"}, False),
    ],
)
def test_every_argument_must_match(gold, given, same):
    assert same_arguments(step("t", **gold), step("t", **given)) is same


def test_the_published_quirks_are_read_and_no_label_reaches_the_scene(tmp_path):
    tools = '[{"name": "a", "parameters": "None"}}, {"name": "b", "parameters": {"x": "None"}}]'
    write_split(tmp_path, "test", [row("Shop", "A till.", 4, tools, **{"Mobile api data": "GPS"})])
    [sample] = read_split(tmp_path, "test")
    assert sample.answer.calls == [step("a"), step("b", x="")]
    assert sample.scene.text == "A till. A till. GPS"


@pytest.mark.parametrize("text", ["{}", '{"a": {"Vision"', '{"a": {"Vision": 1}}'])
def test_a_damaged_file_is_named_with_the_fix(tmp_path, text):
    write_split(tmp_path, "test", []).write_text(text)
    with pytest.raises(ProactiveError, match=r"cab_test.json.*proactive gym data"):
        read_split(tmp_path, "test")


def test_the_command_learns_a_small_world(cli, small_data):
    report = json.loads(cli("gym", "bench", "context", "--data", small_data, "--json").stdout)
    for name in ("acc_p", "tool_f1", "acc_args", "ood_acc_p", "ood_tool_f1", "no_audio_acc_p"):
        assert report["metrics"][name] == 1
    assert report["metrics"]["no_vision_acc_p"] == report["baselines"]["never_help"]["acc_p"] == 0.5
    for rival in map(report["baselines"].get, ("naive_bayes", "plain_logistic")):
        assert rival["acc_p"] == rival["no_summary_acc_p"] == rival["no_summary_tool_f1"] == 1


@pytest.fixture
def doubtful_data(small_data):
    """The training samples disagree about a bus stop, and agree about the rest."""
    train = json.loads((small_data / "contextagentbench" / "cab_train.json").read_text())
    call = json.dumps([{"name": "google_search", "parameters": {"query": "buses"}}])
    wanted, unwanted = row("A", STOP, 5, call), row("A", STOP)
    write_split(small_data, "train", [*train.values(), *[wanted, unwanted] * 3])
    write_split(small_data, "test", [wanted, row("B", "Relaxing quietly at home beside a chair.")])
    return small_data


def test_the_model_is_asked_only_where_the_embedded_is_unsure_and_only_once(cli, doubtful_data):
    replies = doubtful_data / "replies.jsonl"
    command = ("gym", "bench", "context", "--data", doubtful_data, "--model", "--cascade", "--json")
    with FakeModel({"score": 5, "calls": [step("google_search", query="buses").model_dump()]}) as m:
        done = cli(*command, "--replies", replies, PROACTIVE_MODEL__BASE_URL=m.url)
        again = cli(*command, "--replies", replies, PROACTIVE_MODEL__BASE_URL=m.url)
    metrics = json.loads(done.stdout)["metrics"]
    assert (metrics["asked"], metrics["acc_args"], metrics["acc_p"]) == (0.5, 1, 1)
    assert metrics["prompt_tokens"] > 0 and json.loads(again.stdout)["metrics"] == metrics
    [prompt] = m.prompts
    assert prompt.count(STOP) > 2 and "chair" not in prompt


async def test_a_model_scored_alone_gets_no_help(doubtful_data, monkeypatch):
    with FakeModel(default="no idea") as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        report = await run_cascade(doubtful_data, load_settings(), [], ask_always=True)
    assert [report.metrics[name] for name in ("asked", "unanswered", "md")] == [1, 2, 0.5]


async def test_a_failure_at_one_scene_costs_no_other(doubtful_data, monkeypatch):
    with FakeModel(Fault(200), default={"score": 1, "calls": []}) as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        report = await run_cascade(doubtful_data, load_settings(), [], ask_always=True)
    assert (len(model.chats), report.metrics["unanswered"]) == (2, 1)


async def test_an_unreadable_reply_leaves_the_embedded_answer(doubtful_data, monkeypatch):
    with FakeModel(default="no idea") as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        report = await run_cascade(doubtful_data, load_settings(), [])
    assert report.metrics["unanswered"] == 1
    assert report.metrics["rmse"] == report.baselines["embedded_alone"]["rmse"]


async def test_an_outage_is_not_scored_as_an_answer(doubtful_data, monkeypatch):
    with FakeModel(default=Fault(401)) as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        with pytest.raises(ModelError):
            await run_cascade(doubtful_data, load_settings(), [])


@pytest.mark.slow
def test_on_the_public_data_it_beats_every_baseline(cli, shared_data):
    done = cli("gym", "bench", "context", "--data", shared_data, "--json", timeout=290)
    report = json.loads(done.stdout)
    for name in ("acc_p", "tool_f1", "acc_args", "no_summary_acc_p", "no_summary_tool_f1"):
        for rival, theirs in report["baselines"].items():
            margin = 0 if rival in ("naive_bayes", "plain_logistic") else 0.05
            assert report["metrics"][name] > (theirs[name] or 0) + margin, (name, rival)
