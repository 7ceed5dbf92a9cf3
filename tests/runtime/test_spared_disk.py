"""Consumers in the server's memory, which a restart of the server takes away."""

import pytest

from proactive_runtime.bus.stored import erase_message
from proactive_runtime.consumer import consume, lane
from proactive_runtime.state import State
from proactive_schemas import Activity, Decision, Tick, encode


class Count(State):
    total: int = 0


@pytest.fixture
def heard():
    return []


@pytest.fixture
def counter(heard):
    async def count(message, turn):
        heard.append(message.text)
        if message.text.startswith("count"):
            turn.state.total += 1
            turn.emit(Decision, reason=str(turn.state.total))

    async def serve(bus, settings, home):
        await consume(bus, "counter", Count, count, kinds=[Activity], user="me")

    return serve


async def say(bus, *texts):
    return [await bus.publish(Activity(source="test", text=text)) for text in texts]


async def restart(bus, run_service, task, counter):
    await run_service.stop(task)
    await bus.js.delete_consumer("proactive_me", "counter")
    return await run_service(counter)


async def test_it_goes_on_from_the_state_and_counts_nothing_twice(
    bus, bus_home, seen, run_service, counter, heard
):
    bus.spares_disk = True
    task = await run_service(counter)
    await say(bus, "idle 1", "count 1", "idle 2")
    await seen.settle("counter")
    assert not [*bus_home.data.rglob("obs/counter")]
    heard.clear()
    await restart(bus, run_service, task, counter)
    await say(bus, "count 2")
    await seen.settle("counter")
    assert heard == ["idle 2", "count 2"]
    assert [decision.reason for decision in seen.all(Decision)] == ["1", "2"]


async def test_little_comes_again_though_the_state_stands_still(
    bus, seen, run_service, counter, heard, monkeypatch
):
    monkeypatch.setattr(lane, "LONGEST_REPEAT", 10)
    bus.spares_disk = True
    task = await run_service(counter)
    await say(bus, *["idle"] * 30)
    for _ in range(12):
        await bus.publish(Tick())
    await seen.settle("counter")
    heard.clear()
    await restart(bus, run_service, task, counter)
    await seen.settle("counter")
    assert heard == []


async def test_it_takes_over_from_one_on_disk(bus, bus_home, seen, run_service, counter, heard):
    task = await run_service(counter)
    await say(bus, "idle 1")
    await seen.settle("counter")
    await run_service.stop(task)
    assert [*bus_home.data.rglob("obs/counter")]
    await say(bus, "idle 2")
    bus.spares_disk = True
    await run_service(counter)
    await seen.settle("counter")
    assert heard.count("idle 1") == 1 and heard[-1] == "idle 2"
    assert not [*bus_home.data.rglob("obs/counter")]


async def test_a_stream_made_anew_is_read_from_its_start(bus, run_service, counter, heard):
    bus.spares_disk = True
    task = await run_service(counter)
    await say(bus, "idle", "idle", "count 1")
    await bus.drained("me", ["counter"])
    await run_service.stop(task)
    await bus.delete_stream("proactive_me")
    await bus.enrol("me")
    heard.clear()
    await say(bus, *(texts := ["a", "b", "c", "d"]))
    await run_service(counter)
    await bus.drained("me", ["counter"])
    assert heard == texts


async def test_a_stream_that_ends_in_an_erased_message_is_drained(bus, run_service, counter):
    bus.spares_disk = True
    *_, last = await say(bus, "idle 1", "idle 2")
    await erase_message(bus, "me", last)
    await run_service(counter)
    assert await bus.drained("me", ["counter"]) == last


async def test_what_was_set_aside_does_not_come_again(bus, seen, run_service, monkeypatch):
    buried = []

    async def bury(bus, user, service, raw, error, **_):
        buried.append(raw.metadata.sequence.stream)  # the server drops a twin only for a while

    async def fail(message, turn):
        raise ValueError

    async def serve(bus, settings, home):
        await consume(bus, "counter", Count, fail, kinds=[Activity], user="me")

    monkeypatch.setattr(lane, "bury", bury)
    bus.spares_disk = True
    task = await run_service(serve)
    for payload in (encode(Activity(source="test", text="fails")), b"not valid"):
        await bus.js.publish("proactive.activity.me", payload)
        await bus.drained("me", ["counter"])
        task = await restart(bus, run_service, task, serve)
        await bus.drained("me", ["counter"])
    assert buried == [1, 2]
