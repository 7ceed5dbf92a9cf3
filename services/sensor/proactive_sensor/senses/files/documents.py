"""The text of the file in front: read when the person turns to it, and again once it changes."""

import asyncio
import contextlib
import os
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from proactive_runtime.caches import forgetful_cache
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.power import on_battery
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, derive_id
from proactive_sensor.privacy import Privacy
from proactive_sensor.senses.errors import Unfinished
from proactive_sensor.senses.files.folders import Skips, content_folders, missing_folders
from proactive_sensor.senses.files.locating import Ambiguous, locate
from proactive_sensor.senses.files.mention import Mention, mention_in
from proactive_sensor.senses.files.reading import read_content
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.senses.roster import Source
from proactive_toolkit.bounded_cache import BoundedCache
from proactive_toolkit.documents import Unreadable
from proactive_toolkit.named_folders import NamedFolders

LOOK_SECONDS = 20.0
LONGEST_WAIT = 600.0
"""Between searches for a file that has not been found. On battery there are no more."""
REST_FACTOR = 20
"""A file is left alone for so many times as long as it took to read."""
AGAIN_SECONDS = 3600
"""An unchanged file that is opened after this long is noted again, so that its day finds it."""
LOCATED_SECONDS = 60
MAX_WAITING = 50
MAX_KNOWN = 2_000
MAX_TRIED = 5

_IN_FRONT = ("window", "web", "editor", "afk", "trace")
"""A command may end in a terminal that is behind the editor."""
_ROUNDING = 0.01


@dataclass(frozen=True)
class _Read:
    stamp: tuple[int, int]
    digest: str
    at: float
    rest: float


def sources(settings: Settings) -> dict[str, Source]:
    return {"document reader": watch}


async def watch(outlet: Outlet) -> None:
    reader = _Reader(outlet)
    waiting = asyncio.Queue[Activity](MAX_WAITING)
    listening = asyncio.create_task(_listen(outlet, waiting))
    try:
        current, is_new = await outlet.in_front(), True
        while True:
            if current and not await reader.look(current, is_new):
                current = None
            is_new = False
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(reader.wait if current else None):
                    following = await waiting.get()
                is_new = True
            if is_new:
                if current:  # its last save
                    await reader.look(current, is_new=False, leaving=True)
                current = following
    finally:
        listening.cancel()


async def _listen(outlet: Outlet, waiting: asyncio.Queue[Activity]) -> None:
    async for activity in outlet.activities:
        if activity.file or activity.source in _IN_FRONT:
            if waiting.full():
                waiting.get_nowait()
            waiting.put_nowait(activity)


class _Reader:
    def __init__(self, outlet: Outlet) -> None:
        self._outlet, self._skips = outlet, Skips(outlet, "document_skipped")
        self._folders = content_folders(outlet.settings, outlet.home)
        self._known = BoundedCache[_Read](MAX_KNOWN)
        self._path: Path | None = None
        """Of the activity in hand."""
        self.wait: float | None = LOOK_SECONDS
        """Until the next look at it."""

    async def look(self, activity: Activity, is_new: bool, leaving: bool = False) -> bool:
        """Whether there is a file to go on watching."""
        outlet, began = self._outlet, activity.time.timestamp() + _ROUNDING
        if is_new:
            self._path, self.wait = None, LOOK_SECONDS
        elif await self._is_unchanged():
            return True
        if not (mention := mention_in(activity)):
            return False
        sealed = await outlet.sealed_until()
        if began < sealed or outlet.paused() or outlet.paused_between(began, time.time()):
            return False
        try:
            minute = time.monotonic() // LOCATED_SECONDS
            path = await asyncio.to_thread(_located, mention, self._folders, minute)
        except Ambiguous as error:
            await self._skips.tell(Path(mention.paths[0]), f"Not kept: {error}", activity)
            return False
        if not path:  # it may not have been saved yet
            longer = LOOK_SECONDS if is_new else min(2 * (self.wait or 0), LONGEST_WAIT)
            self._path, self.wait = None, None if on_battery() else longer
            return True
        self._path, self.wait = path, LOOK_SECONDS
        if outlet.privacy.hides("", "", "", str(path)):
            return False
        known, stamp = self._known.get(derive_id(path)), await asyncio.to_thread(_stamp, path)
        age = time.time() - known.at if known else 0
        if known and (known.at < sealed or (is_new and age > AGAIN_SECONDS)):
            known = None
        is_due = not known or (stamp != known.stamp and (leaving or not 0 <= age < known.rest))
        if stamp and is_due:
            await self._read(path, stamp, activity, known)
        return True

    async def _is_unchanged(self) -> bool:
        if not (self._path and (known := self._known.get(derive_id(self._path)))):
            return False
        return await asyncio.to_thread(_stamp, self._path) == known.stamp

    async def _read(
        self, path: Path, stamp: tuple[int, int], activity: Activity, known: _Read | None
    ) -> None:
        began, digest = time.time(), known.digest if known else ""
        try:
            content = await read_content(path, self._folders, activity.project)
        except Unreadable as error:
            if await asyncio.to_thread(_stamp, path) == stamp:  # or it was just being saved
                await self._skips.tell(path, f"Not kept: {error}", activity)
        else:
            if await self._outlet.sealed_until() > began:  # forgotten while it was read
                return
            if digest != (digest := derive_id(content.text)):
                await self._outlet.share(content, seen_in=activity)
        rest = REST_FACTOR * (time.time() - began)
        self._known.put(derive_id(path), _Read(stamp, digest, began, rest))


@forgetful_cache(64)
def _located(mention: Mention, folders: NamedFolders, minute: float) -> Path | None:
    """`minute` lets an answer expire. A bare name takes a walk through the folders."""
    return locate(mention, folders)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


async def check(settings: Settings, home: Home) -> str:
    folders, privacy = content_folders(settings, home), Privacy.of(settings)
    files = (
        path
        for folder in folders.walk()
        for name in sorted(next(os.walk(folder), ("", [], []))[2])
        if name[0] != "." and folders.holds(path := folder / name)
        if not (folders.may_hold_secrets(path) or privacy.hides("", "", "", str(path)))
    )
    reasons = []
    for path in islice(files, MAX_TRIED):
        try:
            content = await read_content(path, folders)
        except ProactiveError as error:
            reasons.append(str(error))
            continue
        read = f"Read {len(content.text):,} characters of {path.name}, and kept none."
        return " ".join([read, *missing_folders(settings)])
    raise Unfinished(
        " ".join(["Found no file to read.", *reasons, *missing_folders(settings)]),
        "Name the folders that you work in, in `content.folders`.",
    )
