"""Whether ten days of history make an event dearer, or the processes larger, than one day."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import timedelta

from proactive_admin.replay import PIPELINE, feedback_on
from proactive_gym.bench.load.reading import with_pages
from proactive_gym.bench.load.rig import scratch_rig
from proactive_gym.bench.load.stand_in import FINDS_ONE_IN, with_finding
from proactive_gym.bench.load.usage import cpu_seconds, memory_mib
from proactive_gym.bench.load.workload import START, Workload
from proactive_gym.bench.month import OUTCOMES
from proactive_gym.bench.report import Report
from proactive_runtime.bus import Bus
from proactive_schemas import Activity, Message, Notice, Offer, Proposal, Step
from proactive_schemas.memory_requests import Describe
from proactive_toolkit.memory_client import MemoryClient

SERVICES = (*PIPELINE, "memory")
DAYS = 10
STRETCH = 40
"""Notices are answered after this many events, about a quarter of an hour's."""


async def measure_growth(report: Report, share_of_day: float, rest: float) -> None:
    """In the demo's mode, which keeps the inbox and runs on event time."""
    work, costs, sizes, answered = Workload("growth"), [], [], 0
    with scratch_rig(MODE="demo") as rig:
        user = rig.settings.user
        async with rig.bus() as bus, rig.running(SERVICES):
            processes = rig.processes()
            # First uses load libraries, which would make the first day look dear.
            before_it = work.day(user, START - timedelta(days=1))[: 4 * STRETCH]
            await live_through(bus, [*with_pages(before_it, work)])
            await _index(bus, user)
            for day in range(DAYS):
                events = work.day(user, START + timedelta(days=day))
                events = events[: round(share_of_day * len(events))]
                before = cpu_seconds(processes)
                played = [*_with_findings([*with_pages(events, work)])]
                answered += await live_through(bus, played, answered)
                await _index(bus, user)
                costs.append(1000 * (cpu_seconds(processes) - before) / len(events))
                if day in (0, DAYS - 1):
                    await asyncio.sleep(rest)
                    sizes.append(memory_mib(processes))
    ten_days = {"cpu_ms_per_event": sum(costs) / DAYS, "loaded_pss_mib": sizes[-1]}
    time, memory = ten_days["cpu_ms_per_event"] / costs[0], sizes[-1] / sizes[0]
    report.metrics |= {
        "growth_10x": max(time, memory),
        "growth_10x_time": time,
        "growth_10x_memory": memory,
        "tenth_day_time": costs[-1] / costs[0],
        **ten_days,
    }
    report.add_baseline("one_day", {"cpu_ms_per_event": costs[0], "loaded_pss_mib": sizes[0]})
    report.about["growth"] = f"{len(events):,} events a day, and {answered} offers answered in all"


async def _index(bus: Bus, user: str) -> None:
    """So that each day bears the cost of its own vectors."""
    memory, waiting, before = MemoryClient.on(bus, user), None, 0
    while waiting not in (0, before):
        before, waiting = (
            waiting or 0,
            (await memory.send(Describe(index=True))).holdings.unembedded,
        )


def _with_findings(events: Sequence[Message]) -> Iterator[Message]:
    """No made-up page answers these troubles, so each is given a made-up finding."""
    trouble: list[Activity] = []
    for event in events:
        yield event
        if isinstance(event, Activity) and event.category in ("search", "terminal"):
            trouble.append(event)
        if len(trouble) == FINDS_ONE_IN:
            title, expires = trouble[-1].text, event.time + timedelta(minutes=20)
            plan = [Step(tool="save_note", args={"title": title, "text": trouble[0].text})]
            offer = with_finding(Offer(title=title, plan=plan, expires=expires), trouble)
            yield Proposal(user=event.user, time=event.time, offers=[offer], context=trouble)
            trouble = []


async def live_through(bus: Bus, events: Sequence[Message], answered: int = 0) -> int:
    """Play the events, and accept, reject and ignore offers in turn. Returns how many."""
    user, count = events[0].user, 0
    for at in range(0, len(events), STRETCH):
        before = await bus.last_sequence(user)
        for event in events[at : at + STRETCH]:
            await bus.publish(event)
        await bus.drained(user, PIPELINE)
        async for _, message in bus.history(user, after=before):
            if isinstance(message, Notice):
                outcome = OUTCOMES[(answered + count) % len(OUTCOMES)]
                await bus.publish(feedback_on(message, outcome))
                count += 1
    await bus.drained(user, PIPELINE)
    return count
