"""`bench scale`: many people at once, through two agents and two rewards."""

import asyncio
import itertools
import math
import time
from collections.abc import Callable, Coroutine, Sequence
from datetime import UTC, datetime
from typing import Any

from tqdm import tqdm

from proactive_agent.api import MAX_DEEDS, AgentState
from proactive_gym.bench.load.answerer import answer_verdicts
from proactive_gym.bench.load.audit import Audit
from proactive_gym.bench.load.rig import Rig, scratch_rig
from proactive_gym.bench.load.stand_in import StandIn
from proactive_gym.bench.load.usage import cpu_seconds, memory_mib
from proactive_gym.bench.load.workload import GAP, TICK, Workload
from proactive_gym.bench.report import Figures, Report
from proactive_gym.past import give_past
from proactive_reward.api import RewardState
from proactive_runtime.state import Position, State, Store
from proactive_schemas import Tick

STATES: dict[str, type[State]] = {"agent": AgentState, "reward": RewardState}
REPLICAS = [*STATES, *STATES]
PILOT_ACTIVITIES = 200
BURST = 3
PATIENCE = 300
SETTLING_AT_ONCE = 16

Act = Callable[[str], Coroutine[Any, Any, None]]


async def run(people: int, seconds: float, every: float) -> Report:
    few = await _serve(max(1, people // 10), seconds, every)
    many = await _serve(people, seconds, every)
    report = Report(f"{people:,} people, each with an activity every {every:g} s for {seconds:g} s")
    growth = many["cpu_ms_per_activity"] / few["cpu_ms_per_activity"]
    net = many["busy_cpu_ms"] / few["busy_cpu_ms"] if few["busy_cpu_ms"] else math.nan
    report.metrics = {"growth_10x_people": growth, "growth_net_of_idle": net, **many}
    report.add_baseline("tenth_of_the_people", few)
    report.about = {
        "set-up": "one nats-server, two agents and two rewards, with no language model",
        "people": "each begins with a morning's memory, and no text repeats",
        "desktops": "a tick a minute; every lead is answered, one in three with a finding; every "
        "offer that is kept gets a notice and feedback, and one in three a result",
        "order": f"after the backlog is read, each person also sends {BURST} activities at once",
    }
    return report


async def _serve(people: int, seconds: float, every: float) -> Figures:
    users = [f"p{number}" for number in range(people)]
    work = {user: Workload(user).ordinary(user) for user in users}
    with scratch_rig() as rig:
        async with rig.bus() as bus, rig.running(REPLICAS):
            await _settle_in(rig, await StandIn.on(bus), users)

            async def act(user: str) -> None:
                await bus.publish(next(work[user]).model_copy(update={"time": datetime.now(UTC)}))

            async def tick(user: str) -> None:
                await bus.publish(Tick(user=user, time=datetime.now(UTC)))

            audit, count = Audit(STATES), round(people * seconds / every)
            await answer_verdicts(bus)
            await audit.listen(bus)
            groups = {name: rig.processes(name) for name in ("bus", *STATES)}
            before = {name: cpu_seconds(group) for name, group in groups.items()}
            began, own = time.monotonic(), time.process_time()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_in_turn(users, act, every, seconds, f"{people:,} people"))
                # Backwards, so that ticks fall at every distance from a person's activities.
                tasks.create_task(_in_turn(users[::-1], tick, TICK.total_seconds(), seconds))
            backlog, took = audit.backlog, time.monotonic() - began
            costs = {n: 1000 * (cpu_seconds(g) - before[n]) / count for n, g in groups.items()}
            figures = {
                "backlog": backlog,
                "misordered": 0,
                "activities_a_second": count / took,
                "messages_a_second": sum(audit.counts.values()) / took,
                "ticks": audit.counts["tick"],
                "leads": audit.counts["lead"],
                "verdicts": audit.counts["verdict"],
                "feedback": audit.counts["feedback"],
                "cores": sum(costs.values()) * count / 1000 / took,
                "load_generator_cores": (time.process_time() - own) / took,
                "cpu_ms_per_activity": sum(costs.values()),
                **{f"{name}_cpu_ms": cost for name, cost in costs.items()},
                **{f"{name}_pss_mib": memory_mib(group) for name, group in groups.items()},
            }
            idle = await _idle_share(rig, audit, seconds / 15)
            figures["busy_cpu_ms"] = sum(costs.values()) - 1000 * idle * took / count
            for user in users:
                await _until_fewer(audit, 100)
                for _ in range(BURST):
                    await act(user)
            await _until_fewer(audit, 1)
            return figures | {"misordered": audit.misordered, "unhandled": audit.backlog}


async def _in_turn(
    users: Sequence[str], act: Act, every: float, seconds: float, label: str | None = None
) -> None:
    """Each person acts once in `every` seconds, and never waits for the one before.

    A slow bus must not slow the people down.
    """
    began, gap = time.monotonic(), every / len(users)
    turns = range(round(seconds / gap))
    async with asyncio.TaskGroup() as tasks:
        for number in tqdm(turns, label, leave=False, disable=None if label else True):
            tasks.create_task(act(users[number % len(users)]))
            await asyncio.sleep(began + min((number + 1) * gap, seconds) - time.monotonic())


async def _settle_in(rig: Rig, stand_in: StandIn, users: Sequence[str]) -> None:
    """One person works a morning for real, and everybody starts from a copy of what it left."""
    bus = stand_in.bus
    await rig.enrol(bus, ["pilot"], leads=True)
    work = Workload("pilot").ordinary("pilot", datetime.now(UTC) - GAP * PILOT_ACTIVITIES)
    morning = list(itertools.islice(work, PILOT_ACTIVITIES))
    for activity in morning:
        await bus.publish(activity)
    await stand_in.drained("pilot", STATES)
    await rig.enrol(bus, tqdm(users, "Enrolling", leave=False, disable=None), leads=True)
    states = {n: await Store(bus, "pilot", f"state.{n}", m).load() for n, m in STATES.items()}
    waiting = iter(tqdm(users, "Remembering", leave=False, disable=None))

    async def settle() -> None:
        for user in waiting:
            for name, state in states.items():
                store = Store(bus, user, f"state.{name}", STATES[name])
                await store.commit(state, handled=Position())
            await give_past(bus, user, morning[-MAX_DEEDS:])
            await bus.drained(user, STATES)

    await asyncio.gather(*(settle() for _ in range(SETTLING_AT_ONCE)))


async def _idle_share(rig: Rig, audit: Audit, seconds: float) -> float:
    """Fewer people share this cost among fewer activities, which could hide a growth."""
    await _until_fewer(audit, 1)
    await asyncio.sleep(seconds)  # the server is still dropping its caches
    processes = rig.processes()
    before = cpu_seconds(processes)
    await asyncio.sleep(seconds)
    return (cpu_seconds(processes) - before) / seconds


async def _until_fewer(audit: Audit, backlog: int) -> None:
    """Gives up once nothing has moved for long; the report then shows what is unhandled."""
    least, moved = audit.backlog, time.monotonic()
    while audit.backlog >= backlog and time.monotonic() - moved < PATIENCE:
        await asyncio.sleep(0.05)
        if audit.backlog < least:
            least, moved = audit.backlog, time.monotonic()
