"""`proactive import`"""

from pathlib import Path

import click

from proactive_admin.importing.finding import find_pasts
from proactive_admin.importing.importer import Source
from proactive_cli.importing import FLAG, chosen_among, run_import
from proactive_cli.options import config_option
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import load_settings


@click.command("import")
@click.argument("files", nargs=-1, type=click.Path(exists=True, readable=False, path_type=Path))
@click.option(
    "--yes", "-y", is_flag=True, help="Without FILES, import all that is found without asking."
)
@click.option(
    FLAG,
    "everything",
    is_flag=True,
    help="Also take what you may have paused or forgotten: above all, what has happened since "
    "this home's first run.",
)
@config_option
def command(files: tuple[Path, ...], yes: bool, everything: bool) -> None:
    """Fill memory from your history. Without FILES, it finds what is here, and asks about each.

    FILES are browsers' histories or their Takeout JSON, shells' histories, git repositories,
    ActivityWatch exports or the output of `proactive tap --json`. The privacy rules apply, and no
    offer comes of it.

    It returns when all is searchable. Run again, it goes on where it stopped, and adds nothing
    twice.
    """
    configure_logs("error")
    home = Home.find()
    settings = load_settings(home)
    sources: list[Source] = [*files]
    if not files:
        if not (found := find_pasts(settings, home)):
            raise ProactiveError("Found no history on this machine. Name its file.")
        sources = [each for past in found for each in past.sources] if yes else chosen_among(found)
    if not sources:
        click.echo("Nothing was imported.")
    elif not run_import(sources, settings, home, everything=everything):
        raise SystemExit(1)
