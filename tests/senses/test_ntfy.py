"""Offers and answers through a real ntfy server. The test presses buttons as the app does."""

import contextlib
import json
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

# Imported while the notifier starts, these can stall the loop past the harness's timeout.
import proactive_notifier.inbox.server
import proactive_notifier.toasts.courier  # noqa: F401
from proactive_notifier.ntfy import channel
from proactive_notifier.ntfy.check import check_ntfy
from proactive_notifier.ntfy.keys import Answer, Keys
from proactive_notifier.ntfy.pushes import MAX_BODY_BYTES, fingerprint, push_for, reply_to
from proactive_notifier.service import serve
from proactive_runtime.process.ports import free_port, is_listening
from proactive_runtime.settings import Settings
from proactive_schemas import (
    Activity,
    Confirm,
    Consent,
    Decision,
    Feedback,
    Notice,
    Offer,
    Result,
    Verdict,
)
from tests.harness.bus import eventually


class Phone:
    def __init__(self, url, keys):
        self.url, self.keys = url, keys
        self.http = requests.Session()
        self.http.trust_env = False

    def pushes(self):
        reply = self.http.get(f"{self.url}/{self.keys.offers_topic}/json?poll=1", timeout=30)
        return {push["title"]: push for push in map(json.loads, reply.text.splitlines())}

    async def press(self, title, label):
        push = await eventually(lambda: self.pushes().get(title), title)
        (button,) = (action for action in push["actions"] if action["label"] == label)
        self.http.post(button["url"], data=button["body"], timeout=30).raise_for_status()
        return button


@pytest.fixture
async def phone(needs, home, tmp_path):
    port = free_port()
    (tmp_path / "ntfy.yml").write_text(f'listen-http: "127.0.0.1:{port}"\n')
    with subprocess.Popen([needs("ntfy"), "serve", "--config", tmp_path / "ntfy.yml"]) as server:
        try:
            await eventually(lambda: is_listening(port), "ntfy")
            phone = Phone(f"http://127.0.0.1:{port}", Keys.of(home))
            with contextlib.closing(phone.http):
                yield phone
        finally:
            server.kill()


def confirm(**fields):
    return Confirm(**{"offer_id": "a", "step": 0, "tool": "send", "args_hash": "h", **fields})


async def test_an_offer_is_accepted_and_its_step_allowed(phone, bus, seen, home, run_service):
    settings = {"ntfy": {"url": phone.url}, "notifier": {"toasts": False}}
    notifier = await run_service(serve, **settings)
    offer = Offer(id="a", title="Réserver 🚕", body="Why now.")
    await bus.publish(Verdict(show=True, offer=offer))
    button = await phone.press(offer.title, "Accept")
    feedback = await seen.wait(Feedback)
    assert (feedback.offer, feedback.outcome) == (offer, "accepted")

    await bus.publish(Activity(source="window", text="Back at the desktop"))
    await bus.publish(Result(offer_id="b", ok=True, title="Done at the desktop"))
    await bus.publish(confirm(args={"to": "Ada"}))
    await eventually(lambda: "Allow this? send" in phone.pushes())
    await run_service.stop(notifier)
    await phone.press(offer.title, "Never")
    for junk in (button["body"], button["body"].replace("accepted", "never"), "é"):
        phone.http.post(button["url"], data=junk.encode(), timeout=30)
    await phone.press("Allow this? send", "Allow")

    await run_service(serve, **settings)
    assert (await seen.wait(Consent, offer_id="a", args_hash="h")).granted
    await bus.publish(Result(offer_id="a", ok=True, title="Booked", text="At three."))
    await eventually(lambda: "Booked" in phone.pushes())
    assert seen.all(Feedback) == [feedback]
    assert list(phone.pushes()) == [offer.title, "Allow this? send", "Booked"]
    assert 'to: "Ada"' in phone.pushes()["Allow this? send"]["message"]
    assert (await check_ntfy(Settings.model_validate(settings), home)).status == "ok"


async def test_a_failed_push_is_explained_without_the_topic(phone, bus, seen, home, monkeypatch):
    monkeypatch.setattr(channel, "PUSH_WAITS", (0,))
    settings = Settings.model_validate({"ntfy": {"url": f"{phone.url}/no/such/place"}})
    async with channel.pushing(bus, settings, home):
        await bus.publish(Notice(offer=Offer(title="Help")))
        reason = (await seen.wait(Decision, code="push_failed")).reason
    assert "ntfy.url" in reason and "proactive-offers" not in reason
    assert (await check_ntfy(settings, home)).status == "fail"


@given(st.text(), st.integers(0, 60))
def test_only_an_untouched_answer_with_our_signature_counts(noise, at):
    keys, answer = Keys("ours"), Answer(7, "abc", "rejected")
    signed = keys.sign(answer)
    touched = signed[:at] + noise + signed[at + 1 :]
    assert keys.verify(signed) == answer
    assert keys.verify(touched) == (answer if touched == signed else None)
    assert keys.verify(Keys("theirs").sign(answer)) is None


def test_a_late_answer_or_one_to_another_message_does_nothing():
    now = datetime.now(UTC)
    asked = confirm(expires=now + timedelta(minutes=1))
    answer = Answer(1, fingerprint(asked), "yes")
    assert reply_to(answer, [asked], now).granted
    assert reply_to(answer, [asked], now + timedelta(minutes=2)) is None
    assert reply_to(answer, [confirm()], now) is None


def test_what_does_not_fit_cannot_be_allowed():
    push = push_for(confirm(args={"text": "é" * 5000}))
    assert list(push.buttons) == ["Decline"] and len(push.body.encode()) <= MAX_BODY_BYTES
