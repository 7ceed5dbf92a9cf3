"""`python -m tests.faults`: the real product under load, through seeded faults. Linux only.

It needs the `dev` extra, a C compiler, git, dunst, Xvfb, D-Bus and unprivileged user namespaces,
and touches neither the machine's clock nor its disk. Only the language model is scripted. A seed
fixes the faults, their order and the victims; the scheduler decides the exact instants. The checks
are in `promises`, and `test_promises` shows each one failing.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.faults.machine import ISOLATED, is_isolated

FAULTS = (
    "kills",
    "disk full",
    "clock forward",
    "clock back",
    "night",
    "power cuts",
    "hangs",
    "fixes",
)


@click.command()
@click.option("--seed", default=1, show_default=True, help="Chooses the faults and their order.")
@click.option("--kills", type=click.IntRange(1), default=100, show_default=True)
@click.option("--only", type=click.Choice(FAULTS), multiple=True, help="Leave out other faults.")
def main(seed, kills, only):
    """Run Proactive through faults under load, and print figures and broken promises as JSON."""
    if not is_isolated():
        os.execvp(ISOLATED[0], [*ISOLATED, sys.executable, "-m", "tests.faults", *sys.argv[1:]])
    for name in [name for name in os.environ if name.startswith("PROACTIVE_")]:
        if name != "PROACTIVE_CACHE":
            del os.environ[name]
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    from proactive_runtime.logs import configure_logs
    from tests.faults.promises import broken, figures
    from tests.faults.run import run

    configure_logs("error")
    folder, began = Path(tempfile.mkdtemp(prefix="proactive-faults-")), time.monotonic()
    record = asyncio.run(run(folder, seed, kills, only))
    lines = (json.dumps({"subject": m.subject, "data": m.to_json()}) for m in record.stream)
    (folder / "stream.jsonl").write_text("".join(f"{line}\n" for line in lines))
    report = {"seed": seed, "seconds": round(time.monotonic() - began), **figures(record)}
    click.echo(json.dumps(report | {"broken": broken(record), "logs": str(folder)}, indent=2))
    sys.exit(bool(broken(record)))


main()
