"""What came of each run, kept as JSON lines so that a long benchmark can resume."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from pydantic import BaseModel

from proactive_gym import files
from proactive_gym.bench.fixes.fixer import Answer
from proactive_gym.bench.fixes.projects import Project
from proactive_schemas import derive_id


class Trial(BaseModel):
    answer: Answer = Answer()
    right: bool = False
    """The hidden check passed."""
    rank: int | None = None
    """Of the right place among those that the cause names."""
    rival_ranks: dict[str, int | None] = {}
    rival: Answer = Answer()
    rival_right: bool = False
    asked: bool = False
    """The scripted agent got its turn."""


class Outcome(Trial):
    v: int = 1
    part: str
    project: str
    language: str
    variant: str = ""
    """The cheat, the model, or a digest of what memory held."""
    version: str = ""
    """Of the project, which is run again if it has changed."""

    @property
    def trace(self) -> str:
        return self.project


class Outcomes:
    def __init__(self, file: Path | None) -> None:
        self._file, self.resumed = file, 0
        self._kept = files.load_lines(file, Outcome, "Name another with --resume.")

    async def of(
        self, part: str, project: Project, variant: str, trial: Callable[[], Awaitable[Trial]]
    ) -> Outcome:
        key = part, variant, derive_id(project.model_dump_json())[:8]
        for kept in self._kept:
            if (kept.part, kept.variant, kept.version) == key:
                self.resumed += 1
                return kept
        about = {"project": project.name, "language": project.language}
        outcome = Outcome(
            part=part, variant=variant, version=key[2], **about, **dict(await trial())
        )
        if self._file and not outcome.answer.crash:
            self._kept.append(outcome)
            files.save_lines(self._file, self._kept)
        return outcome
