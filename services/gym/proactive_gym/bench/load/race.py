"""Giving the same messages to our services and to the floor, in turns."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from nats.aio.msg import Msg

from proactive_gym.bench.load.floor import Floor
from proactive_gym.bench.load.stand_in import StandIn
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_schemas import DEFAULT_USER, Message, subject

T = TypeVar("T")
USER = DEFAULT_USER


@dataclass
class Side:
    bus: Bus
    stand_in: StandIn | None = None

    async def all_at_once(self, messages: Sequence[Message]) -> float:
        began = time.perf_counter()
        for message in messages:
            await self.bus.publish(message)
        await self._drained()
        return time.perf_counter() - began

    async def one_by_one(self, messages: Sequence[Message]) -> list[float]:
        """The seconds to the first verdict, for each message that leads to one."""
        arrivals: list[float] = []

        async def note(_: Msg) -> None:
            arrivals.append(time.perf_counter())

        waits = []
        verdicts = await self.bus.nats.subscribe(subject("verdict", USER), cb=note)
        for message in messages:
            arrivals.clear()
            began = time.perf_counter()
            await self.bus.publish(message)
            await self._drained()
            await asyncio.sleep(0)
            waits += [arrival - began for arrival in arrivals[:1]]
        await verdicts.unsubscribe()
        return waits

    async def _drained(self) -> None:
        await (self.stand_in or self.bus).drained(USER, ("agent", "reward"))


@dataclass
class Race:
    """Taking turns gives both sides the same share of the machine's other load."""

    ours: Side
    bare: Side
    floor: Floor
    work: Iterator[Message]

    async def run(
        self, trial: Callable[[Side, Sequence[Message]], Awaitable[T]], count: int
    ) -> tuple[T, T]:
        messages, bus = list(itertools.islice(self.work, count)), self.ours.bus
        before = await bus.last_sequence(USER)
        ours = await trial(self.ours, messages)
        stream = [message async for _, message in bus.history(USER, after=before)]
        await self.floor.rehearse(stream)
        bare = await trial(self.bare, messages)
        if await self.floor.bus.last_sequence(USER) != await bus.last_sequence(USER):
            raise ProactiveError("The floor did not make the same hops as the services.")
        return ours, bare
