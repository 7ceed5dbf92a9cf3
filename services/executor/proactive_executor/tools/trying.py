"""The steps that `mend` takes by itself: the cheap fixes, and its part beside a coding agent.

Up to eight fixes that need no model are tried, from memory and from the output by turns.

What worked before is carried over with this project's names: the smallest changes of an edit, an
import, a compiler's flag, a key of a JSON file, a command such as `mkdir -p out`, or the words that
were added to a command. The less alike the errors are, the more alike the code must be. Tests are
never edited.

What the output suggests is "Did you mean", a missing import, header or sign, rustc's `help:`, a tab
for make, a misspelt subcommand, option, file or target, `git push --set-upstream`, and making a
script of yours executable. Output is untrusted: it can only have a file of the project edited, or a
few plain words of the same program's command changed. It cannot add an option such as `--force`, a
pipe or another program.
"""

import asyncio
from collections.abc import Sequence

from proactive_executor.fixing.attempt import Attempt, Fix, commands_waiting, fixer_of
from proactive_executor.fixing.cheap.candidate import Candidate
from proactive_executor.fixing.checking import check
from proactive_executor.fixing.confining import confinement
from proactive_executor.fixing.permission import Permission
from proactive_executor.fixing.trees import in_thread
from proactive_executor.tool import Arguments, Context, Finding, Output, ToolError
from proactive_executor.tools.copy import InCopy, told
from proactive_runtime.settings import Settings
from proactive_toolkit.error_line import error_line, is_same_error


class TryEdits(InCopy[Arguments]):
    name = "try_known_edits"
    description = "Try the edits that worked before, and those that the output suggests."
    arguments = Arguments

    async def run(self, args: Arguments, context: Context) -> Output:
        from proactive_executor.fixing.cheap.candidates import candidates

        attempt = Attempt.of(context)
        found = await candidates(attempt.failed, context)
        with_commands = [each for each in found if each.command or each.first]
        output = await _best(attempt, [each for each in found if each not in with_commands])
        waiting = [each.model_dump(mode="json") for each in with_commands]
        return output.model_copy(update={"fields": {**output.fields, "candidates": waiting}})


class Commands(Arguments):
    commands: tuple[str, ...] = ()
    safety: str = ""


class TryCommands(InCopy[Commands]):
    name = "try_known_commands"
    effect = "change"  # they have not been seen yet
    interruptible = True
    description = "Try these commands too, in the scratch copy."
    arguments = Commands

    async def resolve(self, args: Commands, context: Context) -> Commands:
        attempt = Attempt.of(context)
        lines = (attempt.line_of(each) for each in commands_waiting(context))
        return Commands(commands=tuple(dict.fromkeys(lines)), safety=confinement().sentence)

    async def run(self, args: Commands, context: Context) -> Output:
        attempt = Attempt.of(context)
        seen = [
            each for each in commands_waiting(context) if attempt.line_of(each) in args.commands
        ]
        return await _best(attempt, seen)


async def _best(attempt: Attempt, found: Sequence[Candidate]) -> Output:
    """The first that is checked; else a command that confinement may have kept from working."""
    fallback = Output(text="None of them works." if found else "There are none.")
    for candidate in found:
        try:
            for file, text in candidate.files.items():
                attempt.copy.write(file, text)
            seen = await check(attempt.copy, attempt.baseline, candidate.command, candidate.first)
        except ToolError:
            continue
        finally:
            if candidate.files:
                await in_thread(attempt.copy.reset)
        has_command = bool(candidate.command or candidate.first)
        fix = Fix(
            check=seen,
            by=fixer_of(candidate),
            why=candidate.why,
            command=attempt.line_of(candidate) if has_command else None,
        )
        finding = Finding(preview=candidate.why, sources=candidate.sources)
        output = Output(text=seen.reason, fields=fix.as_fields(), finding=finding)
        if seen.checked:
            return output
        errors = error_line(seen.output), error_line(attempt.baseline.ran.output)
        if has_command and seen.output and not (is_same_error(*errors) or fallback.fields):
            fallback = output
    return fallback


class PermitAgent(InCopy[Permission]):
    name = "permit_agent"
    effect = "change"
    description = "Your coding agent asks to do this. It is not confined."
    arguments = Permission

    def discloses(self, settings: Settings) -> str:
        return "Passes your answer to your coding agent."

    async def run(self, args: Permission, context: Context) -> Output:
        return Output(text="Allowed.")


class AgentsTurn(Arguments):
    words: str
    broke: bool


class CheckCopy(InCopy[AgentsTurn]):
    name = "check_copy"
    description = "Run the command on what the coding agent has made of the copy."
    arguments = AgentsTurn

    async def run(self, args: AgentsTurn, context: Context) -> Output:
        attempt = Attempt.of(context)
        seen = await attempt.check()
        text = told(seen, attempt)
        if changed := await asyncio.to_thread(attempt.copy.changed_at_home):
            names = ", ".join(changed[:5]) + " and more" * (len(changed) > 5)
            note = f"Meanwhile {names} changed in your own folder, by your hand or your agent's."
            seen = seen.model_copy(update={"reason": f"{seen.reason} {note}"})
        return Output(text=text, fields=Fix(check=seen, by="agent", why=args.words).as_fields())


TOOLS = (TryEdits, TryCommands, PermitAgent, CheckCopy)
