"""`forget`, retention and `export` reach memory, which outlives the stream."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from proactive_admin.erasing.due import erase_due
from proactive_admin.erasing.preview import listing
from proactive_admin.export import document
from proactive_memory.api import Store, entry_of, folder_of
from proactive_memory.service import serve
from proactive_runtime.first_run import FirstRun, note_first_run
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Content, Control, Decision, Result
from tests.memory.entries import filler
from tests.memory.test_store import overwritten
from tests.privacy.person import forget, on_disk

NOW = datetime.now(UTC)


def ago(days):
    return NOW - timedelta(days=days)


def reading(title, text, days=60, app="Firefox", site="ponds.example"):
    about = {"title": title, "url": f"https://{site}/{len(title)}", "time": ago(days)}
    seen = Activity(source="web", app=app, text=f"Read “{title}”", **about)
    return seen, Content(text=text, cause=seen.id, **about)


def remember(home, *messages, user="me"):
    store = Store(folder_of(home, user))
    store.add(map(entry_of, messages))
    return store


def ids(store):
    return {entry.id for entry in store.entries()}


async def listed(bus, home, **scope):
    going = await listing(bus, Settings(), home, Control(action="forget", **scope))
    return [(thing.what, thing.text) for thing in going.things]


@pytest.mark.parametrize(
    ("scope", "goes"),
    [
        ({"value": "axolotl"}, {"page text"}),
        ({"value": "newts"}, {"activity", "page text"}),
        ({"value": "ponds.example"}, {"activity", "page text"}),
        ({"app": "Vivaldi"}, {"activity", "page text"}),
        ({"since": ago(61), "until": ago(59)}, {"activity", "page text"}),
    ],
)
async def test_what_only_memory_holds_is_listed_and_just_that_goes(bus, home, scope, goes):
    seen, page = reading("Newts", "An axolotl keeps its gills.", app="Vivaldi")
    others = reading("Kettles", "Vivaldi wrote of no axolotls.", 30, site="tea.example")
    store = remember(home, seen, page, *others)
    things = {"activity": seen.text, "page text": "Newts"}
    assert await listed(bus, home, **scope) == [each for each in things.items() if each[0] in goes]
    (counts,) = await forget(bus, home, **scope)
    assert +counts == dict.fromkeys(goes, 1)
    assert ids(store) == {each.id for each in (*others, *([] if "activity" in goes else [seen]))}
    assert on_disk(home, "gill") == set()


async def test_a_selection_without_an_activity_goes_with_its_app(bus, home):
    filed, waiting, other = (
        Content(form="selection", text=text, details={"app": app})
        for text, app in (("An axolotl.", "Vivaldi"), ("A newt.", "Vivaldi"), ("Tea.", "Firefox"))
    )
    store = remember(home, filed, other)
    await bus.publish(waiting)
    await forget(bus, home, app="Vivaldi")
    assert ids(store) == {other.id}
    assert on_disk(home, "axolotl") == on_disk(home, "newt") == set()


async def test_an_export_cannot_steer_a_terminal(bus, home):
    text = "Zoë\x9b2J\u202egnp.exe\x1b[0m"
    remember(home, Content(text=text))
    written = "".join([part async for part in document(bus, Settings(), home)])
    assert json.loads(written)["memory"][0]["data"]["text"] == text
    assert "Zoë" in written and all(line.isprintable() for line in written.split("\n"))


async def test_what_memory_has_not_filed_yet_is_listed_alike_and_never_comes_back(
    bus, home, run_service
):
    messages = [*reading("Newts", "They keep gills.", 0), *reading("Kettles", "They sing.", 0)]
    for message in messages:
        await bus.publish(message)
    order = Control(action="forget", value="newts")
    unfiled = await listing(bus, Settings(), home, order)
    store = remember(home, *messages[:2])
    assert await listing(bus, Settings(), home, order) == unfiled
    assert unfiled.counts == {"activity": 1, "page text": 1}
    await bus.publish(Control(action="pause"))
    await forget(bus, home, value="newts")
    await run_service(serve)
    await bus.drained("me", ["memory"])
    assert ids(store) == {each.id for each in messages[2:]}, "a later pause hides nothing earlier"
    assert on_disk(home, "gill") == set()


async def test_a_result_goes_with_its_offer_also_when_only_memory_and_a_file_are_left(bus, home):
    seen, _ = reading("Breeding crested newts", "", 120)
    text = "Notes on “Breeding crested newts”: keep the water cool."
    result = Result(offer_id="o1", ok=True, title="Notes", text=text, time=ago(119))
    recent = Result(offer_id="o2", ok=True, title="A list", text="Buy gravel.")
    store = remember(home, seen, result, recent)
    (home.folder("results") / "notes.md").write_text(f"# Notes\n\n{text}")
    assert ("result", "Notes") in await listed(bus, home, value="ponds.example")
    await forget(bus, home, value="ponds.example")
    assert ids(store) == {recent.id} and on_disk(home, "water cool") == set()

    asked = Control(action="revise", offer_id="o2", value="Add a heron")
    await bus.publish(asked)
    await forget(bus, home, value="heron")
    assert ids(store) == set()


async def test_everything_takes_every_name_and_any_clock_but_leaves_the_first_run(bus, home):
    note_first_run(home)
    began = (home.data / "first-run.json").read_bytes()
    away = Activity(source="afk", text="Left", away=True, time=ago(40))
    stores = [
        remember(home, *reading("Newts", "Gills."), *reading("Toads", "Gills.", -2), away),
        remember(home, *reading("Frogs", "Gills."), user="earlier"),
    ]
    exported = json.loads("".join([part async for part in document(bus, Settings(), home)]))
    assert [row["data"]["text"] for row in exported["memory"]].count("Gills.") == 2
    (earlier,) = exported["former_users"]
    assert (earlier["user"], earlier["memory"][0]["data"]["title"]) == ("earlier", "Frogs")
    await forget(bus, home, everything=True)
    assert [ids(store) for store in stores] == [set(), set()] and on_disk(home, "gill") == set()
    assert (home.data / "first-run.json").read_bytes() == began


async def test_retention_keeps_to_the_days_the_files_days_and_the_size(bus, home):
    (home.data / "first-run.json").write_text(FirstRun(time=ago(200)).model_dump_json())
    kept = reading("Kettles", "They sing.", 170)
    result = Result(offer_id="o", ok=True, text="Buy gravel.", time=ago(40))
    store = remember(home, *reading("Newts", "Gills.", 190), *kept, result)
    earlier = remember(home, *reading("Frogs", "Gills.", 190), user="earlier")
    said = []
    await erase_due(bus, Settings(retention={"file_days": 30}), home, said.append, sweep=True)
    assert said == ["Retention erased 5 entries of memory."]
    assert (ids(store), ids(earlier)) == ({each.id for each in kept}, set())
    assert on_disk(home, "gill") == on_disk(home, "gravel") == set()

    store.add(filler(600, ago(1)))
    untouched = store.path.stat().st_mtime_ns
    await erase_due(bus, Settings(), home, said.append, sweep=True)
    assert store.path.stat().st_mtime_ns == untouched
    await erase_due(bus, Settings(memory={"max_mib": 1}), home, said.append, sweep=True)
    assert 2**19 < store.path.stat().st_size <= 2**20 and kept[1].id not in ids(store)


@pytest.mark.parametrize(
    "damage",
    [
        *(overwritten(*pages) for pages in [(0,), (2, 3), range(4, 20)]),
        lambda whole: whole.replace(b"has gills", b"has \xffills"),
    ],
)
async def test_a_damaged_file_keeps_no_forgotten_word(bus, home, seen, damage):
    store = Store(folder_of(home, "me"))
    store.add([*filler(60, ago(9)), entry_of(reading("Newts", "An axolotl has gills.")[1])])
    store.path.write_bytes(damage(bytearray(store.path.read_bytes())))
    assert on_disk(home, "axolotl")
    await forget(bus, home, value="axolotl")
    assert on_disk(home, "axolotl") == set()
    store.check()
    assert "could be read" in (await seen.wait(Decision, code="memory_damaged")).reason


async def test_what_waits_is_forgotten_though_the_database_was_deleted(bus, home):
    store = Store(folder_of(home, "me"))
    store.add_soon(entry_of(reading("Newts", "They keep gills.")[1]))
    store.path.unlink()
    await forget(bus, home, value="newts")
    assert not any(b"gills" in file.read_bytes() for file in store.folder.iterdir())
