"""What toasts say of a finding, and where the inbox puts it, as plain functions."""

import html
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proactive_notifier.findings import command_in, readable
from proactive_notifier.inbox import layout
from proactive_notifier.inbox.cards import card_key
from proactive_notifier.inbox.versions import MAX_VERSIONS
from proactive_notifier.toasts.text import MAX_FINDING, MAX_LINES, finding_text
from proactive_notifier.toasts.wording import offer_toast, result_toast
from proactive_schemas import (
    Control,
    Decision,
    Feedback,
    Lead,
    Notice,
    Offer,
    Proposal,
    Result,
    Source,
    Step,
    Verdict,
)
from proactive_toolkit.markdown import block
from proactive_toolkit.phrasing import full_day
from tests.notifier.findings import FIX, PAGE, URL, finding
from tests.notifier.test_view import PIECES, view_of

A, B, C = (Offer(id=name, title=name, **finding(f"About {name}")) for name in "abc")


def toast_of(**fields):
    return offer_toast(Offer(title="Found", **fields), datetime.now(UTC), copies=True)


def test_markdown_is_read_as_lines_of_text():
    text = (
        "# Found\n> Use **half** a [cup](https://x.example)\n> of `vinegar` \\[5%\\] &lt;b>\n\n"
        "- rinse\n\n- dry\n\n3. third\n\n|a|b|\n|-|-|\n|1|2|\n\n```\nx = 1\n```"
    )
    assert readable(text, "Found").splitlines() == [
        "Use half a cup of vinegar [5%] <b>",
        *("• rinse", "• dry", "3. third", "a · b", "1 · 2", "x = 1"),
    ]


@given(st.lists(st.sampled_from([*PIECES, "&", "\x1b", "\u202e", "x" * 200])).map("".join))
def test_any_finding_is_short_and_inert_in_a_toast(text):
    shown = finding_text(readable(text), markup=True)
    assert not set(shown) & set("<>\x1b\u202e")
    assert len(html.unescape(shown)) <= MAX_FINDING and shown.count("\n") < MAX_LINES


def test_the_buttons_follow_what_was_found():
    toast, given = toast_of(**finding("Use vinegar.", PAGE))
    assert [*toast.labels.values()] == ["Open docs.example", "Copy", "Not useful"]
    assert (toast.body, given.page) == ("Kettle care · yesterday", URL)
    assert given.text == "Use vinegar.\n\nAnd the rest."
    toast, given = toast_of(**finding(FIX))
    assert [*toast.labels.values()] == ["Open", "Copy command", "Not useful"]
    assert given.text == "make clean && make"


def test_a_toast_does_not_repeat_the_day_that_its_finding_names():
    read = full_day(PAGE.time.date(), datetime.now(UTC).date())
    assert not toast_of(**finding(f"Use vinegar. From Kettle care, read {read}.", PAGE))[0].body


@pytest.mark.parametrize("url", ["file:///notes", "https://x.example/[secret]", None])
def test_only_one_web_page_is_opened_in_place_of_the_result(url):
    other = Source(id="q", url=url)
    assert not toast_of(**finding("Text", other))[1].page
    assert not toast_of(**finding("Text", other, PAGE))[1].page


def test_reading_a_finding_never_accepts_work_that_remains():
    work = {"plan": [Step(tool="read_pages")], "body": "Half of it.\n\nReads x.example."}
    toast, given = toast_of(**finding("Half of it.") | work)
    assert (given, [*toast.labels.values()]) == (None, ["Accept", "Not useful"])
    assert (toast.finding, toast.body.strip()) == ("Half of it.", "Reads x.example.")


def test_a_command_is_copied_only_whole_seen_and_without_control_characters():
    assert command_in(block("ls\x1b[201~\u202e\n\n", "bash")) == "ls[201~"
    for unsure in FIX + "\n\n" + FIX, block("x = 1", "python"), "```sh\nrm -r build/te…":
        assert command_in(unsure) is None
    below = Result(offer_id="o", ok=True, text="Words.\n\n" * MAX_LINES + FIX)
    assert not result_toast(below, copies=True)[1].is_command


def front(view, later=timedelta()):
    now = view.now() + later
    sections = [layout.listed(view.cards, name, now) for name in ("missed", "held")]
    rows = [layout.current(view.cards, now), *sections]
    return ["".join(r.offer.id if hasattr(r, "offer") else "?" for r in each) for each in rows]


def done(offer):
    return Feedback(offer=offer, outcome="accepted"), Result(offer_id=offer.id, ok=True)


def test_a_result_stands_where_its_offer_did_and_later_makes_room():
    view = view_of(*(Notice(offer=offer) for offer in (A, B, C)), *done(B), *done(A))
    assert front(view) == ["cba", "", ""]
    assert front(view, timedelta(minutes=20)) == ["ca", "", ""]
    missed = [Feedback(offer=offer, outcome="ignored") for offer in (A, B)]
    view = view_of(*missed, Verdict(show=False, offer=C), *done(A), *done(C))
    assert front(view) == ["", "ba", "c"]
    assert front(view, timedelta(minutes=20)) == ["c", "b", ""]


def test_only_findings_are_held_back_and_each_once():
    again, bare = A.model_copy(update={"id": "again"}), Offer(id="bare", title="A promise")
    view = view_of(*(Verdict(show=False, offer=offer) for offer in (A, again, bare)))
    assert front(view) == ["", "", "a"]
    view.apply(Verdict(show=True, offer=A))
    assert front(view) == ["a", "", ""]


def test_a_request_is_followed_to_its_offer_or_its_reason():
    asked = [
        Control(id="ask", action="now", value="my stand-up"),
        Decision(cause="ask", code="lead", reason="Had a lead."),
        Lead(id="lead", cause="ask", offers=[A]),
        Notice(offer=B),
    ]
    view = view_of(*asked)
    assert front(view)[0] == "b?" and not view.cards.asks.unanswered()[0].reason
    view.apply(Decision(cause="lead", service="executor", reason="No work is on record."))
    assert view.cards.asks.unanswered()[0].reason == "No work is on record."
    entries = view.timeline.days[view.now().date()]
    assert [(entry.text, entry.detail) for entry in entries] == [
        ("No work is on record.", "Lead: a"),
        ("Offered", "b"),
        ("You asked for help", "my stand-up"),
    ]
    found = Proposal(id="p", cause="lead", offers=[A]), Verdict(cause="p", show=True, offer=A)
    view = view_of(*asked, *found, Notice(offer=A, proposal_id="p"), Result(offer_id="a", ok=True))
    assert front(view)[0] == "ba"
    texts = [entry.text for entry in view.timeline.days[view.now().date()]]
    assert texts == ["Finished", "Offered", "Offered", "You asked for help"]


def version(number):
    return Result(offer_id="o", ok=True, version=number, text=f"Text {number}")


@pytest.mark.parametrize(
    "failure", [{"unfollowed": "No model.", "text": "x"}, {"text": "No model."}]
)
def test_a_failed_correction_leaves_the_result_standing(failure):
    story = version(1), Control(action="revise", offer_id="o", value="Shorter")
    view = view_of(*story, Result(offer_id="o", ok=False, **failure))
    card = view.cards.get(card_key("o"))
    assert (card.stage, card.results) == ("done", [story[0]])
    assert card.corrections.unfollowed == "No model."


def test_versions_go_by_number_and_the_first_is_kept():
    view = view_of(*map(version, [*range(1, MAX_VERSIONS + 2), 5]))
    card = view.cards.get(card_key("o"))
    assert card.results[-1].version == 5
    assert [old.version for old in card.other_versions()] == [*range(21, 5, -1), 4, 3, 1]
