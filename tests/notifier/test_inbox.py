"""The inbox over plain HTTP, on a real bus."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from proactive_notifier.inbox.address import listen
from proactive_notifier.inbox.cards import card_key
from proactive_notifier.inbox.guard import HEADERS
from proactive_schemas import (
    MAX_TEXT,
    TASTE_KEY,
    Activity,
    Confirm,
    Consent,
    Control,
    Decision,
    Feedback,
    ModelCall,
    Notice,
    Offer,
    Result,
    TasteSummary,
    Tick,
    Verdict,
    derive_id,
)

MARKUP = "<i>slanted</i>"
ESCAPED = "&lt;i&gt;slanted&lt;/i&gt;"


def offer_path(offer_id, action=""):
    return f"/offers/{card_key(offer_id)}{action}"


async def test_only_the_holder_of_the_token_gets_in_and_only_from_our_pages(notifier, seen):
    first = await notifier.request("GET", "/")
    assert first.status_code == 200
    assert first.headers["content-security-policy"] == HEADERS["Content-Security-Policy"]
    cookie = {"cookie": first.headers["set-cookie"].split(";")[0]}
    ours = {"origin": notifier.address.origin}
    link = {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}
    cases = [
        ("GET", "/", False, {}, 403),
        ("GET", "/events", False, {}, 403),
        ("GET", "/static/inbox.js", False, {}, 403),
        ("GET", "/?token=wröng", False, {}, 403),
        ("GET", "/", True, {"host": f"other.example:{notifier.address.port}"}, 403),
        ("GET", "/", True, {"origin": "https://other.example"}, 403),
        ("GET", "/", False, cookie | link, 403),
        ("GET", "/", True, link, 200),
        ("GET", "/", False, cookie, 200),
        ("POST", "/control", False, ours, 403),
        ("POST", "/control", False, cookie, 303),
        ("POST", "/control", False, cookie | {"sec-fetch-site": "same-site"}, 403),
        ("POST", "/control", True, {"origin": "null"}, 403),
        ("POST", "/control", True, link, 403),
        ("POST", "/control", False, cookie | {"origin": "http://127.0.0.1:1"}, 403),
        ("POST", "/control", False, cookie | ours, 303),
    ]
    for method, path, token, headers, status in cases:
        form = {"action": "pause"} if method == "POST" else None
        reply = await notifier.request(method, path, token=token, headers=headers, data=form)
        assert reply.status_code == status, (method, path, token, headers)
        assert status != 403 or "set-cookie" not in reply.headers
    await seen.settle("notifier")
    assert len(seen.all(Control)) == 2


async def test_the_address_and_the_history_survive_a_restart(start, run_service, seen):
    before = await start()
    await before.offer("Still here")
    await seen.settle("notifier")
    await run_service.stop(before.task)
    after = await start()
    assert after.address == before.address
    await after.showing("Still here")


async def test_a_result_without_text_still_says_how_it_went(notifier, bus):
    await bus.publish(Result(offer_id="elsewhere", ok=False))
    await notifier.showing("No reason was given.")


async def test_two_homes_have_different_cookies(start, run_service, home):
    names = set()
    for _ in range(2):
        notifier = await start()
        names.add((await notifier.request("GET", "/")).headers["set-cookie"].split("=")[0])
        await run_service.stop(notifier.task)
        (home.data / "inbox.json").unlink()
    assert len(names) == 2


def test_a_taken_port_and_a_damaged_file_are_replaced(tmp_path):
    file = tmp_path / "inbox.json"
    file.write_text("{cut off")
    taken, first = listen(file, 0)
    moved, second = listen(file, 0)
    with taken, moved:
        assert moved.getsockname() == ("127.0.0.1", second.port)
        assert (second.token, second.port != first.port) == (first.token, True)


async def test_an_offer_that_found_no_break_is_missed_and_can_be_accepted(notifier, bus, seen):
    offer = Offer(id="odd/id ?#", title="Too late", expires=datetime.now(UTC) - timedelta(1))
    await bus.publish(Verdict(show=True, offer=offer, cause="p"))
    assert "Missed" in await notifier.showing("No good moment came")
    replies = [
        await notifier.post(offer_path(offer.id, "/answer"), outcome="accepted") for _ in range(2)
    ]
    assert [reply.status_code for reply in replies] == [303, 409]
    await seen.settle("notifier")
    assert [(f.offer, f.proposal_id) for f in seen.all(Feedback)] == [(offer, "p")]
    assert not seen.all(Notice)


async def test_consent_is_only_for_the_arguments_that_were_shown(notifier, bus, seen):
    for to in "ann@example.org", "bob@example.org\u202e":
        step = Confirm(offer_id="o", step=1, tool="mail", args={"to": to}, args_hash=to[:3])
        await bus.publish(step)
    await notifier.showing("bob@example.org⟨U+202E⟩")
    path = offer_path("o", "/consent")
    assert (await notifier.post(path, step=1, args_hash="ann", granted="yes")).status_code == 409
    assert (await notifier.post(path, step=1, args_hash="bob", granted="no")).status_code == 303
    consent = await seen.wait(Consent)
    assert (consent.step, consent.args_hash, consent.granted) == (1, "bob", False)
    assert (await notifier.post(path, step=1, args_hash="bob", granted="yes")).status_code == 409


async def test_controls_are_published_and_shown(notifier, bus, seen):
    soon = datetime.now(UTC) + timedelta(hours=1)
    muted = [{"kind": "work_log", "until": soon}, {"kind": "over", "until": soon - timedelta(1)}]
    taste = TasteSummary(eagerness="quiet", muted=muted)
    await (await bus.bucket("me")).put(TASTE_KEY, taste.model_dump_json().encode())
    html = await notifier.showing("Unmute work log", "/controls")
    assert 'value="quiet" aria-pressed="true"' in html and "Unmute over" not in html

    offer = (await notifier.offer(kind="research")).offer
    await notifier.post(offer_path(offer.id, "/answer"), outcome="never")
    for form in (
        {"action": "unmute", "value": "work_log"},
        {"action": "eagerness", "eagerness": "eager"},
        {"action": "exclude", "value": "Bank"},
        {"action": "exclude", "value": "Diary"},
        {"action": "include", "value": "bank"},
        {"action": "pause", "minutes": "30"},
    ):
        assert (await notifier.post("/control", **form)).status_code == 303
    html = (await notifier.request("GET", "/controls")).text
    assert 'value="eager" aria-pressed="true"' in html
    assert "Unmute research" in html and "Unmute work log" not in html
    assert "Stop excluding Diary" in html and "Bank" not in html
    pause = await seen.wait(Control, action="pause")
    assert pause.until - pause.time == pytest.approx(
        timedelta(minutes=30), abs=timedelta(minutes=1)
    )
    assert f"{pause.until:%H:%M}" in html


async def test_bad_forms_are_refused_with_the_cause(notifier, seen):
    cases = [
        ("/control", {"action": "explode"}, 400, "must be one of"),
        ("/control", {"action": "exclude", "value": "  "}, 400, "needs"),
        ("/control", {"action": "eagerness", "eagerness": "7"}, 400, "eagerness"),
        ("/control", {"action": "eagerness"}, 400, "quiet, balanced"),
        ("/control", {"action": "exclude", "value": "Slack, ***"}, 400, "names nothing"),
        ("/control", {"action": "mute"}, 400, "a kind of offer"),
        ("/forget", {"what": "app", "name": "***"}, 400, "a letter or digit"),
        ("/forget", {"what": "site", "name": "x" * 201}, 400, "200 characters"),
        ("/control", {"action": "pause", "minutes": "-1"}, 400, "A pause lasts"),
        ("/control", {"action": "now", "value": "x" * (MAX_TEXT + 1)}, 400, str(MAX_TEXT)),
        ("/control", {"action": "now", "value": "x" * 2**20}, 413, "1 MiB"),
        ("/offers/unknown/answer", {"outcome": "accepted"}, 404, "no such offer"),
    ]
    for path, form, status, cause in cases:
        reply = await notifier.post(path, **form)
        assert (reply.status_code, cause in reply.text) == (status, True), cause
        assert not re.search(r'id="problem".*(value|action|String|Input)', reply.text), cause
    await seen.settle("notifier")
    assert not seen.all(Control)


async def test_a_form_returns_only_to_a_page(notifier):
    ways = dict.fromkeys(["//other.example", "/forget", "/control", "/offers/a/revise", "/x"], "/")
    for back, to in (ways | {"/timeline?brief&page=2": "/timeline?brief&page=2"}).items():
        assert (await notifier.post("/control", action="resume", back=back)).headers[
            "location"
        ] == to


async def test_every_page_shows_its_part_as_text(notifier, bus):
    sent = [{"role": "user", "content": f"Prompt {MARKUP}"}]
    call = ModelCall(endpoint="here", model=MARKUP, sent=sent, prompt_tokens=1234, cost=0.0042)
    offer = Offer(title=MARKUP, body=MARKUP, kind=MARKUP)
    for message in (
        Activity(source="phone", text=f"Read {MARKUP}"),
        Decision(reason="No sign of need", scores={"p_need": 0.123}),
        Decision(id="call", call=call),
        Decision(
            id="lost", call=ModelCall(endpoint="e", model="m", error="timeout", remote_host=MARKUP)
        ),
        Verdict(show=False, reason="Said that already", offer=offer),
        Feedback(offer=offer, outcome="accepted"),
        Control(action="exclude", value=MARKUP),
        Result(offer_id=offer.id, ok=True, text=f"**Done** {MARKUP}"),
    ):
        await bus.publish(message)
    expected = {
        "/": ["<strong>Done</strong>", ESCAPED],
        "/results": [ESCAPED],
        offer_path(offer.id): [ESCAPED],
        "/timeline": [f"Read {ESCAPED}", "No sign of need", "need 0.12", "Said that already"],
        "/timeline?brief&day=nonsense&page=0": ["No sign of need"],
        "/trends": ["100%", "1,234 tokens", "0.0042 cost"],
        "/sent": [f"passed on to {ESCAPED}", ">failed<", "1,234 tokens"],
        f"/sent/{derive_id('lost')}": ["No reply came in time", ESCAPED],
        f"/sent/{derive_id('call')}": [f"Prompt {ESCAPED}"],
        "/controls": [ESCAPED],
    }
    for path, texts in expected.items():
        for text in texts:
            assert MARKUP not in await notifier.showing(text, path)
    saved = await notifier.request("GET", offer_path(offer.id, "/result.md"))
    assert saved.text == f"**Done** {MARKUP}"
    assert saved.headers["content-disposition"].startswith("attachment")


async def test_a_tick_costs_no_write(notifier, bus, seen):
    await notifier.offer()
    await seen.settle("notifier")
    bucket = await bus.bucket("me")
    before = await bucket.get_revision("state.notifier")
    await bus.publish(Tick())
    await seen.settle("notifier")
    assert await bucket.get_revision("state.notifier") == before
