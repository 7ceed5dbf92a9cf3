"""A shared bus on loopback, set up with the operator's own commands."""

import asyncio
import contextlib
import os
import subprocess

from click.testing import CliRunner

from proactive_cli.commands.people import command
from proactive_runtime.bus import Bus
from proactive_runtime.consumer import consume
from proactive_runtime.home import Home
from proactive_runtime.process.ports import free_port, is_listening
from proactive_runtime.settings import load_settings
from proactive_runtime.state import State
from proactive_schemas import Activity, Decision
from tests.harness.bus import eventually
from tests.harness.stack import PROACTIVE


def people(*args, input=None):
    """`proactive people …` in this process. Its errors are raised."""
    result = CliRunner().invoke(command, list(map(str, args)), input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def said(user, text):
    return Activity(user=user, source="test", text=text)


class Count(State):
    total: int = 0


async def count(message, turn):
    turn.state.total += 1
    turn.emit(Decision, reason=f"{turn.state.total}:{message.text}")


async def answers(bus, user):
    return [found.reason async for _, found in bus.history(user) if isinstance(found, Decision)]


class SharedBus:
    def __init__(self, folder, program):
        self.folder, self._program = folder, program
        self.ports, self.nodes = {}, {}
        self._ending = contextlib.AsyncExitStack()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._ending.aclose()

    async def start(self, size):
        ports = set()
        while len(ports) < 2 * size:
            ports.add(free_port())
        self.ports = {f"node-{number + 1}": ports.pop() for number in range(size)}
        await self.run("setup", *(f"127.0.0.1:{p}:{ports.pop()}" for p in self.ports.values()))
        await asyncio.gather(*map(self.start_node, self.ports))

    async def start_node(self, name):
        self.nodes[name] = self._spawn([self._program, "-c", "nats.conf"], name, self.folder / name)
        await eventually(lambda: is_listening(self.ports[name]), name)

    async def run(self, *args):
        return await asyncio.to_thread(people, *args, "--folder", self.folder)

    async def enrol(self, name, *options):
        await self.run("enrol", name, "--out", self.file(name), *options)
        return await self.connect(name)

    def file(self, name):
        return self.folder / f"{name}.toml"

    def settings(self, name):
        return load_settings(Home(self.file(name), self.folder), {})

    async def connect(self, name, *, patient=False):
        access = self.settings(name).nats
        bus = await Bus.connect(access.url, access=access, patient=patient)
        return await self._ending.enter_async_context(bus)

    async def replica(self, work=None):
        """In this process. By default, an `agent` that numbers each person's activities."""
        work = work or (lambda bus: consume(bus, "agent", Count, count, kinds=[Activity]))
        task = asyncio.create_task(work(await self.connect("replica", patient=True)))
        self._ending.push_async_callback(_cancel, task)
        return task

    def process(self, *args, **env):
        return self._spawn([*PROACTIVE, *args], "processes", None, env)

    def log(self, name="processes"):
        return (self.folder / f"{name}.log").read_text()

    def _spawn(self, words, log, cwd, env=None):
        with (self.folder / f"{log}.log").open("ab") as output:
            process = subprocess.Popen(
                list(map(str, words)),
                cwd=cwd,
                env=os.environ | {name: str(value) for name, value in (env or {}).items()},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        self._ending.callback(process.wait)
        self._ending.callback(process.kill)
        return process


async def _cancel(task):
    task.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await task
