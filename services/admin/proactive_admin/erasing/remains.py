"""What `forget` does not reach, told plainly."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from proactive_admin.erasing.files import MAX_READ_BYTES
from proactive_admin.erasing.history import Entry
from proactive_admin.erasing.places import files_in
from proactive_runtime.bus import second_copy
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Control
from proactive_toolkit.mentions import Name

MOST_FILES = 10
_NOT_SEARCHED = ("browser", "bus", second_copy.FOLDER, "memory", "run", "runs")


def remains(
    order: Control, entries: Sequence[Entry], settings: Settings, home: Home
) -> Iterator[str]:
    typed = order.value or order.app
    name = Name(typed) if typed else None
    excluding = (entry.text for entry in entries if entry.action == "exclude")
    if order.everything:
        yield "Kept: your settings, routine files, exclusions, and any pause."
    elif name and name.found_in(*excluding):
        yield "Kept: your exclusion, which names it."
    elif name and not name.found_in(*settings.privacy.exclude):
        yield "It is recorded again when you next use it, unless you add it to `privacy.exclude`."
    if name and not (order.since or order.until):
        for path in list(_files_showing(name, home))[:MOST_FILES]:
            yield f"Kept: {path}, which names it."
    yield "Out of reach:"
    yield "  ActivityWatch's own database. Delete the events in its dashboard."
    yield "  Whatever was sent to a remote model, a site or a phone."
    yield "  Mail that was sent, and calendars and files outside Proactive's folder."
    if settings.nats.url:
        yield "  The backups and cluster logs of the server in `nats.url`."
        yield "  What that server holds under another `user`. Set `user` back to forget there."


def _files_showing(name: Name, home: Home) -> Iterator[Path]:
    places = [path for path in home.data.iterdir() if path.name not in _NOT_SEARCHED]
    places += [home.config_file, home.config_file.parent / "routines"]
    for path in dict.fromkeys(file for place in places for file in files_in(place)):
        with contextlib.suppress(OSError), path.open("rb") as file:
            if name.found_in(file.read(MAX_READ_BYTES).decode(errors="replace")):
                yield path
