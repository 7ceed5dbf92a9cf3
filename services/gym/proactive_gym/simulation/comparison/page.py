"""The report as one HTML file that needs nothing else."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
from matplotlib.figure import Figure

from proactive_gym.bench.report import Report
from proactive_gym.simulation.comparison.trial import Contrast
from proactive_gym.simulation.run import Plan

COLOURS = ("#1f6fb2", "#d9730d")
FEWEST_PEOPLE = 5
"""A bootstrap over fewer is too narrow to call a difference clear."""


@dataclass(frozen=True)
class Metric:
    key: str
    title: str
    meaning: str
    digits: str


METRICS = (
    Metric("offers_an_hour", "Offers an hour", "Shown, per hour at the computer.", ".2f"),
    Metric("false_alarm", "False alarms", "The share of shown offers that were unwanted.", ".0%"),
    Metric("needs_met", "Needs met", "The share of needs for which help was accepted.", ".0%"),
    Metric("minutes_saved_a_day", "Time saved", "Minutes a day, less interruptions.", ".1f"),
    Metric(
        "latency_ms",
        "Latency",
        "Milliseconds from activity to verdict. Other load on the machine counts.",
        ",.0f",
    ),
    Metric("tokens_a_day", "Tokens", "Read and written by the agent, per person and day.", ",.0f"),
)


def render(plan: Plan, names: Sequence[str], contrasts: Mapping[str, Contrast]) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    return templates.get_template("report.html").render(
        plan=plan,
        names=names,
        colours=COLOURS,
        contrasts=contrasts,
        metrics=METRICS,
        plots={metric.key: _plot(metric, contrasts) for metric in METRICS},
        number=_number,
        is_clear=_is_clear,
        fewest=FEWEST_PEOPLE,
    )


def _number(value: float, metric: Metric, sign: str = "") -> str:
    return "n/a" if math.isnan(value) else f"{value:{sign}z{metric.digits}}".replace("-", "−")


def _is_clear(contrast: Contrast, metric: Metric) -> bool:
    low, high = contrast.difference.intervals.get(metric.key, (0, 0))
    return contrast.people >= FEWEST_PEOPLE and low * high > 0


def _plot(metric: Metric, contrasts: Mapping[str, Contrast]) -> str:
    figure = Figure((4.6, 0.6 + 0.42 * len(contrasts)), layout="constrained")
    axes = figure.add_subplot()

    def mark(report: Report, row: float, colour: str) -> None:
        if interval := report.intervals.get(metric.key):
            axes.plot(interval, [row, row], color=colour, linewidth=2, alpha=0.5)
        axes.plot(report.metrics[metric.key], row, "o", color=colour, clip_on=False)

    for row, contrast in enumerate(contrasts.values()):
        mark(contrast.first, row - 0.15, COLOURS[0])
        mark(contrast.second, row + 0.15, COLOURS[1])
    axes.set_yticks(range(len(contrasts)), [name.replace("_", " ") for name in contrasts])
    low, high = axes.dataLim.intervalx
    axes.set(ylim=(len(contrasts) - 0.5, -0.5), xlim=(min(0, low), 1.08 * high if high > 0 else 1))
    axes.xaxis.set_major_formatter("{x:.0%}" if "%" in metric.digits else "{x:,g}")
    axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
