"""Telling a process that hangs from one that is busy, starved, or was asleep with its machine.

A service answers on its metrics port from the loop that does its work, so a long wait for a model
does not silence it. Looks are counted and never timed, so a night's sleep is one look at most.
"""

import asyncio
import contextlib
import socket
from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlsplit

import psutil

from proactive_runtime.home import Home
from proactive_runtime.process import presence

LOOK_SECONDS = 20.0
ANSWER_SECONDS = 3.0

Look = Literal["answers", "stopped", "idle", "busy"]
"""All but the first are without an answer: stopped by a signal, doing nothing, or working."""
_ENOUGH: dict[Look, int] = {"stopped": 2, "idle": 15, "busy": 100}
"""Unanswered looks in a row: about 6 seconds, 45 seconds, and 5 minutes of any sort."""


def is_hung(unanswered: Sequence[Look]) -> bool:
    return len(unanswered) >= _ENOUGH["busy"] or any(
        list(unanswered[-count:]) == [look] * count for look, count in _ENOUGH.items()
    )


def is_stopped(pid: int) -> bool:
    """A debugger's stop is another status, and is left alone."""
    with contextlib.suppress(psutil.Error):
        return bool(psutil.Process(pid).status() == psutil.STATUS_STOPPED)
    return False


async def until_hung(home: Home, pid: int) -> None:
    """While all is well, this costs one connection on loopback every twenty seconds."""
    record: presence.Record = {"pid": pid}
    unanswered: list[Look] = []
    while not is_hung(unanswered):
        if not unanswered:
            await asyncio.sleep(LOOK_SECONDS)
        if not _door(record):
            record = _record_of(home, pid)
        seen = await look_at(record)
        unanswered = [] if seen == "answers" else [*unanswered, seen]


async def look_at(record: presence.Record) -> Look:
    """One that is still starting has nowhere to answer, and may take as long as it needs."""
    pid, door = record["pid"], _door(record)
    if not door:
        if not is_stopped(pid):
            return "answers"
        await asyncio.sleep(ANSWER_SECONDS)
        return "stopped" if is_stopped(pid) else "answers"
    knock = asyncio.create_task(_knock(*door))
    try:
        if (await asyncio.wait([knock], timeout=ANSWER_SECONDS / 3))[0]:
            return "answers"
        before = _work_of(pid)
        if (await asyncio.wait([knock], timeout=ANSWER_SECONDS * 2 / 3))[0]:
            return "answers"
    finally:
        knock.cancel()
    if is_stopped(pid):
        return "stopped"
    return "idle" if before is not None and before == _work_of(pid) else "busy"


def _door(record: presence.Record) -> tuple[str, int] | None:
    if "port" in record:
        return "127.0.0.1", record["port"]
    url = urlsplit(record.get("metrics_url", ""))
    is_up = record.get("state") != "starting"
    return (url.hostname, url.port) if url.hostname and url.port and is_up else None


async def _knock(host: str, port: int) -> None:
    """Says nothing, and waits to be greeted or hung up on. The system alone would do neither."""
    with contextlib.suppress(OSError):  # not listening yet, or dying
        loop = asyncio.get_running_loop()
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as line:
            line.setblocking(False)
            await loop.sock_connect(line, (host, port))
            line.shutdown(socket.SHUT_WR)
            await loop.sock_recv(line, 1)


def _work_of(pid: int) -> float | None:
    """Its time on a processor. None while it waits for one, or for the disk."""
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        # Other systems call every living process running.
        if not psutil.LINUX or process.status() == psutil.STATUS_SLEEPING:
            return float(sum(process.cpu_times()[:2]))
    return None


def _record_of(home: Home, pid: int) -> presence.Record:
    family = {pid}
    with contextlib.suppress(psutil.Error):
        if psutil.WINDOWS:  # where a virtual environment's Python starts the real one
            family |= {child.pid for child in psutil.Process(pid).children()}
    return next((found for found in presence.present(home) if found["pid"] in family), {"pid": pid})
