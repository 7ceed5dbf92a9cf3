"""Keeps the bus and the services running, each in a process of its own, and none hanging."""

import asyncio
import contextlib
import os
import subprocess
import sys
import time
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Collection, Mapping
from typing import Any

import structlog

from proactive_admin.hangs import is_stopped, look_at, until_hung
from proactive_admin.warm_parent import Copy, WarmParent
from proactive_runtime.errors import Misconfigured, ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.process import presence
from proactive_runtime.process.lifetime import (
    GRACE_SECONDS,
    OWN_GROUP,
    PARENT_VARIABLE,
    stop_group,
    stop_tree,
)
from proactive_runtime.process.ports import is_healthy, is_listening

log = structlog.get_logger()

HEALTHY_SECONDS = 10
"""A process that dies younger than this is restarted after a growing pause."""


def states(home: Home) -> list[dict[str, Any]]:
    """What runs in this home, under our supervisor or any other."""
    processes = presence.present(home)
    for process in processes:
        if is_stopped(process["pid"]):
            process["state"] = "hung"
        elif "port" in process:  # a program that we became cannot announce that it is ready
            port, path = process["port"], process.get("health")
            ready = is_healthy(port, path) if path else is_listening(port)
            process["state"] = "running" if ready else "starting"
        elif process.get("connected") is False:
            process["state"] = "reconnecting"
    return processes


async def tried_states(home: Home) -> list[dict[str, Any]]:
    """As `states`, but each that seems to run must also answer. Takes 3 seconds if one does not."""
    processes = states(home)
    running = [process for process in processes if process["state"] == "running"]
    for process, look in zip(running, await asyncio.gather(*map(look_at, running)), strict=True):
        process["state"] = {"answers": "running", "busy": "busy"}.get(look, "hung")
    return processes


@contextlib.asynccontextmanager
async def supervise(
    home: Home,
    names: Collection[str],
    environ: Mapping[str, str],
    *,
    give_up: bool = False,
    warm: WarmParent | None = None,
) -> AsyncIterator[None]:
    """Enter once the named processes are all running; stop them on leaving.

    One that reports a fault in the settings ends it all, as does one that keeps failing to start.
    With `give_up`, for work that must end by itself, so does one that keeps failing later.
    Several processes get a warm parent of their own, unless they are given one.
    """
    environ = {**environ, PARENT_VARIABLE: str(os.getpid())}
    persevere = asyncio.Event()
    own = WarmParent.start(environ) if not warm and len(names) > 1 else None
    try:
        async with asyncio.TaskGroup() as tasks:
            watchers = [
                tasks.create_task(_keep(home, name, environ, persevere, warm or own))
                for name in names
            ]
            while set(names) - {p["name"] for p in states(home) if p["state"] == "running"}:
                await asyncio.sleep(0.05)
            if own:
                own.close()
            if not give_up:
                persevere.set()
            yield
            for watcher in watchers:
                watcher.cancel()
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    finally:
        if own:
            own.close()


async def _keep(
    home: Home,
    name: str,
    environ: Mapping[str, str],
    persevere: asyncio.Event,
    warm: WarmParent | None = None,
) -> None:
    early_deaths = 0
    while True:
        born = time.monotonic()
        status = await _run(home, name, environ, warm)
        if time.monotonic() - born >= HEALTHY_SECONDS:
            early_deaths = 0
        elif status >= 0 or not persevere.is_set():
            early_deaths += 1
        misconfigured = status == Misconfigured.exit_status
        if misconfigured or (early_deaths >= 3 and not persevere.is_set()):
            fault = Misconfigured if misconfigured else ProactiveError
            raise fault(f"The {name} cannot run; its reason is printed above.")
        log.warning(f"the {name} stopped, and is being restarted", status=status)
        # Being killed says nothing about the next start; failing by itself does.
        await asyncio.sleep(0.1 if status < 0 else min(0.1 * 2 ** min(early_deaths, 9), 30))


async def _start(name: str, environ: Mapping[str, str], warm: WarmParent | None) -> Copy | Process:
    if warm and (copy := await warm.copy(name, environ)):
        return copy
    return await asyncio.create_subprocess_exec(
        # -P: a file in the current folder must not shadow a module.
        # no_debug_ranges: column numbers for tracebacks cost 0.7 MiB a process.
        *(sys.executable, "-X", "no_debug_ranges", "-P", "-m", "proactive_admin.launch", name),
        env=environ,
        stdin=subprocess.DEVNULL,
        stdout=2,  # standard output is the command's own
        **OWN_GROUP,
    )


async def _run(
    home: Home, name: str, environ: Mapping[str, str], warm: WarmParent | None = None
) -> int:
    process = await _start(name, environ, warm)
    vigil = asyncio.create_task(_end_if_hung(home, name, process.pid))
    try:
        return await process.wait()
    except asyncio.CancelledError:
        stop_tree(process.pid, force=False)
        try:
            await asyncio.wait_for(process.wait(), GRACE_SECONDS)
        except TimeoutError:
            stop_tree(process.pid, force=True)
            await process.wait()
        raise
    finally:
        vigil.cancel()
        stop_group(process.pid)  # the programs that it was running


async def _end_if_hung(home: Home, name: str, pid: int) -> None:
    await until_hung(home, pid)
    log.warning(f"the {name} hangs, and is being ended")
    stop_tree(pid, force=True)
