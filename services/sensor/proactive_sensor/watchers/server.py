"""Reading a running ActivityWatch server, Python or Rust.

The tests run against the Python server, and play the Rust server's differences on a stand-in.
"""

import base64
import contextlib
import http.client
import json
import socket
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from proactive_runtime.http_body import TooLarge, limited
from proactive_runtime.settings.sensor import ActivityWatchSettings
from proactive_sensor.watchers.buckets import Bucket, Event, Watcher, is_synced, read_events

TIMEOUT_SECONDS = 10
MAX_EVENTS = 10_000
MAX_PAGES = 50
MAX_ANSWER_BYTES = 32 * 2**20
AWAY_RECORDS = 20
FULL_POLL = 4
"""One quiet poll in so many asks for new buckets, and about leaving, which is late anyway."""
DOWN = "activitywatch_down"

Listing = list[tuple[str, Watcher, dict[str, Any]]]

_NOT_ITS_FORM = (ValueError, TypeError, AttributeError, OverflowError, RecursionError)


@dataclass
class Trouble(Exception):
    """Something the person can mend. The sensor carries on and tries again."""

    code: str
    cause: str
    fix: str


class Server:
    """Two GET requests, through http.client and so never through a proxy.

    aw-client would cost 5 MiB all day, and several times the processor for each poll.
    """

    def __init__(self, settings: ActivityWatchSettings) -> None:
        address = urlsplit(settings.url)
        self.place = address.netloc.rpartition("@")[2]
        self._root = quote(f"{address.path}/api/0/buckets/", safe="/%")
        self._fetched: dict[str, tuple[datetime, list[Event]]] = {}
        self._presence: dict[str, list[Event]] = {}
        """The away watchers' events, if they last said that the person is there."""
        self._outline: object = None
        self._listed: Listing = []
        """Kept between polls, unless asking for it tells which of several buckets to skip."""
        self._polls = 0
        self._headers: dict[str, str] = {}
        if address.username is not None:
            login = unquote(f"{address.username}:{address.password or ''}").encode()
            self._headers["Authorization"] = f"Basic {base64.b64encode(login).decode()}"
        elif key := settings.api_key and settings.api_key.get_secret_value().strip():
            self._headers["Authorization"] = f"Bearer {key}"
        self._connection = _connection(address.scheme, self.place)

    def close(self) -> None:
        self._connection.close()

    def read(self, since: float, until: float) -> list[Bucket]:
        """Every bucket of a type we know, with its events of this stretch. Raises `Trouble`."""
        outline: list[object] = []
        self._polls += 1

        def events(name: str, watcher: Watcher, about: Any) -> list[Event]:
            if watcher is not Watcher.AFK:
                found = self._events(name, about, since, until)
                outline.append((name, [event.data for event in found]))
                return found
            is_quiet = outline == self._outline and self._polls % FULL_POLL
            return (is_quiet and self._presence.get(name)) or self._away_events(name, until)

        if self._polls % FULL_POLL and self._listed:
            with contextlib.suppress(Trouble):  # a bucket may have gone
                buckets, self._outline = self._buckets(events, self._listed), outline
                return buckets
            outline.clear()
        buckets, self._outline = self._buckets(events), outline
        return buckets

    def read_all(self, since: float) -> list[Bucket]:
        """Like `read` until now, with up to `MAX_PAGES` times as many events of each bucket."""
        return self._buckets(lambda name, _watcher, _about: self._pages(name, since))

    def _pages(self, name: str, since: float) -> list[Event]:
        start, end = datetime.fromtimestamp(since, UTC), datetime.now(UTC)
        events: list[Event] = []
        for _ in range(MAX_PAGES):
            page = self._fetch(name, MAX_EVENTS, start, end)
            if not (earlier := [e for e in page if not events or e.start < events[0].start]):
                break
            events = earlier + events
            end = datetime.fromtimestamp(events[0].start, UTC)
        return events

    def _buckets(
        self, events: Callable[[str, Watcher, Any], list[Event]], listed: Listing | None = None
    ) -> list[Bucket]:
        try:
            return [
                Bucket(name, watcher, events(name, watcher, about), _local(about))
                for name, watcher, about in listed or self._list()
            ]
        except (OSError, http.client.HTTPException):
            raise Trouble(
                DOWN,
                f"ActivityWatch does not answer at {self.place}.",
                "Install it from https://activitywatch.net and start it, or correct "
                '`activitywatch.url` ("none" reads no desktop activity).',
            ) from None
        except _NOT_ITS_FORM as error:
            raise self._unexpected(type(error).__name__) from None

    def _list(self) -> Listing:
        """The away watchers' come last."""
        self._listed = []
        listed = [
            (name, watcher, about)
            for name, about in self._get("").items()
            if (watcher := Watcher.of(about)) and not is_synced(name)
        ]
        listed.sort(key=lambda bucket: bucket[1] is Watcher.AFK)
        busy = [about for _, watcher, about in listed if watcher is not Watcher.AFK]
        if busy and sum(bool(about.get("last_updated")) for about in busy) < 2:
            self._listed = [(n, w, {**about, "last_updated": None}) for n, w, about in listed]
        return listed

    def _away_events(self, name: str, until: float) -> list[Event]:
        # Asked for from a start time, a record loses its real start, and after a day vanishes.
        events = self._fetch(name, AWAY_RECORDS, None, datetime.fromtimestamp(until, UTC))
        latest = max(events, key=lambda event: event.end, default=None)
        self._presence[name] = events if latest and latest.text("status") == "not-afk" else []
        return events

    def _events(self, name: str, about: dict[str, Any], since: float, until: float) -> list[Event]:
        start, end = datetime.fromtimestamp(since, UTC), datetime.fromtimestamp(until, UTC)
        # Only the Python server says when a bucket last changed, which saves most requests.
        stamp = about.get("last_updated")
        updated = datetime.fromisoformat(stamp) if stamp else None
        if updated is None or updated > end:
            return self._fetch(name, MAX_EVENTS, start, end)
        if name not in self._fetched or self._fetched[name][0] != updated:
            self._fetched[name] = updated, self._fetch(name, MAX_EVENTS, start, end)
        return [event for event in self._fetched[name][1] if event.end >= since]

    def _fetch(self, name: str, limit: int, start: datetime | None, end: datetime) -> list[Event]:
        query = {"limit": limit, "end": end.isoformat()}
        query |= {"start": start.isoformat()} if start else {}
        entries = self._get(f"{quote(name, safe='')}/events?{urlencode(query)}")
        if not isinstance(entries, list):
            raise self._unexpected("its events are no list")
        return read_events(name, entries)

    def _get(self, path: str) -> Any:
        was_open = self._connection.sock is not None
        try:
            self._connection.request("GET", self._root + path, headers=self._headers)
            with self._connection.getresponse() as reply:
                self._check(reply.status)
                body = b"".join(limited(iter(partial(reply.read, 2**16), b""), MAX_ANSWER_BYTES))
        except Exception as error:
            self.close()
            if was_open and isinstance(error, ConnectionError):  # the server let it go while idle
                return self._get(path)
            if isinstance(error, TooLarge):
                raise self._unexpected(f"it {error} at once") from None
            raise
        return json.loads(body)

    def _check(self, status: int) -> None:
        if status in (401, 403):
            raise Trouble(
                "activitywatch_refused",
                f"ActivityWatch at {self.place} refused our API key, or wants one.",
                "Set `activitywatch.api_key` to the key in the server's settings.",
            )
        if status != 200:
            raise self._unexpected(f"HTTP {status}")

    def _unexpected(self, detail: str) -> Trouble:
        return Trouble(
            "activitywatch_unreadable",
            f"The server at {self.place} does not answer as ActivityWatch does ({detail}).",
            "Check `activitywatch.url`, or restart ActivityWatch.",
        )


def _connection(scheme: str, place: str) -> http.client.HTTPConnection:
    if scheme != "https":
        return http.client.HTTPConnection(place, timeout=TIMEOUT_SECONDS)
    import httpx2  # Python on macOS knows no certificates by itself

    context = httpx2.create_ssl_context(trust_env=False)
    return http.client.HTTPSConnection(place, timeout=TIMEOUT_SECONDS, context=context)


def _local(about: dict[str, Any]) -> bool:
    """`box` and `box.local` are one machine."""
    names = (str(about.get("hostname")), socket.gethostname())
    return len({name.casefold().partition(".")[0] for name in names}) == 1
