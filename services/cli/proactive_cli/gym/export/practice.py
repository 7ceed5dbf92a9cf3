"""`proactive gym export practice`"""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click

from proactive_cli.gym.export.files import (
    ExportFiles,
    held_out_option,
)
from proactive_cli.gym.export.teaching import with_teacher
from proactive_cli.gym.options import new_file_option
from proactive_cli.options import config_option
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_toolkit.exclusion import Excluded


@click.command("practice")
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@new_file_option
@held_out_option
@click.option("--embedded", is_flag=True, help="Add the successes that were had without a model.")
@config_option
def command(folders: Sequence[Path], out: Path, held_out: Path | None, embedded: bool) -> None:
    """Chats for the browsing agent, from every practised site or from those in FOLDERS."""
    from proactive_admin.memory_access import steering_of
    from proactive_executor.browsing.sites import PERSONAL, site_folders
    from proactive_gym.export.practice import practice_chats, shows
    from proactive_gym.practice.journal import read_attempts

    (settings, teacher), home = with_teacher(), Home.find()
    sites = folders or list(site_folders(home).values())
    personal = [site for site in sites if (site / PERSONAL).exists()]
    steered = asyncio.run(steering_of(settings, home)).excluded if personal else []
    excluded, by_site = Excluded([*settings.privacy.exclude, *steered]), []
    for site in sites:
        attempts = read_attempts(site)
        if site in personal and excluded.names:
            attempts = [a for a in attempts if not shows(a, excluded)]
        by_site.append(practice_chats(attempts, embedded))
    if not any(by_site):
        raise ProactiveError(
            "There are no successes to export. Run `proactive gym practice URL --model-for "
            "agent`, or add --embedded for those that were had without a model."
        )
    ExportFiles(out, held_out, [site.absolute().name for site in sites]).write(by_site, teacher)
