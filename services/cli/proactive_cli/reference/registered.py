"""What this distribution registers as plugins, whatever else is installed."""

from importlib.metadata import distribution
from typing import Any


def registered(group: str) -> dict[str, Any]:
    points = distribution("proactive-agent").entry_points.select(group=group)
    return {name: points[name].load() for name in sorted(points.names)}
