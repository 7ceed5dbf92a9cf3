import contextlib
import os
import signal
import sys

import psutil
import pytest

from proactive_admin import warm_parent
from proactive_admin.warm_parent import WarmParent
from proactive_schemas import Activity, Decision
from tests.harness.bus import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a warm parent")
WITHOUT = [
    word for name in ("sensor", "notifier", "executor", "memory") for word in ("--without", name)
]


def title(process):
    return " ".join(process.cmdline()).strip()


async def test_services_are_named_children_of_up_and_outlast_their_warm_parent(stack):
    up = await stack(*WITHOUT)
    await eventually(lambda: "is running" in up.output)
    children = {title(child): child for child in psutil.Process(up.process.pid).children()}
    agent = children["proactive run agent"]
    assert agent.pid == up.running()["agent"]["pid"] == os.getpgid(agent.pid)
    assert len(children) == 3  # with reward and the bus
    await up.kill("agent")
    assert "proactive_admin.launch" in title(psutil.Process(up.running()["agent"]["pid"]))
    await up.bus.publish(asked := Activity(source="test", text="Wrote a letter"))
    await up.seen.wait(Decision, cause=asked.id)
    assert await up.stop() == 0


async def test_a_copy_gets_its_own_environment_and_gives_its_status(capfd):
    warm = WarmParent.start(os.environ)
    try:
        copy = await warm.copy("agent", os.environ | {"PROACTIVE_EAGERNESS": "wild"})
        assert await copy.wait() == 78
        assert "eagerness" in capfd.readouterr().err.lower()
    finally:
        warm.close()


async def test_it_starts_on_a_python_that_cannot_spawn_into_a_session(monkeypatch):
    def spawn(*args, spawn=os.posix_spawn, **options):
        if options.get("setsid"):
            raise NotImplementedError("posix_spawn: setsid unavailable on this platform")
        return spawn(*args, **options)

    monkeypatch.setattr(os, "posix_spawn", spawn)
    before = set(psutil.Process().children())
    with contextlib.closing(WarmParent.start(os.environ)):
        (process,) = set(psutil.Process().children()) - before
        assert os.getpgid(process.pid) == process.pid, "out of reach of Ctrl-C"


async def test_a_warm_parent_that_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr(warm_parent, "ANSWER_SECONDS", 0.2)
    before = set(psutil.Process().children())
    warm = WarmParent.start(os.environ)
    (process,) = set(psutil.Process().children()) - before
    process.send_signal(signal.SIGSTOP)
    assert await warm.copy("agent", os.environ) is None
    await eventually(lambda: not process.is_running())
