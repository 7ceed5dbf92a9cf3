"""What a step runs in: the earlier steps, memory, and the way to the language model."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field, JsonValue

from proactive_executor.model_gate import ModelGate, TooLong, WatchedMemory, halved
from proactive_executor.output import Output
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, ModelCall, Step, new_id
from proactive_toolkit.memory_client import NO_MEMORY, MemoryClient
from proactive_toolkit.tool_error import ToolError

if TYPE_CHECKING:
    from proactive_executor.toolbox import Toolbox

MAX_HALVINGS = 3

Status = Literal["done", "failed", "declined", "skipped", "unknown"]


class Choice(BaseModel):
    """What is kept of a model's choosing of a step, to go on with its chat."""

    said: str = ""
    message: dict[str, JsonValue] = Field(default_factory=dict)
    """Its reply with native calls, as the provider wants it back."""
    native: bool = False
    tokens: int = 0
    shortened: int = 0
    """How many of the oldest outputs had been cut, to fit its context."""
    fault: str = ""
    """Why the step fails without running."""


class Chosen(Step):
    choice: Choice | None = None


@dataclass(frozen=True)
class Taken:
    """A step that a `Leader` chose, and how it went."""

    step: Step
    status: Status
    output: Output | None
    note: str
    """Why there is no output."""
    choice: Choice | None = None
    """If a model chose it."""
    seconds: float = 0
    """To choose it and run it, without the wait for consent."""


@dataclass(frozen=True)
class Context:
    """What a step runs in."""

    settings: Settings
    home: Home
    now: datetime
    """In the person's zone. In a replay or a demo it is event time."""
    key: str = field(default_factory=new_id)
    """The same for the same step of the same offer; safe as a file name or a UID."""
    earlier: tuple[tuple[str, Output], ...] = ()
    """The earlier steps' tool names and outputs, in order."""
    activities: tuple[Activity, ...] = ()
    """What the person was doing when the offer was made, if that is known."""
    correction: str = ""
    """What the person pasted or corrected, when a result is being revised."""
    previous: str = ""
    """The answer that the correction is about."""
    calls: list[ModelCall] = field(default_factory=list)
    """The model calls made, which the person is shown. A tool with its own model appends here."""
    memory: MemoryClient = NO_MEMORY
    """What the person has seen. Pass `now` as the end of each scope, for the sake of replays."""
    preparing: bool = False
    """The person has accepted nothing yet."""
    may_ask_model: bool = True
    requested: bool = True
    """The person asked for this or accepted it, and so is told what could not be done."""
    holds_content: bool = False
    """The offer, or the result that is being corrected, was made from content."""

    spent: list[int] = field(default_factory=list)
    """The tokens of each model call that was begun. An unasked lead has one call."""
    job: str = field(default_factory=new_id)
    """The same for every step of the same offer; safe as a file name."""
    is_brief: bool = False
    """The job ends with this process."""
    taken: tuple[Taken, ...] = ()
    """For a `Leader` and its steps: those that it has taken so far."""
    toolbox: "Toolbox | None" = None
    """Where a `Leader` finds the tools that it describes to a model."""
    told: tuple[str, ...] = ()
    """For a lead: the ids of the entries that earlier findings have told of."""
    later: tuple[str, ...] = ()
    """The tools of the plan's steps after this one."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", WatchedMemory(self.memory))

    @cached_property
    def gate(self) -> ModelGate:
        return ModelGate(self.settings, self.calls, self.spent)

    @property
    def has_read_memory(self) -> bool:
        return isinstance(self.memory, WatchedMemory) and self.memory.was_read

    @property
    def carries_content(self) -> bool:
        """Whether what this step tells a model may come from content."""
        found = (output.finding for _, output in self.earlier if output.finding)
        return self.holds_content or self.has_read_memory or any(f.holds_content for f in found)

    @property
    def _has_call(self) -> bool:
        return self.may_ask_model and (self.requested or not self.spent)

    async def has_model(self) -> bool:
        """Whether there is one that may read what this step holds by now."""
        return self._has_call and await self.gate.is_open(content=self.carries_content)

    async def ask(self, instruction: str, material: str, max_tokens: int = 900) -> str:
        """The language model's answer. It is untrusted text, and raises `ToolError` on failure.

        The instruction is recorded whole, so content belongs in the material.
        """
        if not self._has_call:
            raise ToolError("The language model may not be asked for this.")
        content, halvings = self.carries_content, 0
        while True:
            try:
                reply = await self.gate.ask(instruction, material, max_tokens, content=content)
                break
            except TooLong:
                if halvings == MAX_HALVINGS or not self._has_call:
                    raise
                material, halvings = halved(material), halvings + 1
        notes = {
            "The model's context held only part of the material.": halvings,
            "The model was stopped here, at its limit of length.": reply.cut_off,
        }
        return reply.text and reply.text + "".join(f"\n\n*{n}*" for n, due in notes.items() if due)
