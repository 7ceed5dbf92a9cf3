"""What a running sensor remembers, and what it makes of each look at the server. Pure."""

from collections.abc import Sequence

from proactive_runtime.settings import Settings
from proactive_runtime.state import State
from proactive_schemas import Activity
from proactive_sensor.buckets import Bucket
from proactive_sensor.focus import MEMORY
from proactive_sensor.privacy import Privacy
from proactive_sensor.steering import Steering
from proactive_sensor.timeline import Position, Timeline

STATE_KEY = "state.sensor"
SETTLE = 2.0
"""The latest moments are left until every watcher has had time to report them."""
CLOCK_JUMP = 60.0


class SensorState(State):
    position: Position = Position()
    steering: Steering = Steering()
    heard: int = 0
    """The place in the stream up to which controls have been obeyed."""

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
    if position.seen_until > now + CLOCK_JUMP:  # the clock was set back
        position.cursor = position.seen_until = steering.included_at = now - SETTLE
        for pause in steering.pauses:
            pause.start = min(pause.start, position.cursor)
    privacy = Privacy([*settings.privacy.exclude, *steering.excluded], settings.privacy.reduce)
    timeline = Timeline(settings.user, privacy, settings.activitywatch.dwell_seconds)
    since = max(_oldest(settings, now), steering.included_at)
    activities = timeline.advance(position, buckets, since, now - SETTLE, steering.paused())
    steering.forget_before(position.cursor)
    return activities


def _oldest(settings: Settings, now: float) -> float:
    return now - settings.activitywatch.catch_up_minutes * 60
