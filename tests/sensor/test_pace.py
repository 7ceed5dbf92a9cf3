"""What a person who stays in one window costs."""

import asyncio
import time
from datetime import timedelta
from types import SimpleNamespace

from proactive_schemas import Activity, Control, Tick
from proactive_sensor import pace, service, ticks
from proactive_sensor.live import STATE_KEY
from tests.sensor.test_service import running


async def test_ticks_write_no_state_but_a_control_does(bus, seen, home, monkeypatch):
    monkeypatch.setattr(ticks, "PRESENT", timedelta(seconds=0.02))
    bucket = await bus.bucket("me")
    async with running(bus, home):
        await seen.wait(Tick, count=2)
        before = await bucket.get_revision(STATE_KEY)
        await seen.wait(Tick, count=len(seen.all(Tick)) + 3)
        assert await bucket.get_revision(STATE_KEY) == before
        await bus.publish(Control(action="exclude", value="lexer"))
        await seen.wait(Tick, count=len(seen.all(Tick)) + 3)
        assert b"lexer" in await bucket.get(STATE_KEY)


async def test_a_settled_window_is_not_judged_again_and_a_search_is_not_missed(
    bus, seen, home, activitywatch, monkeypatch
):
    monkeypatch.setattr(pace, "UNSETTLED", 0.2)
    looks, observe = [], service.observe
    monkeypatch.setattr(service, "observe", lambda *given: looks.append(1) or observe(*given))
    activitywatch.window("kitty", "make")
    async with running(bus, home):
        await seen.wait(Activity, title="make")
        await asyncio.sleep(0.4)
        settled = len(looks)
        await asyncio.sleep(0.4)
        assert len(looks) == settled
        activitywatch.search("heard")
        await seen.wait(Activity, query="heard")


async def test_a_tick_follows_the_machines_sleep_although_there_is_other_news(
    bus, seen, home, activitywatch, monkeypatch
):
    monkeypatch.setattr(ticks, "PRESENT", timedelta(hours=1))
    monkeypatch.setattr(ticks, "AWAY", timedelta(hours=1))
    activitywatch.window("kitty", "make")
    async with running(bus, home):
        await seen.wait(Activity, title="make")
        monkeypatch.setattr(service, "time", SimpleNamespace(time=lambda: time.time() + 700))
        await seen.wait(Activity, away=True)
        await seen.wait(Tick)
