"""A busy day, with a model that always has something to offer."""

import itertools
import json
import random
from datetime import datetime, timedelta

import pytest

from proactive_admin.replay import play, scratch_pipeline
from proactive_runtime.settings import Settings
from proactive_schemas import Activity
from proactive_sensor.playback import read_recording
from tests.fakes.model import FakeModel
from tests.harness.busy_day import ACTIVE_HOURS, write_busy_day

CALLS_AN_HOUR = 3
FORMS = {
    "summary": "Summarise",
    "example": "Write an example for",
    "explanation": "Explain",
    "draft": "Draft notes on",
    "checklist": "Make a checklist for",
}


def always_an_offer(request):
    lines = [line for line in request["messages"][-1]["content"].split("\n") if line[:2] == "- "]
    latest = lines[-1][2:80] if lines else "this"
    kinds = random.Random(latest).sample(sorted(FORMS), 3)
    offers = [
        {"kind": kind, "title": f"{FORMS[kind]} {latest}", "body": "Ready."} for kind in kinds
    ]
    return {"purpose": "Work", "thoughts": "Help.", "score": 4, "offers": offers}


def notices_in(lines, model):
    """Whatever the person answers, every call counts, as the model's server saw it."""
    notices = sum(line["subject"] == "proactive.notice.me" for line in lines)
    print(f"{len(model.chats)} calls in {ACTIVE_HOURS:.2f} active hours, {notices} notices")
    calls, away = [], False
    for data in (line["data"] for line in lines):
        away = data.get("away", away)
        if "call" in data:
            assert not away
            calls.append(datetime.fromisoformat(data["time"]))
    assert 0 < len(calls) == len(model.chats) <= CALLS_AN_HOUR * ACTIVE_HOURS
    assert all(b - a >= timedelta(hours=1) for a, b in zip(calls, calls[8:], strict=False))
    return notices


async def notices_when(answer, events):
    """Without memory, which finds nothing on a day that has no content."""
    with FakeModel(default=always_an_offer) as model:
        async with scratch_pipeline(overrides={"PROACTIVE_MODEL__BASE_URL": model.url}) as bus:
            played = [message async for message in play(bus, "me", events, answer=answer)]
    return notices_in([{"subject": m.subject, "data": m.to_json()} for m in played], model)


@pytest.fixture
def day(tmp_path, nats_program):
    return write_busy_day(tmp_path / "day.json")


@pytest.mark.slow
def test_few_calls_none_while_away_and_few_notices(cli, day):
    with FakeModel(default=always_an_offer) as model:
        done = cli("replay", day, "--json", PROACTIVE_MODEL__BASE_URL=model.url)
    assert 3 <= notices_in([*map(json.loads, done.stdout.splitlines())], model) <= 16


@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_ignoring_or_rejecting_halves_the_notices(day):
    ticks = itertools.cycle([True, False, False, False])  # they only let a waiting offer through
    events = [e for e in read_recording(day, Settings()) if isinstance(e, Activity) or next(ticks)]
    accepted = await notices_when("accepted", events)
    assert accepted <= 16
    for answer in ("ignored", "rejected"):
        assert 0 < await notices_when(answer, events) <= accepted / 2
