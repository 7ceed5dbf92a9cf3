"""Starting services as copies of one process that has imported what they have in common.

They then share that memory, and start sooner. Only on Linux: Windows cannot fork, and macOS not
safely. A copy is handed over to the supervisor, so it is a child like any other. The warm parent
ends once all have started, since it would hold on to every page that they have each copied. A
service that is restarted later is a new process, and takes about 20 MiB more.
"""

import asyncio
import atexit
import contextlib
import ctypes
import gc
import importlib
import json
import linecache
import os
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn, Self

from proactive_runtime.process.footprint import give_back, start_small

SHARED = (
    "proactive_admin.launch",
    "proactive_runtime.web_server",
    *(
        f"proactive_toolkit.{name}"
        for name in (
            *("agenda", "cost", "days", "documents", "encoder", "git", "masks", "memory_client"),
            *("model.recorder", "phrasing", "runs", "steering", "when"),
        )
    ),
    *(
        "jinja2",
        "markdown_it",
        "regex",
        "starlette.applications",
        "uvicorn.protocols.http.h11_impl",
    ),
    "dbus_fast.aio",
)
"""What only one service imports would gain nothing here, and be paid for twice once it is used."""
ANSWER_SECONDS = 30
_PR_SET_CHILD_SUBREAPER = 36


class Copy:
    """A child of ours that `asyncio` did not start."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        thread = ThreadPoolExecutor(1)
        self._ended = asyncio.wrap_future(thread.submit(os.waitpid, pid, 0))
        thread.shutdown(wait=False)

    async def wait(self) -> int:
        return os.waitstatus_to_exitcode((await asyncio.shield(self._ended))[1])


class WarmParent:
    """The supervisor's hold on it. It ends when that is closed, however that comes about."""

    def __init__(self, pid: int, line: socket.socket) -> None:
        self._pid, self._line = pid, line
        self._turn = asyncio.Lock()

    @classmethod
    def branch_off(cls) -> Self | None:
        """As a copy of this process, which so shares in that memory. Before any loop or lock."""
        if sys.platform != "linux" or threading.active_count() > 1:
            return None
        _warm_up()
        ours, theirs = socket.socketpair()
        with theirs:
            if not (pid := os.fork()):
                ours.close()
                _serve(theirs)
        return cls(pid, ours)

    @classmethod
    def start(cls, environ: Mapping[str, str]) -> Self | None:
        """As a new process, for a supervisor that is not fit to be copied."""
        if sys.platform != "linux":
            return None
        ours, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-X", "no_debug_ranges", "-P", "-m", __name__]
            as_input = [(os.POSIX_SPAWN_DUP2, theirs.fileno(), 0)]
            # Not `setsid`, which a Python built for an old glibc lacks, as conda-forge's does.
            pid = os.posix_spawn(command[0], command, environ, file_actions=as_input, setpgroup=0)
        return cls(pid, ours)

    async def copy(self, name: str, environ: Mapping[str, str]) -> Copy | None:
        """None once the warm parent has died or hung. A new process does as well, at more cost."""
        async with self._turn:
            if self._line.fileno() < 0:
                return None
            ours, theirs = socket.socketpair()
            loop = asyncio.get_running_loop()
            ours.setblocking(False)
            try:
                with ours, _adopting():
                    with theirs:
                        socket.send_fds(self._line, [b"?"], [theirs.fileno()])
                    async with asyncio.timeout(ANSWER_SECONDS):
                        pid = int(await loop.sock_recv(ours, 32))
                    await loop.sock_sendall(ours, json.dumps([name, dict(environ)]).encode())
                    return Copy(pid)
            except (OSError, ValueError):
                self.close()
                return None

    def close(self) -> None:
        if self._line.fileno() >= 0:
            self._line.close()
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)


@contextlib.contextmanager
def _adopting() -> Iterator[None]:
    """Only for a moment, or every program that outlives a service would become ours to reap."""
    prctl = ctypes.CDLL(None, use_errno=True).prctl
    if prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise OSError(ctypes.get_errno(), "cannot adopt a process")
    try:
        yield
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def _warm_up() -> None:
    start_small()
    for module in SHARED:
        importlib.import_module(module)
    linecache.clearcache()
    gc.collect()
    give_back()
    gc.freeze()  # the collector writes to each object that it looks at, which would copy its page


def _serve(line: socket.socket) -> NoReturn:
    """Never returns, also in a copy: the frames above belong to the process that was copied."""
    status = 1
    try:
        status = _run(_await_request(line))
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 1
    except BaseException:
        traceback.print_exc()
    finally:
        with contextlib.suppress(BaseException):
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)


def _await_request(line: socket.socket) -> socket.socket:
    """Returns only in a copy, with its own line to the supervisor."""
    with contextlib.suppress(PermissionError):  # it leads a group already
        os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # standard output is the command's own
    if not sys.flags.safe_path:
        del sys.path[0]  # a file in the current folder must not shadow a module
    _call_it("proactive (warm parent)")
    while sent := socket.recv_fds(line, 1, 1)[1]:
        with socket.socket(fileno=sent[0]) as own:
            if not (go_between := os.fork()):
                line.close()
                _be_adopted()
                return own.dup()
        os.waitpid(go_between, 0)
    os._exit(0)


def _be_adopted() -> None:
    go_between = os.getpid()
    if os.fork():
        os._exit(0)
    while os.getppid() == go_between:
        time.sleep(0.001)
    os.setsid()


def _run(supervisor: socket.socket) -> int:
    """Nothing is begun until the supervisor knows which process this is."""
    from proactive_admin import launch

    try:
        with supervisor, supervisor.makefile("rb") as request:
            supervisor.sendall(b"%d" % os.getpid())
            name, environ = json.load(request)
    except (OSError, ValueError):  # it has stopped waiting
        return 0
    os.environ.clear()
    os.environ.update(environ)
    _call_it(f"proactive run {name}")
    return launch.run(name)


def _call_it(title: str) -> None:
    """Or `ps` would show each copy as `proactive up`."""
    from setproctitle import setproctitle

    setproctitle(title)


if __name__ == "__main__":
    _warm_up()
    _serve(socket.socket(fileno=os.dup(0)))
