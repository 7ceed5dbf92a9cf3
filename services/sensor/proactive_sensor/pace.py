"""Sparing the processor and the disk while the person stays in one window."""

import math
from collections.abc import Sequence

from proactive_sensor.live import SensorState
from proactive_sensor.watchers.buckets import Bucket
from proactive_sensor.watchers.lags import SKEW, TAB_POLL, WINDOW_LAG

UNSETTLED = TAB_POLL + SKEW + 2 * WINDOW_LAG
"""For so long after a change, time alone may bring news: a dwell ends, or a report falls due."""
STORE_SECONDS = 120.0
"""Well within the timeline's `SILENCE`, or a restart would look like an absence."""


class Pace:
    """It only puts work off: the timeline tells the same story whenever it is asked."""

    def __init__(self) -> None:
        self._outline: object = None
        self._changed_at = self._stored_at = -math.inf
        self._stored: object = None

    def may_have_news(self, state: SensorState, buckets: Sequence[Bucket], now: float) -> bool:
        """False once the events have done nothing but grow for a while."""
        paused = any(span.start <= now < span.end for span in state.steering.paused())
        outline = paused, [(b.name, [e.data for e in b.events], _latest(b)) for b in buckets]
        if outline != self._outline:
            self._outline, self._changed_at = outline, now
        return abs(now - self._changed_at) < UNSETTLED

    def must_store(self, state: SensorState, now: float) -> bool:
        """How far it has looked and listened can be worked out again, so that is stored seldom."""
        return _essence(state) != self._stored or not 0 <= now - self._stored_at < STORE_SECONDS

    def stored(self, state: SensorState, now: float) -> None:
        self._stored, self._stored_at = _essence(state), now


def _latest(bucket: Bucket) -> float | None:
    """A server cuts the oldest event off where it was asked to, so that one's start moves."""
    return bucket.events[-1].start if len(bucket.events) > 1 else None


def _essence(state: SensorState) -> object:
    return state.model_dump(
        exclude={"heard": True, "position": {"seen_until", "cursor", "followed"}}
    )
