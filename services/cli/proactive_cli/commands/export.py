"""`proactive export`"""

import contextlib
import os
import sys
from pathlib import Path

import click

from proactive_admin.erasing.former_users import former_users
from proactive_admin.erasing.reach import on_data
from proactive_admin.export import document
from proactive_cli.options import config_option
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings


@click.command("export")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@config_option
def command(file: Path | None) -> None:
    """Write all that is kept about you as JSON, to a new FILE or to standard output.

    That is your history, memory, results and all that was learned, with no settings, keys or
    tokens. Proactive need not be running.
    """

    async def work(bus: Bus, settings: Settings, home: Home) -> bool:
        async with former_users(bus, settings, home) as former:
            async for part in document(bus, settings, home, former):
                out.write(part.encode(errors="backslashreplace"))
        out.flush()
        return True

    named, done = file if str(file) != "-" else None, None
    try:
        with contextlib.ExitStack() as stack:
            out = sys.stdout.buffer
            if named:
                handle = os.open(named, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
                stack.callback(lambda: None if done else named.unlink())
                out = stack.enter_context(os.fdopen(handle, "wb"))
            done = on_data(work)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ProactiveError(
            f"Cannot export: {error.filename or named}: {error.strerror}. Name another file."
        ) from None
    if not done:
        raise click.Abort
    if named:
        click.echo(f"Wrote {named}. `proactive forget` does not reach it.", err=True)
