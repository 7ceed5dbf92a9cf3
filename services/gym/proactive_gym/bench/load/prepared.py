"""From a search to the verdict on its answer from memory, beside a floor that searches too."""

import itertools
from datetime import timedelta

import numpy as np

from proactive_admin.replay import try_for_reranker
from proactive_gym.bench.load.floor import running_floor
from proactive_gym.bench.load.race import USER, Race, Side
from proactive_gym.bench.load.reading import question_about, with_pages
from proactive_gym.bench.load.rig import scratch_rig
from proactive_gym.bench.load.workload import START, Workload, search
from proactive_gym.bench.report import Report
from proactive_memory.api import folder_of
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Activity
from proactive_toolkit.encoder_files import ensure_encoder

SERVICES = ("agent", "reward", "executor", "memory")
BLOCK = 4
WARM_UP = 2
APART = timedelta(minutes=30)


async def measure_prepared(report: Report, rounds: int) -> None:
    work = Workload("prepared")
    read = (each for each in work.ordinary(USER, START) if each.category == "reading")
    pages = [*itertools.islice(read, WARM_UP + BLOCK * rounds)]
    searches = (
        Activity(user=USER, time=START + timedelta(days=3) + at * APART, **search(question))
        for at, question in enumerate(map(question_about, pages))
    )
    with scratch_rig(MODE="replay") as rig:
        try_for_reranker(rig.settings)
        async with (
            rig.bus() as bus,
            rig.running(SERVICES),
            running_floor(ensure_encoder(rig.settings), folder_of(rig.home, USER)) as floor,
        ):
            await floor.bus.enrol(USER)
            race = Race(Side(bus), Side(floor.bus), floor, with_pages(pages, work))
            await race.run(Side.all_at_once, 2 * len(pages))
            race.work = searches
            await race.run(Side.one_by_one, WARM_UP)
            waits = [await race.run(Side.one_by_one, BLOCK) for _ in range(rounds)]
    ours, bare = ([wait for block in waits for wait in block[side]] for side in (0, 1))
    if not ours:
        raise ProactiveError("No search was answered from memory, so there is nothing to time.")
    ours_ms, bare_ms = (1000 * float(np.percentile(side, 95)) for side in (ours, bare))
    report.metrics |= {"prepared_latency_ratio": ours_ms / bare_ms, "prepared_p95_ms": ours_ms}
    report.add_baseline("floor", {"prepared_p95_ms": bare_ms})
    report.about["prepared"] = f"{len(ours)} of {BLOCK * rounds} searches were answered and timed"
