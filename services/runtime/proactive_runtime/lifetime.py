"""Stopping: on a signal, and with the supervisor. The differences between systems live here."""

import asyncio
import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar

import psutil

T = TypeVar("T")

PARENT_VARIABLE = "PROACTIVE_SUPERVISOR"
_PR_SET_PDEATHSIG = 1


async def until_stopped(work: Coroutine[Any, Any, T]) -> T | None:
    """Run `work`, cancelling it on Ctrl-C or SIGTERM so that it cleans up. None if stopped."""
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)

    def stop(*_: object) -> None:
        # A second signal must not interrupt the cleaning up.
        loop.call_soon_threadsafe(lambda: task.cancelling() or task.cancel())

    names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    for number in (getattr(signal, name) for name in names):
        if number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN:
            continue  # nohup
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, stop)
    with contextlib.suppress(asyncio.CancelledError):
        return await task
    return None


def die_with_parent() -> None:
    """Under our supervisor, stop when it does, even if it is killed."""
    parent = int(os.environ.pop(PARENT_VARIABLE, 0))
    if not parent:
        return
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if os.getppid() != parent:
            sys.exit(0)
    else:
        threading.Thread(target=_outwait, args=(parent,), daemon=True).start()


def _outwait(parent: int) -> None:
    with contextlib.suppress(psutil.Error):
        psutil.Process(parent).wait()
    signal.raise_signal(signal.SIGTERM)


def become(command: Sequence[str]) -> int:
    """Hand this process over to another program."""
    if sys.platform == "linux":  # where dying with the parent outlasts exec
        os.execv(command[0], list(command))
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        signal.signal(signal.SIGINT, lambda *_: child.terminate())
        return child.wait()


def stop_tree(pid: int, *, force: bool) -> None:
    """Ask a process to stop, or make it. Windows can only make it, so its children go too."""
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        if not force and os.name == "posix":
            process.terminate()
            return
        for member in (*process.children(recursive=True), process):
            with contextlib.suppress(psutil.Error):
                member.kill()
