"""The tools of MCP servers, named `server.tool`. Imported only when the settings name a server.

Each call has a connection of its own, so a server that died is simply started again, and an idle
one costs no memory.

A server that keeps state in its session therefore loses it between steps. Only text replies are
shown, the keys of a structured reply become fields, and there is no OAuth sign-in.
"""

import asyncio
import json
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import httpx2
import jsonschema
import mcp.types
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from pydantic import ConfigDict, SecretStr
from referencing import Registry

from proactive_executor import mcp_relay
from proactive_executor.tool import (
    Arguments,
    Context,
    OutcomeUnknown,
    Output,
    Source,
    Tool,
    ToolError,
)
from proactive_runtime.http_body import at_most
from proactive_runtime.settings import Settings
from proactive_runtime.settings.executor import McpServer
from proactive_toolkit import web
from proactive_toolkit.markdown import block, shorten

LISTING_SECONDS = 20
MAX_TOOLS = 100
MAX_CHARS = 30_000
MAX_REPLY_BYTES = 16 * 2**20


class OpenArguments(Arguments):
    """Checked against the server's JSON Schema, in `resolve`."""

    model_config = ConfigDict(extra="allow")


class McpTool(Tool[OpenArguments]):
    arguments = OpenArguments
    foreign = True

    def __init__(self, server_name: str, server: McpServer, listed: mcp.types.Tool) -> None:
        self._server_name, self._server, self._listed = server_name, server, listed
        self.name = shorten(f"{server_name}.{listed.name}", 200)
        # A server's own hint that a tool only reads is its word, not the person's.
        self.effect = server.effects.get(listed.name, "change")
        self.prepares = listed.name in server.prepares
        self.description = shorten(listed.description or listed.name, 500)
        self.timeout = server.timeout

    def discloses(self, settings: Settings) -> str:
        place = f"at {httpx2.URL(self._server.url).host}" if self._server.url else "on this machine"
        return f"Sends its arguments to the MCP server {self._server_name} {place}."

    def action(self, args: OpenArguments, settings: Settings) -> str:
        return f"Run {self._listed.name} on the MCP server {self._server_name}"

    def parameters(self) -> dict[str, Any]:
        return self._listed.input_schema

    async def resolve(self, args: OpenArguments, context: Context) -> OpenArguments:
        try:
            # The empty registry keeps a `$ref` in the server's schema from being fetched.
            jsonschema.validate(args.model_dump(), self._listed.input_schema, registry=Registry())
        except jsonschema.ValidationError as error:
            raise ToolError(f"Wrong arguments: {error.json_path}: {error.message}.") from None
        return args

    async def run(self, args: OpenArguments, context: Context) -> Output:
        failure = ToolError
        try:
            async with _connection(self._server) as client:
                failure = OutcomeUnknown if self.effect == "change" else ToolError
                reply = await client.call_tool(self._listed.name, args.model_dump())
        except Exception as error:
            raise failure(_trouble(self._server_name, error)) from None
        texts = [part.text for part in reply.content if isinstance(part, mcp.types.TextContent)]
        text = shorten("\n\n".join(texts), MAX_CHARS)
        if reply.is_error:
            raise ToolError(f"The MCP server {self._server_name} says: {text or 'it failed.'}")
        data = reply.structured_content
        data_text = json.dumps(data, ensure_ascii=False, indent=2)
        unshown = len(reply.content) - len(texts)
        return Output(
            text=text or (block(shorten(data_text, MAX_CHARS), "json") if data else "Done."),
            fields=data if isinstance(data, dict) and len(data_text) <= MAX_CHARS else {},
            sources=[] if self.effect == "change" else [Source(title=self.name, content=text)],
            caveats=[f"Parts of the reply that are not text: {unshown}."] if unshown else [],
        )


async def discover(name: str, server: McpServer) -> list[McpTool]:
    try:
        async with asyncio.timeout(LISTING_SECONDS), _connection(server) as client:
            page = await client.list_tools()
            listed = list(page.tools)
            while page.next_cursor and len(listed) < MAX_TOOLS:
                page = await client.list_tools(cursor=page.next_cursor)
                listed += page.tools
    except Exception as error:
        raise ToolError(_trouble(name, error)) from None
    return [McpTool(name, server, tool) for tool in listed[:MAX_TOOLS]]


@asynccontextmanager
async def _connection(server: McpServer) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        transport: Any
        if server.url:
            http = httpx2.AsyncClient(
                headers={"User-Agent": web.USER_AGENT, **_revealed(server.headers)},
                timeout=httpx2.Timeout(server.timeout, connect=web.CONNECT_SECONDS),
                proxy=web.proxy_for(httpx2.URL(server.url)),
                trust_env=False,
                event_hooks={"response": [at_most(MAX_REPLY_BYTES)]},
            )
            await stack.enter_async_context(http)
            transport = streamable_http_client(server.url, http_client=http)
        else:
            transport = _through_relay(server)
        yield await stack.enter_async_context(Client(transport))


def _through_relay(server: McpServer) -> StdioServerParameters:
    env = _revealed(server.env)
    if not (program := shutil.which(str(server.command), path=env.get("PATH"))):
        raise FileNotFoundError(f"there is no program {server.command}")
    relay = ["-I", "-S", mcp_relay.__file__, str(MAX_REPLY_BYTES)]
    return StdioServerParameters(
        command=sys.executable, args=[*relay, program, *server.args], env=env
    )


def _revealed(secrets: dict[str, SecretStr]) -> dict[str, str]:
    return {name: secret.get_secret_value() for name, secret in secrets.items()}


def _trouble(name: str, error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    cause = str(error).rstrip(".") or type(error).__name__
    if cause == "Connection closed":
        cause = f"it ended, or sent more than {MAX_REPLY_BYTES >> 20} MiB"
    return f"The MCP server {name} did not answer ({cause}). Check [executor.mcp.{name}]."
