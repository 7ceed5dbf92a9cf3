"""What a job keeps of the steps that a `Leader` chose, and which of them need consent."""

import time
from typing import Any, Literal

from pydantic import BaseModel

from proactive_executor import calls
from proactive_executor.context import Choice, Chosen
from proactive_executor.tool import Arguments, Context, Leader, Tool
from proactive_schemas import Step


class Led(BaseModel):
    v: Literal[1] = 1
    step: Step
    leader: int
    """Its leader's place in the offer's own plan."""
    choice: Choice | None = None
    seconds: float = 0
    """What choosing it took."""
    refusal: str = ""
    """Why it fails without running."""
    has_read: bool = True
    """Whoever chose it may have read something private or untrusted."""
    holds_content: bool = False


async def led_step(leader: Leader[Any], args: Arguments, context: Context, at: int) -> Led | None:
    began = time.monotonic()
    if (step := await calls.choose(leader, args, context)) is None:
        return None
    choice = step.choice if isinstance(step, Chosen) else None
    refusal = choice.fault if choice else ""
    leads = context.toolbox and isinstance(context.toolbox.find(step.tool), Leader)
    if not refusal and (leads or step.tool not in leader.may_use(args)):
        refusal = f"{step.tool} is not among the tools that this work may use."
    return Led(
        step=Step(tool=step.tool, args=step.args),
        leader=at,
        choice=choice,
        seconds=time.monotonic() - began,
        refusal=refusal,
        has_read=_has_read(context),
        holds_content=context.carries_content,
    )


def _has_read(context: Context) -> bool:
    """Any step's output counts, and so does its error: no tool is trusted to say otherwise."""
    told = (context.earlier, context.taken, context.activities, context.correction)
    return context.carries_content or any(told)


def could_leak(led: Led, tool: Tool[Any]) -> bool:
    """Chosen arguments can carry whatever was read, in a form that no filter would know."""
    return led.has_read and (tool.effect == "network" or tool.foreign)
