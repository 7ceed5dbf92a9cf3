"""`proactive ask`"""

import json
from datetime import datetime

import click

from proactive_cli.options import config_option, json_option
from proactive_cli.remembering import TakingWords, joined, reply_to, show
from proactive_cli.transcript import plain
from proactive_runtime.home import Home
from proactive_runtime.settings import load_settings
from proactive_schemas.memory_requests import Ask

SHOWN_SOURCES = 5


@click.command("ask", cls=TakingWords)
@click.argument("question", nargs=-1, required=True)
@click.option("--quote", is_flag=True, help="Quote the passage, and ask no language model.")
@json_option
@config_option
def command(question: tuple[str, ...], quote: bool, as_json: bool) -> None:
    """Ask what you did, what you read, or how you fixed an error. It says when it does not know.

    A last word of - stands for standard input. Proactive need not be running.

    \b
      proactive ask "what did I do yesterday?"
      make 2>&1 | proactive ask "have I seen this before?" -
    """
    home = Home.find()
    settings = load_settings(home)
    found = reply_to(Ask(question=joined(question), quote=quote), settings, home)
    if as_json:
        sources = [source.brief() for source in found.sources]
        click.echo(json.dumps({"answer": found.answer, "sources": sources, "reason": found.reason}))
        return
    if found.answer is None:
        click.echo(plain(f"I do not know. {found.reason or ''}".strip()))
        return
    click.echo(plain(found.answer))
    if found.sources:
        click.echo("\nFrom:")
    for source in found.sources[:SHOWN_SOURCES]:
        show(source, datetime.now(settings.zone), passage=False)
    if found.reason:
        click.echo(plain(found.reason), err=True)
