"""A fix's two consents: to run the command in a scratch copy, and to apply the patch.

The copy holds your tracked and untracked files as they are now, and a git repository of its own
that borrows your history. Commands run on a fresh tree made from it, so nothing that they write is
in a patch. They also see your small ignored files, such as `.env`, and your dependencies (`.venv`,
`node_modules`). Caches and object files are left out, so each run builds anew. Variables that look
like keys or tokens are withheld. Memory, processor and disk use are not limited.

With bubblewrap the copy stands at the project's own path, so an editable install loads it.
Dependencies are read-only, and Proactive's home, the usual credential files and the session's
sockets are hidden. Without bubblewrap it has another path, so the changed files are broken once,
and the command must then fail.

Apply refuses if one of the files has changed since it was copied, and undo if one has changed since
it was applied. After a crash, the next start puts back a half-applied patch and removes stray
copies. Applying a patch is your yes to remembering it, whatever `[content]` says: memory keeps one
masked entry with the command, the error's line and the patch.
"""

import asyncio
from functools import partial

from proactive_executor.fixing import applying, copies, trees
from proactive_executor.fixing.attempt import Attempt, Fix, cause_in, failed_in, masked
from proactive_executor.fixing.cause.account import Cause
from proactive_executor.fixing.checking import baseline
from proactive_executor.fixing.confining import confinement
from proactive_executor.fixing.copy import Copy
from proactive_executor.fixing.mending import Mend
from proactive_executor.fixing.suites import other_tests
from proactive_executor.tool import (
    Arguments,
    Context,
    Finding,
    NothingFound,
    Output,
    Tool,
    ToolError,
)
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import block, code
from proactive_toolkit.phrasing import listing

_NONE = "(none)"
_SHARED = "Code would cross the shared bus. Set `content.shared_bus`, or use `proactive fix`."


class Opening(Arguments):
    """Filled in from the failure, for the person to see."""

    command: str = ""
    folder: str = ""
    other_tests: str = ""
    then: str = ""
    safety: str = ""


class OpenCopy(Tool[Opening]):
    name = "open_copy"
    effect = "change"
    description = "Run the command in a scratch copy of the project, and look for a fix there."
    arguments = Opening
    timeout = 3 * 3_600  # each command has a limit of its own
    interruptible = True

    def discloses(self, settings: Settings) -> str:
        return "Asks before it runs the command in a scratch copy."

    async def missing(self, settings: Settings) -> str | None:
        return _SHARED if settings.nats.is_shared and not settings.content.shared_bus else None

    async def resolve(self, args: Opening, context: Context) -> Opening:
        failed = failed_in(context)
        return Opening(
            command=failed.command,
            folder=str(failed.folder),
            other_tests=await asyncio.to_thread(other_tests, failed) or _NONE,
            then=Mend().discloses(context.settings),
            safety=(await asyncio.to_thread(confinement)).sentence,
        )

    async def run(self, args: Opening, context: Context) -> Output:
        from proactive_executor.fixing.cause.expected import AN_ANSWER, only_answered
        from proactive_executor.fixing.cause.finding import find_cause

        failed = failed_in(context)
        if args.safety != confinement().sentence:
            raise ToolError(f"That has changed since you were asked. {confinement().sentence}")
        copy = await trees.in_thread(
            partial(Copy.open, context.home, context.job, failed, brief=context.is_brief)
        )
        seconds = context.settings.executor.command_seconds
        tests = None if args.other_tests == _NONE else args.other_tests
        before = await baseline(copy, tests, seconds)
        is_answer = before.ran.status == 1 and only_answered(failed.command, before.ran.output)
        before = before.model_copy(update={"reason": AN_ANSWER}) if is_answer else before
        Attempt.begin(copy, before)
        is_sound = is_answer or not (before.ran.status or failed.status or failed.output)
        if not before.reason or not failed.output:
            seen = {
                "output": masked(before.ran.output, copy.failed.root),
                "status": before.ran.status,
            }
            failed = failed.model_copy(update=seen)
        if is_sound:
            cause = Cause(subject=masked(failed.command, failed.root), fails=False)
        else:
            cause = await find_cause(failed, context, may_read=True)
        return Output(
            text="",
            fields={
                "failed": failed.model_dump(mode="json"),
                "cause": cause.model_dump(mode="json"),
            },
            finding=Finding(preview="", sources=cause.sources),
        )

    async def release(self, context: Context) -> None:
        if (context.home.data / copies.FOLDER).exists():
            await asyncio.to_thread(copies.remove, copies.folder_of(context.home, context.job))


class Applying(Arguments):
    """Filled in from the fix, for the person to see."""

    cause: str = ""
    checked: bool = False
    seen: str = ""
    folder: str = ""
    patch: str = ""
    then_run: str = ""
    """What the patch needs beside it. It is for the person to run."""


class ApplyFix(Tool[Applying]):
    name = "apply_fix"
    effect = "change"
    description = "Apply the patch that mend found to the project itself."
    arguments = Applying

    def discloses(self, settings: Settings) -> str:
        return "Shows you the patch, and changes your files only if you apply it."

    async def resolve(self, args: Applying, context: Context) -> Applying:
        fix = _fix(context)
        return Applying(
            cause=f"{cause_in(context).plain().splitlines()[0]} {fix.why}".strip(),
            checked=fix.check.checked,
            seen=fix.check.reason,
            folder=str(failed_in(context).root),
            patch=fix.check.edits.shown,
            then_run=fix.command or "",
        )

    def action(self, args: Applying, settings: Settings) -> str:
        if not args.checked:
            return "This patch is not checked. Apply it all the same?"
        if args.then_run:
            return "This patch works together with a command, which is yours to run. Apply?"
        return "This patch makes the command pass. Apply?"

    async def run(self, args: Applying, context: Context) -> Output:
        from proactive_executor.fixing.cheap.remembering import remember

        fix, failed = _fix(context), failed_in(context)
        if fix.check.edits.shown != args.patch:
            raise ToolError("The patch is not the one that you were shown.")
        made = await asyncio.to_thread(
            applying.apply, context.home, failed.root, fix.check.edits, failed.command
        )
        if fix.check.checked and not fix.command:
            await remember(failed, context, patch=args.patch)
        undo = code(f"proactive fix --undo {made.id}")
        text = f"**Applied** to {listing(map(code, made.files))}. {undo} takes it back."
        text += f" Now run:\n\n{block(fix.command, 'sh')}" if fix.command else ""
        return Output(text=text, fields={"applied": made.id})


def _fix(context: Context) -> Fix:
    fix = Fix.of(dict(context.earlier).get(Mend.name))
    if not (fix and fix.check.patch):
        raise NothingFound("There is no patch to apply.")
    return fix


TOOLS = (OpenCopy, Mend, ApplyFix)
