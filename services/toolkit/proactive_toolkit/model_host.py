"""Where ONNX models live. A service's are in a child process, which ends when it has no work.

A library cannot be unloaded, so only that gives all the memory back. Commands and replicas are
never idle, and keep their models in their own process.
"""

import contextlib
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from proactive_runtime.errors import NeedsRestart, ProactiveError

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

QUIET_SECONDS = 60.0
"""A child that has neither been asked nor answered for this long is ended, idle or stuck."""
TRIES = 3

_Call = tuple[Callable[..., Any], tuple[Any, ...]]


def keep_models_apart() -> None:
    """From now on, in this process."""
    global _host
    _host = _Host()


def are_apart() -> bool:
    return _host is not None


def beside_models(function: Callable[..., R], *args: Any) -> R:
    """Call a function where the models' libraries are loaded."""
    result: R = _host.ask(None, None, (function, args)) if _host else function(*args)
    return result


class Held(Generic[T]):
    """A model, made again from the same arguments when it is needed again. Safe for threads.

    The child imports the module of `make`, which should therefore import little.
    """

    def __init__(self, make: Callable[..., T], *args: Any) -> None:
        self._host, self._recipe, self._key = _host, (make, args), next(_keys)
        if self._host:
            weakref.finalize(self, self._host.unwanted.append, self._key)
            self._host.ask(self._key, self._recipe, (id, ()))
        else:
            self._model = make(*args)

    def call(self, method: Callable[Concatenate[T, P], R], *args: P.args, **_: P.kwargs) -> R:
        if not self._host:
            return method(self._model, *args, **_)
        try:
            result: R = self._host.ask(self._key, self._recipe, (method, args))
        except _NotMade as error:
            raise NeedsRestart(f"A model that was in use no longer loads: {error}") from None
        return result


class _NotMade(Exception):
    pass


@dataclass
class _Child:
    process: "subprocess.Popen[bytes]"
    used: float
    holds: set[int | None] = field(default_factory=set)

    def exchange(self, request: object) -> Any:
        assert self.process.stdin and self.process.stdout
        self.used = time.monotonic()
        self.process.stdin.write(pickle.dumps(request))
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)


class _Host:
    def __init__(self) -> None:
        self.unwanted: list[int] = []
        self._child: _Child | None = None
        self._lock = threading.Lock()

    def ask(self, key: int | None, recipe: _Call | None, call: _Call) -> Any:
        with self._lock:
            made, failed, value = self._persist(key, recipe, call)
        if failed:
            raise value if made or isinstance(value, ProactiveError) else _NotMade(value)
        return value

    def _persist(self, key: int | None, recipe: _Call | None, call: _Call) -> Any:
        for _ in range(TRIES):
            child = self._child = self._child or self._start()
            dropped = [self.unwanted.pop() for _ in range(len(self.unwanted))]
            child.holds.difference_update(dropped)
            try:
                reply = child.exchange((dropped, key, None if key in child.holds else recipe, call))
            except (OSError, EOFError, pickle.UnpicklingError):
                self._end(child)
                continue
            if reply[0]:
                child.holds.add(key)
            return reply
        raise RuntimeError("the process that runs it keeps dying, perhaps for want of memory")

    def _start(self) -> _Child:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        child = _Child(process, time.monotonic())
        threading.Thread(target=self._end_when_quiet, args=(child,), daemon=True).start()
        return child

    def _end_when_quiet(self, child: _Child) -> None:
        while (left := child.used + QUIET_SECONDS - time.monotonic()) > 0:
            time.sleep(left)
        child.process.kill()  # first, since a call that is stuck has the lock
        with self._lock:
            self._end(child)

    def _end(self, child: _Child) -> None:
        if self._child is child:
            self._child = None
        with contextlib.suppress(OSError), child.process:
            child.process.kill()


_host: _Host | None = None
_keys = itertools.count()


def _serve() -> None:
    """Until the service closes its end, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library may print
    models: dict[int, object] = {}
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), replies:
        while True:
            replies.write(pickle.dumps(_answer(models, *pickle.load(sys.stdin.buffer))))
            replies.flush()


def _answer(
    models: dict[int, object], dropped: list[int], key: int | None, make: _Call | None, call: _Call
) -> tuple[bool, bool, object]:
    """Whether the model is there, whether something failed, and the error or the result."""
    for unwanted in dropped:
        models.pop(unwanted, None)
    try:
        if key is None:
            return True, False, call[0](*call[1])
        if make:
            models[key] = make[0](*make[1])
        return True, False, call[0](models[key], *call[1])
    except Exception as error:  # the libraries' own cannot be read without the libraries
        told = error if isinstance(error, ProactiveError) else RuntimeError(str(error))
        return key is None or key in models, True, told


if __name__ == "__main__":
    _serve()
