"""How fast the procedural engine makes a data set, and how varied it is beside real traces."""

import re
import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from itertools import chain, pairwise
from pathlib import Path
from statistics import fmean

from proactive_gym.bench.report import Figures, Report
from proactive_gym.datasets.traces import read_traces
from proactive_gym.simulation.procedural.engine import ProceduralEngine
from proactive_gym.simulation.run import Plan, first_midnight
from proactive_gym.simulation.scene_files import load_scenes
from proactive_runtime.settings import Settings
from proactive_schemas import Activity

EVENTS = 6_790
"""The size of ProactiveAgent's training set."""


@dataclass(frozen=True)
class Sample:
    trace: str
    figures: Figures


def run(data: Path, settings: Settings, seed: int) -> Report:
    real = [
        [event.text for event in trace.events if isinstance(event, Activity)]
        for trace in read_traces(data, settings)
    ]
    began = time.perf_counter()
    days = generate(seed)
    seconds = time.perf_counter() - began
    texts = [text for day in days for text in day]
    report = Report("Generated activity beside the recorded traces")
    report.metrics = {
        "events": len(texts),
        "seconds": seconds,
        "repeatable": int(generate(seed) == days),
        "distinct_in_all": len(set(texts)) / len(texts),
    }
    # Variety falls with size, so each sample has the shape of the real set: as many stretches, as
    # long, each from the middle of a different person's day.
    samples = [
        Sample(str(at), variety([*chain(*map(_middle, days[at:], real))]))
        for at in range(0, len(days) - len(real), len(real))
    ]
    report.measure(samples, _averaged, {sample.trace: "generated" for sample in samples})
    report.breakdown.clear()
    report.add_baseline("real_traces", variety([text for trace in real for text in trace]))
    report.about = {"samples": f"{len(samples)}, each shaped like the {len(real)} real traces"}
    return report


def generate(seed: int) -> list[list[str]]:
    """One day each of as many people as it takes; the three settings take turns."""
    plan = Plan(seed=seed, people=1, days=1, start=first_midnight(UTC), scenes=load_scenes())
    engine, days, left = ProceduralEngine(plan.scenes), list[list[str]](), EVENTS
    while left:
        world, day = plan.world(len(days), "sim"), []
        while (task := engine.draw_task(world)).day == 0:
            world.begin(task)
            day += [world.act().text for _ in range(len(task.steps))]
        days.append(day[:left])
        left -= len(days[-1])
    return days


def variety(texts: Sequence[str]) -> Figures:
    sentences = [re.findall(r"\w+", text.lower()) for text in texts]
    words = [word for sentence in sentences for word in sentence]
    pairs = [pair for sentence in sentences for pair in pairwise(sentence)]
    whole = "\n".join(texts).encode()
    return {
        "distinct_events": len(set(texts)) / len(texts),
        "distinct_words": len(set(words)) / len(words),
        "distinct_word_pairs": len(set(pairs)) / len(pairs),
        "compressed_size": len(zlib.compress(whole, 9)) / len(whole),
        "words_an_event": len(words) / len(texts),
    }


def _middle(day: Sequence[str], like: Sequence[str]) -> Sequence[str]:
    return day[max(0, len(day) - len(like)) // 2 :][: len(like)]


def _averaged(samples: Sequence[Sample]) -> Figures:
    return {name: fmean(each.figures[name] for each in samples) for name in samples[0].figures}
