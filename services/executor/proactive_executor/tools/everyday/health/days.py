"""Readings gathered into one figure for each measure and day."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import fmean


@dataclass(frozen=True)
class Measure:
    name: str
    adds_up: bool
    """Steps add up over a day; a heart rate is averaged."""


@dataclass(frozen=True)
class Reading:
    measure: Measure
    day: date
    value: float
    device: str


def by_day(readings: Iterable[Reading]) -> dict[Measure, dict[date, float]]:
    sums: dict[tuple[Measure, date], dict[str, list[float]]] = defaultdict(dict)
    for reading in readings:
        tally = sums[reading.measure, reading.day].setdefault(reading.device, [0, 0])
        tally[0] += reading.value
        tally[1] += 1
    figures: dict[Measure, dict[date, float]] = defaultdict(dict)
    for (measure, day), devices in sums.items():
        # A phone and a watch count the same steps, so the fuller record stands for the day.
        figures[measure][day] = (
            max(total for total, _ in devices.values())
            if measure.adds_up
            else fmean(total / count for total, count in devices.values())
        )
    return figures
