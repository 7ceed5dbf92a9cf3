"""Calls made in a child process that has little memory and little processor time to spare."""

import json
import os
import resource
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import psutil

from tests.harness.needs import ROOT

CPU_SECONDS = 10
"""Processor time, which load does not stretch. It ends a runaway, and measures nothing."""


class Capped:
    """One parent imports the module; each call is a fork of it."""

    def __init__(self, module):
        self._parent = subprocess.Popen(
            [sys.executable, "-m", __spec__.name, module],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __call__(self, name, argument, mib):
        """How `CALLS[name](argument)` ends: "read: …", "refused: …" or "crashed: …"."""
        print(json.dumps([name, str(argument), mib]), file=self._parent.stdin, flush=True)
        return json.loads(self._parent.stdout.readline())

    def close(self):
        self._parent.kill()
        self._parent.communicate()


def _outcome(module, name, argument, mib):
    cap = psutil.Process().memory_info().data + mib * 2**20
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    try:
        return f"read: {module.CALLS[name](argument if '://' in argument else Path(argument))}"
    except module.REFUSALS as refusal:
        return f"refused: {refusal}"
    except BaseException as error:
        return f"crashed: {error!r}"


def _serve(module):
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin:
        if not (child := os.fork()):
            outcome = _outcome(module, *json.loads(line))[:2000]
            print(json.dumps(outcome), file=answers, flush=True)
            os._exit(0)
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            ending = signal.Signals(-status).name if status < 0 else status
            print(json.dumps(f"crashed: {ending}"), file=answers, flush=True)


if __name__ == "__main__":
    _serve(import_module(sys.argv[1]))
