"""Memory spares the disk and the battery."""

import asyncio
import json
import math
from datetime import UTC, datetime
from types import SimpleNamespace

import psutil

from proactive_memory import indexing
from proactive_memory.api import Store, checks, folder_of
from proactive_memory.indexing import FRESH_PASSAGES, WAITS_FOR_MAINS, Schedule
from proactive_memory.service import serve
from proactive_memory.store.spool import FILE
from proactive_runtime.process import presence
from proactive_runtime.settings import Settings
from proactive_schemas import Content
from proactive_schemas.memory import Entry
from tests.memory.entries import filler, page


def test_entries_wait_outside_the_database_and_every_reader_sees_them(store, found):
    store.add([])
    before, entries = store.path.read_bytes(), filler(5)
    for entry in entries:
        store.add_soon(entry)
    assert store.path.read_bytes() == before
    assert [*Store(store.folder).entries()] == entries
    store.add_soon(page("kiln", "A kiln cools slowly."))
    assert found("kiln") == ["kiln"] and [*store.folder.iterdir()] == [store.path]


def test_a_line_that_a_crash_cut_short_costs_no_other(store):
    store.add_soon(page("a", "one"))
    store.add_soon(page("cut", "two"))
    (store.folder / FILE).write_bytes((store.folder / FILE).read_bytes()[:-9])
    store.add_soon(page("b", "three"))
    assert {entry.id for entry in store.entries()} == {"a", "b"}


def test_no_timer_runs_until_more_waits_than_a_search_would_index():
    schedule, title = Schedule(0), Entry(id="a", time=datetime.now(UTC), kind="activity", text="x")
    schedule.clear()
    for _ in range(FRESH_PASSAGES - 1):
        schedule.note(title, 0)
    assert schedule.due == math.inf
    schedule.note(title, 0)
    assert schedule.due == indexing.SOON_SECONDS


async def test_on_battery_vectors_wait_for_mains(bus, home, run_service, models, monkeypatch):
    battery, notes = SimpleNamespace(power_plugged=False), asyncio.Queue()
    monkeypatch.setattr(psutil, "sensors_battery", lambda: battery)
    monkeypatch.setattr(indexing, "SOON_SECONDS", 0)
    monkeypatch.setattr(indexing, "AGAIN_SECONDS", 0.1)
    monkeypatch.setattr(
        presence, "announce", lambda **facts: "note" in facts and notes.put_nowait(facts["note"])
    )
    store = Store(folder_of(home, "me"))
    await run_service(serve, mode="replay")
    await bus.publish(Content(text="A kiln cools slowly."))
    assert await notes.get() == WAITS_FOR_MAINS
    with store.index() as index:
        assert len(index.holding(["kiln"])) == 1
    assert store.lacks_vectors()
    assert WAITS_FOR_MAINS in (await checks(Settings(), home))[0].detail

    asked = await bus.nats.request("memory.status.me", b'{"index": true}', 60)  # as `import` does
    assert json.loads(asked.data)["holdings"]["unembedded"] == 0
    assert await notes.get() is None

    await bus.publish(Content(text="Glazes hold silica. " * 3_000))
    assert await notes.get() == WAITS_FOR_MAINS
    battery.power_plugged = True
    assert await notes.get() is None and not store.lacks_vectors()
