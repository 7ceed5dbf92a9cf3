"""The interface of a tool. Built-in tools, plugins and MCP servers' tools all use it.

A package registers a `Tool` subclass, an instance, or a list of either under the entry-point group
`proactive.tools`. Every tool is imported at start, so import big libraries inside `run`.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, JsonValue

import proactive_schemas
from proactive_executor.model_gate import ModelGate, TooLong, WatchedMemory, halved
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Effect, ModelCall, Step, new_id
from proactive_schemas.memory import Sighting
from proactive_toolkit.memory_client import NO_MEMORY, MemoryClient
from proactive_toolkit.tool_error import ToolError as ToolError

if TYPE_CHECKING:
    from proactive_executor.toolbox import Toolbox

MAX_HALVINGS = 3

Status = Literal["done", "failed", "declined", "skipped", "unknown"]


class OutcomeUnknown(ToolError):
    """The step broke off at a point where its change may already have been made."""


class NothingFound(ToolError):
    """The step worked, and has nothing worth saying. `proactive why` shows the words. From
    `resolve`, it means that there is nothing to do: the step is skipped, and that is no failure.

    They are stored with no sources, so they must quote no content.
    """


class Arguments(BaseModel):
    """A tool's arguments. A field's docstring is its description for proposers and people."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        str_max_length=100_000,
        use_attribute_docstrings=True,
    )


class Source(BaseModel):
    """Where something in an output comes from."""

    title: str
    url: str | None = None
    content: str = ""
    """The text that was read there, for later steps to work from."""


class Reminder(BaseModel):
    """The service keeps it across restarts, and raises it at its time as an urgent offer."""

    at: AwareDatetime
    text: str


class Finding(BaseModel):
    """What an offer shows of a step's output, and how much that is worth."""

    preview: str
    """The answer itself, in light Markdown, as some notifiers show it raw. It is cut at 600."""
    sources: list[proactive_schemas.Source] = Field(default_factory=list)
    """Every entry of memory that the output draws on, the chief one first."""
    strength: float | None = Field(default=None, ge=0, le=1)
    """The chance that it is right for the person's need."""
    novelty: float | None = Field(default=None, ge=0, le=1)
    """The chance that they do not already have it, on the screen or fresh in mind."""
    title: str = ""
    """In place of the lead's. Titles travel further than previews, so it must quote no content."""
    kind: str = ""
    """In place of the lead's."""
    question: str = ""
    """What the preview answers. With it, a model may put the answer in a sentence above that."""
    holds_content: bool = True
    """False if the output rests on titles alone."""
    once: str = ""
    """A name under which it is offered only once, ever. It is stored, so it names no content."""
    stands_alone: bool = False
    """The plan's later steps would have nothing to work with, so Accept only hands this over."""
    hands_on: bool = False
    """Accept runs only the plan's later steps, with the results that the person was shown."""
    tells_of: list[Sighting] = Field(default_factory=list)
    """Entries that stand for it. Once it is offered, later leads have them in `context.told`."""
    joins: bool = False
    """If a later step's finding leads the offer, this one is shown below it."""


class Output(BaseModel):
    """What a step gives."""

    text: str
    """Markdown for the person. Pass untrusted text through `proactive_toolkit.markdown`."""
    fields: dict[str, JsonValue] = Field(default_factory=dict)
    """What later steps can name as `$RESULT(tool.field)`. `text` is always there."""
    sources: list[Source] = Field(default_factory=list)
    caveats: list[str] = Field(default_factory=list)
    """What it could not do, in Markdown. The result shows these even where it drops the text."""
    reminder: Reminder | None = None
    conclusive: bool = False
    """The text is an answer written from the earlier steps, and replaces theirs in the result."""
    finding: Finding | None = None
    """Without it, a prepared offer shows the beginning of the text."""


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


A = TypeVar("A", bound=Arguments)


@cache
def _schema_of(arguments: type[Arguments]) -> str:
    """Making it is most of the cost of listing the tools. As text, nobody can change it."""
    return json.dumps(arguments.model_json_schema())


class Tool(ABC, Generic[A]):
    """One thing that a plan can do. Set the attributes on the class or on the instance."""

    name: str
    effect: Effect
    """`local` reads on this machine, `network` reads from elsewhere, `change` needs consent."""
    description: str
    arguments: type[A]
    timeout: float = 30
    """Seconds that `resolve` and `run` may each take."""
    prepares: bool = False
    """It may run before Accept: it writes nothing and runs none of the person's commands. One
    that reads the network also needs `preparing.read_pages`."""
    inner: bool = False
    """It only serves a `Leader`: it is not listed, and no plan can name it."""
    interruptible: bool = False
    """Its change may be broken off when the person stops the job. Others are seen to their end."""
    foreign: bool = False
    """Its arguments go to somebody else's program, which may pass them on."""

    def may_prepare(self, settings: Settings) -> bool:
        reads_pages = self.effect == "network" and settings.preparing.read_pages
        return self.prepares and (self.effect == "local" or reads_pages)

    @abstractmethod
    def discloses(self, settings: Settings) -> str:
        """What it reads and where it sends anything, as one sentence for an offer's body."""

    async def missing(self, settings: Settings) -> str | None:
        """What would make it ready, or None when it is. Asked up to once a minute: be cheap."""
        return None

    def parameters(self) -> dict[str, Any]:
        """The JSON Schema of its arguments."""
        schema: dict[str, Any] = json.loads(_schema_of(self.arguments))
        return schema

    async def resolve(self, args: A, context: Context) -> A:
        """The arguments in their exact final form, such as a timestamp for "Friday at three".

        The person confirms what this returns, and `run` gets just that, perhaps after a restart:
        it must change nothing, and its result must survive a round trip through JSON.
        """
        return args

    def action(self, args: A, settings: Settings) -> str:
        """What a changing step is about to do, as the heading over its arguments.

        It is part of what the person confirms: if it has changed by then, the step is not run.
        """
        return self.description

    @abstractmethod
    async def run(self, args: A, context: Context) -> Output:
        """Do the work, or raise `ToolError`. Put blocking calls in `asyncio.to_thread`."""

    async def release(self, context: Context) -> None:
        """Let go of what it keeps for `context.job`, which has ended or been forgotten.

        It may be called twice, and for a job in which the tool never ran.
        """


class Leader(Tool[A]):
    """A tool that works in steps of its own choosing. They enter the plan before it, and each is
    run, confirmed and recorded like any other. Then `run` concludes, from `context.earlier`.

    If a change that the plan has before it was not made, it and the rest are quietly skipped.
    """

    @abstractmethod
    def may_use(self, args: A) -> Collection[str]:
        """The names of the only tools that its steps may have."""

    @abstractmethod
    async def next_step(self, args: A, context: Context, taken: Sequence[Taken]) -> Step | None:
        """None when it is done. After a restart it is asked again, with the same `taken`."""
