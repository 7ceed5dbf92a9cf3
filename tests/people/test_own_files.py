"""A person's own routines and classifiers, from a desktop's process to a replica's."""

import itertools
import json
from datetime import UTC, datetime, timedelta

import pytest

from proactive_runtime.home import Home, write_private
from proactive_schemas import (
    ROUTINES_KEY,
    Activity,
    Control,
    Decision,
    Offer,
    Proposal,
    Tick,
    Verdict,
)
from proactive_schemas.own_files import OWN_KEY, OWN_ROUTINES_KEY
from proactive_toolkit.classifier import personal_model
from tests.fakes.model import FakeModel
from tests.harness.bus import Seen, eventually
from tests.people.models import always, reading
from tests.people.test_product import cli, running

pytestmark = pytest.mark.slow

ROUTINE = """
title: Fire the {0} kiln
steps:
  - {{do: Light the kiln, begins: true, seen: 'run: .*kiln light'}}
  - {{do: Unload the {0} pots, seen: 'run: .*kiln unload'}}
"""
SILENCE = {"purpose": "", "thoughts": "", "score": 1, "offers": []}


class Person:
    def __init__(self, name, bus):
        self.name, self.bus, self.seen = name, bus, Seen(bus, name)
        self._turns = itertools.count()

    async def get(self, key):
        return await (await self.bus.bucket(self.name)).get(key) or b""

    async def after(self, change=lambda: None, event=None):
        """Until the desktop has sent it, which it does at the person's next event."""
        before = await self.get(OWN_KEY)
        change()
        await self.bus.publish(event or Tick(user=self.name))

        async def sent():
            return await self.get(OWN_KEY) != before

        await eventually(sent, "the desktop to send its files")

    async def does(self, source, text):
        time = datetime.now(UTC) + timedelta(seconds=next(self._turns))
        activity = Activity(user=self.name, source=source, text=text, time=time)
        await self.bus.publish(activity)
        await self.seen.settle("agent")
        return self.seen.all(Decision, cause=activity.id)

    async def follows(self):
        await self.does("shell", "Ran `kiln light` in pottery")
        board = json.loads(await self.get(ROUTINES_KEY) or "{}")
        return [routine["title"] for routine in board.get("routines", [])]

    async def p_need(self):
        decisions = await self.does("web", f'Searched for "glaze {next(self._turns)} cracks"')
        return next(each.scores["p_need"] for each in decisions if "p_need" in each.scores)

    async def p_accept(self):
        title = ("Order clay", "Book a stall", "Price the mugs", "Tidy up")[next(self._turns) % 4]
        proposal = Proposal(user=self.name, offers=[Offer(title=title, kind=title)], requested=True)
        await self.bus.publish(proposal)
        return (await self.seen.wait(Verdict, cause=proposal.id)).p_accept


async def test_a_persons_own_files_serve_them_alone_until_they_go(shared, tmp_path):
    home, host = Home.at(tmp_path / "ana"), Home.at(tmp_path / "host")
    env = {"PROACTIVE_HOME": str(home.data)}
    ana, ben = [Person(name, await shared.enrol(name)) for name in ("ana", "ben")]
    await cli("people", "join", shared.file("ana"), **env)
    routine = home.folder("routines") / "kiln.yaml"
    routine.write_text(ROUTINE.format("raku"))
    (routine.parent / "broken.yaml").write_text("steps: [")
    home.folder("models")
    need, accept = personal_model(home, "need"), personal_model(home, "accept")
    need.write_bytes(always("need", 0.0625))
    accept.write_bytes(always("accept", 0.0625))
    shared.process("run", "notifier", **env)

    with FakeModel(default=SILENCE) as model:
        served = {"PROACTIVE_HOME": host.data, "PROACTIVE_MODEL__BASE_URL": model.url}
        shared.process("up", "--config", shared.file("replica"), **served)
        await running(host, "agent", "reward")
        await running(home, "notifier")
        await eventually(lambda: ana.get(OWN_KEY), "the first sending")
        assert await ana.p_need() == 0.0625 != await ben.p_need()
        low = await ana.p_accept()
        assert (await ana.follows(), await ben.follows()) == (["Fire the raku kiln"], [])

        await ana.after(lambda: write_private(accept, always("accept", 0.9375)))
        assert await ana.p_accept() > await ben.p_accept() > low
        await ana.after(lambda: write_private(routine, ROUTINE.format("salt")))
        assert await ana.follows() == ["Fire the salt kiln"]
        (tmp_path / "secret").write_bytes(b"\0\0\0?")
        await ana.after(lambda: write_private(need, reading("need", tmp_path / "secret")))
        assert await ana.p_need() not in (0.0625, 0.5)

        doctor = (await cli("doctor", check=False, **env)).stdout
        doctor = " ".join(doctor.split())
        assert "weights are in another file" in doctor and "broken.yaml:1: It is not" in doctor
        assert "The replicas use yours." in doctor
        keys = json.loads((await cli("export", **env)).stdout)["keys"]
        assert "salt kiln" in str([each for each in keys if each["key"] == OWN_ROUTINES_KEY])

        for action, titles in ("exclude", []), ("include", ["Fire the salt kiln"]):
            await ana.after(event=Control(user="ana", action=action, value="salt pots"))
            assert (b"salt" in await ana.get(OWN_ROUTINES_KEY)) == bool(titles)
            assert await ana.follows() == titles

        await cli("forget", "--word", "salt", "--yes", **env)
        assert routine.exists() and not accept.exists() and await ana.follows() == []
        assert not [path for path in stored_files(shared) if b"salt kiln" in path.read_bytes()]
        await ana.after(lambda: write_private(routine, ROUTINE.format("wood")))
        assert await ana.follows() == ["Fire the wood kiln"]
        await ana.after(lambda: routine.rename(routine.with_suffix(".old")))
        assert await ana.follows() == []
        await ana.after(lambda: write_private(routine, ROUTINE.format("wood")))

    ana.seen.stop()
    ben.seen.stop()
    await shared.run("remove", "ana", "--yes")
    await eventually(lambda: not any(b"wood kiln" in p.read_bytes() for p in stored_files(shared)))
    assert "Traceback" not in shared.log(), shared.log()


def stored_files(shared):
    return (shared.folder / "node-1" / "data").rglob("*.blk")
