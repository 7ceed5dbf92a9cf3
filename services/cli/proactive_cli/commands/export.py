"""`proactive export`"""

import base64
import contextlib
import json
import os
import sys
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from proactive_cli.erasing.files import files_in, personal_files, written
from proactive_cli.erasing.keys import Keys
from proactive_cli.erasing.reach import on_data
from proactive_cli.options import config_option
from proactive_runtime.bus import Bus, read
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import InvalidMessage

Rows = AsyncIterator[dict[str, Any]]


@click.command("export")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@config_option
def command(file: Path | None) -> None:
    """Write your history, all that was learned and your results as JSON, to a new FILE or the
    standard output. It holds no settings, keys or tokens."""

    async def work(bus: Bus, settings: Settings, home: Home) -> bool:
        async for part in _document(bus, settings.user, home):
            out.write(part.encode(errors="backslashreplace"))
        out.flush()
        return True

    named, done = file if str(file) != "-" else None, None
    try:
        with contextlib.ExitStack() as stack:
            out = sys.stdout.buffer
            if named:
                handle = os.open(named, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
                stack.callback(lambda: None if done else named.unlink())
                out = stack.enter_context(os.fdopen(handle, "wb"))
            done = on_data(work)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ProactiveError(
            f"Cannot export: {error.filename or named}: {error.strerror}. Name another file."
        ) from None
    if not done:
        raise click.Abort
    if named:
        click.echo(f"Wrote {named}. `proactive forget` does not reach it.", err=True)


async def _document(bus: Bus, user: str, home: Home) -> AsyncIterator[str]:
    """A row at a time, so that a long history is never in memory."""
    yield json.dumps({"v": 1, "user": user, "time": datetime.now(UTC).isoformat()})[:-1]
    sections = {"messages": _messages(bus, user), "keys": _keys(bus, user)}
    for name, rows in {**sections, "files": _files(home, user)}.items():
        yield f',\n"{name}": ['
        comma = ""
        async for row in rows:
            yield f"{comma}\n{json.dumps(row, ensure_ascii=False)}"
            comma = ","
        yield "\n]"
    yield "}\n"


async def _messages(bus: Bus, user: str) -> Rows:
    async for raw in bus.tail(user, 0, await bus.last_sequence(user)):
        content = _content(raw.data)
        with contextlib.suppress(InvalidMessage):  # with the fields that its sender left out
            content = {"data": read(raw).to_json() | content.get("data", {})}
        yield {"subject": raw.subject, "stored": raw.metadata.timestamp.isoformat(), **content}


async def _keys(bus: Bus, user: str) -> Rows:
    for key, stored in sorted((await Keys(bus, user).values()).items()):
        yield {"key": key, "stored": stored.written.isoformat(), **_content(stored.value or b"")}


async def _files(home: Home, user: str) -> Rows:
    for what, place in personal_files(home, user):
        # Our logs hold no activity, and may show the inbox's token.
        for path in files_in(place) if what != "log" else ():
            name = path.relative_to(home.data).as_posix()
            yield {"path": name, "stored": written(path).isoformat(), **_content(path.read_bytes())}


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
