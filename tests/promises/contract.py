"""What programs rely on outside Python, a line each: commands, flags, settings and messages."""

from typing import Literal, get_args, get_origin

import click
from pydantic import BaseModel

from proactive_cli.main import command as proactive
from proactive_runtime.settings.load import setting_names
from proactive_schemas import KINDS


def contract():
    yield from _commands(proactive, "proactive")
    yield from (f"setting {name}" for name in setting_names())
    parts = set()
    for kind, model in KINDS.items():
        yield from _fields(model, f"message {kind}", parts)


def _commands(command, path):
    yield path
    for parameter in command.params:
        is_option = isinstance(parameter, click.Option)
        names = [*parameter.opts, *parameter.secondary_opts] if is_option else []
        yield from (f"{path} {name}" for name in names)
        for choice in getattr(parameter.type, "choices", ()):
            yield " ".join([path, *names[:1], str(choice)])
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _commands(command.get_command(context, name), f"{path} {name}")


def _fields(model, path, parts):
    """A part, such as an offer, is listed once, by its class's name."""
    for name, field in model.model_fields.items():
        yield (line := f"{path} {field.alias or name}")
        for kind in _within(field.annotation):
            if get_origin(kind) is Literal:
                yield from (f"{line} = {value}" for value in get_args(kind))
            elif isinstance(kind, type) and issubclass(kind, BaseModel) and kind not in parts:
                parts.add(kind)
                yield from _fields(kind, f"part {kind.__name__}", parts)


def _within(kind):
    yield kind
    for inner in get_args(kind):
        yield from _within(inner)
