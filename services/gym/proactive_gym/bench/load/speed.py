"""`bench speed`: every figure beside its floor, from one run."""

from collections.abc import Collection

from tqdm import tqdm

from proactive_gym.bench.load.forgetting import measure_forgetting
from proactive_gym.bench.load.growth import measure_growth
from proactive_gym.bench.load.idle import QUIET, SETTLING, measure_idle
from proactive_gym.bench.load.pace import measure_pace
from proactive_gym.bench.load.prepared import measure_prepared
from proactive_gym.bench.load.starting import measure_starting
from proactive_gym.bench.report import Report


async def run(only: Collection[str] = (), *, quick: bool = False) -> Report:
    report = Report("Speed and footprint, with no language model")
    rounds, rest = (1, 0) if quick else (5, 5)
    parts = {
        # First: once this process has loaded onnxruntime, it bears a share of that memory.
        "idle": lambda: measure_idle(report, *((1, 1) if quick else (QUIET - SETTLING, SETTLING))),
        "growth": lambda: measure_growth(report, 0.03 if quick else 1, rest),
        "starting": lambda: measure_starting(report, rounds),
        "pace": lambda: measure_pace(report, 1 if quick else 12),
        "prepared": lambda: measure_prepared(report, 1 if quick else 10),
        "forgetting": lambda: measure_forgetting(report, *((300, 1) if quick else (3_700, 5))),
    }
    chosen = tqdm([name for name in parts if not only or name in only], leave=False, disable=None)
    for name in chosen:
        chosen.set_description(name)
        await parts[name]()
    if quick:
        report.about["quick"] = "too short to rely on"
    return report
