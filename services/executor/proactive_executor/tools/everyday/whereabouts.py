"""The latest place that the phone reported. Only memory keeps it, under the rules for all else."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from proactive_executor.tool import Context
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Source
from proactive_schemas.memory import ACTIVITY, Entry
from proactive_schemas.memory_requests import Listing
from proactive_toolkit import position

CLOCK_SLACK = timedelta(minutes=1)
_LABELS = frozenset({"home", "work", "office", "school", "gym"})
"""What people call a place of their own. A map would find some other place of that name."""


@dataclass(frozen=True)
class Fix:
    where: str
    """A latitude and a longitude, or the name of a place."""
    source: Source


async def latest_fix(context: Context) -> Fix | None:
    """None also if the latest is no place on a map, since an earlier one has then been left."""
    fresh = timedelta(minutes=context.settings.tools.location_minutes)
    if not fresh:
        return None
    recent = Listing(since=context.now - fresh, until=context.now + CLOCK_SLACK, kinds=(ACTIVITY,))
    with suppress(ProactiveError):  # without memory, the setting stands
        async for entry in context.memory.entries(recent):
            if where := _place_in(entry):
                source = Source(id=entry.id, title="Your phone's location", time=entry.time)
                return None if where.casefold() in _LABELS else Fix(where, source)
    return None


def _place_in(entry: Entry) -> str:
    match entry.details:
        case {"source": "phone", "latitude": float(north), "longitude": float(east)}:
            return f"{north:.3f}, {east:.3f}"
        case {"source": "phone"} if place := position.place_in(entry.text):
            return place
        case {"source": "phone", "event": "location"}:
            return entry.title or ""
    return ""
