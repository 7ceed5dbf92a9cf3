"""How long `proactive up` and `--help` take, beside importing all that we depend on."""

import asyncio
import contextlib
import re
import sys
import time
from collections.abc import AsyncIterator
from importlib import metadata
from statistics import median

import psutil

from proactive_gym.bench.load.rig import Rig, scratch_rig
from proactive_gym.bench.report import Report
from proactive_runtime.errors import ProactiveError

PROACTIVE = (sys.executable, "-P", "-m", "proactive_cli")


async def measure_starting(report: Report, rounds: int) -> None:
    modules = _dependencies()
    bare = (sys.executable, "-P", "-c", f"import {', '.join(modules)}")
    samples = []
    with scratch_rig() as rig:
        rig.environ["ORT_DISABLE_TELEMETRY"] = "1"
        for _ in range(1 + rounds):
            began = time.perf_counter()
            async with proactive_up(rig):
                ready = time.perf_counter() - began
            samples.append((ready, await _time(rig, *PROACTIVE, "--help"), await _time(rig, *bare)))
    ready, helped, imported = map(median, zip(*samples[1:], strict=True))  # the first warms up
    report.metrics |= {
        "ready_ratio": ready / imported,
        "help_ratio": helped / imported,
        "ready_seconds": ready,
        "help_seconds": helped,
    }
    report.add_baseline("floor", {"ready_seconds": imported, "help_seconds": imported})
    report.about["starting"] = f"the floor imports {len(modules)} modules; medians of {rounds}"


@contextlib.asynccontextmanager
async def proactive_up(rig: Rig) -> AsyncIterator[psutil.Process]:
    """Enter when the command says that all is running."""
    process = await asyncio.create_subprocess_exec(
        *PROACTIVE,
        "up",
        env=rig.environ,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        assert process.stdout
        if not await process.stdout.readline():
            raise ProactiveError("`proactive up` failed; its reason is printed above.")
        yield psutil.Process(process.pid)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()


async def _time(rig: Rig, *command: str) -> float:
    began = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        *command, env=rig.environ, stdout=asyncio.subprocess.DEVNULL
    )
    if await process.wait():
        raise ProactiveError("A timed command failed; its reason is printed above.")
    return time.perf_counter() - began


def _dependencies() -> list[str]:
    """The top modules of the distributions that a plain install asks for."""
    required = [line for line in metadata.requires("proactive-agent") or () if "extra" not in line]
    names = {_normal(re.split(r"[^\w.-]", line)[0]) for line in required}
    return sorted(
        module
        for module, distributions in metadata.packages_distributions().items()
        if module.isidentifier()
        and not module.startswith("_")
        and names & {_normal(name) for name in distributions}
    )


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
