"""An accepted offer and how far its plan has got, with the versions of its result."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, Field, JsonValue, model_validator

from proactive_executor.context import Status as Status
from proactive_executor.leading import Led
from proactive_executor.tool import Finding, Output, Taken
from proactive_executor.writing import wishes
from proactive_schemas import (
    MAX_LINE,
    MAX_SOURCES,
    Activity,
    Effect,
    Offer,
    Source,
    Step,
    StepReport,
    derive_id,
)
from proactive_toolkit.markdown import shorten

MAX_NOTE = 600
MAX_CORRECTION = 20_000
MAX_PREVIOUS = 3_000
MAX_IN_FORCE = 20
STOPPED = "You stopped the work."


def all_done(steps: Sequence[StepReport]) -> bool:
    return all(step.quiet or step.status == "done" for step in steps)


def job_key(offer_id: str) -> str:
    return derive_id(offer_id)


def fingerprint(tool: str, args: Mapping[str, JsonValue]) -> str:
    """What a consent is bound to."""
    return derive_id(tool, json.dumps(args, sort_keys=True))


class Ended(BaseModel):
    """How one step ended."""

    status: Status
    note: str = ""
    effect: Effect | None = None
    """None if there is no such tool."""
    output: Output | None = None
    by_model: bool = False
    seconds: float = 0
    quiet: bool = False
    """The result neither tells of it nor counts it against the work."""
    settled: bool = False
    """It is a leader, a leader's step or was stopped, and no revision runs it again."""

    @property
    def is_final(self) -> bool:
        """A revision runs again only what read on this machine, or read nothing."""
        if self.settled or self.quiet:
            return True
        if self.output:
            return self.effect != "local" or self.output.reminder is not None
        return self.effect in ("change", None) or self.status == "declined"


class Version(BaseModel):
    """A result, as it can be given again."""

    v: Literal[1] = 1
    number: int
    task: str
    """The task that made it, so that one done twice makes one."""
    time: datetime
    text: str
    opening: str
    """Of the work alone, to show a model what is being corrected."""
    written: str | None = None
    """The latest text of it that a model wrote."""
    steps: list[StepReport]
    corrections: list[str] = []
    sources: list[Source] = []
    holds_content: bool = False


class Job(BaseModel):
    v: Literal[1] = 1
    offer: Offer
    activities: list[Activity] = Field(default_factory=list)
    correction: str = ""
    """What tools are told of `corrections`."""
    previous: str = ""
    """The answer that the latest correction is about."""
    revised_by: str | None = None
    """The id of the latest correction's message, so that one delivered twice counts once."""
    ended: dict[int, Ended] = Field(default_factory=dict, exclude=True)
    """By place in the plan. Each is stored apart, since one may hold several pages."""
    former: dict[int, Ended] = Field(default_factory=dict, exclude=True)
    """How the steps that run again ended before."""
    time: datetime | None = None
    """What "today" means in its plan. 0.1.0 did not keep it."""
    corrections: list[str] = Field(default_factory=list)
    """Those that still count, oldest first."""
    versions: list[int] = Field(default_factory=list)
    current: int | None = None
    standing_id: str | None = None
    led: list[Led] = Field(default_factory=list, exclude=True)
    """The steps that leaders chose, in order. Each is stored apart."""
    winding_up: bool = False
    """Leaders take no more steps."""

    @model_validator(mode="after")
    def _corrections_of_the_first_release(self) -> Self:
        """It kept them as one text, a line each, unless something was pasted."""
        if self.correction and not self.corrections:
            lines = self.correction.split("\n")
            pasted = any(wish.verb == "add" for line in lines for wish in wishes.read(line))
            self.corrections = [self.correction] if pasted else lines
        return self

    @property
    def title(self) -> str:
        """A standing job's finding names its own period."""
        titles = [each.title for each in self._findings() if each.title and self.standing_id]
        return shorten(titles[-1], MAX_LINE) if titles else self.offer.title

    @property
    def holds_content(self) -> bool:
        found = any(each.holds_content for each in self._findings())
        return self.offer.holds_content or found or any(led.holds_content for led in self.led)

    @property
    def ok(self) -> bool:
        return all_done(self.reports())

    @property
    def is_concluded(self) -> bool:
        return any(e.output and e.output.conclusive and not e.quiet for e in self.ended.values())

    @property
    def is_by_model(self) -> bool:
        ends = [(tool, e) for tool, e in self.before(len(self.plan)) if not e.settled]
        return any(
            e.output and e.output.conclusive and (e.by_model or t == "write") for t, e in ends
        )

    def sources(self) -> list[Source]:
        lists = (self.offer.sources, *(each.sources for each in self._findings()))
        found = {source.id: source for each in lists for source in each}
        return [*found.values()][:MAX_SOURCES]

    def _findings(self) -> list[Finding]:
        outputs = (self.ended[place].output for place in sorted(self.ended))
        return [output.finding for output in outputs if output and output.finding]

    @property
    def own_plan(self) -> list[Step]:
        instruction = shorten(f"{self.offer.title}\n{self.offer.body}".strip(), 4_000)
        return self.offer.plan or [Step(tool="write", args={"instruction": instruction})]

    @property
    def plan(self) -> list[Step]:
        """Each led step stands just before its leader, so no step that has begun ever moves."""
        return [each.step if isinstance(each, Led) else each for each in self._places()]

    def _places(self) -> list[Step | Led]:
        places: list[Step | Led] = []
        for number, step in enumerate(self.own_plan):
            places += [*(led for led in self.led if led.leader == number), step]
        return places

    def next_place(self) -> int | None:
        return next((n for n in range(len(self.plan)) if n not in self.ended), None)

    def led_at(self, place: int) -> Led | None:
        return next((x for x in self._places()[place : place + 1] if isinstance(x, Led)), None)

    def own_before(self, place: int) -> list[tuple[str, Ended]]:
        """The earlier steps of the offer's own plan."""
        places = enumerate(self._places()[:place])
        return [(step.tool, self.ended[n]) for n, step in places if isinstance(step, Step)]

    def taken(self, place: int) -> tuple[Taken, ...]:
        """The run of led steps that ends just before this place."""
        taken: list[Taken] = []
        for n, led in enumerate(self._places()[:place]):
            if isinstance(led, Led):
                e = self.ended[n]
                seconds = led.seconds + e.seconds
                taken.append(Taken(led.step, e.status, e.output, e.note, led.choice, seconds))
            else:
                taken.clear()
        return tuple(taken)

    def key(self, place: int) -> str:
        return derive_id(self.offer.id, place)

    def before(self, place: int) -> list[tuple[str, Ended]]:
        return [(step.tool, self.ended[n]) for n, step in enumerate(self.plan[:place])]

    def outputs(self, place: int) -> tuple[tuple[str, Output], ...]:
        return tuple((tool, ended.output) for tool, ended in self.before(place) if ended.output)

    def correct(self, correction: str, message_id: str) -> list[int]:
        """Take a correction in. Returns the places of the steps to run again."""
        outputs = [ended.output for ended in self.ended.values() if ended.output]
        if any(output.finding and output.finding.holds_content for output in outputs):
            self.offer = self.offer.model_copy(update={"holds_content": True})  # as `previous` does
        answers = [output.text for output in outputs if output.conclusive]
        self.previous = shorten(answers[-1], MAX_PREVIOUS) if answers else ""
        self.corrections = wishes.still_counting([*self.corrections, correction])[-MAX_IN_FORCE:]
        while len(self.corrections) > 1 and sum(map(len, self.corrections)) > MAX_CORRECTION:
            del self.corrections[0]
        self.correction = "\n".join(self.corrections).strip("\n")[-MAX_CORRECTION:]
        self.revised_by = message_id
        return [place for place, ended in self.ended.items() if not ended.is_final]

    def reports(self) -> list[StepReport]:
        return [
            StepReport(
                tool=tool, status=e.status, note=shorten(e.note, MAX_NOTE), quiet=e.quiet or None
            )
            for tool, e in self.before(len(self.plan))
        ]
