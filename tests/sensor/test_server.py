"""The Rust server is not on PyPI, so its differences are played by a stand-in on loopback."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from pydantic import ValidationError

from proactive_runtime.settings.sensor import ActivityWatchSettings
from proactive_sensor.watchers.server import Server, Trouble

BUCKETS = {
    "window #1": {"type": "currentwindow", "last_updated": None, "metadata": {"end": None}},
    "window-synced-from-other": {"type": "currentwindow"},
    "steps": {"type": "app.fitness"},
}
EVENT = {
    "id": 1,
    "timestamp": "2026-03-10T09:00:00.123456789Z",
    "duration": 5.0,
    "data": {"app": "a"},
}
PAGES = {"/api/0/buckets/": BUCKETS, "/api/0/buckets/window%20%231/events": [EVENT]}


class RustServer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.headers["Authorization"] == "Bearer key" else 401)
        self.end_headers()
        page = PAGES.get(self.path.partition("?")[0])
        self.wfile.write(json.dumps(page).encode() if page else b"<html>")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def url():
    with HTTPServer(("127.0.0.1", 0), RustServer) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def read(**settings):
    with contextlib.closing(Server(ActivityWatchSettings(**settings))) as server:
        return server.read(0, 2e9)


def test_it_reads_with_a_key_and_past_any_proxy(url, monkeypatch):
    monkeypatch.setenv("http_proxy", url)  # the stand-in would answer a proxied request with HTML
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    (bucket,) = read(url=url, api_key="key")
    (event,) = bucket.events
    assert (bucket.name, event.end - event.start, event.text("app")) == ("window #1", 5, "a")


@pytest.mark.parametrize("key", [None, "wrong"])
def test_a_refused_key_names_the_setting(url, key):
    with pytest.raises(Trouble) as raised:
        read(url=url, api_key=key)
    assert "activitywatch.api_key" in raised.value.fix


def test_another_program_on_the_port_is_named(url):
    with pytest.raises(Trouble) as raised:
        read(url=f"{url}/other", api_key="key")
    assert "does not answer as ActivityWatch does" in raised.value.cause


@pytest.mark.parametrize("typed", ["box:5600", "http://box:5600/#/home", " http://box:5600/api/0/"])
def test_the_address_as_people_type_it(typed):
    assert ActivityWatchSettings(url=typed).url == "http://box:5600"


@pytest.mark.parametrize("typed", ["", "ftp://box", "box:port", "my box:5600"])
def test_a_wrong_address_is_refused(typed):
    with pytest.raises(ValidationError):
        ActivityWatchSettings(url=typed)


def test_a_poll_asks_only_for_events_and_outlasts_a_bucket_that_goes(url, monkeypatch):
    with contextlib.closing(Server(ActivityWatchSettings(url=url, api_key="key"))) as server:
        first = server.read(0, 2e9)
        monkeypatch.setitem(PAGES, "/api/0/buckets/", {"steps": BUCKETS["steps"]})
        assert server.read(0, 2e9) == first
        monkeypatch.delitem(PAGES, "/api/0/buckets/window%20%231/events")
        assert server.read(0, 2e9) == []
