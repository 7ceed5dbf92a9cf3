"""`proactive mcp`"""

import sys

import click

from proactive_cli.options import config_option
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import load_settings


@click.command("mcp")
@config_option
def command() -> None:
    """Serve memory, read-only, to another assistant: an MCP server on standard input and output.

    Its tools are search, read, recent_activity and current_context. A client to which you add
    this command can read all that is remembered. The inbox shows what it was given, under Sent.
    """
    from proactive_admin.mcp_server.tools import server

    home = Home.find()
    load_settings(home)  # a fault in them is easier to see now than in a tool's reply
    configure_logs("error")
    if sys.stdin.isatty():
        click.echo("This is for an MCP client to start. Ctrl-D ends it.", err=True)
    server(home).run()
