"""The phone's endpoint, over real HTTP."""

import contextlib
import json
import ssl

import httpx2
import pytest
import trustme

from proactive_runtime.process.ports import is_listening
from proactive_schemas import Activity, Control
from proactive_sensor.senses.phone import endpoint
from proactive_sensor.senses.phone.address import PhoneAddress
from proactive_sensor.senses.roster import check_senses
from tests.fakes.model import FakeModel
from tests.harness.bus import eventually


@pytest.fixture
def phone(sensing, home):
    @contextlib.asynccontextmanager
    async def connect(verify=False, **senses):
        async with sensing(**{"phone": {}, **senses}) as settings:
            address = PhoneAddress.of(settings.senses.phone, home)
            await eventually(lambda: is_listening(address.port))
            assert (await check_senses(settings, home))[0].status == "ok"
            headers = {"Authorization": f"Bearer {address.token}"}
            async with httpx2.AsyncClient(
                base_url=address.url, headers=headers, trust_env=False, verify=verify, timeout=60
            ) as client:
                yield client

    return connect


async def reported(client, kind, **body):
    reply = await client.post(f"/{kind}", **body)
    assert reply.status_code == 200, reply.text
    return reply.json()["reported"]


async def test_reports_pass_the_privacy_rules_and_the_pause(phone, bus, seen):
    parcel = {"app": "Parcels", "title": "Arriving", "text": "Mail ada@example.org\nby noon"}
    said = ["Notification from Parcels: “Arriving: Mail [email] by noon”"]
    async with phone() as client:
        assert await reported(client, "notification", json=parcel) == said
        assert await reported(client, "notification", data=parcel) == said
        saved = json.dumps(parcel).encode("utf-16")
        assert await reported(client, "notification", content=saved) == said
        point = {"latitude": "52,520008", "longitude": 13.404954, "place": ""}
        assert await reported(client, "location", json=point) == ["Is at 52.52, 13.405"]
        chat = {"app": "WhatsApp", "text": "Dinner?"}
        assert await reported(client, "notification", json=chat) == ["Read or wrote messages"]
        pulse = {"name": "pulse", "value": 72}
        assert await reported(client, "health", json=pulse) == ["Looked at something about health"]
        await bus.publish(Control(action="exclude", value="parcels"))
        assert await reported(client, "notification", json=parcel) == []
        await bus.publish(Control(action="pause"))
        assert await reported(client, "location", json=point) == []
    await seen.settle()
    assert [activity.source for activity in seen.all(Activity)] == ["phone"] * 6


async def test_bad_requests_are_refused_with_the_cause(phone, seen, monkeypatch):
    monkeypatch.setattr(endpoint, "MAX_MEDIA_BYTES", 2048)
    async with phone(phone={"per_minute": 7}, audio={}) as client:
        for kind, request, status, cause in [
            *[("location", {"headers": {"Authorization": "Bearer no"}}, 401, "token")] * 8,
            ("location", {"json": {"latitude": 91, "longitude": 0}}, 400, "latitude"),
            ("notification", {"content": b"{"}, 400, "JSON"),
            ("notification", {"content": b"a" * 17_000}, 413, "16 KiB"),
            ("audio", {"content": b"a" * 3000}, 413, "2 KiB"),
            ("audio", {"files": {"file": b"a"}}, 415, "whole body"),
            ("image", {"content": b"a"}, 409, "senses.vision.enabled"),
            ("smell", {}, 404, "notification"),
            ("location", {"json": {"place": "Home"}}, 429, "7 requests"),
        ]:
            reply = await client.post(f"/{kind}", **request)
            assert (reply.status_code, cause in reply.json()["error"]) == (status, True), reply.text
    await seen.settle()
    assert not seen.all(Activity)


async def test_over_https_a_video_is_seen_and_an_allowed_reading_kept(phone, film, tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    pem = tmp_path / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    with FakeModel("The doctor's test card.", "A bus stop.", "A bus.") as model:
        senses = {"phone": {"certificate": pem}, "vision": {"base_url": model.url}}
        async with phone(trust, other={"privacy": {"reduce": []}}, **senses) as client:
            clip = film("clip.mp4", red=8, blue=8).read_bytes()
            assert await reported(client, "video", content=clip) == [
                "Saw: A bus stop.",
                "Saw: A bus.",
            ]
            assert (await client.post("/image", content=b"not a picture")).status_code == 400
            pulse = {"name": "heart_rate", "value": 72, "unit": "bpm"}
            assert await reported(client, "health", json=pulse) == [
                "Health reading: heart rate 72 bpm"
            ]
