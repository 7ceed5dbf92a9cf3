"""`proactive personas`"""

import json

import click

from proactive_cli.changes import stored_list, tell_agent
from proactive_cli.connection import on_bus
from proactive_cli.options import config_option, json_option
from proactive_cli.transcript import plain
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_PERSONA, PERSONAS_KEY, PersonaList


@click.group("personas")
def command() -> None:
    """See and change the personas: short facts about you, and your goals, which shape offers."""


@command.command("list")
@json_option
@config_option
def list_personas(as_json: bool) -> None:
    """Show every persona, with its id and its evidence."""
    on_bus(lambda bus, settings: _list(bus, settings, as_json))


@command.command("add")
@click.argument("words", nargs=-1, required=True)
@click.option("--goal", is_flag=True, help="It is something that you want to achieve.")
@config_option
def add(words: tuple[str, ...], goal: bool) -> None:
    """Add a short fact, such as "Is allergic to peanuts"."""
    tell_agent(action="add_persona", value=_text(words), persona_kind="goal" if goal else "fact")


@command.command("edit")
@click.argument("persona_id", metavar="ID")
@click.argument("words", nargs=-1, required=True)
@config_option
def edit(persona_id: str, words: tuple[str, ...]) -> None:
    """Replace a persona's text with WORDS. `list` shows each ID."""
    tell_agent(action="edit_persona", persona_id=persona_id, value=_text(words))


@command.command("delete")
@click.argument("persona_id", metavar="ID")
@config_option
def delete(persona_id: str) -> None:
    """Delete a persona. It will not be inferred again from what you do."""
    tell_agent(action="delete_persona", persona_id=persona_id)


async def _list(bus: Bus, settings: Settings, as_json: bool) -> None:
    personas = (await stored_list(bus, settings, PERSONAS_KEY, PersonaList, "personas")).personas
    if as_json:
        click.echo(json.dumps([persona.to_json() for persona in personas], indent=2))
        return
    if not personas:
        click.echo('None yet. Add one: proactive personas add "Is allergic to peanuts"')
    for persona in personas:
        click.echo(f"{persona.id}  {plain(persona.statement)}")
        for evidence in persona.evidence:
            when = f"{evidence.time.astimezone(settings.zone):%d %b %H:%M}"
            click.secho(f"{'':{len(persona.id)}}  {when}  {plain(evidence.text)}", dim=True)


def _text(words: tuple[str, ...]) -> str:
    text = " ".join(words).strip()
    if not 0 < len(text) <= MAX_PERSONA:
        raise ProactiveError(f"A persona has from 1 to {MAX_PERSONA} characters.")
    return text
