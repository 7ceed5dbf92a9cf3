"""All that is kept about a person, as one JSON document.

```json
{"v": 1, "user": "me", "time": "…",
 "messages": [{"subject": "proactive.activity.me", "stored": "…", "data": {"text": "…"}}],
 "keys": [{"key": "state.reward", "stored": "…", "data": {"v": 1}}],
 "second_copy": [{"key": "personas", "stored": "…", "data": {"v": 1}}],
 "files": [{"path": "results/2030-05-06-note-1f2e3d4c.md", "stored": "…", "text": "…"}],
 "memory": [{"data": {"id": "…", "time": "…", "kind": "page", "title": "…", "text": "…"}}],
 "waiting": [], "former_users": []}
```

A row has `data` if it is JSON, else `text`, else `base64`. `waiting` is the content on the private
bus. Each of `former_users` has its own `user`, and the sections that apply to it.
"""

import asyncio
import base64
import contextlib
import json
import re
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from typing import Any

from proactive_admin.erasing.former_users import FormerUser, only_in_memory
from proactive_admin.erasing.keys import Keys
from proactive_admin.erasing.places import COPY, files_in, personal_files, written
from proactive_admin.erasing.remembered import Memories
from proactive_admin.erasing.sites import SIGN_IN
from proactive_admin.erasing.waiting import waiting_content
from proactive_executor.api import copies, sign_ins
from proactive_memory.api import Store, folder_of
from proactive_runtime.bus import Bus, read
from proactive_runtime.bus.second_copy import SecondCopy
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import InvalidMessage

Rows = AsyncIterator[dict[str, Any]]

_STEERS_A_TERMINAL = re.compile(r"[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""JSON escapes only the other control characters."""


async def document(
    bus: Bus, settings: Settings, home: Home, former: Sequence[FormerUser] = ()
) -> AsyncIterator[str]:
    """A row at a time, so that a long history is never in memory."""
    user = settings.user
    yield json.dumps({"v": 1, "user": user, "time": datetime.now(UTC).isoformat()})[:-1]
    own = _on_bus(bus, user, home) | {"files": _files(home, user), "memory": _memory(home, user)}
    async for part in _sections(own | {"waiting": _waiting(settings, home)}):
        yield part
    yield ',\n"former_users": ['
    buses = {each.settings.user: each.bus for each in former}
    for number, name in enumerate([*buses, *only_in_memory(settings, home, former)]):
        yield ("," if number else "") + "\n" + json.dumps({"user": name})[:-1]
        sections = _on_bus(buses[name], name, home) if name in buses else {}
        sections["files"] = _files(home, name, but_those_of=user)
        if name != user:
            sections["memory"] = _memory(home, name)
        async for part in _sections(sections):
            yield part
        yield "}"
    yield "]}\n"


def _on_bus(bus: Bus, user: str, home: Home) -> dict[str, Rows]:
    messages, keys = _messages(bus, user), _keys(bus, user)
    return {"messages": messages, "keys": keys, "second_copy": _copied(home, user)}


async def _sections(sections: dict[str, Rows]) -> AsyncIterator[str]:
    for name, rows in sections.items():
        yield f',\n"{name}": ['
        comma = ""
        async for row in rows:
            line = json.dumps(row, ensure_ascii=False)
            yield f"{comma}\n" + _STEERS_A_TERMINAL.sub(lambda c: json.dumps(c[0])[1:-1], line)
            comma = ","
        yield "\n]"


async def _messages(bus: Bus, user: str) -> Rows:
    async for raw in bus.tail(user, 0, await bus.last_sequence(user)):
        content = _content(raw.data)
        with contextlib.suppress(InvalidMessage):  # with the fields that its sender left out
            content = {"data": read(raw).to_json() | content.get("data", {})}
        yield {"subject": raw.subject, "stored": raw.metadata.timestamp.isoformat(), **content}


async def _memory(home: Home, user: str) -> Rows:
    """The index and the vectors are made from these, and hold nothing else."""
    if (store := Store(folder_of(home, user))).exists():
        await Memories([store]).check()
        for entry in store.entries():
            yield {"data": entry.to_json()}
            await asyncio.sleep(0)  # or the bus would take us for dead


async def _waiting(settings: Settings, home: Home) -> Rows:
    for entry in await waiting_content(settings, home):
        yield {"stored": entry.stored_at.isoformat(), **_content(entry.payload)}


async def _keys(bus: Bus, user: str) -> Rows:
    for key, stored in sorted((await Keys(bus, user).values()).items()):
        yield {"key": key, "stored": stored.written.isoformat(), **_content(stored.value or b"")}


async def _files(home: Home, user: str, but_those_of: str | None = None) -> Rows:
    shared = set(personal_files(home, but_those_of)) if but_those_of else set()
    for what, place in (each for each in personal_files(home, user) if each not in shared):
        # Our logs hold no activity, and may show the inbox's token.
        paths = files_in(place) if what != "log" else []
        for path in copies.own_files(place, paths) if what == COPY else paths:
            name = path.relative_to(home.data).as_posix()
            row = {"path": name, "stored": written(path).isoformat()}
            if what == SIGN_IN:  # whoever has its cookies is the person
                yield row | {"data": found.public if (found := sign_ins.readable(path)) else {}}
            else:
                yield row | _content(path.read_bytes())


async def _copied(home: Home, user: str) -> Rows:
    """All of it is on the bus too, but a state's copy may be some minutes older."""
    copy = SecondCopy(home, user)
    for record in (*copy.messages(), *copy.values().values()):
        name = {"key": record.key} if record.is_value else {"subject": record.subject}
        stored = datetime.fromtimestamp(record.time_ns / 1e9, UTC).isoformat()
        if not record.is_removal:
            yield {**name, "stored": stored, **_content(record.payload)}


def _content(raw: bytes) -> dict[str, Any]:
    """As JSON if it is that, else as text, else in base64."""
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(raw).decode()}
    try:
        data = json.loads(text)
        json.dumps(data, allow_nan=False)
    except (ValueError, RecursionError):
        return {"text": text}
    return {"data": data}
