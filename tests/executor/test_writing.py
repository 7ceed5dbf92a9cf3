import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proactive_executor.tool import Output, Source, ToolError
from proactive_executor.writing.comparison import comparison
from proactive_executor.writing.diagnosis import diagnosis
from proactive_executor.writing.passages import passages
from proactive_executor.writing.summary import summary
from tests.executor.site import ARTICLES
from tests.fakes.model import FakeModel, Fault


def page(title, *paragraphs):
    return Source(
        title=title, url=f"https://pages.test/{len(title)}", content="\n\n".join(paragraphs)
    )


def quotes(text):
    return [(quote, int(number)) for quote, number in re.findall(r"“(.+?)” \[(\d)\]", text)]


GUIDES = [page(title, " ".join(sentences)) for title, sentences in ARTICLES.items()]
READ = [("read_pages", Output(text="", sources=GUIDES))]
MILLS = [
    page("Stone mill | Shop", "The stone mill is a hand mill.", "Weight | 9 kg", "Motor: None"),
    page("Steel mill | Shop", "The steel mill is an electric mill.", "weight | 4 kg"),
]


def test_a_summary_leads_with_the_answer_and_quotes_every_source_truly():
    found = quotes(summary(GUIDES, "why does my starter smell of acetone"))
    assert "smells of acetone" in found[0][0]
    assert {number for _, number in found} == {1, 2, 3, 4, 5}
    assert all(quote in GUIDES[number - 1].content for quote, number in found)


def test_a_correction_changes_what_leads_and_can_leave_things_out():
    assert "fridge" in quotes(summary(GUIDES, "acetone", "I meant the fridge"))[0][0]
    assert "acetone" not in summary(GUIDES, "starter smells", "leave out acetone")


def test_a_correction_can_ask_for_one_thing_only():
    found = quotes(summary(GUIDES, "starter", "Only the fridge, please"))
    assert found == [(ARTICLES["Storing a sourdough starter"][0], 4)]


MANUALS = [
    page(
        f"{name} oven",
        "Read the bakery oven manual before lighting the bakery oven.",
        f"{name} bakes {load} at once.",
        *(f"Bakery oven {name} rule {n}{n} covers part{n} and fault{n}." for n in range(rules)),
    )
    for name, load, rules in [
        ("Deck", "nine loaves", 1),
        ("Rack", "rolls", 9),
        ("Pit", "pies", 3),
    ]
]


def test_on_a_shared_subject_each_page_is_introduced_and_none_drowns_the_others():
    found = quotes(summary(MANUALS, "bakery oven"))
    assert {"Deck bakes nine loaves at once.", "Rack bakes rolls at once."} <= dict(found).keys()
    assert [number for _, number in found].count(2) <= 3
    assert "| **In brief** | Deck bakes nine loaves at once. |" in comparison(MANUALS, "ovens")


def test_only_whole_words_mark_a_sentence_as_narration():
    told = passages([page("A", "Bakers use rye flour.", "Figure 12 shows us rye flour.")])
    assert [passage.narrates for passage in told] == [False, True]


def test_a_title_line_in_a_text_file_is_no_part_of_a_sentence():
    text = "Bakery notes\nWe bake rye on Fridays, and we sell it at the market in\nLyon at dawn."
    [only] = passages([Source(title="notes.txt", content=text)])
    assert only.text == "We bake rye on Fridays, and we sell it at the market in Lyon at dawn."


def test_a_summary_says_when_its_sources_do_not_answer():
    assert "never mention “bicycle gears”" in summary(GUIDES, "bicycle gears")
    assert "Nothing in these sources matches “shorter”" in summary(GUIDES, "starter", "shorter")


def test_a_sentence_on_two_pages_is_quoted_once():
    same = "Salt slows the yeast and tightens the dough."
    pages = [page("A", same, "Salt goes in after the rest."), page("B", same, "Weigh salt twice.")]
    assert summary(pages, "salt yeast").count(same) == 1


def test_text_without_spaces_is_summarised():
    pages = [page("天然酵母", "酵母は毎日えさを与えます。冷蔵庫では二週間保存できます。")]
    assert quotes(summary(pages, "冷蔵庫"))[0] == ("冷蔵庫では二週間保存できます。", 1)


def test_abbreviations_and_versions_end_no_sentence():
    text = "Use wholemeal flour, e.g. Rye from mill 2.5 today. Then wait four whole hours."
    assert len(passages([page("A", text)])) == 2


@given(st.text("ab cde.\n#`|:-*漢字。", max_size=200), st.text(max_size=20))
def test_any_text_gives_an_answer_or_a_clear_refusal(content, question):
    pages = [page("One", content), page("Other", content[::-1])]
    for write in (summary, comparison, diagnosis):
        try:
            assert write(pages, question, question)
        except ToolError as error:
            assert str(error).endswith(".")


def test_a_comparison_lines_up_what_the_pages_share_and_invents_nothing():
    lines = comparison(MILLS, "stone or steel mill", "motor").splitlines()
    assert lines[0] == "|  | Stone mill [1] | Steel mill [2] |"
    assert "| **Weight** | 9 kg | 4 kg |" in lines
    assert "| **Motor** | None | — |" in lines


def test_one_source_is_no_comparison():
    with pytest.raises(ToolError, match="at least two"):
        comparison(MILLS[:1], "mills")


def test_a_diagnosis_shows_the_named_line_and_what_the_pages_say_of_the_error():
    code = Source(title="/shop/cart.py", content="import os\n\nprice = item['cost']\nprint(price)")
    advice = page("Dictionaries", "Lists keep their order.", "A KeyError means the key is absent.")
    pasted = "Traceback:\n  File \"C:\\shop\\cart.py\", line 3, in <module>\nKeyError: 'cost'"
    text = diagnosis([code, advice], "cart crashes", pasted)
    assert "## The error\n\n```\nKeyError: 'cost'\n```" in text
    assert ">   3 price = item['cost']" in text
    assert quotes(text) == [("A KeyError means the key is absent.", 2)]


def test_a_diagnosis_with_nothing_to_go_on_asks_for_the_error():
    with pytest.raises(ToolError, match="Paste the exact error"):
        diagnosis(GUIDES, "printer jams", "")


async def test_a_model_writes_from_numbered_sources(call):
    with FakeModel("Feed it more often [3].") as model:
        output = await call("summarise", question="acetone", after=READ, model=model.url)
    assert output.text == "Feed it more often [3]."
    assert "[3] Sourdough starter smells\nA sourdough starter that smells" in model.prompts[0]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ("Feed it.", "did not cite"),
        ("Feed it [9].", "did not cite"),
        ("", "Made without the language model"),
        (Fault(500), "Made without the language model"),
    ],
)
async def test_quotations_stand_in_for_a_model_that_fails_or_cites_badly(call, reply, told):
    with FakeModel(default=reply) as model:
        output = await call("summarise", question="acetone", after=READ, model=model.url)
    assert told in output.text
    assert "smells of acetone" in quotes(output.text)[0][0]


async def test_a_long_page_is_cut_to_its_relevant_sentences_for_the_model(call):
    filler = [f"Basket number {n} holds loaf number {n + 1000} overnight." for n in range(400)]
    read = [("read_pages", Output(text="", sources=[page("Long", *filler, GUIDES[2].content)]))]
    with FakeModel("Hungry [1].") as model:
        await call("summarise", question="acetone", after=read, model=model.url)
    assert "smells of acetone" in model.prompts[0]
    assert len(model.prompts[0]) < 8_000
