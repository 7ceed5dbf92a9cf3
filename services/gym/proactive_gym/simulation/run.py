"""A run's folder: its plan, and each person's tap, hidden truth and checkpoint.

`proactive replay` reads a tap. A truth has the person's traits, each task with the help that it
would have taken, and each offer with whether it was wanted.
"""

from datetime import datetime, tzinfo
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field

from proactive_gym.files import Stored, load, make_folder, save
from proactive_gym.simulation.person import draw_person
from proactive_gym.simulation.scene import Scene
from proactive_gym.simulation.world import World
from proactive_notifier.api import NotifierState
from proactive_runtime.errors import ProactiveError


class Plan(BaseModel):
    v: Literal[1] = 1
    engine: Literal["procedural", "model"] = "procedural"
    assisted: bool = True
    """False for activity alone, with no services and no offers."""
    seed: int
    people: int = Field(ge=1)
    days: int = Field(ge=1)
    start: AwareDatetime
    scenes: list[Scene] = Field(min_length=1)
    services: dict[str, str] = {}
    """The command of each replacement."""

    def world(self, number: int, user: str) -> World:
        person = draw_person(self.seed, number, self.scenes)
        return World(user=user, person=person, start=self.start, now=self.start)


def first_midnight(zone: tzinfo) -> datetime:
    """A fixed Monday, so that a seed gives the same run on any date."""
    return datetime(2025, 1, 6, tzinfo=zone)


class Truth(BaseModel):
    """What really happened to one person, and what it cost the services."""

    v: Literal[1] = 1
    world: World
    tokens: int = 0
    latencies: list[float] = []
    """For each activity that led to a verdict, the seconds until the services were done."""


class Checkpoint(BaseModel):
    """All that is needed to go on, on this bus or another."""

    v: Literal[1] = 1
    truth: Truth
    desk: NotifierState = NotifierState()
    bucket: dict[str, str] = {}
    """What the services keep about the person, in base64."""
    tap_bytes: int = 0


class Run:
    def __init__(self, folder: Path, plan: Plan) -> None:
        """Begin a run, or take up the same one again."""
        self.folder, self.plan = folder, plan
        earlier = _read(folder / "run.json", Plan)
        if earlier and earlier != plan:
            other = [name for name, value in earlier if value != getattr(plan, name)]
            raise ProactiveError(
                f"{folder} holds a run that differs in: {', '.join(other)}. "
                "Repeat its options to resume it, or name another folder."
            )
        save(folder / "run.json", plan.model_dump_json(indent=1))
        make_folder(folder / "taps")

    def tap_file(self, number: int) -> Path:
        return self._file("taps", number).with_suffix(".jsonl")

    def truth(self, number: int) -> Truth | None:
        """None until the person has finished."""
        return _read(self._file("truth", number), Truth)

    def checkpoint(self, number: int) -> Checkpoint | None:
        return _read(self._file("checkpoints", number), Checkpoint)

    def save(self, number: int, checkpoint: Checkpoint) -> None:
        save(self._file("checkpoints", number), checkpoint.model_dump_json())

    def finish(self, number: int, truth: Truth) -> None:
        save(self._file("truth", number), truth.model_dump_json())
        self._file("checkpoints", number).unlink(missing_ok=True)

    def _file(self, part: str, number: int) -> Path:
        return self.folder / part / f"{number:03}.json"


def _read(path: Path, shape: type[Stored]) -> Stored | None:
    return load(path, shape, "Delete it to play that part again.") if path.is_file() else None
