"""The icon: what it shows, and the real service on a real session bus with a panel of ours."""

import asyncio
import os
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from structlog.testing import capture_logs

from proactive_notifier.checks import checks
from proactive_notifier.inbox.card import Card
from proactive_notifier.inbox.cards import card_key
from proactive_notifier.tray.glance import MAX_LABEL, MAX_OFFERS, glance_at
from proactive_notifier.tray.picture import SIZE, argb
from proactive_runtime.process import presence
from proactive_runtime.settings import load_settings
from proactive_schemas import Confirm, Control, Offer
from proactive_toolkit.steering import Pause, Steering
from tests.harness.bus import eventually

NOW = datetime(2026, 5, 4, 10, tzinfo=ZoneInfo("Asia/Tokyo"))
WATCHER, ITEM = "org.kde.StatusNotifierWatcher", "org.kde.StatusNotifierItem"


def card(title="An offer", **fields):
    return Card(Offer(title=title), title, NOW, **fields)


def paused(**time):
    return Steering(pause=Pause(until=(NOW + timedelta(**time)).astimezone(UTC) if time else None))


@pytest.mark.parametrize(
    ("steering", "health", "look", "state", "switch"),
    [
        (Steering(), {}, "watching", "Watching", "pause"),
        (paused(), {"is_blind": True}, "paused", "Paused", "resume"),
        (paused(hours=1), {}, "paused", "Paused until 11:00", "resume"),
        (paused(days=3), {}, "paused", "Paused until 2026-05-07", "resume"),
        (paused(seconds=-1), {}, "watching", "Watching", "pause"),
        (paused(), {"stopped": ["agent"]}, "unwell", "Paused", "resume"),
        (Steering(), {"stopped": ["sensor", "agent"]}, "unwell", "Not watching", "pause"),
        (Steering(), {"stopped": ["bus"]}, "unwell", "Not working", "pause"),
        (Steering(), {"is_blind": True}, "unwell", "Cannot see your windows", "pause"),
    ],
)
def test_the_state_at_a_glance(steering, health, look, state, switch):
    glance = glance_at(steering, [], NOW, **health)
    assert (glance.look, glance.state, glance.switch.control) == (look, state, switch)


def test_only_what_has_been_put_to_the_person_is_listed():
    quiet = [card(note="Waits for a break."), card(stage="held"), card(stage="missed")]
    assert glance_at(Steering(), quiet, NOW) == glance_at(Steering(), [], NOW)
    confirm = Confirm(offer_id="o", step=0, tool="send_email", args_hash="h")
    cards = [card("Send", stage="working", confirm=confirm)]
    cards += [card(f"{n}\n\u202e<b>" + "x" * 100) for n in range(9)]
    glance = glance_at(Steering(), cards, NOW)
    labels = [entry.label for entry in glance.menu if entry.page.startswith("/offers")]
    assert (glance.look, glance.tooltip) == ("offering", "Proactive: Watching")
    assert len(labels) == MAX_OFFERS and labels[0] == "Send"
    assert labels[1].startswith("0 <b>x") and len(labels[1]) == MAX_LABEL


class Panel:
    """The host's side of freedesktop.org's StatusNotifierItem, and of Canonical's dbusmenu."""

    def __init__(self, bus):
        self.bus, self.items = bus, []

    def take(self, message):
        from dbus_fast import Message, Variant

        if message.member == "RegisterStatusNotifierItem":
            self.items.append(message.body[0])
            return Message.new_method_return(message)
        if message.body == [WATCHER, "IsStatusNotifierHostRegistered"]:
            return Message.new_method_return(message, "v", [Variant("b", True)])
        return None

    async def interface(self, path, name):
        service = (await eventually(lambda: self.items, "an item"))[-1]
        described = await self.bus.introspect(service, path)
        return self.bus.get_proxy_object(service, path, described).get_interface(name)

    async def item(self):
        return await self.interface("/StatusNotifierItem", ITEM)

    async def click(self, label):
        from dbus_fast import Variant

        menu = await self.interface(await (await self.item()).get_menu(), "com.canonical.dbusmenu")

        async def ids():
            _, (_, _, entries) = await menu.call_get_layout(0, -1, [])
            return [each.value[0] for each in entries if each.value[1]["label"].value == label]

        [id_] = await eventually(ids, f"{label!r} in the menu")
        await menu.call_event(id_, "clicked", Variant("i", 0), 0)


@asynccontextmanager
async def running_panel():
    from dbus_fast.aio import MessageBus

    panel = Panel(await MessageBus().connect())
    panel.bus.add_message_handler(panel.take)
    await panel.bus.request_name(WATCHER)
    try:
        yield panel
    finally:
        await panel.bus.release_name(WATCHER)
        panel.bus.disconnect()


@pytest.fixture
def session(desktop, monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", desktop.env["DBUS_SESSION_BUS_ADDRESS"])


async def test_a_panel_that_comes_late_or_again_shows_and_steers(session, start, seen, monkeypatch):
    opened, others = [], ("sensor", "memory", "agent", "reward", "executor")
    running = [{"name": name, "pid": os.getpid()} for name in others]
    monkeypatch.setattr(presence, "present", lambda _: running)
    monkeypatch.setattr("proactive_notifier.tray.keeper.LONGEST_SILENCE", 0.1)
    monkeypatch.setattr("webbrowser.open", opened.append)
    notifier = await start(notifier={"toasts": False})

    async def looks(look):
        wanted = [(SIZE, SIZE, argb(look))]

        async def is_so():
            return [tuple(each) for each in await item.get_icon_pixmap()] == wanted

        await eventually(is_so, look)

    async with running_panel() as panel:
        item, redrawn = await panel.item(), []
        item.on_new_icon(lambda: redrawn.append(True))
        await looks("watching")
        await panel.click("Pause for an hour")
        pause = await seen.wait(Control, action="pause")
        assert abs(pause.until - pause.time - timedelta(hours=1)) < timedelta(seconds=5)
        await looks("paused")
        assert redrawn and (await item.get_title()).startswith("Proactive: Paused until")
        await item.call_secondary_activate(0, 0)
        await looks("watching")

    async with running_panel() as panel:
        item = await panel.item()
        offer = (await notifier.offer("Mend test_login")).offer
        await looks("offering")
        await panel.click("Mend test__login")
        await eventually(lambda: opened)
        await item.call_activate(0, 0)
        pages = [f"/offers/{card_key(offer.id)}", "/"]
        await eventually(lambda: opened == [notifier.address.url(page) for page in pages])
        running[0]["trouble"] = "down"
        await looks("unwell")


@pytest.mark.parametrize("settings", [{"mode": "demo"}, {"notifier": {"tray": False}}])
async def test_there_is_no_icon_in_a_demo_or_when_it_is_off(session, start, settings):
    async with running_panel() as panel:
        await (await start(**settings)).showing("Proactive")
        await asyncio.sleep(0.3)
        assert not panel.items


async def test_without_a_session_nothing_is_said(start):
    with capture_logs() as logs:
        await (await start(notifier={"toasts": False})).offer()
    assert not [log for log in logs if log["log_level"] in ("warning", "error")]


async def test_the_doctor_says_what_it_found(desktop, home, monkeypatch):
    async def found():
        _, tray, *_ = await checks(load_settings(home), home)
        assert (tray.part, tray.status) == ("tray", "ok")
        return tray.detail

    monkeypatch.setenv("PROACTIVE_NOTIFIER__TOASTS", "false")
    assert "no desktop session" in await found()
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", desktop.env["DBUS_SESSION_BUS_ADDRESS"])
    assert "AppIndicator" in await found()
    async with running_panel():
        assert "Found" in await found()
