"""What `forget` and retention take from the sensor's state. Its cursor and exclusions stay."""

from datetime import datetime

from proactive_runtime.traces import Traces
from proactive_sensor.live import SensorState


def blank(state: SensorState) -> SensorState:
    state.position.current = state.position.last_query = None
    return state


def forget(state: SensorState, traces: Traces) -> None:
    position = state.position
    if position.current and traces.has_activity(position.current):
        position.current = None
    if traces.shown_by(None, position.last_query):
        position.last_query = None


def expire(state: SensorState, before: datetime) -> None:
    if state.position.seen_until < before.timestamp():
        blank(state)


def read_nothing_until(state: SensorState, time: datetime) -> None:
    """ActivityWatch still holds what was forgotten, and the latest of it would be read again."""
    state.position.forgotten = max(state.position.forgotten, time.timestamp())
