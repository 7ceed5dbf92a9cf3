"""What a replica makes of a person's own files, and how much of them it keeps."""

import time
from types import SimpleNamespace

import numpy as np
import pytest
from onnx import helper

from proactive_agent.need import SHIPPED as NEED
from proactive_agent.proposers.routines.formats import READERS
from proactive_agent.proposers.routines.pattern import Pattern
from proactive_agent.proposers.routines.sent import SentRoutines
from proactive_agent.proposers.routines.spotter import Spotter
from proactive_reward.scorer import SHIPPED as ACCEPT
from proactive_runtime import own_files
from proactive_runtime.consumer import Turn
from proactive_runtime.errors import ProactiveError
from proactive_runtime.own_files import OwnFiles
from proactive_runtime.settings import Settings, load_settings
from proactive_schemas import Activity, Tick
from proactive_schemas.own_files import OWN_KEY, OwnIndex, OwnRoutines
from proactive_toolkit.classifier import Classifier, describe
from proactive_toolkit.classifier.sent import SentClassifier
from proactive_toolkit.encoder import load_encoder
from proactive_toolkit.routine_files import SUFFIXES
from tests.people.models import always, model, node, reading

SEARCH = Activity(source="web", text="Searched for how to undo a commit", query="undo a commit")
EDIT = Activity(source="editor", text="Edited tides.py")
GRAPH = helper.make_graph([], "body", [], [])


@pytest.fixture
def encoder(home):
    return load_encoder(load_settings(home))


def sent(content, encoder, role="need"):
    return SentClassifier(content, role, encoder, lambda: Classifier(NEED, "need", encoder))


@pytest.mark.parametrize(("role", "path"), [("need", NEED), ("accept", ACCEPT)])
def test_what_gym_train_writes_scores_as_under_onnxruntime(role, path, encoder):
    offer = "Show how to undo a commit" if role == "accept" else None
    rows = [describe(encoder, context, offer) for context in ([EDIT], [EDIT, SEARCH])]
    ours, theirs = Classifier(path, role, encoder), sent(path.read_bytes(), encoder, role)
    assert theirs.probability(rows) == pytest.approx(ours.probability(rows), abs=1e-5)
    assert theirs.familiarity(rows) == pytest.approx(ours.familiarity(rows), abs=1e-5)
    assert not theirs.refused


def doubling(times):
    names = ["signals", *map(str, range(times))]
    pairs = zip(names, names[1:], strict=False)  # noqa: RUF007
    return [node("Concat", old, old, output=new, axis=1) for old, new in pairs]


TALL, WIDE = np.ones((50_000, 1)), np.ones((1, 50_000))
UNSOUND = {
    "another file": lambda: reading("need", "secret.bin"),
    "does not run 'Loop'": lambda: model("need", [node("Loop", "", "", body=GRAPH)]),
    "does not run 'Add'": lambda: model("need", [node("Add", "signals", domain="com.example")]),
    "attributes": lambda: model("need", [node("Identity", "signals", body=GRAPH)]),
    "a Mul has inputs": lambda: model("need", [node("Mul", a=[1, 1], b=10**6)]),
    "more than 200 nodes": lambda: model("need", doubling(201)),
    "2,000,000 operations": lambda: model("need", doubling(60)),
    "000,000 operations": lambda: model("need", [node("Mul", "a", "b")], a=TALL, b=WIDE),
    ",000 operations": lambda: model("need", [node("MatMul", "a", "b")], a=TALL, b=WIDE),
    "operations": lambda: model("need", [node("Gemm", "a", "a", transB=1)], a=TALL),
    "from 0 to 1": lambda: always("need", 7),
    "proactive.role": lambda: always("accept", 0.5),
    "does not load": lambda: b"\xff" * 64,
}


@pytest.mark.parametrize("cause", UNSOUND)
def test_an_unsound_classifier_is_refused_with_the_cause(cause, encoder):
    with pytest.raises(ProactiveError, match=f"Your need classifier is not used: .*{cause}"):
        sent(UNSOUND[cause](), encoder)


def test_a_classifier_that_fails_later_gives_way_to_the_default(encoder):
    theirs = sent(model("need", [node("Add", "signals", "signals")]), encoder)
    rows = [describe(encoder, [SEARCH])]
    assert theirs.probability(rows) == Classifier(NEED, "need", encoder).probability(rows)
    assert "from 0 to 1" in theirs.refused[0]


def routines(**texts):
    files = {f"{name}.yaml": text for name, text in texts.items()}
    return SentRoutines(Settings(), OwnRoutines(files=files).model_dump_json().encode())


def seen(*patterns):
    return f"steps: [{{do: Begin, seen: {list(patterns)}}}, End]"


def steps(count):
    return f"steps: {[f'Step {number}' for number in range(count)]}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (seen("(" * 40 + "a" + "+)" * 40), "multiply"),
        (seen(*["a{1000}" * 40] * 40), "left for your patterns"),
        (steps(101), "over 100 steps"),
        (f"steps: [{{do: a, like: {['b'] * 400}}}]", "over 400 steps and `like`"),
        ("steps: [a]\n" + "#" * 17_000, "over 16 KiB"),
        ("steps: [", "not YAML"),
    ],
    ids=range(6),
)
def test_an_unsound_routine_is_refused_and_the_others_are_followed(text, cause):
    theirs = routines(bad=text, good=seen("run: make"))
    assert list(theirs.beside(Spotter({}, Settings())).graphs) == ["good"]
    assert len(theirs.refused) == 1 and cause in theirs.refused[0]


def test_slow_patterns_share_one_allowance_and_their_routine_is_dropped():
    theirs, hosts = routines(slow=seen(*["(a|aa)+$"] * 50), good=seen("a")), Spotter({}, Settings())
    patterns = theirs.beside(hosts).graphs["slow"].steps["begin"].seen
    assert not any(pattern.matches("a" * 80 + "!") for pattern in patterns)
    assert not patterns[-1].matches("a")
    (good,) = theirs.beside(hosts).graphs.values()
    assert good.steps["begin"].seen[0].matches("a") and "slow: Its `seen`" in theirs.refused[0]


def test_repeats_inside_repeats_are_refused_on_any_machine():
    with pytest.raises(ValueError, match="multiply"):
        Pattern("(" * 40 + "a" + "){1}" * 40)


def test_a_desktop_sends_every_kind_of_routine_file():
    assert set(SUFFIXES) == set(READERS)


class Keys(dict):
    async def get(self, key):
        return super().get(key)

    async def put(self, key, value, durable):
        self[key] = value


async def test_a_thousand_people_are_kept_within_the_room_and_only_while_they_work(monkeypatch):
    opened = []

    def open_it(value):
        opened.append(value)
        return SimpleNamespace(size=2**20, refused=[], value=value)

    async def of(user, stamp="1"):
        index = OwnIndex(stamps={"k": stamp} if stamp else {}).model_dump_json().encode()
        bucket = Keys({OWN_KEY: index, "k": user.encode()})
        return await kept.of(Turn("agent", Tick(user=user), None, bucket))

    kept = OwnFiles(Settings(), "k", open_it, room=64 * 2**20)
    for user in (f"p{number}" for number in range(1_000)):
        assert (await of(user)).value == user.encode() and kept.size <= 64 * 2**20
    for user, stamp in ("p999", "1"), ("p998", "2"), ("p0", "1"), ("me", "1"):
        await of(user, stamp)
    assert opened[1_000:] == [b"p998", b"p0"]
    later = time.monotonic() + own_files.KEPT_SECONDS + 1
    monkeypatch.setattr(own_files, "time", SimpleNamespace(monotonic=lambda: later))
    assert await of("p0", None) is None and kept.size == 0
