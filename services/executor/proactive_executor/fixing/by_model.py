"""The language model at work on a fix."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from proactive_executor.fixing import briefing
from proactive_executor.fixing.attempt import Attempt
from proactive_executor.stepping.budget import Budget, in_words
from proactive_executor.stepping.choosing import Finished, choose_step
from proactive_executor.tool import Context, Taken
from proactive_schemas import Step

TOOLS = ("edit_code", "read_code", "find_code", "search_memory")
_TEMPERATURE_ANEW = 0.8
_INSTRUCTION = (
    "You fix a failing command with the smallest right edit to the code. "
    "The tests are right: never change them."
)


async def next_step(attempt: Attempt, context: Context, taken: Sequence[Taken]) -> Step | None:
    assert context.toolbox
    tools = [tool for name in TOOLS if (tool := context.toolbox.find(name))]
    own, budget = [each for each in taken if each.choice], Budget.of(context.settings)
    if budget.ended(own):
        return None
    parts = await asyncio.to_thread(_briefed, attempt, context.settings.executor.material_chars)
    if failures := [each for each in own if _is_best_forgotten(each)]:
        own = [each for each in own if each not in failures]
        budget = replace(budget, seconds=budget.seconds_left(failures))
        context = _more_varied(context)
        if places := attempt.cause.places:
            place = places[len(failures) % len(places)]
            parts.append(f"Try changing {place}: `{place.text}`")
    chosen = await choose_step(context, _INSTRUCTION, "\n\n".join(parts), tools, own, budget)
    return None if isinstance(chosen, Finished) else chosen


def _briefed(attempt: Attempt, room: int) -> list[str]:
    """Anew for each step, since an edit's `old` must be copied from the file as it is by then."""
    return [briefing.files(attempt, room * 3 // 5), briefing.evidence(attempt, room // 5)]


def _is_best_forgotten(taken: Taken) -> bool:
    """A model with no tool calls of its own is small, and copies a failed edit that it sees."""
    return taken.step.tool == "edit_code" and not (taken.choice and taken.choice.native)


def _more_varied(context: Context) -> Context:
    model = context.settings.model
    model = model.model_copy(update={"temperature": max(model.temperature, _TEMPERATURE_ANEW)})
    return replace(context, settings=context.settings.model_copy(update={"model": model}))


def why_ended(context: Context) -> str:
    limit = Budget.of(context.settings).ended([each for each in context.taken if each.choice])
    return in_words(limit) if limit else "The model found none."
