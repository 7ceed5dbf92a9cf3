"""Work whose steps depend on what is found: the model chooses them, among the tools named.

Each chosen step enters the plan just before `work_on`, and is confirmed, claimed and recorded like
any other, so a restart goes on from the last one. Its arguments are literal: `$RESULT` is not
filled in. If a step fails or you decline it, the model is told and goes on. A correction rewrites
the answer, and runs no step again.

The work ends at `executor.work_steps`, `work_tokens` or `work_minutes`, after four unusable or
repeated calls in a row, or when a consent runs out. The result then lists the steps so far.

With `executor.tool_calls = "auto"`, the model is asked for JSON in place of native calls if the
server refuses `tools`, if its first reply ignores them or writes a call as text, or if llama.cpp
shows a chat template that leaves earlier calls out.
"""

from collections.abc import Collection, Sequence
from typing import Any

from pydantic import Field

from proactive_executor.stepping.budget import Budget, in_words
from proactive_executor.stepping.chat import cut, text_of
from proactive_executor.stepping.choosing import Finished, choose_step
from proactive_executor.tool import Arguments, Context, Leader, Output, Taken, Tool, ToolError
from proactive_executor.tools.notes import Write, to_the_model
from proactive_executor.writing import drafts
from proactive_runtime.settings import Settings
from proactive_schemas import MEMORY_TOOLS, Step

MAX_TOOLS = 12

_INSTRUCTION = (
    "Reach the person's goal with the tools, in few steps. Then answer briefly, in Markdown and "
    "in {language}. Say only what you found or did, and what you could not."
)


class Goal(Arguments):
    goal: str = Field(min_length=1)
    """What is to be found out or done."""
    tools: list[str] = Field(default=[*MEMORY_TOOLS], min_length=1, max_length=MAX_TOOLS)
    """The only tools that the model may use."""


class Answer(Arguments):
    text: str


class Conclude(Tool[Answer]):
    """The model's last words are a step, so that a restart does not lose them."""

    name = "conclude"
    effect = "local"
    description = "Keep the model's answer."
    arguments = Answer
    inner = True

    def discloses(self, settings: Settings) -> str:
        return "Reads and sends nothing."

    async def run(self, args: Answer, context: Context) -> Output:
        return Output(text=args.text.strip() or "The model ended without a word.")


class WorkOn(Leader[Goal]):
    name = "work_on"
    effect = "local"
    description = "Have the language model reach a goal in steps, with only the tools named."
    arguments = Goal
    timeout = 3 * drafts.MODEL_STEP_SECONDS

    def discloses(self, settings: Settings) -> str:
        sent = to_the_model("the goal and what its steps read", settings)
        return f"{sent} Once it has read anything, each step that leaves this machine asks first."

    async def missing(self, settings: Settings) -> str | None:
        return await Write().missing(settings)

    def may_use(self, args: Goal) -> Collection[str]:
        return [*args.tools, Conclude.name]

    async def resolve(self, args: Goal, context: Context) -> Goal:
        for name in args.tools:
            tool = context.toolbox and context.toolbox.find(name)
            if isinstance(tool, Leader) or (tool and tool.inner and name not in MEMORY_TOOLS):
                raise ToolError(f"{name} cannot be one of its tools. See `proactive tools list`.")
        return args

    async def next_step(self, args: Goal, context: Context, taken: Sequence[Taken]) -> Step | None:
        if _answer_in(taken):
            return None
        settings, tools = context.settings, await _ready(args.tools, context)
        instruction = _INSTRUCTION.format(language=settings.language or "the goal's language")
        opening = _opening(args.goal, context)
        step = await choose_step(context, instruction, opening, tools, taken, Budget.of(settings))
        if not isinstance(step, Finished):
            return step
        if step.limit:
            raise ToolError(in_words(step.limit))
        return step.as_step(Conclude.name, text=step.words)

    async def run(self, args: Goal, context: Context) -> Output:
        if (answer := _answer_in(context.taken)) is None:
            raise ToolError("The work ended before the model had an answer.")
        return Output(text=answer.text, conclusive=True)


def _answer_in(taken: Sequence[Taken]) -> Output | None:
    return taken[-1].output if taken and taken[-1].step.tool == Conclude.name else None


async def _ready(names: Sequence[str], context: Context) -> list[Tool[Any]]:
    """Content that the model may not have would end its work, so it is not offered memory."""
    assert context.toolbox
    tools, faults = [], []
    for name in dict.fromkeys(names):
        try:
            tools.append(await context.toolbox.ready(name, led=True))
        except ToolError as error:
            faults.append(error)
    if not tools:
        raise faults[0]
    may_read = await context.gate.is_open(content=True)
    return [tool for tool in tools if may_read or tool.name not in MEMORY_TOOLS] or tools


def _opening(goal: str, context: Context) -> str:
    own = len(context.earlier) - sum(bool(each.output) for each in context.taken)
    limit = context.settings.executor.material_chars // (own or 1)
    read = [f"{name}:\n{cut(text_of(output), limit)}" for name, output in context.earlier[:own]]
    corrected = [f"The person adds: {context.correction}"] if context.correction else []
    return "\n\n".join([f"It is {context.now:%A %Y-%m-%d}.", *read, f"Goal: {goal}", *corrected])


TOOLS = (WorkOn, Conclude)
