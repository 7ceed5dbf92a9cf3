import asyncio
import contextlib

import pytest

from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import load_settings
from proactive_runtime.state import Store
from proactive_schemas import Activity, Decision
from proactive_sensor.senses import folder
from proactive_sensor.senses.outlet import Outlet
from proactive_toolkit.model.unreported import CALLS_KEY, Unreported, UnreportedCalls


@pytest.mark.parametrize("fault", [ProactiveError("Whisper failed."), KeyError("secret words")])
async def test_a_file_that_always_fails_holds_up_no_other(
    bus, seen, home, tmp_path, monkeypatch, fault
):
    monkeypatch.setattr(folder, "LOOK_SECONDS", 0.02)
    tries = []

    async def perceive(path):
        tries.append(path.stem)
        if path.stem == "poison" or tries.count("outage") in (1, 2):
            raise fault
        return [Activity(source="audio", text=path.stem)]

    outlet = await Outlet.open(bus, load_settings(home), home)
    (tmp_path / "poison.wav").write_text("?")
    watching = asyncio.create_task(
        folder.watch_folder(outlet, "audio", tmp_path, [".wav"], perceive)
    )
    told = await seen.wait(Decision, code="sense_failed")
    for name in ("good", "outage"):
        (tmp_path / f"{name}.wav").write_text("?")
        await seen.wait(Activity, text=name)
    watching.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await watching
    assert tries.count("good") == 1 and tries.count("outage") == 3
    assert seen.all(Decision) == [told] and "secret" not in told.reason


async def test_a_picture_that_was_sent_before_a_crash_is_put_on_record(sensing, bus, seen):
    call = Decision(service="sensor", code="model_call", reason="Showed a picture.")
    left = UnreportedCalls(calls=[Unreported(decision=call, after=0)])
    store = Store(bus, "me", CALLS_KEY, UnreportedCalls)
    await store.load()
    await store.commit(left)
    async with sensing():
        await seen.wait(Decision, id=call.id)
