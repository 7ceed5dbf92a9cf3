"""Judging only the candidates takes exactly what judging everything would."""

import json

import pytest

from proactive_admin.erasing import candidates
from proactive_admin.erasing.forgetting import Forgetting
from proactive_admin.erasing.history import History, text_of
from proactive_admin.erasing.sieve import clue, holds, letters_of
from proactive_gym.bench.load.lived_in import Page, made_up_history
from proactive_memory.api import Store, entry_of, folder_of
from proactive_runtime.bus import stream_name
from proactive_runtime.bus.internals.skimming import skim
from proactive_runtime.settings import load_settings
from proactive_schemas import Activity, Content, Control
from proactive_toolkit.mentions import Name
from tests.privacy.person import forget, on_disk


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("lodz", "Trains to ŁÓDŹ"),
        ("кот", "“Кот” спит"),
        ("strasse", "Die Straße"),
        ("falcon", "ｆａｌｃｏｎ"),
        ("falcon", "fal\N{SOFT HYPHEN}con"),
        ("project falcon", "Project_Falcon"),
        ("café", "https://example.org/caf%C3%A9"),
        ("café", "Le caf&eacute;"),
        ("café", 'He said "caf\\u00e9"'),
        ("bücher.example", "https://XN--bcher-kva.example/"),
        ("バス", "バスの時刻表"),
        ("c++", "one\nC++"),
    ],
)
def test_the_sieve_lets_every_spelling_through(typed, text):
    name, message = Name(typed), {"text": text}
    as_json = [json.dumps(message, ensure_ascii=escaped) for escaped in (True, False)]
    for data in (text.encode(), *map(str.encode, as_json), as_json[1].encode("utf-16")):
        assert name.found_in(text_of(data))
        assert any(holds(letters_of(data), clue(pieces)) for pieces in name.clues), data


async def test_the_same_goes_as_if_all_were_judged(bus, home, monkeypatch):
    page = Page()
    history = made_up_history("me", 500, [page])
    Store(folder_of(home, "me")).add(filter(None, map(entry_of, history)))
    for message in history[100:]:  # the stream has lost the first to retention
        if not isinstance(message, Content):
            await bus.publish(message)
    bus.copying.home = home
    told = [each for each in history if isinstance(each, Activity)]
    searches = [each.query.split()[0] for each in told if each.query]
    titles = [each.title.split()[0] for each in told if each.title]

    async def going(value):
        work = Forgetting(bus, load_settings(home), home)
        found = await work.preview(Control(action="forget", value=value))
        return found.ids, found.counts, len(work.history._entries)

    for value in (page.site, page.in_text, searches[0], searches[-1], titles[0], titles[-1]):
        *narrowed, parsed = await going(value)
        with monkeypatch.context() as patch:
            patch.setattr(candidates, "MOST_CLUES", -1)
            *whole, everything = await going(value)
        assert narrowed == whole and narrowed[0]
        assert value != page.in_text or parsed < everything / 4


async def test_the_servers_files_hold_what_it_would_send(bus, home):
    for number in range(12):
        await bus.publish(Activity(source="web", text=f"Read page {number}"))
    await bus.js.publish("proactive.activity.me", b"without headers")
    history = History(bus, "me")
    for sequence in (1, 5):
        await history.erase_at(sequence)
    records = await skim(bus, home.data / "bus", stream_name("me"))
    sent = [(entry.sequence, entry.payload) for entry in await history.entries()]
    assert [(record.sequence, record.payload) for record in records] == sent
    assert await skim(bus, home.data / "elsewhere", stream_name("me")) is None


async def test_what_waits_to_be_filed_is_forgotten_too(bus, home):
    store = Store(folder_of(home, "me"))
    for text in ("An axolotl has gills.", "A newt has lungs."):
        store.add_soon(entry_of(Content(text=text)))
    assert on_disk(home, "axolotl")
    await forget(bus, home, value="axolotl")
    assert not on_disk(home, "axolotl")
    assert [entry.text for entry in store.entries()] == ["A newt has lungs."]


async def test_a_word_that_damage_has_parted_from_its_index_goes(bus, home):
    store = Store(folder_of(home, "me"))
    store.add([entry_of(Content(text="An axolotl has gills."))])
    damaged = store.path.read_bytes().replace(b"axolotl gill", b"axolotm gill")
    assert damaged != store.path.read_bytes()
    store.path.write_bytes(damaged)
    await forget(bus, home, value="axolotl")
    assert not on_disk(home, "axolot")
