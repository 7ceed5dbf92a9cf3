"""The entry point, and the table of commands."""

import sys

import click

from proactive_cli.lazy import LazyGroup
from proactive_cli.options import config_option
from proactive_runtime.errors import mendable
from proactive_runtime.process.output import use_utf8

SECTIONS = {
    "Every day": {
        "search": "Find something that you have seen.",
        "ask": "Ask what you did, read or solved.",
        "now": "Ask it to do something, or for help with what you are doing.",
        "fix": "Find why a command fails, and try a fix in a scratch copy.",
        "answer": "Accept or reject an offer, or a step that needs your consent.",
        "why": "See why it has been quiet, and what today has cost.",
        "pause": "Stop watching and offering for a while.",
        "resume": "End a pause.",
        "forget": "Erase the last hour, a site, an app, or everything.",
    },
    "Setting up": {
        "init": "Choose a language model and what it may see. Begin here.",
        "up": "Run Proactive until Ctrl-C.",
        "status": "Show what is running, and the inbox's address.",
        "doctor": "Try every part, and say how to mend what fails.",
        "service": "Start Proactive at every login, or stop doing so.",
        "import": "Fill memory from your browsers, shells and repositories.",
        "browser": "Set up the extension that reports the pages you read.",
        "hook": "Print the script that reports a shell's commands.",
        "mcp": "Let another assistant search your memory.",
        "phone": "Show the addresses that connect a phone.",
        "encoder": "Make search work in other languages than English.",
    },
    "Its work, and what it knows": {
        "stop": "Stop the work that it is doing for you.",
        "jobs": "List, add or stop work that is repeated on a schedule.",
        "routines": "List, check or correct routines, or find your habits.",
        "personas": "See and change what it knows about you.",
        "tools": "List the tools that it works with, or try one.",
        "sign-in": "Sign in to a site, so that it can work there for you.",
        "sense": "Let it hear a recording, or see a picture or a video.",
        "export": "Write out everything that is kept about you, as JSON.",
    },
    "For operators and developers": {
        "tap": "Print the messages between the services as they pass.",
        "replay": "Play a recording through the real services.",
        "run": "Run one service, under your own process manager.",
        "check": "Test a replacement service against the contract.",
        "shadow": "Compare the reward model with one that runs beside it.",
        "people": "Set up a shared bus, and enrol people on it.",
        "gym": "Train and measure.",
    },
}
_MODULES = {"import": "commands.import_", "sign-in": "commands.sign_in", "gym": "gym"}
COMMANDS = {
    name: ("proactive_cli." + _MODULES.get(name, f"commands.{name}"), summary)
    for section in SECTIONS.values()
    for name, summary in section.items()
}


@click.group(
    "proactive",
    cls=LazyGroup,
    table=COMMANDS,
    sections=SECTIONS,
    epilog="`proactive COMMAND --help` says more. `proactive up --demo` plays two sample days.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="proactive-agent")
@config_option
def command() -> None:
    """An assistant that remembers what you read and solve, and speaks only when that can help."""


def main() -> None:
    use_utf8()
    try:
        command(prog_name="proactive")
    except Exception as raised:
        if not (error := mendable(raised)):
            raise
        click.echo(f"Error: {error}", err=True)
        sys.exit(error.exit_status)
