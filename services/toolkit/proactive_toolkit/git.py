"""Reading a git repository without letting it run anything.

A repository's own configuration can name programs for git to start: a file-system monitor, hooks,
filters, diff drivers, a pager, a signature checker, a transport. Each is switched off here.
"""

import asyncio
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from proactive_toolkit import programs
from proactive_toolkit.tool_error import ToolError

MAX_BYTES = 200_000
MAX_SECONDS = 60
PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--ignore-submodules=all", "--no-renames")

_HARMLESS = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    "core.quotePath=false",
    "diff.autoRefreshIndex=false",
    "log.showSignature=false",
    "log.mailmap=false",
    "color.ui=false",
)
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
}


class Git:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._overrides = list(_HARMLESS)

    async def git(self, *args: str, max_bytes: int = MAX_BYTES) -> str:
        try:
            async with asyncio.timeout(MAX_SECONDS):
                finished = await programs.run(
                    *_command(self._overrides),
                    *args,
                    cwd=self.path,
                    env=_environment(),
                    max_bytes=max_bytes,
                )
        except TimeoutError:
            raise ToolError(f"git took over {MAX_SECONDS} seconds in {self.path.name}.") from None
        if not finished.ok:
            raise ToolError(f"git failed in {self.path.name}: {finished.error}")
        return finished.output.decode(errors="replace").rstrip("\n")

    async def attempt(self, *args: str) -> str:
        """For a question that git answers with no by failing."""
        try:
            return await self.git(*args)
        except ToolError:
            return ""

    async def store(self) -> Path:
        """Where the history is kept. For a linked work tree, that is another folder."""
        return self.path / await self.git("rev-parse", "--git-common-dir")

    async def ignores(self, file: Path) -> bool:
        untracked = ("ls-files", "--others", "--ignored", "--exclude-standard")
        return bool(await self.git(*untracked, "--", file.relative_to(self.path).as_posix()))

    async def disable_filters(self) -> None:
        """Before any command that reads the work tree's files.

        Git has no switch for this, so each filter that is configured is emptied by name.
        """
        listed = await self.git("config", "--null", "--name-only", "--list")
        filters = {key.rpartition(".")[0] for key in listed.split("\0") if key[:7] == "filter."}
        if len(listed.encode()) >= MAX_BYTES or any({"=", "\ufffd"} & set(f) for f in filters):
            raise ToolError(f"The git configuration of {self.path.name} cannot be made safe.")
        for name in sorted(filters):
            self._overrides += [f"{name}.clean=", f"{name}.process=", f"{name}.required=false"]


def names(folder: Path, *args: str, feed: bytes = b"") -> list[str]:
    """What a command with `-z` lists, however much, and in whatever encoding. It blocks."""
    env = _environment() | {"GIT_LITERAL_PATHSPECS": "0"}  # which check-ignore refuses
    command = [*_command(_HARMLESS), *args]
    try:
        done = subprocess.run(
            command, cwd=folder, env=env, input=feed, capture_output=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"git took over {MAX_SECONDS} seconds in {folder.name}.") from None
    if done.returncode not in (0, 1):
        raise ToolError(f"git failed in {folder.name}: {done.stderr.decode(errors='replace')}")
    return [os.fsdecode(name) for name in done.stdout.split(b"\0") if name]


def _command(overrides: Sequence[str]) -> list[str]:
    settings = (part for override in overrides for part in ("-c", override))
    return ["git", "--no-pager", "--work-tree=.", *settings]


def _environment() -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return own | _ENVIRONMENT
