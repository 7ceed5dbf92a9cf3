"""The person's commits in the named folders, each told once, soon after it is made."""

import asyncio
import os
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.power import on_battery
from proactive_runtime.settings import Settings
from proactive_runtime.state import State
from proactive_schemas import Content, derive_id
from proactive_sensor.commit_log import read_commits
from proactive_sensor.privacy import Privacy
from proactive_sensor.senses.errors import Unfinished
from proactive_sensor.senses.files.folders import Skips, content_folders, missing_folders
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.senses.roster import Source
from proactive_toolkit.git import Git
from proactive_toolkit.named_folders import NamedFolders

LOOK_SECONDS = 10.0
LONGEST_REST = 300.0
"""An activity brings on a look. With none, the rests between looks grow to this."""
SEARCH_SECONDS = 300
"""The folders are walked for new repositories only after an activity, and no more often."""
ON_BATTERY_SECONDS = 6 * 3600
"""A walk can wait, as long as it comes within `CATCH_UP_SECONDS`."""
CATCH_UP_SECONDS = 86_400
MAX_REPOSITORIES = 500
MAX_AT_ONCE = 200
MAX_LOG_BYTES = 4 * 2**20
MAX_TRIED = 20


class CommitsState(State):
    """It holds nothing of any commit but a time."""

    latest: float = 0
    """After a restart, commits up to this time are not told again."""


def sources(settings: Settings) -> dict[str, Source]:
    return {"commit reader": watch}


async def watch(outlet: Outlet) -> None:
    folders = _folders(outlet.settings, outlet.home)
    store = outlet.store("commits", CommitsState)
    state = await store.load()
    reader = _Reader(outlet, folders, after=state.latest)
    rest = LOOK_SECONDS
    while True:
        count = outlet.activities.count
        if not outlet.paused() and (latest := await reader.look()) > state.latest:
            state.latest = latest
            await store.commit(state)
        await asyncio.sleep(LOOK_SECONDS)
        is_active = await outlet.activities.passes(count, rest - LOOK_SECONDS)
        rest = LOOK_SECONDS if is_active else min(2 * rest, LONGEST_REST)


class _Reader:
    def __init__(self, outlet: Outlet, folders: NamedFolders, after: float) -> None:
        self._outlet, self._folders, self._after = outlet, folders, min(after, time.time())
        self._skips = Skips(outlet, "repository_skipped")
        self._roots: list[float] | None = None
        self._searched_at, self._searched_after = 0.0, 0
        self._moved: dict[Path, float] = {}
        self._handled: dict[str, float] = {}

    async def look(self) -> float:
        """The time of the latest commit so far."""
        oldest = max(self._after, time.time() - CATCH_UP_SECONDS)
        self._handled = {key: at for key, at in self._handled.items() if at >= oldest}
        for repository, moved in (await asyncio.to_thread(self._news)).items():
            await self._outlet.catch_up()
            if moved < oldest or self._outlet.privacy.hides("", "", "", str(repository)):
                continue
            since = datetime.fromtimestamp(oldest, UTC)
            try:
                commits = await _own_commits(repository, self._folders, since, MAX_AT_ONCE)
            except (ProactiveError, OSError) as error:
                await self._skips.tell(repository, f"Commits not kept: {error}")
                continue
            for commit in commits:
                await self._tell(commit)
        return max(self._handled.values(), default=0)

    async def _tell(self, commit: Content) -> None:
        outlet, written = self._outlet, commit.time.timestamp()
        # A rebase gives a commit a new hash, and leaves its time and message.
        key = derive_id(written, commit.text)
        if key in self._handled or not self._after < written <= time.time():
            return
        self._handled[key] = written
        times = (written, float((commit.details or {}).get("rewritten", written)))
        sealed = await outlet.sealed_until()
        # Git keeps whole seconds.
        if not any(at < sealed or outlet.paused_between(at, at + 1) for at in times):
            await outlet.share(commit)

    def _news(self) -> dict[Path, float]:
        """The repositories whose HEAD has moved, and when. This starts no program."""
        before = self._moved
        repositories = _repositories(self._folders) if self._is_time_to_search() else [*before]
        self._moved = {each: _moved_at(each) for each in repositories}
        return {each: at for each, at in self._moved.items() if at != before.get(each)}

    def _is_time_to_search(self) -> bool:
        roots, count = [*map(_changed_at, self._folders.roots)], self._outlet.activities.count
        age = abs(time.time() - self._searched_at)
        is_due = count > self._searched_after and age >= SEARCH_SECONDS
        if roots == self._roots and not (
            is_due and (age >= ON_BATTERY_SECONDS or not on_battery())
        ):
            return False
        self._roots, self._searched_at, self._searched_after = roots, time.time(), count
        return True


def _folders(settings: Settings, home: Home) -> NamedFolders:
    if not shutil.which("git"):
        raise ProactiveError("It needs git. Install it.")
    return content_folders(settings, home)


def _repositories(folders: NamedFolders) -> list[Path]:
    """The latest first."""
    found = (each for each in folders.repositories() if not folders.may_hold_secrets(each))
    return sorted(found, key=_moved_at, reverse=True)[:MAX_REPOSITORIES]


async def _own_commits(
    repository: Path, folders: NamedFolders, since: datetime | None, limit: int
) -> list[Content]:
    if not folders.holds(await Git(repository).store()):
        raise ProactiveError(f"The history of {repository.name} is outside `content.folders`.")
    return await read_commits(repository, since, limit, MAX_LOG_BYTES)


def _moved_at(repository: Path) -> float:
    store = repository / ".git"
    try:
        if store.is_file():  # a linked work tree, or a submodule
            with store.open("rb") as file:
                store = repository / os.fsdecode(file.read(4096).removeprefix(b"gitdir:").strip())
    except OSError:
        return 0
    # Without a log of HEAD, the folder shows every command that took a lock.
    return _changed_at(store / "logs" / "HEAD") or _changed_at(store)


def _changed_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except (OSError, ValueError):
        return 0


async def check(settings: Settings, home: Home) -> str:
    folders, privacy = _folders(settings, home), Privacy.of(settings)
    found = [each for each in _repositories(folders) if not privacy.hides("", "", "", str(each))]
    problems = missing_folders(settings)
    for repository in found[:MAX_TRIED]:
        try:
            commits = await _own_commits(repository, folders, None, 1)
        except ProactiveError as error:
            problems.append(str(error))
            continue
        if commits:
            read = f"Read a commit of yours in {repository.name}, and kept nothing."
            return " ".join([f"Repositories: {len(found)}.", read, *problems[:3]])
    raise Unfinished(
        " ".join([f"Repositories: {len(found)}. Found no commit of yours.", *problems[:3]]),
        "Check `content.folders`, and `git config user.email` in a repository.",
    )
