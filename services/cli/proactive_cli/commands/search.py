"""`proactive search`"""

import json
from datetime import datetime

import click

from proactive_cli.options import config_option, json_option
from proactive_cli.remembering import TakingWords, joined, reply_to, show
from proactive_runtime.home import Home
from proactive_runtime.settings import load_settings
from proactive_schemas.memory_requests import MAX_HITS, Search


@click.command("search", cls=TakingWords)
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_HITS),
    default=10,
    show_default=True,
    help="Show at most this many.",
)
@json_option
@config_option
def command(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Search what you have seen, best first. With -, the words are read from standard input.

    A time ("on Tuesday", "last week") or a place ("on github", site:python.org, project:NAME)
    narrows the search. Proactive need not be running.
    """
    home = Home.find()
    settings = load_settings(home)
    hits = reply_to(Search(words=joined(words), limit=limit), settings, home).hits
    if as_json:
        click.echo(json.dumps([hit.brief() for hit in hits]))
        return
    for hit in hits:
        show(hit, datetime.now(settings.zone), passage=True)
        click.echo()
    if not hits:
        click.echo("Nothing found. `proactive doctor` says what is remembered.")
