"""A search is answered from what was read, unless they have the answer already."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from proactive_executor.recalling.passage import _preview, _surroundings
from proactive_executor.recalling.quoting import quoted
from proactive_memory.api import Models
from proactive_runtime.settings import Settings
from tests.executor.past import Past
from tests.harness.stack import run_cli

GAUGE = """The gauge sends a reading every six minutes, and keeps a week of them.

To correct its clock, run gaugectl --sync-time while it is on the shore network.

Its battery lasts about 14 months."""
KILN = "A bisque firing reaches about 1000 degrees. Let the kiln cool for a day before opening it."
KNOTS = "A bowline makes a loop that does not slip. A cleat hitch holds a boat to the dock."
HISTORY = "The first gauges were wooden staffs, which a keeper read by eye and wrote down. " * 12
MANUAL = f"# Tide gauge manual\n\n{HISTORY}\n\n{HISTORY}\n\n## Upkeep\n\n{GAUGE}"
CLOCK, UNANSWERED = "tide gauge correct clock", "tide gauge waterproof rating"


@pytest.fixture(scope="module")
def models():
    models = Models(Settings())
    models.fetch()
    return models


def read_on_monday(past):
    for title, text in (("Tide gauge manual", GAUGE), ("Firing", KILN), ("Knots", KNOTS)):
        past.reads(title, text)
    past.on(2)


def test_a_replay_answers_wednesdays_search_from_mondays_page_and_no_other(home, tmp_path):
    read_on_monday(past := Past(home))
    past.does("Came back", source="afk", away=False)
    for query in (UNANSWERED, "how do I set the time on the tide gauge?", "kiln element price"):
        past.searches(query)
        past.does("Edited notes.md", seconds=600, source="editor")
    tap = tmp_path / "tap.jsonl"
    lines = ({"subject": m.subject, "data": m.model_dump(mode="json")} for m in past.messages)
    tap.write_text("\n".join(map(json.dumps, lines)))
    played = map(json.loads, run_cli("replay", tap, "--json").stdout.splitlines())
    [offer] = [each["data"]["offer"] for each in played if ".notice." in each["subject"]]
    assert "gaugectl `--sync-time`" in offer["preview"] and "set the time" in offer["title"]
    assert offer["preview"].endswith("From “Tide gauge manual”, read Monday 2 March.")
    assert [source["id"] for source in offer["sources"]] == [past.messages[1].id]


@pytest.mark.parametrize("missing", [[], ["reranker"], ["reranker", "encoder"]])
async def test_a_tiny_memory_answers_with_or_without_its_models(home, models, monkeypatch, missing):
    for name in missing:
        monkeypatch.setattr(models, name, lambda: None)
    read_on_monday(past := Past(home, models))
    assert "--sync-time" in (await past.answer(CLOCK)).preview
    for query in (UNANSWERED, "tide gauge manual", "postgres correct clock"):
        assert not await past.answer(query)


async def test_a_skimmed_page_has_it_further_down(home, models):
    past = Past(home, models)
    past.reads("Tide gauge manual", MANUAL, seconds=12)
    found = await past.answer(CLOCK)
    assert found.kind == "further_down" and "--sync-time" in found.preview
    assert found.preview.endswith("in “Tide gauge manual” (Monday 2 March), under “Upkeep”.")


@pytest.mark.parametrize(("text", "seconds"), [(MANUAL, 240), (GAUGE, 12)], ids=["read", "top"])
async def test_what_was_just_read_is_told_only_if_they_ask(home, models, text, seconds):
    past = Past(home, models)
    past.reads("Tide gauge manual", text, seconds)
    assert not await past.answer(CLOCK)
    assert "--sync-time" in (await past.answer(CLOCK, requested=True)).preview


async def test_an_error_is_answered_by_a_page_and_not_by_the_code_that_raises_it(home, models):
    past, error = Past(home, models), "gaugectl: error: the calibration table is stale"
    past.edits("check.py", 'if old:\n    fail("the calibration table is stale")\n')
    past.on(1)
    assert not await past.fix("gaugectl read", error)
    advice = 'If gaugectl says "the calibration table is stale", run gaugectl rezero at low tide.'
    past.reads("Troubleshooting", f"{GAUGE}\n\n{advice}")
    past.on(2)
    found = await past.fix("gaugectl read", error)
    assert "gaugectl rezero" in found.preview and "stale" not in found.title


async def test_the_answer_comes_before_what_stands_above_it(home, models, monkeypatch):
    monkeypatch.setattr(models, "reranker", lambda: None)
    past, price = Past(home, models), "A bicycle on the ferry costs 4 euros, and must be booked."
    above = "The ferry leaves from the north quay, where tickets are sold."
    past.reads("Ferry notes", f"{above}\n\n{price}\n\nDogs stay on deck.")
    past.on(2)
    preview = (await past.answer("ferry bicycle ticket price")).preview
    assert preview.startswith(price) and "north quay" in preview


def test_a_long_preview_ends_with_a_whole_sentence():
    assert _preview(HISTORY, "From it.").endswith("wrote down.\n\nFrom it.")


def test_the_context_is_the_rest_of_the_section():
    before, answer, after = GAUGE.split("\n\n")
    page = f"# Past\n\n{KNOTS}\n\n## Upkeep\n\n{GAUGE}\n\n## Kiln\n\n{KILN}"
    start, last = page.index(answer), page.index(KILN)
    around = _surroundings(page, start, start + len(answer), answer)
    assert around == ["## In context", before, "…", after]
    assert _surroundings(page, last, len(page), KILN) == []


def test_identifiers_are_code_and_never_escaped():
    said = quoted("Define __init__ with *args, or pass --dry-run to [it](https://a.example).")
    assert said == "Define `__init__` with `*args`, or pass `--dry-run` to it."


def test_a_full_stop_after_code_stays_a_full_stop():
    assert quoted("It is in `gauge.yaml`.") == "It is in `gauge.yaml`."


def test_an_example_without_fences_keeps_its_lines():
    example = 'rows = [\n    ("row1",),\n]\n# cur is a cursor\ncur.executemany(SQL, rows)'
    said = quoted(f"As in this\nwrapped line:\n\n{example}")
    assert said == f"As in this wrapped line:\n\n```\n{example}\n```"


@given(st.lists(st.sampled_from([*"`\\*[]()<>#! \n", "a", "```\n", "<b>", "](h://x)", "1. "])))
def test_a_quotation_stays_text(pieces):
    blocks = MarkdownIt().parse(quoted("".join(pieces)))
    kinds = {token.type for block in blocks for token in (block, *(block.children or ()))}
    assert kinds <= {"paragraph_open", "paragraph_close", "inline", "text", "code_inline", "fence"}
