"""tools.md: every built-in tool, from its declaration and the docstrings around it."""

from collections.abc import Iterator
from typing import Any

from proactive_cli.reference.fields import fields
from proactive_cli.reference.markdown import page, table
from proactive_cli.reference.registered import registered
from proactive_cli.reference.source import Module
from proactive_executor.tool import Tool
from proactive_executor.toolbox import ENTRY_POINTS, instances

_OPENING = """\
The built-in tools. `proactive tools list` shows which are ready, and what each of the others \
needs; `proactive tools call NAME ARGUMENT=VALUE` runs one. Arguments in **bold** are needed. \
[Work](work.md) explains plans and consent, and when a step that only reads needs consent too."""


def text() -> str:
    found = (tool for each in registered(ENTRY_POINTS).values() for tool in instances(each))
    tools = sorted(found, key=lambda tool: tool.name)
    rows = ((f"[`{t.name}`](#{t.name})", t.effect, _when(t), t.description) for t in tools)
    overview = table(("Tool", "Effect", "Runs", "Does"), rows)
    return page("Tools", [_OPENING, overview, *_sections(tools)])


def _when(tool: Tool[Any]) -> str:
    if tool.effect == "change":
        when = "after consent"
    elif not tool.prepares:
        when = "on Accept"
    elif tool.effect == "local":
        when = "before Accept"
    else:
        when = "on Accept, or before with `preparing.read_pages`"
    return f"{when}, only as another tool's step" if tool.inner else when


def _sections(tools: list[Tool[Any]]) -> Iterator[str]:
    """Tools that share a module stand together, under its docstring."""
    modules: dict[str, list[Tool[Any]]] = {}
    for tool in tools:
        modules.setdefault(type(tool).__module__, []).append(tool)
    for name, own in sorted(modules.items(), key=lambda each: each[0].replace(".tools.", ".")):
        title = name.partition(".")[2].removeprefix("tools.").removesuffix(".tool")
        yield f"## {title.replace('.', ': ').replace('_', ' ').capitalize()}"
        yield (module := Module(name)).doc
        for tool in own:
            yield from (f"### {tool.name}", tool.description, module.doc_of(type(tool).__name__))
            yield fields(tool.parameters(), heading="Argument")
