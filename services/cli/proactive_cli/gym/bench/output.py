"""How every benchmark hands over its report."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from proactive_gym.bench.report import Report


def show(
    report: Report, as_json: bool, plot: Path | None = None, plotted: Sequence[str] = ()
) -> None:
    click.echo(json.dumps(report.to_json()) if as_json else report.to_text())
    if plot:
        from proactive_gym.bench.plot import draw

        draw(report, plotted, plot)
