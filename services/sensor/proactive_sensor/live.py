"""What a running sensor remembers, and what it makes of each look at the server. Pure."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from proactive_runtime.settings import Settings
from proactive_runtime.state import State
from proactive_schemas import Activity
from proactive_sensor.privacy import Privacy
from proactive_sensor.steering import SensorSteering
from proactive_sensor.timeline import Position, Timeline
from proactive_sensor.watchers.buckets import Bucket
from proactive_sensor.watchers.lags import MEMORY

STATE_KEY = "state.sensor"
SETTLE = 2.0
"""The latest moments are left until every watcher has had time to report them."""
CLOCK_JUMP = 60.0
MAX_JUMPS = 5


class SensorState(State):
    position: Position = Position()
    steering: SensorSteering = SensorSteering()
    heard: int = 0
    """The place in the stream up to which controls have been obeyed."""
    left_off: list[float] = Field(default_factory=list)
    """How far the story had got each time the clock was set back, until it gets there again."""

    @model_validator(mode="after")
    def _date_the_pauses(self) -> Self:
        """Release 0.1.0 kept no trace of the pauses before its cursor."""
        if "paused_until" not in self.steering.model_fields_set:
            self.steering.paused_until = self.position.cursor
        return self

    @property
    def away(self) -> bool:
        return self.position.away_since is not None


def needed_since(state: SensorState, settings: Settings, now: float) -> float:
    """The oldest time whose events `observe` needs."""
    return max(min(state.position.cursor, now), _oldest(settings, now)) - MEMORY


def observe(
    state: SensorState, settings: Settings, buckets: Sequence[Bucket], now: float
) -> list[Activity]:
    position, steering = state.position, state.steering
    _follow_clock(state, now)
    privacy = Privacy.of(settings, steering.excluded)
    timeline = Timeline(settings.user, privacy, settings.activitywatch.dwell_seconds)
    since = max(_oldest(settings, now), steering.included_at)
    activities = timeline.advance(position, buckets, since, now - SETTLE, steering.paused())
    steering.forget_before(position.cursor)
    return activities


def _follow_clock(state: SensorState, now: float) -> None:
    position, steering = state.position, state.steering
    if position.seen_until > now + CLOCK_JUMP:  # the clock was set back
        state.left_off = [*state.left_off, position.seen_until][-MAX_JUMPS:]
        position.cursor = position.seen_until = steering.included_at = now - SETTLE
        for pause in steering.pauses:
            pause.start = min(pause.start, position.cursor)
    for time in [time for time in state.left_off if time < now]:
        state.left_off.remove(time)
        # Put right again: what led up to the jump was told, or paused, the first time.
        if position.seen_until < time - CLOCK_JUMP:
            steering.included_at = max(steering.included_at, time)


def _oldest(settings: Settings, now: float) -> float:
    return now - settings.activitywatch.catch_up_minutes * 60
