"""Time that jumps, or that passes between a decision and its effect."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from proactive_executor.job import Job
from proactive_executor.job_store import Jobs
from proactive_executor.runner import OVERDUE, Runner
from proactive_executor.toolbox import Toolbox
from proactive_notifier.inbox.address import Address
from proactive_notifier.toasts.courier import Courier
from proactive_runtime.consumer import attachment, redelivery
from proactive_runtime.settings import Settings
from proactive_schemas import Confirm, Decision, Feedback, Notice, Offer, Result, Step
from tests.faults.machine import Clock
from tests.faults.tally import Tally
from tests.harness.recording import Recording
from tests.notifier.test_policy import NOON, Policy, at, away, verdict
from tests.runtime.test_consumer import counter, reasons, said
from tests.sensor.test_live import Poller, names, terminals

HOUR = 3600


@pytest.fixture
def clock(needs, tmp_path, monkeypatch):
    """The clock of the bus, if it is named before `bus`."""
    needs("cc")
    clock = Clock(tmp_path)
    for name, value in clock.env.items():
        monkeypatch.setenv(name, value)
    return clock


async def test_a_message_in_flight_is_redelivered_though_the_clock_went_back(
    clock, bus, seen, run_service, monkeypatch
):
    for module in (attachment, redelivery):
        monkeypatch.setattr(module, "ACK_WAIT", 0.3)
    begun = asyncio.Event()

    async def never_finish(message, turn):
        clock.jump(-3 * HOUR)
        begun.set()
        await asyncio.Event().wait()

    first = await run_service(counter(never_finish))
    await bus.publish(said("a"))
    await begun.wait()
    await run_service.stop(first)
    await run_service(counter())
    # Under another name, as the executor's second consumer is.
    watching = asyncio.create_task(redelivery.watch_redelivery(bus, "me", "its-service"))
    assert (await seen.wait(Decision, timeout=20)).reason == "1:a"
    watching.cancel()


async def test_messages_from_before_the_clock_went_back_are_not_handled_again(
    clock, bus, seen, run_service
):
    first = await run_service(counter())
    await bus.publish(said("a"))
    clock.jump(-3 * HOUR)
    await bus.publish(said("b"))
    await seen.settle("counter")
    await run_service.stop(first)
    await bus.js.delete_consumer("proactive_me", "counter")  # as when its last acks are lost
    await run_service(counter())
    await bus.publish(said("c"))
    await seen.settle("counter")
    assert reasons(seen) == ["1:a", "2:b", "3:c"]


@pytest.mark.parametrize("in_memory", [False, True])
async def test_nor_when_the_last_one_handled_is_gone(in_memory, clock, bus, seen, run_service):
    """A power cut or an erasure took it, so that its time cannot be compared."""
    bus.spares_disk = in_memory
    first = await run_service(counter())
    await bus.publish(said("a"))
    clock.jump(-3 * HOUR)
    last = await bus.publish(said("b"))
    await seen.settle("counter")
    await run_service.stop(first)
    await bus.js.delete_consumer("proactive_me", "counter")
    await bus.js.delete_msg("proactive_me", last)
    await run_service(counter())
    await bus.publish(said("c"))
    await seen.settle("counter")
    assert reasons(seen) == ["1:a", "2:b", "3:c"]


def test_setting_the_clock_back_keeps_no_held_offer_fresh():
    policy = Policy(away(0), verdict(1), verdict(2, "b", expires=at(9 * HOUR)))
    assert policy.take(away(-3 * HOUR)) == []
    assert policy.take(away(-2 * HOUR, gone=False)) == ["stale", "notice"]
    assert policy.sent[-1].offer.id == "b"


def test_nor_one_that_was_on_its_way():
    policy = Policy(away(-3 * HOUR))
    assert policy.take(verdict(0, expires=at(60)), wall=-3 * HOUR) == ["away"]
    assert policy.take(away(-3 * HOUR + 61, gone=False)) == ["stale"]


async def test_a_toast_that_was_held_up_after_its_decision_is_not_raised(
    desktop, bus, seen, monkeypatch
):
    for name, value in desktop.env.items():
        monkeypatch.setenv(name, value)
    courier, now = Courier(bus, Settings(), Address()), datetime.now(UTC)
    await courier.look_around()
    night, moment = now - timedelta(hours=8), now - timedelta(seconds=5)
    for time, offer in (
        (night, Offer(title="Slept through")),
        (moment, Offer(title="Expired", expires=now)),
    ):
        await courier.deliver(Notice(time=time, offer=offer, channel="toast"), time)
        assert (await seen.wait(Feedback, offer=offer)).outcome == "unseen"
    await courier.deliver(Result(time=night, offer_id="a", ok=True), night)
    await courier.deliver(Notice(offer=Offer(title="Fresh"), channel="toast"), now)
    await asyncio.to_thread(desktop.wait_for, "Fresh")
    assert [toast.title for toast in desktop.toasts()] == ["Fresh"]
    await courier.close()


async def test_an_action_that_was_held_up_after_its_consent_is_not_run(
    bus, home, tmp_path, monkeypatch
):
    monkeypatch.setenv("TALLY", str(tmp_path / "tally"))
    toolbox, jobs = Toolbox(Settings()), Jobs(await bus.bucket("me"))
    toolbox.add(Tally())
    for hours, note in ((8, OVERDUE), (0, Tally.description)):
        step = Step(tool="tally", args={"mark": f"{hours} hours", "seconds": 0})
        job = Job(offer=Offer(title="Count", plan=[step]))
        asked = {"offer_id": job.offer.id, "step": 0, "args_hash": "-", "title": Tally.description}
        read_at = datetime.now(UTC) - timedelta(hours=hours)
        runner = Runner(toolbox, jobs, Settings(), home, read_at)
        await runner.grant(job, Confirm(tool="tally", args=step.args, **asked))
        assert job.ended[0].note == note
    assert (tmp_path / "tally").read_text() == "0 hours\n"


def test_a_clock_put_right_again_tells_nothing_twice_and_nothing_paused():
    day = Recording(NOON.timestamp())
    start = day.clock
    terminals(day, "first", "secret", "second")
    left_off = day.clock
    day.clock -= 3 * HOUR
    terminals(day, "wrong")
    day.clock += 3 * HOUR
    terminals(day, "right")
    poller = Poller(day.export())
    poller.obey(start + 60, "pause", until=start + 120)
    poller.poll(start, left_off)
    poller.poll(left_off - 3 * HOUR, left_off - 3 * HOUR + 60)
    told = names(poller.poll(day.clock - 60, day.clock))
    assert [name for name in told if " " not in name] == ["first", "second", "wrong", "right"]
