"""A watched folder: each new file is read once, and left as it is."""

import asyncio
import contextlib
import heapq
import os
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence, Set
from pathlib import Path

from proactive_runtime.bus.bucket import Conflict
from proactive_runtime.errors import ProactiveError
from proactive_runtime.state import State
from proactive_schemas import Activity, Message, derive_id
from proactive_sensor.senses.errors import BadMedia, in_safe_words
from proactive_sensor.senses.outlet import Outlet

LOOK_SECONDS = 3.0
LONGEST_REST = 10
"""While nothing comes, the looks grow so many times as far apart."""
MAX_AGE = 24 * 3600
"""Files that came longer ago than this are left alone, so naming an archive reads none of it."""
MAX_FILES = 500
LONGEST_WAIT = 300.0

Perceive = Callable[[Path], Awaitable[list[Activity]]]


class FolderState(State):
    read: list[str] = []
    """Fingerprints of the latest files that are done with."""


async def watch_folder(
    outlet: Outlet, name: str, folder: Path, suffixes: Collection[str], perceive: Perceive
) -> None:
    store = outlet.store(name, FolderState)
    state = await store.load()
    before: Set[str] = set()
    retries, told, rest = _Retries(), set[str](), 1
    while True:
        files = await asyncio.to_thread(new_files, folder, suffixes, time.time())
        # A file that has changed since the last look is still being written.
        unread = [each for each in files if each in before and each not in state.read]
        for fingerprint in retries.due(unread):
            path, came = files[fingerprint]
            try:
                news = await _read(outlet, path, came, perceive)
            except Conflict:
                raise
            except Exception as error:
                retries.failed(fingerprint)
                if (trouble := in_safe_words(error)) not in told:
                    told.add(trouble)
                    waits = f"A new {path.suffix} file in the {name} folder waits."
                    await outlet.complain("sense_failed", f"{waits} {trouble}")
            else:
                state.read = [*state.read, fingerprint][-4 * MAX_FILES :]
                await store.commit(state, news)
        if not unread:
            told.clear()
        rest = 1 if unread or files.keys() != before else min(rest + 1, LONGEST_REST)
        before = files.keys()
        await asyncio.sleep(rest * LOOK_SECONDS)


class _Retries:
    """Files that could not be read yet. They take turns, and never hold up a new one.

    The fault may be the file's own, or one of all files, such as a model that is down. So only
    one is tried again at a time, after a wait that grows until one of them is read.
    """

    def __init__(self) -> None:
        self._queue: list[str] = []
        self._wait = self._next_at = 0.0

    def due(self, unread: Sequence[str]) -> list[str]:
        if (queue := [each for each in self._queue if each in unread]) != self._queue:
            self._queue, self._wait, self._next_at = queue, 0.0, 0.0
        new = [each for each in unread if each not in queue]
        return [*new, *queue[:1]] if time.monotonic() >= self._next_at else new

    def failed(self, fingerprint: str) -> None:
        if fingerprint in self._queue:
            self._queue.remove(fingerprint)
            self._wait = min(max(LOOK_SECONDS, 2 * self._wait), LONGEST_WAIT)
            self._next_at = time.monotonic() + self._wait
        self._queue.append(fingerprint)


async def _read(outlet: Outlet, path: Path, came: float, perceive: Perceive) -> Sequence[Message]:
    await outlet.catch_up()
    if outlet.paused() or outlet.paused(at=came) or outlet.privacy.hides("", "", "", path.name):
        return []
    try:
        async with outlet.perceiving():
            return await outlet.screen(await perceive(path))
    except BadMedia as error:
        # Without its name, which has not passed the privacy rules.
        return [outlet.complaint("bad_media", f"Skipped a new {path.suffix} file. {error}")]


def new_files(folder: Path, suffixes: Collection[str], now: float) -> dict[str, tuple[Path, float]]:
    """By fingerprint, each with the time at which it came, oldest first."""
    require_folder(folder)
    latest = heapq.nlargest(MAX_FILES, _recent(folder, suffixes, now))
    return {fingerprint: (folder / name, came) for came, fingerprint, name in reversed(latest)}


def _recent(
    folder: Path, suffixes: Collection[str], now: float
) -> Iterator[tuple[float, str, str]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if Path(entry.name).suffix.lower() in suffixes and not entry.name.startswith("."):
                with contextlib.suppress(FileNotFoundError):
                    facts = entry.stat()
                    came = facts.st_ctime  # a copied or synced file keeps its old modification time
                    if entry.is_file() and facts.st_size and now - came < MAX_AGE:
                        yield came, derive_id(entry.name, facts.st_size, facts.st_mtime), entry.name


def require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise ProactiveError(f"There is no folder {folder}. Make it, or name another.")
