"""A real bus whose files are damaged while it is down, and what its next start makes of them."""

import asyncio
import contextlib
import json
import os
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from proactive_admin import export
from proactive_admin.erasing import retention
from proactive_admin.erasing.history import History
from proactive_admin.erasing.keys import Keys
from proactive_admin.recovery import start
from proactive_admin.recovery.report import Report, recent_damage
from proactive_runtime.bus import nats_server, second_copy
from proactive_runtime.bus.internals import stream_files
from proactive_runtime.bus.second_copy import SecondCopy
from proactive_runtime.consumer import consume
from proactive_runtime.errors import ProactiveError
from proactive_runtime.process import presence
from proactive_runtime.process.ports import is_listening
from proactive_runtime.settings import Settings, load_settings
from proactive_runtime.state import State, Store
from proactive_schemas import Activity, Control, Decision
from proactive_sensor.live import STATE_KEY, SensorState
from proactive_sensor.resuming import unheard
from proactive_sensor.senses.outlet import Outlet
from tests.faults import power
from tests.faults.power import BUCKET, STREAM, folder_of, last_block
from tests.harness.bus import eventually
from tests.privacy.person import forget, on_disk
from tests.privacy.test_saved_homes import ARCHIVES, unpack


class Heard(State):
    controls: list[str] = []
    activities: int = 0


async def hear(message, turn):
    if isinstance(message, Control):
        turn.state.controls.append(message.value or message.action)
    else:
        turn.state.activities += 1


@pytest.fixture
def powered(nats_program, home, monkeypatch):
    """`async with powered() as bus`: started as `proactive up` starts it, and killed on leaving."""
    monkeypatch.setattr(start, "until_stopped", lambda work: work)  # signals need the main thread

    @contextlib.asynccontextmanager
    async def run(*, service=True):
        settings = load_settings(home)
        command, address = await asyncio.to_thread(start.prepare_sound_bus, settings, home)
        with subprocess.Popen(command) as server:
            try:
                record = {"name": "bus", "pid": server.pid, "born": presence._birth(server.pid)}
                record["nats_url"] = nats_server.url_of(address)
                (home.folder("run", "processes") / "bus.json").write_text(json.dumps(record))
                await eventually(lambda: is_listening(address.port))
                async with await nats_server.join_bus(settings, home) as bus:
                    await bus.enrol("me")
                    kinds = (Control, Activity) if service else ()
                    serving = consume(bus, "ear", Heard, hear, kinds=kinds, user="me")
                    task = asyncio.create_task(serving)
                    try:
                        yield bus
                        await heard(bus)
                    finally:
                        task.cancel()
                        await asyncio.wait([task])
            finally:
                server.terminate()

    return run


async def heard(bus):
    await asyncio.wait_for(bus.drained("me", ["ear"]), 20)
    stored = await (await bus.bucket("me")).get("state.ear")
    return json.loads(stored)["state"] if stored else None


async def work(bus, count, word="jam"):
    for number in range(count):
        await bus.publish(Activity(source="web", text=f"Read page {number} about {word}"))


async def a_morning(bus):
    """Its last 4 KiB hold, in either stream, something that must not be lost."""
    await bus.publish(Control(action="exclude", value="early"))
    await work(bus, 60)
    await bus.publish(Control(action="exclude", value="middle"))
    await work(bus, 16)
    await bus.publish(Control(action="pause"))
    await work(bus, 2)
    await heard(bus)
    assert await (await bus.bucket("me")).claim("claim.mail", b"1")


async def stream_of(bus):
    async with asyncio.timeout(20):
        return [entry async for entry in bus.history("me")]


def at_a_boundary(path):
    """Nothing in what is left shows that there was more."""
    block = power.block_in(path)
    path.write_bytes(block.data[: block.places[block.records[-6].sequence].start])


def with_no_index(path):
    at_a_boundary(path)
    for index in (other for other in path.parent.iterdir() if other.suffix != ".blk"):
        index.unlink()


def three_bytes(path):
    power.zero(path, 3)


def emptied(path):
    path.write_bytes(b"")


def everything_zeroed(path):
    for file in (file for file in path.parent.parent.rglob("*") if file.is_file()):
        power.zero(file, 2**30)


def folder_gone(path):
    shutil.rmtree(path.parent.parent)


RARER = [power.scramble, power.hole, at_a_boundary, with_no_index]
RARER += [three_bytes, emptied, everything_zeroed, folder_gone]
CASES = [(harm, [one]) for harm in (power.cut, power.zero) for one in (STREAM, BUCKET)]
CASES += [
    pytest.param(harm, [STREAM, BUCKET], marks=pytest.mark.slow)
    for harm in (power.cut, power.zero, *RARER)
]


@pytest.mark.parametrize(("harm", "streams"), CASES, ids=lambda x: getattr(x, "__name__", str(x)))
async def test_only_activity_is_lost_and_nothing_is_handled_twice(harm, streams, powered, home):
    async with powered() as bus:
        await a_morning(bus)
        before = await stream_of(bus)
    for stream in streams:
        harm(last_block(home, stream))
    async with powered() as bus:
        after = await stream_of(bus)
        controls = [entry for entry in before if isinstance(entry[1], Control)]
        assert [entry for entry in after if isinstance(entry[1], Control)] == controls
        assert all(entry in before for entry in after[:-1])
        assert after[-1][1].code == "repaired"
        if harm not in (emptied, everything_zeroed, folder_gone):
            assert after[-1][0] == before[-1][0] + 1
            assert len(after) >= len(before) - 17  # as many as 4 KiB hold
        assert not await (await bus.bucket("me")).claim("claim.mail", b"1")
        await bus.publish(Control(action="resume"))
        assert (await heard(bus))["controls"] == ["early", "middle", "pause", "resume"]
    assert "is safe" in recent_damage(home)[0]
    report = Report.last(home)
    async with powered():
        assert Report.last(home) == report


async def test_what_follows_a_hole_is_saved(powered, home):
    async with powered() as bus:
        await a_morning(bus)
        last = (await stream_of(bus))[-1]
    power.hole(last_block(home, STREAM))
    async with powered() as bus:
        assert (await stream_of(bus))[-2] == last


@pytest.mark.parametrize("file", ["o.dat", "meta.inf"])
async def test_a_consumer_whose_file_is_zeroed_goes_on_where_it_was(file, powered, home):
    async with powered() as bus:
        await a_morning(bus)
    power.zero(folder_of(home, STREAM) / "obs" / "ear" / file)
    async with powered() as bus:
        await work(bus, 1)
        assert await heard(bus) == {
            "v": 1,
            "controls": ["early", "middle", "pause"],
            "activities": 79,
        }
        delivered = (await bus.js.consumer_info(STREAM, "ear")).delivered
        assert delivered.consumer_seq == delivered.stream_seq


async def test_a_stop_amid_the_writing_of_a_consumers_place_is_no_damage(powered, home):
    async with powered() as bus:
        await a_morning(bus)
        before = await stream_of(bus)
    emptied(folder_of(home, STREAM) / "obs" / "ear" / "o.dat")
    async with powered() as bus:
        assert await stream_of(bus) == before
        await work(bus, 1)
        assert (await heard(bus))["activities"] == 79
        assert (await bus.js.consumer_info(STREAM, "ear")).delivered.consumer_seq == len(before) + 1
    assert not recent_damage(home)


async def test_damaged_indexes_cost_nothing(powered, home):
    async with powered() as bus:
        await a_morning(bus)
        before, state = await stream_of(bus), await heard(bus)
    indexes = [path for path in home.data.glob("bus/**/msgs/*") if path.suffix != ".blk"]
    assert indexes
    for path in indexes:
        power.zero(path)
    async with powered() as bus:
        assert (await stream_of(bus), await heard(bus)) == (before, state)


async def test_sound_files_are_left_alone_also_after_forgetting(powered, home):
    async with powered() as bus:
        await a_morning(bus)
        await (await bus.bucket("me")).put("picture", bytes(range(256)) * 4)
        await forget(bus, home, everything=True)
    async with powered() as bus:
        history = History(bus, "me")
        await heard(bus)
        await history.erase(await history.entries())
    async with powered():
        assert not recent_damage(home)


async def test_what_was_forgotten_leaves_the_copy_and_never_comes_back(powered, home):
    async with powered(service=False) as bus:
        await work(bus, 30, "quince")
        await bus.publish(Control(action="add_persona", value="Grows quince"))
        await bus.publish(Control(action="add_persona", value="Grows plums"))
        await (await bus.bucket("me")).put("note", b'"quince"')
        await work(bus, 2, "quince")
    power.scramble(last_block(home, STREAM), 100)
    async with powered(service=False) as bus:
        assert {name.split("/")[0] for name in on_disk(home, "quince")} >= {"bus", "second-copy"}
        exported = json.loads(
            "".join([part async for part in export.document(bus, Settings(), home)])
        )
        assert "Grows quince" in str(exported["second_copy"])
        assert [row["path"].split("/")[0] for row in exported["files"]] == ["damaged"]
        (counts,) = await forget(bus, home, value="quince")
        assert counts["damaged fragment"] == 1
        assert not on_disk(home, "quince")
    shutil.rmtree(home.data / "bus")
    async with powered(service=False) as bus:
        assert "Grows plums" in str(await stream_of(bus))
        assert not on_disk(home, "quince")


async def test_a_key_that_was_removed_just_before_a_cut_stays_removed(powered, home):
    async with powered() as bus:
        await (await bus.bucket("me")).put("job.1", b"{}")
        await a_morning(bus)
        keys = Keys(bus, "me")
        await keys.remove((await keys.values())["job.1"])
    power.zero(last_block(home, BUCKET), 100)
    async with powered() as bus:
        assert set(await Keys(bus, "me").values()) == {"claim.mail", "state.ear"}


async def test_retention_reaches_the_copy_and_what_was_set_aside(powered, home):
    async with powered(service=False) as bus:
        await bus.publish(Control(action="now", value="Help with quince"))
        await work(bus, 2, "quince")
    power.cut(last_block(home, STREAM), 10)
    async with powered(service=False) as bus:
        assert len({name.split("/")[0] for name in on_disk(home, "quince")}) == 3
        await retention.sweep(bus, load_settings(home), home, datetime.now(UTC) + timedelta(100))
        assert not on_disk(home, "quince")


async def test_the_copy_is_private_bounded_and_replaced_if_damaged(powered, home, monkeypatch):
    monkeypatch.setitem(second_copy.MOST, "control", 3)
    copy = SecondCopy(home, "me")
    async with powered(service=False) as bus:
        for number in range(12):
            await bus.publish(Control(action="exclude", value=f"word {number}"))
    kept = copy.messages()
    assert [record.sequence for record in kept] == [10, 11, 12]
    assert not any(path.stat().st_mode & 0o077 for path in (copy.folder, *copy.folder.iterdir()))
    power.zero(copy.folder / "control.12", 5)
    assert copy.messages() == kept[:2]
    async with powered(service=False):
        assert copy.messages() == kept


async def test_activity_never_waits_for_the_disk(powered, monkeypatch):
    synced = []
    async with powered() as bus:
        await work(bus, 1)  # a state is copied once at the start
        await heard(bus)
        monkeypatch.setattr(os, "fsync", synced.append)
        await work(bus, 50)
        assert ((await heard(bus))["activities"], synced) == (51, [])
        await bus.publish(Control(action="pause"))
        assert synced


async def test_a_message_from_another_program_is_copied_before_it_is_acted_on(powered, home):
    async with powered() as bus:
        await bus.js.publish("proactive.control.me", b'{"action": "pause"}')
        assert (await heard(bus))["controls"] == ["pause"]
        assert [record.payload for record in SecondCopy(home, "me").messages()] == [
            b'{"action": "pause"}'
        ]


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)
async def test_a_released_home_gets_its_copy_at_the_first_start(archive, powered, home):
    unpack(archive, home)
    reported = recent_damage(home)  # a saved home holds a report, as it holds every format

    async def kept(bus):
        values = {key: found.value for key, found in (await Keys(bus, "me").values()).items()}
        return values, [each for each in await stream_of(bus) if each[1].KIND in second_copy.MOST]

    async with powered(service=False) as bus:
        before = await kept(bus)
    assert "state.agent" in before[0] and before[1] and recent_damage(home) == reported
    shutil.rmtree(home.data / "bus")
    async with powered(service=False) as bus:
        assert await kept(bus) == before


async def test_a_repair_that_the_server_cannot_read_stops_the_start(powered, home, monkeypatch):
    async with powered() as bus:
        await a_morning(bus)
    power.cut(last_block(home, STREAM))
    monkeypatch.setattr(stream_files, "write_block", lambda *_: b"")
    with pytest.raises(ProactiveError, match="cannot read them as mended"):
        async with powered():
            pass


async def test_the_sensor_hears_a_pause_on_a_bus_that_went_back(bus):
    await bus.publish(Control(action="resume"))
    await asyncio.sleep(0.01)
    stopped = datetime.now(UTC).timestamp()
    await bus.publish(pause := Control(action="pause"))
    await bus.publish(note := Decision(code="x", reason="Any other message."))
    found = [entry async for entry in unheard(bus, "me", 40, stopped)]
    assert found == [(1, None), (2, pause), (3, note), (3, None)]


async def test_the_senses_hear_a_pause_on_a_bus_that_went_back(bus, home):
    store = Store(bus, "me", STATE_KEY, SensorState)
    await store.commit(SensorState(heard=40))
    outlet = await Outlet.open(bus, load_settings(home), home)
    noticed = Activity(source="shell", text="Ran the tests")
    assert await outlet.screen([noticed])
    await bus.publish(Control(action="pause"))
    assert not await outlet.screen([noticed])
