"""`proactive tools`: list the tools, try one, or delete a learned one. None needs the bus."""

import asyncio
import json
import shutil
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from proactive_cli.options import config_option, yes_option
from proactive_cli.transcript import plain
from proactive_runtime.errors import ProactiveError

if TYPE_CHECKING:
    from proactive_executor.toolbox import Toolbox
    from proactive_runtime.settings import Settings
    from proactive_schemas import ToolList


@click.group("tools")
def command() -> None:
    """List the tools, try one, or delete a learned one."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with their arguments.")
@config_option
def list_tools(as_json: bool) -> None:
    """Show every tool, its effect, and what it still needs."""
    tools = asyncio.run(listing()).tools
    if as_json:
        click.echo(json.dumps([tool.to_json() for tool in tools], indent=2))
        return
    width = max((len(tool.name) for tool in tools), default=0)
    for tool in sorted(tools, key=lambda tool: not tool.ready):
        about = tool.description if tool.ready else f"Not ready. {tool.fix}"
        line = f"{tool.name:{width}}  {tool.effect:7}  {' '.join(about.split())}"
        click.secho(_printable(line), dim=not tool.ready)


@command.command("call")
@click.argument("name")
@click.argument("pairs", metavar="[ARG=VALUE]...", nargs=-1)
@yes_option
@config_option
def call_tool(name: str, pairs: tuple[str, ...], yes: bool) -> None:
    """Run one tool and print its result.

    Give a list as JSON, or by repeating the argument.
    """
    asyncio.run(_call(name, pairs, yes))


@command.command("delete")
@click.argument("name")
@yes_option
def delete_tool(name: str, yes: bool) -> None:
    """Delete a tool that `gym practice` made, with all its attempts and screenshots."""
    from proactive_executor.browsing.sites import site_folders
    from proactive_runtime.home import Home

    folders = site_folders(Home.find())
    if name not in folders:
        learned = f"They are: {', '.join(folders)}." if folders else "There are none."
        raise ProactiveError(f"Only tools made by practice can be deleted. {learned}")
    if not yes:
        _ask(f"Delete {folders[name]}", {})
    try:
        shutil.rmtree(folders[name])
    except OSError as error:
        raise ProactiveError(f"Cannot delete {folders[name]}: {error.strerror or error}.") from None
    click.echo(f"Deleted {name}.")


def _open_toolbox() -> "tuple[Toolbox, Settings]":
    from proactive_executor.toolbox import Toolbox
    from proactive_runtime.logs import configure_logs
    from proactive_runtime.settings import load_settings

    settings = load_settings()
    configure_logs("error", "tools")
    return Toolbox(settings), settings


async def listing() -> "ToolList":
    toolbox, _ = _open_toolbox()
    await toolbox.connect()
    return await toolbox.listing()


async def _call(name: str, pairs: tuple[str, ...], yes: bool) -> None:
    from proactive_executor import calls
    from proactive_executor.answer import end_matter
    from proactive_executor.memory import running_memory
    from proactive_executor.tool import Context, Leader, OutcomeUnknown
    from proactive_executor.waking import wake_executor
    from proactive_runtime.home import Home

    toolbox, settings = _open_toolbox()
    tool = await toolbox.ready(name)
    if isinstance(tool, Leader):
        raise ProactiveError(f"{name} works in steps, which need a job. Ask with `proactive now`.")
    home = Home.find()
    memory = running_memory(settings, home)
    context = Context(settings, home, datetime.now(settings.zone), memory=memory)
    args = await calls.prepare(tool, read_pairs(pairs, tool.parameters()), context)
    if tool.effect == "change" and not yes:
        _ask(tool.action(args, settings), args.model_dump(mode="json", by_alias=True))
    try:
        output = await calls.perform(tool, args, context)
    except OutcomeUnknown as error:
        raise ProactiveError(f"{error} The outcome is unknown: check before repeating.") from None
    click.echo(_printable("\n\n".join([output.text, *end_matter([output], output.sources)])))
    if output.reminder:
        await wake_executor(settings, home)
        click.echo("It rings through `proactive up`, which must be running then.", err=True)


def read_pairs(pairs: tuple[str, ...], schema: dict[str, Any]) -> dict[str, Any]:
    """Values stay text unless the tool's schema wants another type."""
    args: dict[str, Any] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals or not name:
            raise ProactiveError(f"Write each argument as NAME=VALUE, not {pair!r}.")
        field = schema.get("properties", {}).get(name, {})
        types = _types(field)
        value = text if "string" in types or not field else _as_json(text)
        if "array" in types and "string" not in types:
            args[name] = args.get(name, []) + (value if isinstance(value, list) else [value])
        elif name in args:
            raise ProactiveError(f"The argument {name} is given twice.")
        else:
            args[name] = value
    return args


def _types(field: dict[str, Any]) -> set[str]:
    named = field.get("type", [])
    own = {named} if isinstance(named, str) else set(named)
    return own.union(*map(_types, field.get("anyOf", ())))


def _as_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _ask(action: str, args: dict[str, Any]) -> None:
    lines = [action, *(f"  {name}: {value}" for name, value in args.items())]
    click.echo(_printable("\n".join(lines)), err=True)
    if not sys.stdin.isatty():
        raise ProactiveError("This changes something, and there is no terminal to ask. Add --yes.")
    click.confirm("Go ahead?", abort=True, err=True)


def _printable(text: str) -> str:
    return plain(text.replace("\r\n", "\n"))
