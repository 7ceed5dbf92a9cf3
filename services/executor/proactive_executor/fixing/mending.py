"""Who tries next to mend a failed command, and what is said of the outcome.

The cheap fixes come first, and then your coding agent or else the language model. The model can
read, search and edit the copy's files, and search memory. It cannot choose a command or reach the
network. A coding agent gets one more turn if its work is not checked, and is tested only with
scripted agents.

A fix is checked if all this was seen, on a clean copy plus only the patch:

- The command fails before, and passes after.
- As many tests ran, none is newly skipped, and none of the project's other tests fails anew.
- The command fails again when its assertions are made wrong (Python, JavaScript, Go, Rust, C). A
  script with none must still come to its last line, unless it has exits of its own.
- The patch leaves alone the tests, their data, assertions within source files, and what runs them.
  It does not exit early, reach into the runner, or return the tests' values as a special case.
  Where there is no test, it does not swallow or remove what failed.

The last are rules on the patch's text. They refuse some honest fixes, such as one that adds a test,
and a wrong fix passes if the tests cannot tell it from a right one.
"""

from collections.abc import Collection, Sequence
from pathlib import PurePath

from proactive_executor.fixing import by_agent, by_model
from proactive_executor.fixing.attempt import Attempt, Fix, commands_waiting, fixer_of
from proactive_executor.fixing.checking import Check
from proactive_executor.fixing.confining import confinement
from proactive_executor.model_gate import NOT_HERE
from proactive_executor.tool import Arguments, Context, Leader, Output, Taken
from proactive_runtime.settings import Settings
from proactive_schemas import Step
from proactive_toolkit.markdown import block, with_code

_EDITS, _COMMANDS = "try_known_edits", "try_known_commands"
_NOBODY = (
    "No earlier fix or suggestion works here. A language model could try, or your own coding "
    "agent: set `executor.coding_agent.command`."
)


class Mend(Leader[Arguments]):
    name = "mend"
    effect = "local"
    description = "Look for a fix in the scratch copy, and check it. It follows open_copy."
    arguments = Arguments
    timeout = 24 * 3_600  # the model and the coding agent have budgets of their own

    def discloses(self, settings: Settings) -> str:
        cheap = "Tries what worked before and what the output suggests."
        if agent := settings.executor.coding_agent.command:
            name = PurePath(agent[0]).name
            return (
                f"{cheap} Then your coding agent, {name}, gets the error and the copy, unconfined."
            )
        tools = ", ".join(by_model.TOOLS)
        return f"{cheap} Then your language model, if you have one, may use: {tools}."

    def may_use(self, args: Arguments) -> Collection[str]:
        return (_EDITS, _COMMANDS, *by_agent.TOOLS, *by_model.TOOLS)

    async def next_step(
        self, args: Arguments, context: Context, taken: Sequence[Taken]
    ) -> Step | None:
        attempt = Attempt.of(context)
        if attempt.baseline.reason or any(fix.check.checked for fix in _fixes(taken)):
            return None
        if not taken:
            return Step(tool=_EDITS)
        if len(taken) == 1 and (tried := taken[0].output) and tried.fields["candidates"]:
            return Step(tool=_COMMANDS)
        if context.settings.executor.coding_agent.command:
            return await by_agent.next_step(attempt, context, taken)
        if any(each.choice for each in taken) or await context.has_model():
            return await by_model.next_step(attempt, context, taken)
        return None

    async def run(self, args: Arguments, context: Context) -> Output:
        await by_agent.release(context)
        attempt = Attempt.of(context)
        parts = [attempt.cause.markdown()]
        if (fix := best(_fixes(context.taken)) or _untried(attempt, context)) is None:
            reason = await _why_none(attempt, context)
            text = "\n\n".join([*parts, f"**No fix.** {with_code(reason)}"])
            return Output(text=text, fields={"reason": reason}, conclusive=True)
        parts += [
            with_code(fix.why),
            fix.check.edits.shown and block(fix.check.edits.shown, "diff"),
        ]
        parts += [f"Run this:\n\n{block(fix.command, 'sh')}"] if fix.command else []
        parts += [f"{'**Checked.** ' * fix.check.checked}{with_code(fix.check.reason)}"]
        fields = fix.as_fields() | {"reason": fix.check.reason}
        return Output(text="\n\n".join(filter(None, parts)), fields=fields, conclusive=True)

    async def release(self, context: Context) -> None:
        await by_agent.release(context)


def best(fixes: Sequence[Fix]) -> Fix | None:
    """A model's edit that we saw fail is noise. Unconfined, we may have run the original."""
    shown = [
        fix
        for fix in fixes
        if (fix.check.patch or fix.command)
        and (fix.by != "model" or fix.check.passed or not confinement().confined)
    ]
    return max(reversed(shown), key=lambda fix: (fix.check.checked, fix.check.passed), default=None)


def _fixes(taken: Sequence[Taken]) -> list[Fix]:
    return [fix for each in taken if (fix := Fix.of(each.output))]


def _untried(attempt: Attempt, context: Context) -> Fix | None:
    """A corrected command that we were not allowed to run is still worth knowing."""
    if not any(each.step.tool == _COMMANDS and each.status == "declined" for each in context.taken):
        return None
    for each in commands_waiting(context):
        if not each.files:
            check = Check(checked=False, reason="Not checked. It was not agreed to, so not run.")
            return Fix(check=check, by=fixer_of(each), why=each.why, command=attempt.line_of(each))
    return None


async def _why_none(attempt: Attempt, context: Context) -> str:
    if attempt.baseline.reason:
        return attempt.baseline.reason
    if turns := [fix for fix in _fixes(context.taken) if fix.by == "agent"]:
        ending = f" It ended with: “{turns[-1].why}”" if turns[-1].why else ""
        asked = (each for each in context.taken if each.step.tool == "permit_agent")
        if refused := [each.step.args["wish"] for each in asked if each.status == "declined"]:
            ending += f" It was not allowed this: “{refused[-1]}”"
        return f"Your coding agent gave no patch. {turns[-1].check.reason}{ending}"
    if await context.has_model():
        return by_model.why_ended(context)
    return NOT_HERE if context.gate.kept_content_back else _NOBODY
