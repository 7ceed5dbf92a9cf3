"""Other people's programs in place of our services in a benchmark, and telling when they have done.

Nothing is assumed of one but the contract. Each trace, scene or person gets a new bus, a new
`PROACTIVE_HOME` and a new process, and is the user `me`. The next event is sent:

- when its consumers, of any names and filters, have acknowledged everything;
- for a reward, when every proposal has a verdict as well;
- if it has no consumer that acknowledges, after 0.3 seconds of silence.

That is too early for one that acknowledges before it answers, or thinks for longer: give
`--settle`. With no consumer after 3 seconds, it is sent a question dated 2000 until it answers, and
those messages are removed before the run.

Events carry their own time, which is in the past, so judge pacing and `expires` by `time` and not
by the clock. Your notifier's notices count as shown. With your executor or memory, both run on the
bus, and the executor really runs what a simulated person accepts. The events stand in for the
sensor, so a sensor cannot be measured.
"""

import asyncio
import contextlib
import functools
import json
import shlex
import time
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import nats.errors
import structlog
from nats.aio.msg import Msg

from proactive_admin.contract import agent, executor, notifier, reward
from proactive_admin.contract.answering import Question
from proactive_admin.contract.candidate import Candidate
from proactive_admin.contract.trial import USER, filled_in
from proactive_admin.scratch import Scratch
from proactive_runtime.bus import Bus, stream_name
from proactive_runtime.bus.nats_server import client_variables
from proactive_runtime.errors import ProactiveError
from proactive_schemas import TOOLS_KEY, InvalidMessage, Message, Proposal, Verdict, decode, new_id

REPLACEABLE = ("agent", "reward", "notifier", "executor", "memory")
WAIT_SECONDS = 120.0
SETTLE_SECONDS = 0.3
PROBE_SECONDS = 3.0
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
"""The time of a probe, which must not count against the pacing of what is measured."""

_ROLES = {"agent": agent, "reward": reward, "notifier": notifier, "executor": executor}
Consumers = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Replacements:
    commands: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By the name of the service."""
    wait: float = WAIT_SECONDS
    """How long one may take to start, or over a message."""
    settle: float | None = None
    """If given, acknowledgements are ignored: they have done after so long a silence."""

    def __bool__(self) -> bool:
        return bool(self.commands)

    def named(self) -> dict[str, str]:
        return {name: shlex.join(words) for name, words in sorted(self.commands.items())}


NONE = Replacements()


@contextlib.asynccontextmanager
async def replacing(
    replacements: Replacements, scratch: Scratch, bus: Bus, ours: Collection[str]
) -> AsyncIterator["Watch | None"]:
    """Enter once they all listen, with an empty stream. `ours` are to be started then."""
    if not replacements:
        yield None
        return
    watch = Watch(bus, replacements)
    await bus.nats.subscribe(f"proactive.*.{USER}", cb=watch.overhear)
    environ = scratch.environ | client_variables(bus.url)
    with contextlib.ExitStack() as stack:
        for name, command in replacements.commands.items():
            words = filled_in(command, bus)
            program = Candidate(words, environ, scratch.home.data / f"own-{name}.log")
            stack.callback(program.kill)
            await watch.start(name, program)
        await watch.begin(ours)
        yield watch


@functools.cache
def _warn_of_guessing(name: str) -> None:
    structlog.get_logger().warning(
        f"Your {name} acknowledges nothing, so it is taken to have done after {SETTLE_SECONDS} s "
        "of silence. If it may think for longer, give --settle."
    )


class Watch:
    def __init__(self, bus: Bus, replacements: Replacements) -> None:
        self._bus, self._replacements = bus, replacements
        self._programs: dict[str, Candidate] = {}
        self._owners: dict[str, str] = {}
        """The replacement that made each consumer."""
        self._ours: Collection[str] = ()
        self._probed: list[Message] | None = []
        self._unjudged = 0
        self._fault = ""

    async def start(self, name: str, program: Candidate) -> None:
        """It listens once it has a consumer. A plain subscriber shows it only by answering."""
        self._programs[name] = program
        program.start()
        began = asked = time.monotonic()
        probes: list[Question] = []
        while not await self._listens(name, probes):
            self._raise_faults()
            if time.monotonic() - began > self._replacements.wait:
                raise self._late(name, "neither made a consumer nor answered")
            if name in _ROLES and time.monotonic() - asked > PROBE_SECONDS:
                probes.append(_ROLES[name].ROLE.question(USER))
                for probe in probes[-1].sends:
                    dated = probe.model_copy(update={"time": LONG_AGO}).to_json()
                    await self._bus.js.publish(probe.subject, json.dumps(dated).encode())
                asked = time.monotonic()
            await asyncio.sleep(0.05)
        await asyncio.sleep(SETTLE_SECONDS)  # it may make several consumers
        self._owners = dict.fromkeys(await self._consumers(), name) | self._owners
        if self._replacements.settle is None and name not in ("reward", *self._owners.values()):
            _warn_of_guessing(name)

    async def begin(self, ours: Collection[str]) -> None:
        await self.drained()
        if "executor" in self._programs:  # an agent plans with the tools that it lists, if any
            bucket, until = await self._bus.bucket(USER), time.monotonic() + PROBE_SECONDS
            while not await bucket.get(TOOLS_KEY) and time.monotonic() < until:
                await asyncio.sleep(0.05)
        await self._bus.api(f"STREAM.PURGE.{stream_name(USER)}")
        self._ours, self._probed = ours, None

    async def drained(self) -> int:
        """As `Bus.drained`, but it raises if a replacement ends, stalls or sends nonsense."""
        place: object = None
        since = time.monotonic()
        while True:
            self._raise_faults()
            consumers, last = await self._consumers(), await self._bus.last_sequence(USER)
            busy = {n for n, c in consumers.items() if c["num_pending"] or c["num_ack_pending"]}
            busy |= set(self._ours) - consumers.keys()
            theirs = {name for name in consumers if name not in self._own_consumers()}
            if self._replacements.settle is not None:
                busy -= theirs
            now = (last, busy, [consumers[name]["ack_floor"]["stream_seq"] for name in theirs])
            if now != place or busy - theirs:  # our own may take as long as their model does
                place, since = now, time.monotonic()
            elif not (busy or self._unjudged > 0):
                if time.monotonic() - since >= self._silence():
                    return last
            elif time.monotonic() - since > self._replacements.wait:
                raise self._stalled(busy)
            await asyncio.sleep(0.005 if time.monotonic() - since < 0.1 else 0.05)

    async def overhear(self, raw: Msg) -> None:
        try:
            message = decode(raw.subject, raw.data, stored_as=new_id(), stored_at=LONG_AGO)
        except InvalidMessage as error:
            self._fault = self._fault or f"on {raw.subject}: {error}"
            return
        if self._probed is not None:
            self._probed.append(message)
        elif "reward" in self._programs:
            self._unjudged += isinstance(message, Proposal) - isinstance(message, Verdict)
            self._unjudged = max(0, self._unjudged)

    async def _listens(self, name: str, probes: Sequence[Question]) -> bool:
        has_consumer = bool((await self._consumers()).keys() - self._owners.keys())
        if name != "memory":
            answers = (p.is_answer(heard) for p in probes for heard in self._probed or ())
            return has_consumer or any(answers)
        with contextlib.suppress(nats.errors.NoRespondersError, TimeoutError):
            return bool(await self._bus.nats.request(f"memory.list.{USER}", b"{}", timeout=5))
        return False

    async def _consumers(self) -> Consumers:
        """Those whose progress the bus can tell."""
        listed = (await self._bus.api(f"CONSUMER.LIST.{stream_name(USER)}"))["consumers"] or []
        return {c["name"]: c for c in listed if c and c["config"]["ack_policy"] != "none"}

    def _own_consumers(self) -> set[str]:
        return {*self._ours, *(["preparer"] if "executor" in self._ours else [])}

    def _silence(self) -> float:
        """A reward needs none, since every proposal gets its verdict."""
        if self._replacements.settle is not None:
            return self._replacements.settle
        plain = self._programs.keys() - {"reward", *self._owners.values()}
        return SETTLE_SECONDS if plain else 0.0

    def _raise_faults(self) -> None:
        for name, program in self._programs.items():
            if program.status is not None:
                raise self._failure(name, f"ended, with exit status {program.status}.")
        if self._fault:
            raise ProactiveError(
                f"Your {' or '.join(self._programs)} sent an invalid message {self._fault}. "
                "Try it with `proactive check`."
            )

    def _stalled(self, busy: Collection[str]) -> ProactiveError:
        if not busy:
            return self._late("reward", "gave a proposal no verdict")
        name = self._owners.get(min(busy), next(iter(self._programs)))
        advice = " If it never acknowledges, give --settle."
        return self._late(name, f"acknowledged nothing on its consumer {min(busy)}", advice)

    def _late(self, name: str, what: str, advice: str = "") -> ProactiveError:
        seconds = self._replacements.wait
        return self._failure(name, f"{what} in {seconds:g} s. If it is slow, raise --wait.{advice}")

    def _failure(self, name: str, what: str) -> ProactiveError:
        lines = self._programs[name].last_words().splitlines()
        words = "\n".join("".join(filter(str.isprintable, line)) for line in lines)
        return ProactiveError(
            f"Your {name} {what} Try it with `proactive check {name} -- COMMAND`."
            + (f"\nThe end of its output:\n{words}" if words else "")
        )
