"""The part of `init` that needs a person's yes: sources of content, the shell's line, a past."""

from operator import attrgetter
from pathlib import Path

import click

from proactive_admin.importing.finding import brief, find_pasts
from proactive_admin.setting_up.projects import project_folders
from proactive_admin.setting_up.startup_file import startup_file
from proactive_cli.commands import browser
from proactive_cli.importing import chosen_among, run_import
from proactive_cli.questions import Choices, agrees, ask_list, file_or_folder, folder
from proactive_cli.transcript import plain
from proactive_runtime.errors import ProactiveError
from proactive_runtime.first_run import HALF_A_YEAR, memory_days
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.settings.section import says_off
from proactive_runtime.urls import is_loopback, with_scheme

_QUESTIONS = {
    "senses.shell.enabled": "See the commands that you run, as it sees window titles?",
    "content.output": "Keep the output of commands that fail?",
    "content.pages": "Keep the text of pages that you read, through our browser extension?",
    "content.fetch_pages": "Instead, fetch the public pages that ActivityWatch sees you visit?",
    "content.documents": "Keep the text of files that you edit or read, in folders that you name?",
    "content.commits": "Keep your own commits, in folders that you name?",
    "content.meetings": "Keep the agenda and attendees of meetings in your calendar?",
    "content.remote_model": "May your model, on another machine, read passages to answer you?",
}


def ask_about_memory(settings: Settings, home: Home, earlier: Choices) -> Choices:
    """Only what changes. `earlier` has the answers about the model and the watchers."""
    chosen: Choices = {}

    def ask(name: str) -> bool:
        now: bool = attrgetter(name)(settings)
        if (answer := agrees(_QUESTIONS[name], now)) != now:
            chosen[name] = answer
        return answer

    click.echo("Text that you let it keep is masked, and stays on this machine.")
    if ask("senses.shell.enabled"):
        ask("content.output")
    elif settings.content.output:
        chosen["content.output"] = False
    is_watched = not says_off(earlier["activitywatch.url"])
    if (not ask("content.pages") and is_watched) or settings.content.fetch_pages:
        ask("content.fetch_pages")
    if ask("content.documents") | ask("content.commits"):
        proposed = settings.content.folders or project_folders(Path.home())
        if not (folders := ask_list("Which folders", [*map(brief, proposed)], folder)):
            click.echo("Without a folder, both stay off.")
            chosen |= {"content.documents": False, "content.commits": False}
        chosen["content.folders"] = folders
    calendar = settings.tools.calendar
    if ask("content.meetings") and not (calendar.files or calendar.caldav_url):
        if files := ask_list(
            "Which iCalendar files (new events go into the first)", (), file_or_folder
        ):
            chosen["tools.calendar.files"] = files
        else:
            click.echo("Meetings stay off. For CalDAV, see `[tools.calendar]` in the settings.")
            chosen["content.meetings"] = False
    if (
        (url := earlier.get("model.base_url"))
        and url != "none"
        and not is_loopback(with_scheme(url))
    ):
        ask("content.remote_model")
    days = memory_days(settings, home)
    is_bound = not settings.memory.days and days < HALF_A_YEAR
    if is_bound and agrees(f"This home remembers {days:g} days. Remember half a year instead?"):
        chosen["memory.days"] = HALF_A_YEAR
    return chosen


def finish(settings: Settings, home: Home, chosen: Choices) -> None:
    """Once the settings are written, so that nothing here can lose an answer."""
    if settings.senses.shell.enabled:
        _offer_hook()
    if chosen.get("content.pages"):
        click.secho("\nBrowser", bold=True)
        click.get_current_context().invoke(browser.command)
    if found := find_pasts(settings, home):
        click.secho("\nA past", bold=True)
        click.echo("Memory can begin with what is on this machine. `proactive import` asks again.")
        if sources := chosen_among(found):
            run_import(sources, settings, home)


def _offer_hook() -> None:
    click.secho("\nShell", bold=True)
    if not (file := startup_file()):
        click.echo("`proactive hook --help` has the line for bash, zsh, fish and PowerShell.")
        return
    name = plain(brief(file.path))
    try:
        if file.has_hook():
            click.echo(f"{name} has our line.")
            return
        click.echo(plain(f"  {file.line}"))
        if agrees(f"Add this line to the end of {name}?"):
            file.add_hook()
            click.echo("Added. It works in shells that you open from now on.")
            return
    except ProactiveError as error:
        click.echo(plain(str(error)))
    click.echo("No command is seen until you add the line. `proactive hook --help` has it too.")
