"""`proactive fix`"""

import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING

import click

from proactive_cli.console import can_ask, typed_yes
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_cli.transcript import plain
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import load_settings
from proactive_schemas import MAX_LINE, StepProgress

if TYPE_CHECKING:
    from proactive_executor.fixing.in_process import Report
    from proactive_executor.runner import Question

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_TOLD_ANYWAY = ("permit_agent", "apply_fix")
"""By their line of progress, or by the report."""


@click.command("fix", context_settings={"allow_interspersed_args": False})
@click.argument("words", metavar="[-- COMMAND…]", nargs=-1)
@click.option("--yes", "-y", is_flag=True, help="Run things in the scratch copy without asking.")
@click.option("--apply", is_flag=True, help="Apply the patch. With --yes, only a checked one.")
@click.option(
    "--undo", is_flag=True, help="Take back the latest applied fix, or the one whose id you give."
)
@json_option
@config_option
def command(words: tuple[str, ...], yes: bool, apply: bool, undo: bool, as_json: bool) -> None:
    """Find why COMMAND fails in this folder, or the last command that failed, and try to fix it.

    The fix is tried and checked in a scratch copy. Only --apply touches your files.
    A COMMAND of one word is a line for the shell, as in -- 'make && ./run'.
    """
    from proactive_admin.memory_access import open_memory
    from proactive_executor.fixing.in_process import Wish, fix_here

    home = Home.find()
    settings = load_settings(home)
    configure_logs("error")
    if undo:
        return _undo(home, words)
    wish = Wish(_line(words), Path.cwd().resolve(), agrees=yes, applies=apply)

    async def fixing() -> "Report":
        async with open_memory(settings, home) as memory:
            return await fix_here(wish, settings, home, memory, _ask, _tell)

    report = finished(fixing())
    click.echo(json.dumps(_as_json(report)) if as_json else _in_words(report, apply))
    if report.trouble:
        raise ProactiveError(plain(report.trouble))
    if apply and report.fix and report.fix.check.patch and not report.applied:
        raise ProactiveError("The patch was not applied. One that is not checked needs your yes.")


def _line(words: tuple[str, ...]) -> str | None:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    line = words[0] if len(words) == 1 else join(words)
    if words and not 0 < len(line.strip()) <= MAX_LINE:
        raise click.UsageError(f"A command has 1 to {MAX_LINE:,} characters.")
    return line or None


def _undo(home: Home, words: tuple[str, ...]) -> None:
    from proactive_executor.fixing.applying import undo
    from proactive_executor.fixing.cause.history import root_of

    undone = undo(home, next(iter(words), None), root_of(Path.cwd().resolve()))
    click.echo(plain(f"Took back the fix to {', '.join(undone.files)} in {undone.root}."))


async def _ask(question: "Question", is_agreed: bool) -> bool:
    if is_agreed and question.tool in _TOLD_ANYWAY:
        return True
    click.secho(f"\n{plain(question.title)}", bold=True, err=True)
    for name, value in question.args.items():
        text = "\n    ".join(map(str, value)) if isinstance(value, list) else str(value)
        if text:
            line = f"  {name.replace('_', ' ')}: {plain(text)}"
            click.echo(_coloured(text) if name == "patch" else line, err=True)
    if is_agreed:
        click.echo("Agreed to by --yes.", err=True)
        return True
    if not can_ask():
        click.echo("Not agreed to: nobody is there to ask.", err=True)
        return False
    return await typed_yes()


def _tell(step: StepProgress) -> None:
    if step.status in ("running", "choosing"):
        click.secho(f"{plain(step.text)} …", dim=True, err=True)


def _as_json(report: "Report") -> dict[str, object]:
    fix = report.fix
    return {
        "cause": report.cause.plain() if report.cause else None,
        "patch": fix.check.patch or None if fix else None,
        "command": fix.command if fix else None,
        "checked": bool(fix and fix.check.checked),
        "reason": report.reason or report.trouble,
        "why": fix.why if fix else None,
        "by": fix.by if fix else None,
        "applied": report.applied,
        "steps": report.steps,
        "calls": len(report.calls),
        "prompt_tokens": sum(call.prompt_tokens for call in report.calls),
        "completion_tokens": sum(call.completion_tokens for call in report.calls),
    }


def _in_words(report: "Report", applies: bool) -> str:
    parts = [plain(report.cause.plain()) if report.cause else ""]
    if fix := report.fix:
        parts += [plain(fix.why), _coloured(fix.check.edits.shown)]
        parts += [plain(f"Run this yourself:\n  {fix.command}") if fix.command else ""]
    parts.append(plain(f"Checked. {report.reason}" if fix and fix.check.checked else report.reason))
    if report.applied:
        parts.append("Applied. `proactive fix --undo` takes it back.")
    elif fix and fix.check.patch and not applies:
        parts.append("It is not applied. `--apply` does that.")
    return "\n\n".join(filter(None, parts))


def _coloured(diff: str) -> str:
    lines = plain(diff.replace("\r\n", "\n")).splitlines()
    return "\n".join(click.style(line, fg=_COLOURS.get(line[:1])) for line in lines)
