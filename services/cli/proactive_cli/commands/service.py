"""`proactive service`"""

import os
import sys
from pathlib import Path

import click

from proactive_admin.login import launchd, systemd, windows
from proactive_admin.login.job import PLACES, Job, Manager, job_for, name_for
from proactive_cli.options import config_option, without_option
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.process import presence
from proactive_runtime.settings import load_settings

MANAGERS: dict[str, Manager] = {"systemd": systemd, "launchd": launchd, "windows": windows}

_system_option = click.option(
    "--system",
    type=click.Choice(list(MANAGERS)),
    help="Whose format to use. By default, this machine's.",
)
_folder_option = click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Only write or remove the file, in this folder. Nothing is started or stopped.",
)


@click.group("service")
def command() -> None:
    """Start at login, or stop doing so: with systemd, launchd or Windows' Task Scheduler."""


@command.command()
@click.option("--print", "only_print", is_flag=True, help="Print the file, and install nothing.")
@without_option
@_system_option
@_folder_option
@config_option
def install(
    only_print: bool, without: tuple[str, ...], system: str | None, folder: Path | None
) -> None:
    """Run `proactive up` now and at every login, for this home. It needs no administrator.

    Install again when this Python, your PATH or `PROACTIVE_HOME` changes. Other `PROACTIVE_…`
    variables may hold keys and are not kept, so put those in the settings file.
    """
    home, manager = Home.find(), _manager(system)
    job = job_for(home, without)
    load_settings(home, job.environment)  # at login, nobody would see what is wrong with them
    if lost := sorted(n for n in os.environ if n.startswith("PROACTIVE_") and n not in PLACES):
        advice = f"Put what you need of them in {home.config_file}."
        click.echo(f"These will not be set at login: {', '.join(lost)}. {advice}", err=True)
    if only_print:
        click.echo(manager.render(job), nl=False)
        return
    file = (folder or manager.folder(home)) / manager.file_name(job.name)
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if folder:
            manager.write(file, manager.render(job))
            click.echo(f"Wrote {file}. Nothing was started.")
        else:
            _start(manager, job, file, home)
    except OSError as error:
        raise ProactiveError(f"Cannot write {file}: {error.strerror}.") from None


@command.command()
@_system_option
@_folder_option
def uninstall(system: str | None, folder: Path | None) -> None:
    """Stop Proactive, and no longer start it at login. Your data stays."""
    home, manager = Home.find(), _manager(system)
    name = name_for(home)
    file = (folder or manager.folder(home)) / manager.file_name(name)
    # Windows keeps its own copy of a task, which outlives a deleted home.
    if not folder and (file.exists() or manager is windows):
        manager.stop(name, file)
    try:
        file.unlink()
    except FileNotFoundError:
        click.echo(f"This home does not start at login: there is no {file}.")
    except OSError as error:
        raise ProactiveError(f"Cannot remove {file}: {error.strerror}.") from None
    else:
        click.echo(f"Removed {file}.")


def _manager(system: str | None) -> Manager:
    return MANAGERS[
        system or {"darwin": "launchd", "win32": "windows"}.get(sys.platform, "systemd")
    ]


def _start(manager: Manager, job: Job, file: Path, home: Home) -> None:
    is_new = not file.exists()
    if is_new and presence.present(home):
        raise ProactiveError("Proactive is running already. Stop it, and install again.")
    try:
        logs = manager.start(job, file)
    except ProactiveError:
        if is_new:
            file.unlink(missing_ok=True)
        raise
    click.echo("Proactive is starting, and will at every login. `proactive status` shows it.")
    click.echo(f"File: {file}\nLogs: {logs}")
