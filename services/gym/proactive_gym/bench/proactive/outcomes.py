"""What came of each event of a trace, and the JSON lines from which a stopped run goes on."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel

from proactive_gym import files
from proactive_gym.datasets.traces import Trace
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Activity, ModelCall, Offer
from proactive_toolkit.model import client

FAILURES_IN_A_ROW = 3
_FAULTS = (
    *("cut_off", "empty_reply", "unreadable_reply", "bad_template"),
    *("preparing_late", "preparing_failed", "proposer_failed", "no_trigger"),
)


class Ruling(BaseModel):
    """Whether the judge accepts each act. None where it could not say."""

    judge: str
    accepted: bool | None
    silence_accepted: bool | None
    blind_offer_accepted: bool | None


@dataclass
class Reaction:
    """What the services did from one activity until the next."""

    trace: str
    context: list[Activity]
    offer: Offer | None = None
    calls: list[ModelCall] = field(default_factory=list)
    seconds: float = 0.0
    """From sending the activity until every service had dealt with it."""
    code: str = ""
    """Of the last decision about it, or of a failure."""
    reason: str = ""
    proposed: list[Offer] = field(default_factory=list)
    """Before any filter."""
    ruling: Ruling | None = None

    @property
    def failed(self) -> bool:
        """Nobody chose this silence."""
        return not self.offer and is_failure(self.code)

    def note(self, code: str, reason: str) -> None:
        if not is_failure(self.code):
            self.code, self.reason = code, reason


def is_failure(code: str) -> bool:
    return code in _FAULTS or (code.startswith("model_") and code != "model_call") or code == "dead"


class Line(BaseModel):
    v: Literal[1] = 1
    trace: str
    index: int
    time: AwareDatetime
    event: str
    outcome: Literal["offer", "silence", "failed"]
    code: str
    reason: str
    offer: Offer | None
    proposed: list[Offer]
    ruling: Ruling | None
    seconds: float
    calls: list[ModelCall]
    setup: dict[str, str]


class Checkpoint(BaseModel):
    v: Literal[1] = 1
    trace: str
    done: int
    memory: dict[str, str]


class Outcomes:
    """With no `path`, nothing is kept. `setup` names all that a run's outcomes depend on."""

    def __init__(self, path: Path | None = None, setup: Mapping[str, str] | None = None) -> None:
        self._path, self._setup = path, dict(setup or {})
        self._lines: dict[str, list[Line]] = {}
        self._checkpoint = path and path.with_name(f"{path.name}.checkpoint")
        for line in self._read():
            self._lines.setdefault(line.trace, []).append(line)

    def kept(self, trace: Trace) -> list[Reaction]:
        activities, reactions = trace.activities, list[Reaction]()
        for at, line in enumerate(self._lines.get(trace.name, [])[: len(activities)]):
            if (line.time, line.event) != (activities[at].time, activities[at].text):
                break
            names = ("offer", "calls", "seconds", "code", "reason", "proposed", "ruling")
            fields = {name: getattr(line, name) for name in names}
            reactions.append(Reaction(trace.name, activities[: at + 1], **fields))
        return reactions

    def keep(self, reactions: Sequence[Reaction], memory: dict[str, str] | None = None) -> None:
        """Those of one trace, from its start. `memory` is what the services knew after them."""
        if not (self._path and self._checkpoint and reactions):
            return
        trace = reactions[0].trace
        self._lines[trace] = [self._line(reaction) for reaction in reactions]
        if memory:
            point = Checkpoint(trace=trace, done=len(reactions), memory=memory)
            files.save(self._checkpoint, point.model_dump_json())
        files.save_lines(self._path, (line for lines in self._lines.values() for line in lines))

    def memory_after(self, reactions: Sequence[Reaction]) -> dict[str, str]:
        if not (reactions and self._checkpoint and self._checkpoint.exists()):
            return {}
        point = files.load(self._checkpoint, Checkpoint, "Delete it.")
        fits = (point.trace, point.done) == (reactions[0].trace, len(reactions))
        return point.memory if fits else {}

    def drop_checkpoint(self) -> None:
        if self._checkpoint:
            self._checkpoint.unlink(missing_ok=True)

    def _line(self, reaction: Reaction) -> Line:
        activity = reaction.context[-1]
        return Line(
            trace=reaction.trace,
            index=len(reaction.context) - 1,
            time=activity.time,
            event=activity.text,
            outcome="offer" if reaction.offer else "failed" if reaction.failed else "silence",
            code=reaction.code,
            reason=reaction.reason,
            offer=reaction.offer,
            proposed=reaction.proposed,
            ruling=reaction.ruling,
            seconds=reaction.seconds,
            calls=reaction.calls,
            setup=self._setup,
        )

    def _read(self) -> list[Line]:
        lines = files.load_lines(self._path, Line, "Name another --out.")
        for line in lines:
            if other := {name for name, _ in line.setup.items() ^ self._setup.items()}:
                both = (
                    f"{name} ({line.setup.get(name, 'none')} there, "
                    f"{self._setup.get(name, 'none')} here)"
                    for name in (["filter"] if "filter" in other else sorted(other))
                )
                raise ProactiveError(
                    f"{self._path} holds a run that differs in: {', '.join(both)}. "
                    "Repeat its options and settings to resume it, or name another --out."
                )
        return lines


class Outage:
    """A model rests after a failure. A replay would run past many events meanwhile."""

    def __init__(self) -> None:
        self.failures = 0

    async def outwait(self, reaction: Reaction) -> None:
        if any(not call.error for call in reaction.calls):
            self.failures = 0
        if not (is_failure(reaction.code) and reaction.code.startswith("model_")):
            return
        self.failures += 1
        if self.failures >= FAILURES_IN_A_ROW:
            raise ProactiveError(
                f"The model failed {self.failures} times in a row. {reaction.reason} "
                "With --out, the same command goes on from before these failures."
            )
        await asyncio.sleep(client.FIRST_WAIT * 2 ** (self.failures - 1))
