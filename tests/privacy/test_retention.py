import asyncio
import itertools
import os
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from proactive_admin.erasing import janitor
from proactive_admin.erasing.keys import Keys
from proactive_admin.erasing.retention import expired, sweep
from proactive_agent import forgetting as agent_forgetting
from proactive_agent.state import AgentState
from proactive_runtime.first_run import note_first_run
from proactive_runtime.settings import Settings, load_settings
from proactive_runtime.settings.retention import RetentionSettings
from proactive_schemas import Activity, Control, Evidence, Feedback, Offer, Proposal
from tests.harness.bus import eventually
from tests.privacy.person import on_disk, places, work_on
from tests.privacy.test_forgetting import stored
from tests.privacy.test_trail import NOW, ago, entries


async def test_activity_goes_first_then_offers_and_what_was_learned_stays(bus, seen, home, start):
    async def sweep_after(days):
        await sweep(bus, Settings(), home, datetime.now(UTC) + timedelta(days))
        return await places(bus, home, "zorblat")

    async def claims():
        values = await Keys(bus, "me").values()
        return {key: values[key].written for key in values if key.startswith("claim.")}

    stop = await start()
    await bus.publish(Control(action="exclude", value="Diary"))
    await work_on(bus, seen, "zorblat", "quux.example", "Firefox")
    await bus.publish(Activity(source="web", text="Read “Flimwick”", title="Flimwick"))
    await stop()
    at_first, claimed = await places(bus, home, "zorblat"), await claims()
    taste = await stored(bus, "state.reward")
    assert on_disk(home, "flimwick") and taste["kinds"] and len(claimed) == 3

    assert await sweep_after(13) == at_first
    left = await sweep_after(15)
    assert on_disk(home, "flimwick") == set()
    assert left.isdisjoint({"activity", "decision", "dead"})
    assert left >= {"proposal", "feedback", "result", "job"}

    learned = {"bus", "personas", "state.agent"}
    assert await sweep_after(91) == {*learned, "results", "drafts", "agenda.ics"}
    assert await claims() == claimed, "rewriting a key does not make it young"
    assert await sweep_after(366) == {*learned, "agenda.ics"}
    assert await claims() == {}
    assert await stored(bus, "state.reward") == taste
    assert await places(bus, home, "diary") >= {"control"}


def test_the_quotations_behind_a_hunch_go_with_the_activity():
    old, new = (Evidence(time=ago(minutes), text="Read a page") for minutes in (90, 5))
    memory = AgentState(personas={"hunches": {"a": [old], "b": [old, new]}})
    agent_forgetting.expire_learned(memory, ago(60))
    assert memory.personas.hunches == {"b": [new]}


def test_a_request_keeps_its_activity_no_longer_than_an_unanswered_offer():
    def going(weight):
        offer, time = Offer(title="6 x 7"), ago(20 * 24 * 60)
        answer = Feedback(offer=offer, outcome="accepted", weight=weight, time=time)
        stream = entries(Proposal(offers=[offer], time=time), answer)
        return [entry.kind for entry in expired(stream, RetentionSettings(), NOW)]

    assert (going(0), going(1)) == (["proposal"], [])


def test_over_the_size_the_oldest_activity_goes_before_any_offer():
    answers = [Feedback(offer=Offer(title="x" * 900), outcome="accepted", time=ago(9))] * 2
    doings = [Activity(source="a", text="x" * 900, time=ago(5))] * 3
    stream = entries(Control(action="exclude", value="a", time=ago(10)), *answers, *doings)

    def over(size):
        return [e.sequence for e in expired(stream, RetentionSettings(max_mib=size / 2**20), NOW)]

    assert (over(9000), over(4500), over(1500), over(1)) == ([], [4], [4, 5, 6, 2], [4, 5, 6, 2, 3])


def test_a_new_home_is_first_swept_after_a_day(home, monkeypatch):
    note_first_run(home)
    assert not janitor.sweep_is_due(home)
    monkeypatch.setattr(janitor, "time", SimpleNamespace(time=lambda: time.time() + 25 * 3600))
    assert janitor.sweep_is_due(home)


async def test_the_janitor_sweeps_once_a_day_but_not_on_a_jumping_clock(bus, home, monkeypatch):
    monkeypatch.setenv("PROACTIVE_RETENTION__ACTIVITY_DAYS", "1e-9")
    monkeypatch.setattr(janitor, "LOOK_SECONDS", 0.02)
    janitor.sweep_stamp(home).touch()
    os.utime(janitor.sweep_stamp(home), (1e9, 1e9))
    jumps, looks = itertools.count(), []
    jumping = SimpleNamespace(monotonic=time.monotonic, time=lambda: next(jumps) * 1e6)
    do = janitor._do_what_is_due
    monkeypatch.setattr(janitor, "time", jumping)
    monkeypatch.setattr(janitor, "_do_what_is_due", lambda *args: looks.append(1) or do(*args))
    await bus.publish(Activity(source="a", text="zorblat"))
    tasks = [asyncio.create_task(janitor.keep_house(bus, load_settings(), home)) for _ in "ab"]
    try:
        await eventually(lambda: len(looks) > 8)
        assert on_disk(home, "zorblat") and janitor.sweep_is_due(home)
        monkeypatch.setattr(janitor, "time", time)
        await eventually(lambda: not janitor.sweep_is_due(home))
        assert on_disk(home, "zorblat") == set()
        last, looked = await bus.last_sequence("me"), len(looks)
        await eventually(lambda: len(looks) > looked + 8)
        assert await bus.last_sequence("me") == last
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
