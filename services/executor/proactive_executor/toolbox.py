"""The set of tools: those that packages register, MCP servers' tools, and practised sites."""

import asyncio
import difflib
from importlib.metadata import entry_points
from typing import Any, get_args

import structlog

from proactive_executor.browsing.sites import SKILL, site_folders
from proactive_executor.site_tool import SiteTool
from proactive_executor.tool import Tool, ToolError
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE, Effect, ToolInfo, ToolList
from proactive_toolkit.markdown import shorten

ENTRY_POINTS = "proactive.tools"
READINESS_SECONDS = 10
_OURS = (f"{__package__}.tools.", SiteTool.__module__)

log = structlog.get_logger()


class Toolbox:
    def __init__(self, settings: Settings, home: Home | None = None) -> None:
        self._settings = settings
        self._home = home or Home.find()
        self._unreadable_sites: dict[str, str] = {}
        self._tools: dict[str, Tool[Any]] = {}
        self._connected: set[str] = set()
        self.faults: dict[str, str] = {}
        """Plugins and MCP servers that gave no tools, each with the cause."""
        # The built-in tools come first, so that a plugin cannot take one's name.
        registered = entry_points(group=ENTRY_POINTS)
        for entry in sorted(registered, key=lambda entry: not entry.module.startswith(__package__)):
            try:
                for tool in instances(entry.load()):
                    self.add(tool)
            except Exception as error:
                self._fault(entry.name, f"Mend or remove the plugin {entry.value}: {error}")

    def add(self, tool: Tool[Any]) -> None:
        if tool.name in self._tools:
            raise ToolError(f"there is already a tool named {tool.name}")
        if tool.effect not in get_args(Effect):
            raise ToolError(f"the effect of {tool.name} must be local, network or change")
        self._describe(tool, None)
        self._tools[tool.name] = tool

    async def connect(self, *servers: str) -> None:
        """Ask these MCP servers for their tools; by default, all that have not yet answered."""
        if self._settings.live:
            wanted = set(servers or self._settings.executor.mcp) - self._connected
            await asyncio.gather(*map(self._connect, sorted(wanted)))

    def find(self, name: str) -> Tool[Any] | None:
        return self._tools.get(name)

    def keepers(self) -> list[Tool[Any]]:
        """Those that have something to release."""
        return [tool for tool in self._tools.values() if type(tool).release is not Tool.release]

    def _listed(self) -> list[str]:
        return sorted(name for name, tool in self._tools.items() if not tool.inner)

    async def ready(self, name: str, *, led: bool = False) -> Tool[Any]:
        """The tool, or a `ToolError` that says why it cannot be used."""
        self._find_sites()
        if name in self._unreadable_sites:
            raise ToolError(self._unreadable_sites[name])
        server = name.partition(".")[0]
        if name not in self._tools and server in self._settings.executor.mcp:
            await self.connect(server)
            if server in self.faults:
                raise ToolError(self.faults[server])
        if name not in self._tools or (self._tools[name].inner and not led):
            close = difflib.get_close_matches(name, self._listed(), n=1)
            hint = f"Did you mean {close[0]}?" if close else "`proactive tools list` shows them."
            raise ToolError(f"There is no tool named {name}. {hint}")
        if fix := await self._missing(self._tools[name]):
            raise ToolError(f"{name} is not ready. {fix}")
        return self._tools[name]

    async def listing(self) -> ToolList:
        self._find_sites()
        tools = [self._tools[name] for name in self._listed()]
        fixes = await asyncio.gather(*map(self._missing, tools))
        absent = [
            ToolInfo(name=f"{source}.*", effect="change", ready=False, fix=fault)
            for source, fault in sorted(self.faults.items())
        ]
        absent += [
            ToolInfo(name=name[:200], effect="change", ready=False, fix=fault)
            for name, fault in self._unreadable_sites.items()
        ]
        return ToolList(tools=[*map(self._describe, tools, fixes), *absent])

    def _find_sites(self) -> None:
        """Each time, since a site can be practised or deleted while the executor runs."""
        self._tools = {n: tool for n, tool in self._tools.items() if not isinstance(tool, SiteTool)}
        self._unreadable_sites = {}
        for name, folder in site_folders(self._home).items():
            if name not in self._tools and (folder / SKILL).exists():
                try:
                    self.add(SiteTool(name, folder))
                except (ProactiveError, ValueError) as error:
                    fix = f"{error} `proactive tools delete {name}` removes it."
                    self._unreadable_sites[name] = shorten(fix, MAX_LINE)

    async def _missing(self, tool: Tool[Any]) -> str | None:
        if not self._settings.live and tool.effect != "local":
            return f"A {self._settings.mode} reads nothing from the network and changes nothing."
        try:
            async with asyncio.timeout(READINESS_SECONDS):
                return await tool.missing(self._settings)
        except Exception as error:
            return f"Its readiness check failed: {str(error) or type(error).__name__}"

    def _describe(self, tool: Tool[Any], fix: str | None) -> ToolInfo:
        return ToolInfo(
            name=tool.name,
            effect=tool.effect,
            ready=not fix,
            prepares=tool.may_prepare(self._settings),
            added=not type(tool).__module__.startswith(_OURS),
            description=shorten(tool.description, MAX_LINE),
            parameters=tool.parameters(),
            discloses=shorten(tool.discloses(self._settings), MAX_LINE),
            fix=shorten(fix, MAX_LINE) if fix else None,
        )

    async def _connect(self, server: str) -> None:
        from proactive_executor.mcp_tools import discover

        try:
            tools = await discover(server, self._settings.executor.mcp[server])
        except ToolError as error:
            self._fault(server, str(error))
        else:
            self._tools |= {tool.name: tool for tool in tools}
            self._connected.add(server)
            self.faults.pop(server, None)

    def _fault(self, source: str, cause: str) -> None:
        if source not in self.faults:
            log.warning("tools_unavailable", source=source, cause=cause)
        self.faults[source] = shorten(cause, MAX_LINE)


def instances(registered: Any) -> list[Tool[Any]]:
    items = registered if isinstance(registered, list | tuple) else [registered]
    tools = [item() if isinstance(item, type) else item for item in items]
    if not all(isinstance(tool, Tool) for tool in tools):
        raise ToolError("it must name a Tool, or a list of them")
    return tools
