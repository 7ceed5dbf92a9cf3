"""The extension's endpoint and pairing, and fetching pages without it."""

import asyncio
import json
import socket
import zipfile

import httpx2
import pytest

from proactive_runtime.process.ports import free_port
from proactive_runtime.settings import load_settings
from proactive_schemas import Activity, Content, Control, Decision
from proactive_sensor.checks import checks
from proactive_sensor.privacy import Privacy
from proactive_sensor.senses.browser import fetching, pairing
from proactive_sensor.service import serve
from proactive_toolkit import addresses, web
from tests.executor.site import Site, article
from tests.harness.bus import eventually

RYE = "Rye flour wakes a tired culture sooner than white flour does, so feed it that first."


@pytest.fixture
async def sensor(bus, home, monkeypatch):
    """A sensor with pages turned on and no ActivityWatch, and a paired client of it."""
    monkeypatch.setenv("PROACTIVE_CONTENT__PAGES", "true")
    monkeypatch.setenv("PROACTIVE_ACTIVITYWATCH__URL", f"127.0.0.1:{free_port()}")
    monkeypatch.setenv("PROACTIVE_ACTIVITYWATCH__DWELL_SECONDS", "0")
    monkeypatch.setattr("proactive_sensor.live.SETTLE", 0)
    kept = pairing.address(home)
    task = asyncio.create_task(serve(bus, load_settings(home), home))
    await eventually(lambda: asyncio.to_thread(pairing.sensor_answers, home))
    async with httpx2.AsyncClient(
        base_url=f"http://127.0.0.1:{kept.port}/v1",
        headers={"Authorization": f"Bearer {kept.token}", "Origin": "moz-extension://ours"},
        trust_env=False,
        timeout=60,
    ) as client:
        yield client
    task.cancel()
    await asyncio.wait([task])


async def front(client, url, title="Rye"):
    report = {"browser": "Firefox", "profile": "a", "presence": "active", "visit": url[:99]}
    return (await client.post("/front", json=report | {"url": url, "title": title})).json()[
        "wanted"
    ]


async def kept(client, url, form="page", title="Rye", text=RYE):
    report = {"browser": "Firefox", "form": form, "url": url, "title": title, "text": text}
    return (await client.post("/content", json=report)).json()["kept"]


async def test_only_the_paired_extension_is_heard(sensor, home, seen):
    report = {"browser": "Firefox", "form": "selection", "url": "http://a.test/", "text": RYE}
    hello = f"Bearer {pairing.sign(pairing.address(home).token, 'hello')}"
    for headers, status in [
        ({"Origin": "https://a.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Authorization": ""}, 401),
        ({"Authorization": hello}, 401),
    ]:
        assert (await sensor.post("/content", json=report, headers=headers)).status_code == status
    preflight = await sensor.options("/content")
    assert preflight.status_code == 405 and "access-control-allow-origin" not in preflight.headers
    assert (await sensor.post("/content", content=b"{" * 2**21)).status_code == 413
    refused = await sensor.post("/content", json=report | {"form": "zelda"})
    assert refused.status_code == 400 and "form" in refused.text
    await seen.settle()
    assert not seen.all(Content)


async def test_text_is_taken_only_for_a_page_that_was_told_in_full(sensor, bus, seen, home):
    async def doctor():
        return {f.part: (f.status, f.detail) for f in await checks(load_settings(home), home)}

    assert (await doctor())["pages"] == ("warn", "No browser is paired.")
    url = "https://bakehouse.test/rye?token=zelda"
    assert not await kept(sensor, url)
    await eventually(lambda: front(sensor, url))
    assert await kept(sensor, url, text=f"{RYE} password=zelda1234 " + "rye " * 25_500)
    read, text = await seen.wait(Activity), await seen.wait(Content)
    assert (text.cause, text.url) == (read.id, "https://bakehouse.test/rye")

    for other, title in [
        ("https://mail.google.com/mail/u/0/", "Inbox - Gmail"),
        ("https://meet.google.com/abc-defg-hij", "Meet"),
        ("https://www.google.com/search?q=rye", "rye - Google Search"),
    ]:
        told = len(seen.all(Activity))
        await front(sensor, other, title)
        await seen.wait(Activity, count=told + 1)
        assert not await front(sensor, other, title) and not await kept(sensor, other, title=title)
    assert not await kept(sensor, "https://mail.google.com/mail/u/0/", "selection")
    assert await kept(sensor, "https://glance.test/", "selection")
    for control in (Control(action="exclude", value="glance.test"), Control(action="pause")):
        await bus.publish(control)
        assert not await kept(sensor, "https://glance.test/", "selection")
    assert not await kept(sensor, url, "selection")

    findings = await doctor()
    assert findings["ActivityWatch"][0] == findings["pages"][0] == "ok"
    assert findings["pages"][1].startswith("Paired with Firefox, last heard")
    await seen.settle()
    assert not seen.all(Decision) and "zelda" not in str(seen.messages)


async def test_pairing_lasts_until_it_is_reset(cli, home):
    def paired(*flags):
        places = json.loads(cli("browser", "--json", *flags).stdout)
        with zipfile.ZipFile(places["firefox"]) as packed:
            assert "scripts" in json.loads(packed.read("manifest.json"))["background"]
            return json.loads(packed.read("pairing.json"))

    assert cli("browser", input="n\n", check=False).returncode and not home.config_file.exists()
    first = paired("--yes")
    assert first == pairing.address(home).model_dump()
    with socket.create_server(("127.0.0.1", first["port"])):
        _, taken = await checks(load_settings(home), home)
        assert taken.status == "fail" and "--reset" in taken.detail
        second = paired("--reset")
    assert second["port"] != first["port"] and second["token"] != first["token"]


def visit(url, title="Rye - The Bakehouse", category="reading"):
    return Activity(source="web", text=f"Read '{title}'", title=title, url=url, category=category)


@pytest.mark.parametrize(
    "activity",
    [
        visit("https://www.google.com/search?q=rye", category="search"),
        visit("https://bakehouse.test/reset/[secret]"),
        visit("https://bakehouse.test/rye", "Your key: [secret]"),
        visit("https://bakehouse.test/list/unsubscribe.php"),
        visit("https://me@bakehouse.test/rye"),
        visit("https://quarry.test/"),
        visit("https://mail.google.com/mail/"),
        visit("https://vault.bitwarden.com/"),
        visit("http://localhost:8000/"),
        visit("file:///home/me/rye.html"),
        visit(None),
    ],
)
def test_what_is_never_fetched(activity):
    privacy = Privacy(["quarry.test"])
    assert fetching.may_fetch(visit("https://bakehouse.test/rye"), privacy)
    assert not fetching.may_fetch(activity, privacy)


async def test_a_visited_public_page_is_fetched_once(sensing, bus, seen, monkeypatch):
    """Our server stands for a public one, and its second address for a private network's."""

    async def look_up(host, port):
        return ["127.0.0.2" if host == "wiki.test" else "127.0.0.1"]

    async def send(client, request, routes, auth):
        connected.extend(route.host for route in routes)
        return await connect(client, request, routes, auth)

    connected, connect = [], web._connect
    monkeypatch.setattr(web, "_connect", send)
    monkeypatch.setattr(addresses, "look_up", look_up)
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    monkeypatch.setattr(web, "proxy_for", lambda url: None)
    with Site() as site:
        at = f"http://bakehouse.test:{site.port}"
        site.add("/rye", article("Rye", [RYE]), set_cookie="id=1")
        site.add("/members", article("Rye", [RYE]) + "<INPUT name=p TYPE='password'>")
        site.add("/wall", article("Before you continue", [RYE]))
        site.add("/inward", status=302, location=f"http://wiki.test:{site.port}/rye")
        site.add("/last", article("Rye", [RYE]))
        async with sensing(other={"content": {"fetch_pages": True}}):

            async def asked():
                await bus.publish(visit(f"{at}/rye"))
                return site.requests

            await eventually(asked)
            await bus.publish(visit(f"http://wiki.test:{site.port}/rye"))
            with monkeypatch.context() as unplugged:  # a page waits for mains power
                unplugged.setattr(fetching, "on_battery", lambda: True)
                await bus.publish(visit(f"{at}/members"))
                await asyncio.sleep(0.2)
                assert len(site.requests) == 1
            for path in ("/wall", "/inward", "/missing", "/last"):
                await bus.publish(last := visit(at + path))
            content = await seen.wait(Content, cause=last.id)
    assert RYE in content.text and "newsletter" not in content.text
    assert [each.url for each in seen.all(Content)] == [f"{at}/rye", f"{at}/last"]
    assert len(site.requests) == 6 and set(connected) == {"127.0.0.1"}
    assert not any("cookie" in headers for _, headers in site.requests)
