"""The clock: ticks tell the other services that time has passed without activity."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from proactive_schemas import Activity, Tick, derive_id

PRESENT = timedelta(seconds=30)
SETTLED = timedelta(minutes=2)
AWAY = timedelta(minutes=5)
BACK_OFF_AFTER = timedelta(minutes=30)
EPILOGUE = timedelta(hours=6)
"""How long a recording's clock runs on, for held offers and the day's end."""


def interval(away: bool, quiet: timedelta = timedelta()) -> timedelta:
    """Each tick is a write to disk, so they thin out once it has been `quiet` for a minute."""
    return AWAY if away else min(max(PRESENT, quiet / 2), SETTLED)


def tick_at(user: str, time: datetime) -> Tick:
    return Tick(id=derive_id(user, "tick", time), user=user, time=time)


def with_ticks(activities: Iterable[Activity], user: str) -> Iterator[Activity | Tick]:
    """A recording with ticks, which cost nothing there and so thin out only over long gaps."""
    latest: datetime | None = None
    away = False
    for activity in activities:
        if latest:
            yield from _ticks_between(latest, activity.time, away, user)
        yield activity
        latest = activity.time
        away = away if activity.away is None else activity.away
    if latest:
        yield from _ticks_between(latest, latest + EPILOGUE, away, user)
        yield tick_at(user, latest + EPILOGUE)


def _ticks_between(start: datetime, end: datetime, away: bool, user: str) -> Iterator[Tick]:
    step = interval(away)
    time = start + step
    while time < end:
        yield tick_at(user, time)
        time += step * max(1, (time - start - BACK_OFF_AFTER) // (4 * step))
