"""What accepted work may touch."""

import re
from typing import Annotated, Literal

from pydantic import Field, SecretStr, field_validator, model_validator

from proactive_runtime.settings.lists import Names
from proactive_runtime.settings.section import Section, UserPath
from proactive_schemas import Effect

# The length is not in the pattern: counting \w takes pydantic's engine 4 MiB in every process.
_ServerName = Annotated[str, Field(pattern=r"^[\w-]+$", max_length=40)]


class McpServer(Section):
    command: str | None = None
    """The program of a server that speaks on standard input and output."""
    args: tuple[str, ...] = ()
    """Its arguments."""
    env: dict[str, SecretStr] = Field(default_factory=dict)
    """Variables for it. Of ours it gets only the likes of PATH and HOME."""
    url: str | None = Field(default=None, pattern=r"^https?://[^/\s]")
    """The address of a server that speaks streamable HTTP."""
    headers: dict[str, SecretStr] = Field(default_factory=dict)
    """Headers for it, such as Authorization."""
    effects: dict[str, Effect] = Field(default_factory=dict)
    """Its tools that only read, each as "local" or "network". All others need your consent."""
    prepares: Names = ()
    """Those of its reading tools that may run before you accept."""
    timeout: float = Field(default=60, gt=0, le=3_600)
    """Seconds that a call may take."""

    @model_validator(mode="after")
    def _one_transport(self) -> "McpServer":
        if bool(self.command) == bool(self.url):
            raise ValueError("give either `command` or `url`")
        return self


class CodingAgent(Section):
    command: tuple[str, ...] = ()
    """Starts an Agent Client Protocol agent, as in ["gemini", "--acp"]. Setting it is your yes
    for giving that agent a failed command's output and a scratch copy of the project."""
    memory: bool = False
    """It may also search your memory, through `proactive mcp`."""
    minutes: float = Field(default=15, gt=0, le=120)
    """How long it may work on one fix. Waiting for your answers does not count."""


class ExecutorSettings(Section):
    folders: tuple[UserPath, ...] = ()
    """The folders that file and git tools may use."""
    allowed_hosts: Names = ()
    """Local or private hosts whose pages may be read, as "wiki.lan" or "localhost:8000"."""
    search_url: str = Field(default="https://duckduckgo.com/?q={}", pattern=r"^https?://.+\{\}")
    """The search that `open_search` opens, with {} for the terms."""
    stale_minutes: float = Field(default=15, gt=0, le=10_080)
    """An Accept that could not be started within this time is refused."""
    confirm_minutes: float = Field(default=60, gt=0, le=10_080)
    """How long a step that changes something waits for your consent."""
    material_chars: int = Field(default=7_000, ge=1_000, le=60_000)
    """The most characters of pages, files and diffs that go to the language model in one call."""
    work_steps: int = Field(default=20, ge=1, le=50)
    """The most steps that a model may choose in one job."""
    work_tokens: int = Field(default=100_000, ge=1_000)
    """The most tokens, read and written, that a model may use in choosing one job's steps."""
    work_minutes: float = Field(default=15, gt=0, le=1_440)
    """How long a model may work in steps on one job. Waiting for your consent does not count."""
    tool_calls: Literal["auto", "native", "json"] = "auto"
    """How a model names its steps. `auto` tries native tool calls, and falls back on JSON."""
    command_seconds: float = Field(default=300, gt=0, le=3_600)
    """How long a command may run in a scratch copy."""
    coding_agent: CodingAgent = CodingAgent()
    mcp: dict[_ServerName, McpServer] = Field(default_factory=dict)
    """MCP servers, one [executor.mcp.NAME] table each, with `command`, `args` and `env`, or with
    `url` and `headers`. `effects` names the tools that only read, each as "local" or "network",
    and `prepares` those of them that may run before Accept. `timeout` is in seconds."""

    @field_validator("allowed_hosts")
    @classmethod
    def _bare_hosts(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        """People paste whole addresses."""
        bare = tuple(host.split("://")[-1].split("/")[0] for host in hosts)
        network = any(re.fullmatch(r"[\d.]+/(?!32)\d+", host) for host in hosts)
        if network or any(re.search(r"[*\s]|^\.", host) for host in bare):
            raise ValueError('name each host in full, as in ["wiki.lan", "localhost:8000"]')
        return bare
