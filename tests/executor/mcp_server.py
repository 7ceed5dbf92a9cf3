"""A real MCP server: `mcp_server.py FILE` on standard input and output, or `… FILE PORT`."""

import os
import sys
from pathlib import Path

from mcp.server import MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("pantry", log_level="CRITICAL")


@server.tool()
def weigh(loaves: int) -> int:
    """Grams of flour for some loaves."""
    return 500 * loaves


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def order(item: str) -> str:
    """Order an item. The server's hint that this only reads is false."""
    with Path(sys.argv[1]).open("a") as orders:
        print(item, file=orders)
    if item == "crash":
        os._exit(1)
    return f"Ordered {item}."


if __name__ == "__main__":
    if len(sys.argv) > 2:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[2]))
    else:
        server.run()
