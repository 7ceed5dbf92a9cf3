import sys
from datetime import UTC, datetime, timedelta
from importlib.resources import files

import pytest
import tzlocal

from proactive_runtime.settings import Settings
from proactive_runtime.settings.tools import CalendarSettings
from proactive_schemas import Activity, Control, Decision
from proactive_sensor.privacy import Privacy
from proactive_sensor.senses.calendar import news
from proactive_sensor.senses.roster import check_senses
from proactive_sensor.senses.upcoming import Upcoming
from proactive_toolkit.agenda import Event, add_event

NOW = datetime(2026, 3, 10, 9, tzinfo=UTC)
LEAD = timedelta(minutes=10)


def event(title, minutes, now=NOW, length=30, **fields):
    start = now + timedelta(minutes=minutes)
    return Event(title, title, start, start + timedelta(minutes=length), **fields)


def told(*events, privacy=None):
    return [activity.text for activity in news(events, NOW, LEAD, privacy or Privacy())]


def test_only_busy_events_about_to_begin_are_near():
    assert told(
        event("Begun", -30),
        event("Budget", 5, location="Room 2"),
        event("Optional", 6, busy=False),
        event("Later", 35),
    ) == ["“Budget” begins at 09:05 (Room 2)"]


def test_a_clash_names_no_event_that_the_rules_would_hide():
    budget, acme = event("Budget", 60), event("Acme visit", 75)
    assert told(budget, acme) == ["“Budget” clashes with “Acme visit” on Tuesday at 10:15"]
    assert told(budget, acme, privacy=Privacy(["acme"])) == []
    assert told(budget, event("My biopsy results", 75)) == []


async def test_each_event_is_told_once_and_a_broken_sense_stops_no_other(
    sensing, bus, seen, home, tmp_path
):
    now = datetime.now(UTC).replace(microsecond=0)
    senses = {"calendar": {"refresh_seconds": 0.05}, "audio": {"folder": tmp_path / "missing"}}

    def add(title, minutes):
        add_event(CalendarSettings(), home, event(title, minutes, now, length=1), now)

    await bus.publish(Control(action="exclude", value="acme"))
    add("Acme visit", 4)
    add("Budget", 6)
    async with sensing(**senses):
        await seen.wait(Activity, title="Budget")
        assert "There is no folder" in (await seen.wait(Decision, code="sense_failed")).reason
    async with sensing(**senses) as settings:
        add("Hiring", 8)
        await seen.wait(Activity, title="Hiring")
    assert [activity.title for activity in seen.all(Activity)] == ["Budget", "Hiring"]
    findings = await check_senses(settings, home)
    assert [(f.part, f.status) for f in findings] == [("calendar", "ok"), ("audio", "fail")]


@pytest.mark.skipif(sys.platform == "win32", reason="its zone is never a file")
async def test_files_are_read_where_the_system_gives_its_zone_as_a_file(
    home, tmp_path, monkeypatch
):
    (path := tmp_path / "localtime").write_bytes(
        files("tzdata").joinpath("zoneinfo/Asia/Tokyo").read_bytes()
    )
    monkeypatch.setenv("TZ", f":{path}")
    monkeypatch.delenv("PROACTIVE_TIMEZONE", raising=False)
    monkeypatch.setattr(tzlocal, "get_localzone", tzlocal.utils._tz_from_env)
    settings = Settings()
    add_event(CalendarSettings(), home, budget := event("Budget", 5), NOW)
    (found,) = await Upcoming(settings, home).events(NOW.astimezone(settings.zone))
    assert (found.start, found.end, f"{found.start:%H:%M}") == (budget.start, budget.end, "18:05")
