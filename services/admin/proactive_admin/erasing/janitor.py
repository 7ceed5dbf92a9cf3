"""Sees that filed content, old history and `forget` orders are erased. Most work is in `due`.

That runs as a child for a few seconds a day, so it costs a service no memory and no pause.
"""

import asyncio
import contextlib
import os
import subprocess
import sys
import time
from asyncio.subprocess import Process
from collections.abc import AsyncIterator
from pathlib import Path

import nats.errors
import nats.js.errors
import structlog
from filelock import FileLock, Timeout
from nats.aio.msg import Msg
from pydantic import ValidationError

from proactive_admin.erasing.content import clear_content
from proactive_runtime.bus import Bus
from proactive_runtime.bus.stored import stored_on
from proactive_runtime.first_run import first_run
from proactive_runtime.home import Home
from proactive_runtime.preview import Listing
from proactive_runtime.process.lifetime import PARENT_VARIABLE
from proactive_runtime.settings import Settings
from proactive_schemas import Control, subject

LOOK_SECONDS = 600.0
RETRY_SECONDS = 30.0
SWEEP_SECONDS = 24 * 3600
CLOCK_SLACK = 60.0
PREVIEW_SECONDS = 60.0

log = structlog.get_logger()


def erasing_lock(home: Home) -> FileLock:
    return FileLock(home.folder("run") / "erasing.lock")


def sweep_stamp(home: Home) -> Path:
    """Touched when old history has been erased."""
    return home.folder("run") / "swept"


async def keep_house(bus: Bus, settings: Settings, home: Home) -> None:
    """Each service on the person's machine runs this, so that any of them can be left out."""
    if settings.mode == "replay":
        return
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(clear_content(bus, settings, home))
        if settings.live and settings.nats.in_force.role == "desktop":
            from proactive_admin.shared_bus.sending import Sender  # no other desktop pays for it

            tasks.create_task(Sender(bus, settings, home).keep_sending())
        await _see_to_erasing(bus, settings, home)


async def _see_to_erasing(bus: Bus, settings: Settings, home: Home) -> None:
    ordered = asyncio.Event()

    async def overhear(raw: Msg) -> None:
        if b"forget" in raw.data:
            ordered.set()

    await bus.nats.subscribe(subject("control", settings.user), cb=overhear)
    sweep, wait = False, RETRY_SECONDS
    while True:
        ordered.clear()
        try:
            finished = await _do_what_is_due(bus, settings.user, home, sweep)
        except (OSError, nats.errors.Error) as error:
            log.warning("Erasing has to wait.", error=repr(error))
            finished = False
        wait = LOOK_SECONDS if finished else min(2 * wait, LOOK_SECONDS)
        offset, sweep = time.time() - time.monotonic(), False
        try:
            async with asyncio.timeout(wait):
                await ordered.wait()
            wait = RETRY_SECONDS / 2
            await asyncio.sleep(0.2)  # it can be overheard before it is stored
        except TimeoutError:
            # A clock that has just jumped may be wrong, and would make everything look old.
            sweep = abs(time.time() - time.monotonic() - offset) < CLOCK_SLACK and settings.live


async def _do_what_is_due(bus: Bus, user: str, home: Home, sweep: bool) -> bool:
    while (sweep and sweep_is_due(home)) or await orders(bus, user):
        try:
            # A lock of our own, because the child takes the other.
            with FileLock(home.folder("run") / "janitor.lock", timeout=0):
                erasing = erasing_lock(home)
                erasing.acquire(timeout=0)
                erasing.release()
                return await _run_child(sweep)
        except Timeout:
            await asyncio.sleep(1)
    return True


def sweep_is_due(home: Home) -> bool:
    """A day after the last, or after the home's first run: before that nothing in it is old."""
    stamp, first = sweep_stamp(home), first_run(home)
    last = stamp.stat().st_mtime if stamp.exists() else first.time.timestamp() if first else 0
    return abs(time.time() - last) >= SWEEP_SECONDS


async def orders(bus: Bus, user: str) -> dict[int, Control]:
    """The `forget` controls by their place in the stream. Each stays until it is carried out."""
    return {
        sequence: control
        async for sequence, control in stored_on(bus, Control.KIND, user)
        if isinstance(control, Control) and control.action == "forget"
    }


async def listing(order: Control) -> Listing | None:
    """What the order would erase. None if that is not known."""
    with contextlib.suppress(OSError, ValidationError):  # a timeout is an OSError too
        async with (
            asyncio.timeout(PREVIEW_SECONDS),
            _child(f"{__package__}.preview", pipes=subprocess.PIPE) as child,
        ):
            said, _ = await child.communicate(order.model_dump_json().encode())
            return Listing.model_validate_json(said)
    return None


async def _run_child(sweep: bool) -> bool:
    async with _child(f"{__package__}.due", *(["--sweep"] if sweep else [])) as child:
        return await child.wait() == 0


@contextlib.asynccontextmanager
async def _child(*command: str, pipes: int = subprocess.DEVNULL) -> AsyncIterator[Process]:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", *command),
        env={**os.environ, PARENT_VARIABLE: str(os.getpid())},
        stdin=pipes,
        stdout=pipes,
    )
    try:
        yield child
    finally:
        with contextlib.suppress(ProcessLookupError):
            child.kill()  # an order stays in the stream, and is taken up again
