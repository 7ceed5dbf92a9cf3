"""The person's routine files: which habits they already hold, and adding one."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from proactive_executor.habits.habit import Habit
from proactive_executor.habits.visits import WORD, words_of
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.textfile import read_text

MAX_BYTES = 2**18
PREFIX = "my-"
"""So that none takes the place of a shipped routine."""


class RoutineFiles:
    def __init__(self, settings: Settings, home: Home) -> None:
        self.own = home.config_file.parent / "routines"
        folders = (*settings.routines.folders, self.own)
        self._paths = [path for folder in folders for path in sorted(folder.glob("[!.]*"))]
        self.names = {path.stem for path in self._paths}
        """A file of any format takes the place of another of its name."""

    def hold(self, habit: Habit) -> bool:
        """Whether one file names most of the steps by which it is known."""
        own = [s.shape.words or words_of(s.shape.place) for s in habit.steps if s.telling]
        return any(
            2 * sum(2 * len(step & words) > len(step) for step in own) > len(own)
            for words in self._words()
        )

    def add(self, name: str, text: str) -> Path:
        path = self.own / f"{name}.yaml"
        try:
            self.own.mkdir(parents=True, exist_ok=True)
            with open(path, "x", encoding="utf-8", opener=_privately) as file:
                file.write(text)
        except OSError as error:
            raise ProactiveError(f"Cannot write {path}: {error.strerror}.") from None
        return path

    def _words(self) -> Iterator[set[str]]:
        for path in self._paths:
            with suppress(ProactiveError):
                yield {word.lower() for word in WORD.findall(read_text(path, MAX_BYTES))}


def free_name(wanted: str, taken: Collection[str]) -> str:
    folded = {name.casefold() for name in taken}
    names = (f"{wanted}-{n}" if n > 1 else wanted for n in range(1, len(folded) + 2))
    return next(name for name in names if name.casefold() not in folded)


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
