"""The interface of a tool. Built-in tools, plugins and MCP servers' tools all use it.

A package registers a `Tool` subclass, an instance, or a list of either under the entry-point group
`proactive.tools`, and needs only this module's names. Every tool is imported at start, so import
big libraries inside `run`. A plugin that fails to load is listed with the cause, and stops nothing.

Raise `ToolError` when nothing was changed, and `OutcomeUnknown` when something may have been. A
`local` tool runs again on a correction, so it must change nothing. `proactive_toolkit.web.fetch` is
the HTTP client. `proactive_executor.here.run_here` runs a plan in one process, with no bus.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from proactive_executor.context import Context, Taken
from proactive_executor.output import Finding, Output, Reminder, Source
from proactive_runtime.settings import Settings
from proactive_schemas import Effect, Step
from proactive_toolkit.tool_error import ToolError

__all__ = [
    "A",
    "Arguments",
    "Context",
    "Finding",
    "Leader",
    "NothingFound",
    "OutcomeUnknown",
    "Output",
    "Reminder",
    "Source",
    "Taken",
    "Tool",
    "ToolError",
]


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

    For a model's choice, return what `proactive_executor.stepping.choosing.choose_step` gives.
    If a change that the plan has before it was not made, it and the rest are quietly skipped.
    """

    @abstractmethod
    def may_use(self, args: A) -> Collection[str]:
        """The names of the only tools that its steps may have."""

    @abstractmethod
    async def next_step(self, args: A, context: Context, taken: Sequence[Taken]) -> Step | None:
        """None when it is done. After a restart it is asked again, with the same `taken`."""
