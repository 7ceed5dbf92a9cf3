"""Saves a home as this release leaves it: `python -m tests.privacy.saved_homes.make`.

Until the release is out, run it again whenever a format changes. An earlier release's archive is
never changed: the test opens every one. It holds each stored format but those with a token or a
path of this machine: `run`, the logs, the inbox's address and the scratch copies.
"""

import asyncio
import contextlib
import os
import subprocess
import tarfile
import tempfile
from importlib import import_module
from pathlib import Path

from proactive_runtime.bus import Bus, nats_server
from proactive_runtime.bus.second_copy import SecondCopy
from proactive_runtime.bus.stored import erase_message
from proactive_runtime.first_run import note_first_run
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.process.ports import is_listening
from proactive_runtime.process.roles import SERVICES
from proactive_runtime.settings import load_settings
from proactive_schemas import (
    Activity,
    Confirm,
    Content,
    Control,
    Decision,
    Lead,
    Notice,
    Result,
    Tick,
)
from tests.executor.person import accept, answer, offer
from tests.fakes.model import FakeModel
from tests.harness.bus import Seen, eventually
from tests.privacy.person import model_reply, work_on
from tests.privacy.saved_homes import files
from tests.promises.examples import VERSION

SETTINGS = """version = 1
timezone = "Europe/Lisbon"

[privacy]
exclude = ["Project Falcon"]

[retention]
activity_days = 30

[memory]
days = 3650

[notifier]
toasts = false
"""
LEFT_OUT = ("run", "logs", "inbox.json")
"""Tokens, ports and paths of the machine, which are made afresh."""
CONSUMERS = ("agent", "reward", "notifier", "executor", "preparer", "memory")
PAGE = "Quince paste is ready when the spoon leaves a clean trail, after about ninety minutes."


async def live(bus, home, model_url):
    offline = {"ACTIVITYWATCH__URL": "none", "TOOLS__ONLINE": "false", "MODEL__BASE_URL": model_url}
    settings = load_settings(home, {f"PROACTIVE_{name}": text for name, text in offline.items()})
    await bus.enrol("me")
    await bus.publish(Control(action="exclude", value="Diary"))
    seen = Seen(bus)
    served = (import_module(f"proactive_{name}.service").serve for name in SERVICES)
    tasks = [asyncio.create_task(serve(bus, settings, home)) for serve in served]
    for control in (
        Control(action="eagerness", eagerness="eager"),
        Control(action="mute", value="work_log"),
        Control(action="add_persona", value="Keeps bees"),
    ):
        await bus.publish(control)
    await work_on(bus, seen, "marmalade", "jam.example", "Firefox")
    report = "weekly-report.md"
    await bus.publish(Activity(source="editor", text=f"Edited {report}", file=report))
    await bus.publish(Control(action="was_step", routine="weekly-report", step="1"))
    await accept(bus, note := offer(("save_note", {"text": "Buy oranges."}), title="A note"))
    await seen.wait(Result, offer_id=note.id)
    await accept(bus, timer := offer(("set_timer", {"duration": "1 hour"}), title="A timer"))
    await answer(bus, await seen.wait(Confirm, offer_id=timer.id), granted=False)
    await remember(bus, seen)
    await keep_work(bus, seen)
    await seen.wait(Tick)
    await seen.settle(*CONSUMERS)
    seen.stop()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def remember(bus, seen):
    """A page is filed and leaves the stream, and a finding is made of it."""
    about = {"title": "Quince paste", "url": "https://jam.example/quince"}
    await bus.publish(visit := Activity(source="web", text="Read “Quince paste”", **about))
    place = await bus.publish(Content(id="quince", cause=visit.id, text=PAGE, **about))
    question = ("recall_answer", {"question": "When is quince paste ready?"})
    await bus.publish(Lead(offers=[offer(question, title="When it is ready")], requested=True))
    await seen.wait(Notice, lambda notice: "ninety minutes" in (notice.offer.preview or ""))
    await erase_message(bus, "me", place)


async def keep_work(bus, seen):
    """A standing job, and a habit that is kept as a routine."""
    await accept(bus, clock := offer(("get_current_datetime", {}), title="The time"))
    await seen.wait(Result, offer_id=clock.id, ok=True)
    await bus.publish(Control(action="repeat", value="every Friday at 16:00", offer_id=clock.id))
    await seen.wait(Decision, code="standing_made")
    keeping = ("keep_routine", {"name": files.ROUTINE, "routine": files.ROUTINE_TEXT})
    await accept(bus, habit := offer(keeping, title="A habit"))
    await answer(bus, await seen.wait(Confirm, offer_id=habit.id))
    await seen.wait(Result, offer_id=habit.id, ok=True)


async def make(home):
    note_first_run(home)
    SecondCopy(home, "me").begin()
    command, address = nats_server.prepare(home)
    home.config_file.write_text(SETTINGS)
    files.add_to(home)
    with subprocess.Popen(command) as server, FakeModel(default=model_reply) as model:
        try:
            await eventually(lambda: is_listening(address.port), "nats-server")
            async with await Bus.connect(nats_server.url_of(address)) as bus:
                bus.copying.home = home
                await live(bus, home, model.url)
        finally:
            server.terminate()


def anonymous(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def main():
    archive = Path(__file__).resolve().with_name(f"{VERSION}.tar.xz")
    for name in [name for name in os.environ if name.startswith("PROACTIVE_")]:
        if name != "PROACTIVE_CACHE":
            del os.environ[name]
    configure_logs("error")
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # A relative home keeps this machine's paths out of the results.
        home = Home(Path("home/config.toml"), Path("home"))
        asyncio.run(make(home))
        for path in filter(Path.is_file, home.data.rglob("*")):
            is_kept = path.relative_to(home.data).parts[0] not in LEFT_OUT
            assert not (is_kept and files.OF_A_MACHINE.search(path.read_bytes())), path
        with tarfile.open(archive, "w:xz") as saved:
            for path in sorted(home.data.iterdir()):
                if path.name not in LEFT_OUT:
                    saved.add(path, path.name, filter=anonymous)
    print(f"Wrote {archive}")


if __name__ == "__main__":
    main()
