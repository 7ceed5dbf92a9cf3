"""The first step of a fix, and what its offer shows: why the command failed.

It names up to three of your own lines, each with its reason. It needs no model, and runs none of
your commands. The evidence is:

- The output: the first error, or the innermost frame of your own. A test's assertion and a `raise`
  count little.
- What changed: a line that the failing one reaches, or that adds or removes a name in the error.
  Comments do not count, and renamed variables and reworded messages count little.
- A name that was not found: its near spelling, a missing export or import, or the Makefile line
  that does not link it.
- With nothing else, the usual slips in the code that is reached. That is a guess, and the offer
  says "It may be".

Output is read by its general shapes, which cover Python, pytest, Node, tsc, Rust, Go, C compilers
and linkers, make, shell scripts and git's conflicts. Calls are followed by name, without types, so
callbacks and common method names can mislead it. Changes are taken since the commit at which memory
last saw the command pass; if it never did, uncommitted changes count most, and then the last three
commits.

Before Accept, a project is read only if it lies within `content.folders`. Dependencies, secret
files and links that lead outside are never read, and what is quoted is masked. Unless you ask, an
expected failure gets silence: an answer such as `grep`'s, an interruption, or a new test whose code
has not been written.
"""

import asyncio
import contextlib
import os
from pathlib import Path
from typing import Literal

from pydantic import Field

from proactive_executor.fixing.cause.account import Cause
from proactive_executor.fixing.cause.history import as_failed, folder_of, last_failure, root_of
from proactive_executor.fixing.failed import Failed
from proactive_executor.folders import Folders
from proactive_executor.recalling.failure import Failure, failed_run, with_output
from proactive_executor.recalling.known import in_title, known_of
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
from proactive_toolkit.entries import source_of
from proactive_toolkit.memory_client import NoMemory
from proactive_toolkit.runs import command_of

MAX_OUTPUT = 30_000
"""Characters that later steps are given: the beginning and the end."""

_UNSEEN = " It can be run again in a scratch copy, to find the cause."
_OUTPUT_OFF = " With `content.output` on, the cause would be here already."


class Which(Arguments):
    run: str = Field(default="", max_length=200)
    """The id of the failed command's activity. Left out with `command`, the latest that failed."""
    command: str = ""
    """With `folder`, `output` and `status`, in place of what memory holds."""
    folder: str = ""
    output: str = Field(default="", max_length=2_000_000)
    status: int | None = None
    only_if: Literal["remembered", "located", "useful"] | None = None
    """What an offer that nobody asked for needs: that memory knows the error, a line that the
    output does not name, or either that line or somebody to try a fix."""


class FindCause(Tool[Which]):
    name = "find_cause"
    effect = "local"
    prepares = True
    description = "Find the lines that made a command fail, from its output and recent changes."
    arguments = Which

    def discloses(self, settings: Settings) -> str:
        return "Reads the command's output, the project and your memory, on this machine."

    async def run(self, args: Which, context: Context) -> Output:
        from proactive_executor.fixing.cause.finding import known_in, located, with_known

        failure = await _failure(args, context)
        only_if = args.only_if if context.preparing and not context.requested else None
        about = f"the failure of {in_title(args.command or _command(failure))}"
        if only_if == "remembered":
            return await _remembered(await known_of(failure, about, context), failure, context)
        failed = _given(args) if args.command else as_failed(failure)
        if not failed.folder.is_dir():
            raise NothingFound("The folder in which that command ran is not there.")
        may_read = _may_read(failed, failure, context)
        known = await known_in(failure, about, context)
        cause = with_known(await located(failed, context, may_read=may_read), known)
        finding = _finding(failed, failure, cause, context.settings)
        is_solved = bool(known and known.finding and known.finding.kind == "solved_before")
        if only_if and is_solved:
            raise NothingFound("What ended this error before is offered instead.")
        if only_if and cause.expected:
            raise NothingFound(cause.expected)
        if context.preparing and failed.output:
            if args.only_if == "located" or not await _can_be_tried(failed, context, may_read):
                if only_if and not cause.is_news:
                    raise NothingFound(
                        "The output says all that is known, and no fix can be tried."
                    )
                title = f"Where {in_title(failed.command)} goes wrong"
                told = {"title": title, "kind": "cause", "stands_alone": True}
                finding = finding.model_copy(update=told)
            if is_solved and known and known.finding:
                finding = finding.model_copy(update={"preview": known.finding.preview})
        elif only_if == "located":
            raise NothingFound("Its output was not seen.")
        kept = failed.model_copy(update={"output": _ends(failed.output)})
        fields = {"failed": kept.model_dump(mode="json"), "cause": cause.model_dump(mode="json")}
        return Output(text=cause.markdown(), fields={**fields}, finding=finding)


async def _failure(args: Which, context: Context) -> Failure:
    if args.command:
        with contextlib.suppress(NoMemory, NothingFound):
            run = await failed_run(args.run, context) if args.run else None
            return Failure(run, typed=args.output)
        return Failure(typed=args.output)
    run = await failed_run(args.run, context) if args.run else await last_failure(context)
    return await with_output(run, context)


def _given(args: Which) -> Failed:
    if not (folder := Path(args.folder)).is_absolute():
        raise ToolError("Give `folder` too: the whole path of the folder in which the command ran.")
    told = args.model_dump(include={"command", "status", "output", "run"})
    return Failed(folder=folder, root=root_of(folder), **told)


def _may_read(failed: Failed, failure: Failure, context: Context) -> bool:
    """Arguments may be a model's, so a folder is not read only because they name it."""
    is_named = Folders(context, reading=True).holds(failed.root)
    if context.preparing:
        return is_named and context.settings.may_quote_content
    ran_there = failure.run is not None and folder_of(failure.run) == failed.folder
    is_here = os.path.realpath(failed.folder) == os.path.realpath(os.curdir)
    return is_named or ((ran_there or is_here) and not Path.home().is_relative_to(failed.root))


async def _remembered(known: Output, failure: Failure, context: Context) -> Output:
    """It is offered as it is, and keeps the rest of the plan if its remedy can be tried here."""
    assert known.finding
    fits = False
    with contextlib.suppress(ToolError, TimeoutError):
        failed = as_failed(failure)
        if known.finding.kind == "solved_before" and failed.folder.is_dir():
            async with asyncio.timeout(context.settings.preparing.seconds / 3):
                fits = await _can_be_tried(failed, context, _may_read(failed, failure, context))
    finding = known.finding.model_copy(update={"stands_alone": not fits})
    return known.model_copy(update={"finding": finding})


async def _can_be_tried(failed: Failed, context: Context, may_read: bool) -> bool:
    if context.settings.executor.coding_agent.command or await context.gate.is_open(content=True):
        return True
    if not may_read:
        return False
    from proactive_executor.fixing.cheap.candidates import candidates

    return bool(await candidates(failed, context))


def _finding(failed: Failed, failure: Failure, cause: Cause, settings: Settings) -> Finding:
    seen = (failure.output, failure.run)
    sources = [*(source_of(each) for each in seen if each), *cause.sources]
    if failed.output:
        strength, novelty = (0.85, 0.9) if cause.is_news else (0.8, 0.85)
        return Finding(preview=cause.preview(), sources=sources, strength=strength, novelty=novelty)
    return Finding(
        preview=cause.preview() + _UNSEEN + _OUTPUT_OFF * (not settings.content.output),
        sources=sources,
        strength=0.8,
        novelty=0.85,
        title=f"Run {in_title(failed.command)} again in a scratch copy, to see why it fails",
        holds_content=bool(cause.places or cause.changes or cause.remembered),
    )


def _command(failure: Failure) -> str:
    return command_of(failure.run) if failure.run else ""


def _ends(output: str) -> str:
    half = MAX_OUTPUT // 2
    return output if len(output) <= MAX_OUTPUT else f"{output[:half]}\n…\n{output[3 - half :]}"


TOOLS = (FindCause,)
