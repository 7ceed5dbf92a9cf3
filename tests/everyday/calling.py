"""Calling a tool as the executor does, at a fixed moment."""

from datetime import datetime
from zoneinfo import ZoneInfo

from proactive_executor import calls
from proactive_executor.tool import Context, ToolError
from proactive_executor.tools.everyday import TOOLS
from proactive_runtime.settings import Settings

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2026, 3, 25, 10, 0, tzinfo=PARIS)
"""A Wednesday. The clocks go forward on the Sunday."""

BY_NAME = {tool.name: tool for tool in TOOLS}


class Caller:
    """Set `tools` to the `[tools]` table. Public services are off until a test names them."""

    def __init__(self, home):
        self.home = home
        self.tools = {}
        self.folders = []
        self.now = NOW
        self.earlier = []

    @property
    def settings(self):
        tools = self.tools if "services" in self.tools else {"online": False} | self.tools
        return Settings(timezone=PARIS.key, tools=tools, executor={"folders": self.folders})

    async def __call__(self, name, /, **args):
        tool = BY_NAME[name]
        self.context = Context(self.settings, self.home, self.now, earlier=tuple(self.earlier))
        if fix := await tool.missing(self.settings):
            raise ToolError(fix)
        self.resolved = await calls.prepare(tool, args, self.context)
        confirmed = calls.validate(tool, self.resolved.model_dump(mode="json"))
        output = await calls.perform(tool, confirmed, self.context)
        self.earlier.append((name, output))
        return output
