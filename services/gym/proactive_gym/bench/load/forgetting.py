"""What forgetting one page costs all processes together, with some history and ten times as much.

The history is made up and stored directly. Then `proactive up` runs, and the real command forgets
pages from the middle of it, each of which has text and is the source of an offer.
"""

import asyncio
import contextlib
from statistics import median

import psutil

from proactive_gym.bench.load.lived_in import Page, live_in
from proactive_gym.bench.load.rig import Rig, scratch_rig
from proactive_gym.bench.load.starting import PROACTIVE, proactive_up
from proactive_gym.bench.load.usage import cpu_seconds
from proactive_gym.bench.report import Report
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Tick
from proactive_schemas.memory_requests import Read
from proactive_toolkit.memory_client import MemoryClient

CLOCK_TICK = 0.01
QUIET_SHARE = 0.03
"""Of a core, for a second. Below it, the services have done what came of the last thing."""


async def measure_forgetting(report: Report, messages: int, pages: int) -> None:
    (small, small_start), (large, large_start) = [
        await _costs(count, pages) for count in (messages, 10 * messages)
    ]
    report.metrics |= {
        "forget_growth_10x": (large - large_start) / max(small - small_start, CLOCK_TICK),
        "forget_growth_10x_with_start": large / small,
        "forget_cpu_seconds": large,
        "forget_net_cpu_seconds": large - large_start,
    }
    report.add_baseline(
        "a_tenth", {"forget_cpu_seconds": small, "forget_net_cpu_seconds": small - small_start}
    )
    report.about["forgetting"] = (
        f"{messages:,} and {10 * messages:,} messages, medians of {pages} pages; net of "
        "`forget --help`; the inbox is not open"
    )


async def _costs(messages: int, pages: int) -> tuple[float, float]:
    """Processor seconds to forget a page, and those of them that only start the command."""
    costs, starts = [], []
    with scratch_rig() as rig:
        planted = await live_in(rig, messages, pages)
        async with proactive_up(rig) as up, await rig.connect() as bus:
            await bus.publish(Tick(user=rig.settings.user))  # the agent reads its history
            await bus.drained(rig.settings.user)
            await _cost_of(rig, up, "--help")  # which compiles what it imports
            for page in planted:
                starts.append((await _cost_of(rig, up, "--help"))[0])
                if not all(await _is_kept(rig, bus, page)):
                    raise ProactiveError("The page to forget was never there.")
                costs.append(sum(await _cost_of(rig, up, "--site", page.site, "--yes")))
                if any(await _is_kept(rig, bus, page)):
                    raise ProactiveError("A page that was forgotten is still there.")
    return median(costs), median(starts)


async def _cost_of(rig: Rig, up: psutil.Process, *arguments: str) -> tuple[float, float]:
    """The command's own, and what the bus and the services spend until they are quiet again."""
    before, ours = await _when_quiet(up), psutil.Process()
    began = _of_children(ours)
    command = await asyncio.create_subprocess_exec(
        *PROACTIVE, "forget", *arguments, env=rig.environ, stdout=asyncio.subprocess.DEVNULL
    )
    if await command.wait():
        raise ProactiveError("`proactive forget` failed; its reason is printed above.")
    return _of_children(ours) - began, await _when_quiet(up) - before


async def _when_quiet(up: psutil.Process) -> float:
    """The processor seconds of it and of all that it has started."""
    while True:
        before = cpu_seconds([up])
        await asyncio.sleep(1)
        if (now := cpu_seconds([up])) - before < QUIET_SHARE:
            return now


def _of_children(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[2:4]))


async def _is_kept(rig: Rig, bus: Bus, page: Page) -> tuple[bool, bool]:
    """By memory, and in any byte of the home: its address, or a word of its text or its offer."""
    found = await MemoryClient.on(bus, rig.settings.user).send(Read(id=page.content_id))
    words = [word.encode() for word in page.words]
    for path in rig.home.data.rglob("*"):
        with contextlib.suppress(OSError):
            content = path.read_bytes() if path.is_file() else b""
            if any(word in content for word in words):
                return found.item is not None, True
    return found.item is not None, False
