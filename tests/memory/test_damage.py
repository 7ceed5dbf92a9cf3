"""Damage is reported wherever it is met, and what can be read is kept."""

import asyncio
import json
import sqlite3
from datetime import UTC, datetime

import pytest

from proactive_memory.api import Responder, Store, checks, folder_of
from proactive_memory.service import serve
from proactive_memory.store.database import explaining
from proactive_runtime.errors import ProactiveError, lacks_room
from proactive_runtime.settings import Settings
from proactive_schemas import Content, Decision
from proactive_toolkit.steering import Steering
from tests.memory.entries import filler, page
from tests.memory.test_store import overwritten


def filled(home):
    store = Store(folder_of(home, "me"))
    store.add([page("kiln", "A kiln cools slowly."), *filler(40)])
    return store


def garbled(content):
    """SQLite itself sees nothing wrong with this."""
    return content.replace(b"https://example.org/f7", b"https://example.org/\xff\xfe")


def spoil(store, damage):
    store.path.write_bytes(damage(bytearray(store.path.read_bytes())))


@pytest.mark.parametrize("damage", [overwritten(0), garbled], ids=["first page", "one value"])
async def test_the_restart_that_doctor_advises_saves_it(bus, home, seen, run_service, damage):
    spoil(store := filled(home), damage)
    assert [finding.status for finding in await checks(Settings(), home)] == ["fail"]
    await run_service(serve)
    assert "41 entries" in (await seen.wait(Decision, code="memory_damaged")).reason
    assert [finding.status for finding in await checks(Settings(), home)] == ["ok"]
    assert store.read("kiln").text == "A kiln cools slowly."


async def test_after_an_unclean_stop_the_whole_file_is_read(bus, home, seen, run_service):
    spoil(store := filled(home), garbled)
    store.in_service.note()
    await run_service(serve)
    await seen.wait(Decision, code="memory_damaged")


async def test_after_a_clean_stop_it_is_not(home, run_service, monkeypatch):
    store, checked, started = filled(home), [], asyncio.Event()
    monkeypatch.setattr(Store, "check", lambda store: checked.append(store))

    async def index(_):
        started.set()
        await asyncio.Future()

    monkeypatch.setattr("proactive_memory.service._Memory._index_in_bursts", index)
    store.in_service.note()
    for _ in range(2):
        serving = await run_service(serve, mode="replay")
        await started.wait()
        started.clear()
        assert store.in_service
        await run_service.stop(serving)
    assert len(checked) == 1 and not store.in_service


async def test_a_running_memory_meets_it_in_a_request_and_loses_nothing_new(
    bus, home, seen, run_service
):
    store = filled(home)
    await run_service(serve, mode="replay")
    await bus.publish(Content(text="It has started."))
    await bus.drained("me", ["memory"])

    spoil(store, overwritten(0))
    reply = await bus.nats.request("memory.search.me", b'{"words": "kiln", "limit": 1}', 60)
    assert [hit["id"] for hit in json.loads(reply.data)["hits"]] == ["kiln"]
    spoil(store, overwritten(0))
    await bus.publish(later := Content(text="Glazes hold silica."))
    await seen.settle("memory")
    reply = await bus.nats.request("memory.read.me", json.dumps({"id": later.id}).encode(), 60)
    await seen.settle("memory")
    assert b"silica" in reply.data and len(seen.all(Decision, code="memory_damaged")) == 2


def test_the_size_cap_holds_between_sweeps_without_a_rewrite_for_each_entry(home, monkeypatch):
    memory, rewrites = Responder(Settings(memory={"max_mib": 2}), home, Steering()), []
    expire = memory.store.expire
    monkeypatch.setattr(memory.store, "expire", lambda **how: rewrites.append(expire(**how)))
    entries = filler(700, datetime.now(UTC))
    memory.keep(tuple(entries[:600]))
    for entry in entries[600:]:
        memory.keep((entry,))
        assert memory.store.path.stat().st_size <= 2 * 2**20
    assert 1 < sum(map(bool, rewrites)) < 10


async def test_doctor_names_a_folder_that_memory_cannot_use(home):
    folder = folder_of(home, "me")
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.write_text("in the way")
    (finding,) = await checks(Settings(), home)
    assert finding.status == "fail" and str(folder) in finding.detail


def test_a_command_that_meets_the_damage_says_so(home, cli, models):
    spoil(filled(home), overwritten(0))
    done = cli("search", "kiln", "--json")
    assert json.loads(done.stdout)[0]["id"] == "kiln" and "41 entries" in done.stderr


@pytest.mark.parametrize(
    ("name", "passes"),
    [("SQLITE_FULL", True), ("SQLITE_IOERR_SHMSIZE", True), ("SQLITE_READONLY", False)],
)
def test_a_full_disk_is_waited_for(tmp_path, name, passes):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = name
    with pytest.raises(ProactiveError, match="has room") as raised, explaining(tmp_path):
        raise error
    assert lacks_room(raised.value) == passes
