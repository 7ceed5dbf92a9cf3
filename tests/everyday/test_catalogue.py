"""The twenty as a set, and the small ones."""

import json
import subprocess
import sys

import pytest

from proactive_executor import calls
from proactive_executor.tool import ToolError
from proactive_executor.toolbox import Toolbox
from proactive_runtime.settings import Settings
from tests.everyday.calling import BY_NAME


async def test_all_are_registered_and_each_that_is_not_ready_names_its_fix():
    listed = {tool.name: tool for tool in (await Toolbox(Settings()).listing()).tools}
    fixes = {name: listed[name].fix for name in BY_NAME if not listed[name].ready}
    expected = {
        "get_current_gps_coordinates": "tools.place",
        "check_bus_schedule": "tools.timetables",
        "google_search": "tools.services.searxng",
        "get_health_data": "tools.health_files",
        "vllm": "tools.vision.base_url",
        "play_music": "desktop session",
    }
    assert fixes.keys() == expected.keys()
    assert all(expected[name] in fix for name, fix in fixes.items())
    changing = {name for name in BY_NAME if listed[name].effect == "change"}
    assert changing == {"add_to_agenda", "add_meeting", "send_email", "set_timer", "play_music"}


def test_listing_loads_no_big_library():
    code = "import sys, proactive_executor.tools.everyday; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"icalendar", "recurring_ical_events", "dbus_fast", "openai", "requests"} & {*loaded}


def test_the_benchmarks_training_calls_fit_the_tools(shared_data):
    samples = json.loads((shared_data / "contextagentbench" / "cab_train.json").read_bytes())
    plans = [sample["Tools"] for sample in samples.values()]
    steps = [step for plan in plans if _is_json(plan) for step in json.loads(plan)]
    refused = []
    for step in steps:
        args = step["parameters"] if isinstance(step["parameters"], dict) else {}
        try:
            calls.validate(BY_NAME[step["name"]], args)
        except ToolError:
            refused.append(args)
    assert len(steps) > 600
    # Rides to "None", and one call with a reference in place of an argument's name.
    assert all("None" in args.values() or "$RESULT" in "".join(args) for args in refused)


def _is_json(text):
    try:
        return bool(json.loads(text))
    except ValueError:
        return False


async def test_the_time(call):
    assert (
        await call("get_current_datetime")
    ).text == "It is Wednesday 25 March 2026, 10:00 (CET)."


@pytest.mark.parametrize(
    ("duration", "rings"),
    [
        ("1 hour 45 minutes", "2026-03-25T11:45:00+01:00"),
        ("in ten minutes", "2026-03-25T10:10:00+01:00"),
        ("7:00 AM tomorrow", "2026-03-26T07:00:00+01:00"),
        ("96 hours", "2026-03-29T11:00:00+02:00"),
    ],
)
async def test_a_timer_is_handed_to_the_service_to_keep(call, duration, rings):
    assert (await call("set_timer", duration=duration)).reminder.at.isoformat() == rings


@pytest.mark.parametrize("duration", ["10", "tomorrow", "today at 9 am", "at eight"])
async def test_an_unclear_or_past_timer_is_refused(call, duration):
    with pytest.raises(ToolError, match=r"45 minutes|has passed|morning or evening"):
        await call("set_timer", duration=duration)


@pytest.mark.parametrize(
    ("name", "args", "ending"),
    [
        ("book_uber", {"destination": "A&B"}, "setPickup&dropoff[formatted_address]=A%26B"),
        (
            "book_uber",
            {"current_location": "Gare", "destination": "Zoo"},
            "pickup[formatted_address]=Gare&dropoff[formatted_address]=Zoo",
        ),
        ("search_rednote", {"query": "茶 {query}"}, "keyword=%E8%8C%B6%20%7Bquery%7D"),
        ("get_online_product_price", {"product_name": "tent)"}, "q=tent%29"),
        ("query_stock", {"stock_code": "../X", "date": "current_date"}, "quote/..%2FX/history/"),
    ],
)
async def test_a_link_tool_gives_a_link_and_says_so(call, name, args, ending):
    output = await call(name, **args)
    assert output.fields["url"].endswith(ending)
    assert "only a link" in output.text
    assert "link" in BY_NAME[name].description
