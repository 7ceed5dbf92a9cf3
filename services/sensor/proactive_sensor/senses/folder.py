"""A watched folder: each new file is read once, and left as it is."""

import asyncio
import contextlib
import heapq
import os
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from pathlib import Path

from proactive_runtime.errors import ProactiveError
from proactive_runtime.state import State
from proactive_schemas import Activity, Message, derive_id
from proactive_sensor.senses.errors import BadMedia
from proactive_sensor.senses.outlet import Outlet

LOOK_SECONDS = 3.0
MAX_AGE = 24 * 3600
"""Files that came longer ago than this are left alone, so naming an archive reads none of it."""
MAX_FILES = 500

Perceive = Callable[[Path], Awaitable[list[Activity]]]


class FolderState(State):
    read: list[str] = []
    """Fingerprints of the latest files that are done with."""


async def watch_folder(
    outlet: Outlet, name: str, folder: Path, suffixes: Collection[str], perceive: Perceive
) -> None:
    store = outlet.store(name, FolderState)
    state = await store.load()
    before: Collection[str] = ()
    while True:
        files = await asyncio.to_thread(new_files, folder, suffixes, time.time())
        for fingerprint, (path, came) in files.items():
            # A file that has changed since the last look is still being written.
            if fingerprint in before and fingerprint not in state.read:
                news = await _read(outlet, path, came, perceive)
                state.read = [*state.read, fingerprint][-4 * MAX_FILES :]
                await store.commit(state, news)
        before = files.keys()
        await asyncio.sleep(LOOK_SECONDS)


async def _read(outlet: Outlet, path: Path, came: float, perceive: Perceive) -> Sequence[Message]:
    await outlet.catch_up()
    if outlet.paused() or outlet.paused(at=came) or outlet.privacy.hides("", "", "", path.name):
        return []
    try:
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
