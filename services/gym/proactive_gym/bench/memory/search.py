"""How the live service's searches grow with what it holds, and how much memory they take."""

import asyncio
import contextlib
import itertools
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean, median
from typing import TypeVar

import psutil

from proactive_gym.bench.load.rig import scratch_rig
from proactive_gym.bench.load.usage import cpu_seconds, family
from proactive_gym.bench.memory.history import History
from proactive_gym.bench.memory.rig import Rig
from proactive_gym.bench.report import Figures, Report
from proactive_memory.api import IDLE_SECONDS, Store, folder_of
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas.memory_requests import Search
from proactive_toolkit.memory_client import MemoryClient
from proactive_toolkit.model_host import QUIET_SECONDS

T = TypeVar("T")

_WATCH_SECONDS = 0.02
_QUIET_SECONDS, _QUIET_CPU_SECONDS = 3, 0.05


@dataclass
class _Service:
    client: MemoryClient
    process: psutil.Process
    now: datetime | None
    peak_mib: float = 0
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)

    async def settle(self) -> float:
        """Wait until it has started. Returns the CPU seconds so far."""
        used = 0.0
        while (now := cpu_seconds([self.process])) - used > _QUIET_CPU_SECONDS:
            used, self.peak_mib = now, max(self.peak_mib, self.resident_mib())
            await asyncio.sleep(_QUIET_SECONDS)
        return now

    async def search(self, words: str) -> int:
        began, used = time.perf_counter(), cpu_seconds([self.process])
        request = asyncio.create_task(self.client.send(Search(words=words, now=self.now)))
        while not request.done():
            await asyncio.wait([request], timeout=_WATCH_SECONDS)
            self.peak_mib = max(self.peak_mib, self.resident_mib())
        self.seconds.append(time.perf_counter() - began)
        self.cpu_seconds.append(cpu_seconds([self.process]) - used)
        return len(request.result().hits)

    def resident_mib(self) -> float:
        return sum(self._each(lambda process: process.memory_info().rss)) / 2**20

    def mapped_models(self) -> int:
        maps = itertools.chain(*self._each(psutil.Process.memory_maps))
        return len({m.path for m in maps if m.path.endswith(".weights")})

    def _each(self, measure: Callable[[psutil.Process], T]) -> Iterator[T]:
        """The service, and the child that holds its models."""
        for process in family([self.process]):
            with contextlib.suppress(psutil.NoSuchProcess):
                yield measure(process)

    def figures(self) -> Figures:
        """The first search loads the models, so it stands apart."""
        return {
            "search_seconds": median(self.seconds[1:]),
            "search_cpu_seconds": fmean(self.cpu_seconds[1:]),
            "first_search_cpu_seconds": self.cpu_seconds[0],
            "peak_mib": self.peak_mib,
        }


async def run(settings: Settings, items: int, searches: int, kept: Path | None) -> Report:
    history, rig = History(settings, datetime.now(UTC)), Rig(settings)
    async with contextlib.AsyncExitStack() as stack:
        root = kept or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stores = {size: Store(root.absolute() / str(size)) for size in (items // 10, items)}
        for size, store in stores.items():
            history.fill(store, size, rig)
        small, large = [await stack.enter_async_context(_serving(s)) for s in stores.values()]
        starts = await asyncio.gather(small.settle(), large.settle())
        await _take_turns([small, large], history.searches(1 + searches))
        report = Report(f"Searching {items:,} items, beside a tenth as many", main_baseline="tenth")
        ours, tenth = large.figures(), small.figures()
        report.metrics = {
            "time_ratio": ours["search_seconds"] / tenth["search_seconds"],
            "cpu_ratio": ours["search_cpu_seconds"] / tenth["search_cpu_seconds"],
            **ours,
            "start_cpu_seconds": starts[1],
            "store_mib": stores[items].holdings().size / 2**20,
        }
        report.metrics |= await _idle(large)
        report.add_baseline("tenth", tenth | {"start_cpu_seconds": starts[0]})
        report.about = {"searches": f"{searches}, sent over the bus to two services by turns"}
        return report


async def _take_turns(services: Sequence[_Service], searches: Sequence[str]) -> None:
    """So that whatever else the machine does falls on both alike."""
    hits = [[await service.search(words) for service in services] for words in searches]
    if not all(map(any, zip(*hits, strict=True))):
        raise ProactiveError("No search found anything, so the times would mean nothing.")


async def _idle(service: _Service) -> Figures:
    """Only Linux lists the files that a process has mapped."""
    busy = {"models_while_searching": service.mapped_models()} if psutil.LINUX else {}
    await asyncio.sleep(QUIET_SECONDS + IDLE_SECONDS / 2)
    idle = {"models_while_idle": service.mapped_models()} if psutil.LINUX else {}
    return {"idle_mib": service.resident_mib(), **busy, **idle}


@contextlib.asynccontextmanager
async def _serving(store: Store) -> AsyncIterator[_Service]:
    with scratch_rig() as rig:
        folder = folder_of(rig.home, rig.settings.user)
        folder.parent.mkdir(parents=True)
        folder.symlink_to(store.folder, target_is_directory=True)
        async with rig.bus() as bus, rig.running(["memory"]):
            await bus.drained(rig.settings.user, ["memory"])
            client = MemoryClient.on(bus, rig.settings.user)
            (process,) = rig.processes("memory")
            yield _Service(client, process, store.holdings().newest)
