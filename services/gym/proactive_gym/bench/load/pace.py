"""Latency and throughput of the agent and reward, beside the floor's for the same messages."""

from statistics import median

import numpy as np

from proactive_gym.bench.load.floor import running_floor
from proactive_gym.bench.load.race import USER, Race, Side
from proactive_gym.bench.load.rig import Rig, scratch_rig
from proactive_gym.bench.load.stand_in import StandIn
from proactive_gym.bench.load.workload import Workload
from proactive_gym.bench.report import Report
from proactive_runtime.errors import ProactiveError
from proactive_toolkit.encoder_files import ensure_encoder

SERVICES = ("agent", "reward")
WARM_UP = 120
"""Activities enough to fill the agent's memory, which makes each later one as dear as it gets."""
BLOCK = 60


async def measure_pace(report: Report, rounds: int) -> None:
    with scratch_rig(MODE="replay") as rig:
        async with (
            rig.bus() as bus,
            rig.running(SERVICES),
            running_floor(ensure_encoder(rig.settings)) as floor,
        ):
            await rig.enrol(bus, [USER], leads=True)
            await floor.bus.enrol(USER)
            work = Workload("pace")
            sides = [Side(each, await StandIn.on(each)) for each in (bus, floor.bus)]
            race = Race(sides[0], sides[1], floor, work.troubled(USER))
            await race.run(Side.all_at_once, WARM_UP)
            waits = [await race.run(Side.one_by_one, BLOCK) for _ in range(2 * rounds)]
            troubled = [await race.run(Side.all_at_once, 2 * BLOCK) for _ in range(rounds)]
            cold = [await _cold(race, rig) for _ in range(min(rounds, 5))]
            race.work = work.ordinary(USER, next(race.work).time)
            ordinary = [await race.run(Side.all_at_once, 2 * BLOCK) for _ in range(rounds)]

    def figures(side: int) -> dict[str, float]:
        seconds = [wait for block in waits for wait in block[side]]
        if not seconds:
            raise ProactiveError("No activity led to a verdict, so there is nothing to time.")
        return {
            "latency_p95_ms": 1000 * float(np.percentile(seconds, 95)),
            "activities_a_second": 2 * BLOCK * rounds / sum(block[side] for block in troubled),
            "ordinary_a_second": 2 * BLOCK * rounds / sum(block[side] for block in ordinary),
        }

    ours, bare = figures(0), figures(1)
    report.metrics |= {
        "latency_ratio": ours["latency_p95_ms"] / bare["latency_p95_ms"],
        "throughput_ratio": ours["activities_a_second"] / bare["activities_a_second"],
        "ordinary_throughput_ratio": ours["ordinary_a_second"] / bare["ordinary_a_second"],
        "cold_latency_ratio": 1000 * median(cold) / bare["latency_p95_ms"],
        "cold_latency_ms": 1000 * median(cold),
        **ours,
    }
    report.add_baseline("floor", bare)
    report.about["pace"] = (
        f"{sum(len(block[0]) for block in waits)} verdicts timed; "
        f"the floor made the {floor.encoded:,} encoder calls that scoring those proposals takes"
    )


async def _cold(race: Race, rig: Rig) -> float:
    """The seconds to the next verdict once the models are gone, as after a quiet minute."""
    for service in rig.processes(*SERVICES):
        for child in service.children():
            child.kill()
    while not (waits := (await race.run(Side.one_by_one, 1))[0]):
        pass
    return waits[0]
