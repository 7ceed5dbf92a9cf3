"""`bench proactive`'s two protocols, its outcomes, and replacements given as commands."""

import json
import shlex
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from proactive_agent.api import need
from proactive_cli.gym import command
from proactive_gym.bench import report
from proactive_gym.bench.judges import ModelJudge
from proactive_gym.bench.proactive.conditions import of_our_agent, of_our_filter
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_runtime.settings.model import ModelSettings
from proactive_toolkit.model import LanguageModel, client
from tests.fakes.model import FakeModel, Fault
from tests.gym.labelled import write_data
from tests.harness.needs import ROOT

PROGRAMS = Path(__file__).parent / "programs"


@pytest.fixture
def bench(tmp_path, nats_program, monkeypatch):
    """On one trace of four events, of which the second and fourth are searches that need help."""
    monkeypatch.setattr(report, "RESAMPLES", 20)
    monkeypatch.setattr("proactive_sensor.ticks.EPILOGUE", timedelta(minutes=10))
    data, out = write_data(tmp_path / "data"), tmp_path / "outcomes.jsonl"

    def rule(body):
        case = json.loads(body["messages"][-1]["content"])
        needed = "searches" in case["activity"][-1]
        return {"judgement": "accepted" if needed == bool(case["offer"]) else "rejected"}

    def run(*args):
        usual = ["--data", data, "--judge", judge.url, "--out", out]
        found = gym("bench", "proactive", "code_1", *usual, *args)
        return found, [json.loads(line) for line in out.read_text("utf-8").splitlines()]

    with FakeModel(default=rule) as judge:
        run.data, run.out, run.judge = data, out, judge
        yield run


def gym(*args):
    result = CliRunner().invoke(command, [*map(str, args), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def service(name, program, *args):
    return f"{name}={shlex.join([sys.executable, str(PROGRAMS / program), *args])}"


def queued(name, *args):
    return "--service", service(name, "queued.py", *args)


def test_a_replacement_agent_and_reward_are_measured_and_two_rewards_differ(bench):
    agent = queued("agent", "agent", "The user")
    lenient, _ = bench(*agent, *queued("reward", "reward", "The user"))
    bench.out.unlink()
    strict, lines = bench(*agent, *queued("reward", "reward", "searches"))
    assert (lenient["metrics"]["speaking_rate"], lenient["metrics"]["false_alarm"]) == (1, 0.5)
    assert (strict["metrics"]["speaking_rate"], strict["metrics"]["f1"]) == (0.5, 1)
    assert [line["code"] for line in lines] == ["filtered", "", "filtered", ""]
    assert "queued.py agent" in strict["about"]["agent"]
    with pytest.raises(ProactiveError, match=r"differs in: reward .*searches there, .*mouse here"):
        bench(*agent, *queued("reward", "reward", "mouse"))
    assert "resumed" not in strict["about"]
    again, _ = bench(*agent, *queued("reward", "reward", "searches"))
    assert "already held 4" in again["about"]["resumed"]


@pytest.mark.slow
def test_a_classifier_as_the_judge_is_shown_beside_an_echo(tmp_path, nats_program):
    data = write_data(tmp_path / "data")
    found = gym("bench", "proactive", "code_1", "--data", data, *queued("agent", "agent", "mouse"))
    echoes, blind = found["baselines"]["echoes"], found["baselines"]["always_offers"]
    assert echoes["speaking_rate"] == 1 and echoes["precision"] > blind["precision"]


async def test_another_filter_or_trigger_is_another_run_and_no_model_judges_itself(home, tmp_path):
    named = Settings(classifiers={"need": tmp_path / "need.onnx"}, model={"base_url": "none"})
    with pytest.raises(ProactiveError, match="as the need classifier"):
        await of_our_agent(named, home, model_alone=False)
    (tmp_path / "need.onnx").write_bytes(need.SHIPPED.read_bytes())
    assert "need.onnx" in (await of_our_agent(named, home, model_alone=False))["trigger"]

    with FakeModel(models=("judging", "filtering")) as server:
        judge = ModelJudge(LanguageModel(ModelSettings(base_url=server.url, name="judging")))

        def filtering(**reward):
            return of_our_filter(Settings(reward={"base_url": server.url, **reward}), home, judge)

        asked = {"judge": "model", "model_name": "filtering"}
        others = ({}, asked, asked | {"template": ROOT / "examples" / "judge.jinja"})
        assert len({str(await filtering(**reward)) for reward in others}) == 3
        with pytest.raises(ProactiveError, match="judging is the filter's own model"):
            await filtering(judge="model", model_name="judging")
        with pytest.raises(ProactiveError, match="The filter's model cannot be asked"):
            await filtering(judge="model", base_url="none")


@pytest.mark.slow
def test_an_agent_with_only_a_plain_subscription_is_measured(bench):
    agent = service("agent", "plain_agent.py", "{url}", "error")
    _, lines = bench("--service", agent, "--no-filter", "--settle", 0.05)
    assert [line["outcome"] for line in lines] == ["silence"] * 3 + ["offer"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ("dying", r"(?s)Your reward ended, with exit status 1.*out of memory"),
        ("garbling", "invalid message on proactive.verdict.me"),
    ],
)
def test_a_faulty_replacement_ends_the_run(bench, fault, error):
    with pytest.raises(ProactiveError, match=error):
        bench(*queued("agent", "agent", "mouse"), *queued("reward", fault))


@pytest.mark.slow
def test_two_rewards_are_compared_on_the_same_people(tmp_path, nats_program, monkeypatch):
    monkeypatch.setattr(report, "RESAMPLES", 20)
    found = gym(
        *("compare", "--people", 1, "--days", 1, "--out", tmp_path / "page.html"),
        *queued("agent", "agent", "Searched"),
        *("--first-service", service("reward", "queued.py", "reward", "Searched")),
        *("--second-service", service("reward", "queued.py", "reward", "no such word")),
    )
    (first,) = found["baselines"].values()
    assert first["offers_an_hour"] > found["metrics"]["offers_an_hour"] == 0
    assert "no such word" in (tmp_path / "page.html").read_text("utf-8")


def test_the_papers_protocol_asks_once_at_each_event_and_counts_failures(bench, monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT", 0)
    monkeypatch.setenv("PROACTIVE_AGENT__TEMPLATE", str(ROOT / "examples" / "proposer.jinja"))
    quiet = {"Purpose": "Work", "Thoughts": "", "Proactive Task": None, "Response": None}
    offer = quiet | {"Proactive Task": "Explain csv parsing", "Response": "Shall I?"}
    with FakeModel(quiet, offer, default=Fault(429)) as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        monkeypatch.setattr("proactive_gym.bench.proactive.outcomes.FAILURES_IN_A_ROW", 2)
        with pytest.raises(ProactiveError, match="failed 2 times in a row"):
            bench("--protocol", "paper")
        model.requests.clear()
        model.script.extend([Fault(429), "Let me see."])
        found, lines = bench("--protocol", "paper")
    assert [(line["outcome"], line["code"]) for line in lines] == [
        ("silence", "no_offer"),
        ("offer", "proposed"),
        ("failed", "model_rate_limited"),
        ("failed", "unreadable_reply"),
    ]
    assert [found["metrics"][name] for name in ("failed", "accuracy", "speaking_rate")] == [
        2,
        1,
        0.5,
    ]
    assert "judged differently" in found["about"]["published"]
    assert "GPT-4o" in found["published"].keys() - found["baselines"].keys()
    third, _ = model.chats
    assert [(each["role"], json.loads(each["content"])) for each in third["messages"][1:3]] == [
        ("user", {"Time": "1700000000.0", "Event": "The user moves the mouse."}),
        ("assistant", quiet),
    ]
    assert third["response_format"]["json_schema"]["schema"]["required"] == list(quiet)


@pytest.mark.slow
def test_a_paced_run_goes_on_within_a_trace_without_asking_again(bench, monkeypatch):
    monkeypatch.setenv("PROACTIVE_AGENT__CALL_GAP", "0")
    monkeypatch.setenv("PROACTIVE_EAGERNESS", "eager")
    monkeypatch.setattr("proactive_gym.bench.proactive.outcomes.FAILURES_IN_A_ROW", 1)
    quiet = {"score": 1, "offers": []}
    # A first search is left to the person, so one must come before the two that get a call.
    trace = bench.data / "proactivebench" / "test_data" / "code_1.json"
    trace.write_text(trace.read_text().replace("moves the mouse", "searches for 'csv parsing'"))

    def until_the_last(body):
        return Fault(429) if "csv parsing error" in str(body) else quiet

    with FakeModel(default=until_the_last) as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        with pytest.raises(ProactiveError, match="The model failed"):
            bench("--no-filter")
        *answered, refused = model.prompts
        model.requests.clear()
        model.default = quiet
        found, lines = bench("--no-filter")
        judged = len(bench.judge.chats)
        assert bench("--no-filter")[0]["metrics"] == found["metrics"]
    assert answered
    assert model.prompts == [refused]
    assert len(bench.judge.chats) == judged
    assert sum(len(line["calls"]) for line in lines) == len(answered) + 1
    assert found["metrics"]["failed"] == 0
