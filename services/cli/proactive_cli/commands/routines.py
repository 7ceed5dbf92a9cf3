"""`proactive routines`: list, check, show and correct routines, or find habits."""

import asyncio
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from proactive_agent.proposers.routines.board import links
from proactive_agent.proposers.routines.formats import read_routine
from proactive_agent.proposers.routines.graph import Graph
from proactive_agent.proposers.routines.library import SHIPPED, Library, list_files
from proactive_cli.options import config_option, json_option
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import load_settings
from proactive_schemas import ToolInfo
from proactive_toolkit.phrasing import count
from proactive_toolkit.routine_files import own_folder


@click.group("routines")
def command() -> None:
    """Work with routines: tasks of several steps that Proactive follows, and helps with."""


@command.command("list")
@json_option
@config_option
def list_routines(as_json: bool) -> None:
    """Show every routine, and where to put your own."""
    library, off = _library(), load_settings().routines.off
    for fault in library.faults:
        click.echo(fault, err=True)
    if as_json:
        rows = [
            _described(graph) | {"path": str(library.paths[name]), "on": name not in off}
            for name, graph in library.graphs.items()
        ]
        click.echo(json.dumps(rows, indent=2))
        return
    width = max(map(len, library.graphs), default=0)
    for name, graph in library.graphs.items():
        origin = "shipped" if library.paths[name].parent == SHIPPED else "yours"
        click.echo(f"{name:{width}}  {'off' if name in off else origin:7}  {_summary(graph)}")
    click.echo(f"\nPut your own in {own_folder(Home.find())}")


@command.command("check")
@click.argument("routines", metavar="[FILE|NAME]...", nargs=-1)
@config_option
def check(routines: tuple[str, ...]) -> None:
    """Check these routines, or all. A fault is told with its line, and the exit status is 1."""
    tools, refused = _tools(), False
    for routine in routines or map(str, _library().paths.values()):
        try:
            graph = _find(routine)
        except ProactiveError as error:
            click.echo(str(error), err=True)
            refused = True
            continue
        click.echo(f"{graph.name}: ok. {_summary(graph)}")
        for warning in _warnings(graph, tools):
            click.echo(f"  {warning}")
    sys.exit(refused)


@command.command("show")
@click.argument("routine", metavar="FILE|NAME")
@json_option
@config_option
def show(routine: str, as_json: bool) -> None:
    """Show a routine's steps: their threads, what each comes after, and who can do it."""
    graph = _find(routine)
    if as_json:
        click.echo(json.dumps(_described(graph), indent=2))
        return
    click.secho(_summary(graph), bold=True)
    numbers = {id: str(number) for number, id in enumerate(graph.steps, 1)}
    phase = ""
    for id, node in graph.steps.items():
        if node.phase != phase:
            phase = node.phase
            click.secho(f"\n{phase}" if phase else "", bold=True)
        needed, alternatives = ([numbers[step] for step in steps] for steps in links(graph, id))
        after = " and ".join(filter(None, [*needed, " or ".join(alternatives)]))
        tools = ", ".join(call.tool for call in node.plan)
        facts = (
            node.thread and f"thread {node.thread}",
            after and f"after {after}",
            f"{node.minutes:g} min",
            f"Proactive can, with {tools}" if tools else "for people only",
        )
        click.echo(f"{numbers[id]:>3}. {node.text}")
        click.secho(f"     {'; '.join(filter(None, facts))}", dim=True)


@command.command("stop")
@click.argument("routine", metavar="NAME")
@config_option
def stop(routine: str) -> None:
    """Say "I am not doing this". It will need more evidence before it begins again."""
    from proactive_cli.changes import tell_agent

    tell_agent(action="not_doing", routine=routine)


@command.command("step")
@click.argument("routine", metavar="NAME")
@click.argument("number", type=click.IntRange(min=0))
@click.option("--activity", metavar="ID", help="Correct this activity, and not the latest.")
@config_option
def was_step(routine: str, number: int, activity: str | None) -> None:
    """Say which step you just did, by its NUMBER in `show`. 0 says that it was none."""
    from proactive_cli.changes import tell_agent

    step = str(number) if number else None
    tell_agent(action="was_step", routine=routine, step=step, activity_id=activity)


@command.command("find")
@click.option("--keep", metavar="NAME", help="Save the habit of this name among your routines.")
@json_option
@config_option
def find(keep: str | None, as_json: bool) -> None:
    """Look in memory now for steps that you have repeated, and that are no routine yet."""
    from proactive_cli.habits import find_habits

    find_habits(keep, as_json)


def _library() -> Library:
    return Library.read(list_files(load_settings(), Home.find()))


def _find(routine: str) -> Graph:
    path = Path(routine)
    if not path.is_file() and routine in (paths := _library().paths):
        path = paths[routine]
    elif not path.suffix:
        raise ProactiveError(f"No routine is named {routine}. See `proactive routines list`.")
    return read_routine(path)


def _summary(graph: Graph) -> str:
    steps, ours = count(len(graph.steps), "step"), sum(bool(n.plan) for n in graph.steps.values())
    return f"{graph.title}: {steps} in {count(len(graph.threads), 'thread')}, {ours} with a plan"


def _described(graph: Graph) -> dict[str, Any]:
    steps = [
        {"id": id, "text": node.text, "phase": node.phase, "thread": graph.thread_of[id]}
        | dict(zip(("after", "after_any"), links(graph, id), strict=True))
        | {"minutes": node.minutes, "plan": [call.to_json() for call in node.plan]}
        for id, node in graph.steps.items()
    ]
    return {"name": graph.name, "title": graph.title, "steps": steps}


def _tools() -> dict[str, ToolInfo]:
    from proactive_cli.commands.tools import listing

    return {tool.name: tool for tool in asyncio.run(listing()).tools}


def _warnings(graph: Graph, tools: dict[str, ToolInfo]) -> Iterator[str]:
    """Why a step with a plan would not be offered, or would fail, on this machine."""
    for node in graph.steps.values():
        for call in node.plan:
            where = f"Line {node.line}: {call.tool}"
            if (tool := tools.get(call.tool)) is None:
                yield f"{where} is not a tool. See `proactive tools list`."
            elif not tool.ready:
                yield f"{where} is not ready. {tool.fix}"
            elif wrong := _wrong_arguments(call.args.keys(), tool):
                yield f"{where} {wrong}. See `proactive tools list --json`."


def _wrong_arguments(given: Iterable[str], tool: ToolInfo) -> str:
    schema: dict[str, Any] = tool.parameters
    if missing := set(schema.get("required", ())).difference(given):
        return f"needs the argument {min(missing)}"
    unknown = set(given).difference(schema.get("properties", given))
    return f"has no argument {min(unknown)}" if unknown else ""
