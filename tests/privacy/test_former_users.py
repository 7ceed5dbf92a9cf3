"""What a home kept under an earlier `user` is still its person's. Nobody else's is."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from proactive_admin.erasing import due
from proactive_admin.erasing.preview import listing
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Control
from tests.privacy.person import on_disk
from tests.privacy.test_saved_homes import ARCHIVES, unpack


async def lived_as(bus, home, user, *texts):
    await bus.enrol(user)
    for text in texts:
        await bus.publish(Activity(user=user, source="web", text=text))
    (home.folder("reminders", user) / "a.json").write_text(json.dumps({"text": texts[0]}))


async def erase(bus, settings, home, **scope):
    said, order = [], Control(action="forget", **scope)
    await due.erase_due(bus, settings, home, said.append, order=order)
    return "\n".join(said)


async def test_on_the_homes_own_bus_every_scope_and_retention_reach_them(bus, home, monkeypatch):
    await lived_as(bus, home, "ann", "Read zorblat", "Baked bread")
    await lived_as(bus, home, "me", "Read more zorblat")
    own = Settings()

    going = await listing(bus, own, home, Control(action="forget", value="zorblat"))
    assert going.summary == "This erases 2 activities and 2 reminders." and "ann" in going.notes[0]
    assert "Erased 2 activities and 2 reminders." in await erase(bus, own, home, value="zorblat")
    assert on_disk(home, "zorblat") == set() and on_disk(home, "bread")

    class NextYear(datetime):
        @classmethod
        def now(cls, tz):
            return datetime.now(UTC) + timedelta(days=365)

    monkeypatch.setattr(due, "datetime", NextYear)
    await due.erase_due(bus, own, home, lambda _: None, sweep=True)
    assert on_disk(home, "bread") == set()


async def test_on_a_named_bus_another_name_is_another_person(bus, home, nats_url):
    await lived_as(bus, home, "ben", "Read zorblat")
    said = await erase(bus, Settings(nats={"url": nats_url}), home, everything=True)
    assert "Erased nothing" in said and "under another `user`" in said
    assert [message.text async for _, message in bus.history("ben")] == ["Read zorblat"]


class TestAfterAChange:
    @pytest.fixture
    def bus_home(self, tmp_path):
        return Home.at(tmp_path / "shared")

    @pytest.mark.slow
    @pytest.mark.parametrize("bus_too", [False, True], ids=["of user", "of user and bus"])
    async def test_export_and_everything_reach_a_saved_home(self, bus, home, cli, bus_too):
        async def run(*args):
            named = {} if bus_too else {"PROACTIVE_NATS__URL": "own"}
            return (await asyncio.to_thread(cli, *args, PROACTIVE_USER="ann", **named)).stdout

        unpack(ARCHIVES[-1], home)
        await bus.publish(Activity(source="web", text="Another person's"))
        export = json.loads(await run("export"))
        (former,) = export["former_users"]
        assert (export["user"], former["user"]) == ("ann", "me")
        assert "marmalade" in str(former["messages"]) and "Keeps bees" in str(former["keys"])
        places = {tuple(row["path"].split("/")[:2]) for row in former["files"]}
        assert places == {("reminders", "me"), ("disclosures", "me")}
        assert "Another person" not in str(export)

        assert "Keeps bees" in await run("forget", "--everything", "--dry-run")
        assert "2 personas" in await run("forget", "--everything", "--yes")
        assert on_disk(home, "marmalade") == on_disk(home, "Keeps bees") == set()
        assert not list(home.data.glob("reminders/*/*"))
        assert len([message async for message in bus.history("me")]) == 1
