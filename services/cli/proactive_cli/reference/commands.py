"""commands.md: the help of every command."""

from collections.abc import Iterator

import click

from proactive_cli.main import command as proactive
from proactive_cli.reference.markdown import page


def text() -> str:
    root = click.Context(proactive, **proactive.context_settings)
    return page("Commands", _commands(proactive, root))


def _commands(command: click.Command, context: click.Context) -> Iterator[str]:
    context.info_name, context.terminal_width = command.name, 100
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if inner := command.get_command(context, name):
                inner.name = name
                yield from _commands(inner, click.Context(inner, parent=context))
