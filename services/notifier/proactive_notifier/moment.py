"""Is now a good time for this offer?

| Code | Meaning |
| --- | --- |
| `waiting` | The offer is held, since reward has given it a later turn, or none |
| `paused`, `quiet_hours`, `in_call`, `do_not_disturb` | It is held until that ends |
| `away`, `no_break` | It is held until you are back, or until a break in your work |
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from proactive_notifier.state import Held, NotifierState
from proactive_runtime.settings import Settings
from proactive_schemas import Offer

ASK_AGAIN = timedelta(seconds=30)


class Obstacle(NamedTuple):
    code: str
    reason: str
    ends: datetime | None = None
    """When time alone removes it."""


def obstacle(held: Held, desk: NotifierState, now: datetime, settings: Settings) -> Obstacle | None:
    """Why the offer must wait, or None if it may be raised."""
    if held.requested:
        return None
    if held.waits and held.not_before is None:
        return Obstacle("waiting", "Kept here, to spare you an interruption.")
    if held.not_before and now < held.not_before:
        reason = f"Held until its turn, at {held.not_before.astimezone(settings.zone):%H:%M}."
        return Obstacle("waiting", reason, held.not_before)
    if (pause := desk.steering.pause) and desk.steering.is_paused(now):
        return Obstacle("paused", "Held while Proactive is paused.", pause.until)
    if ends := quiet_until(now, settings):
        return Obstacle("quiet_hours", "Held during your quiet hours.", ends)
    attention = desk.attention
    if desk.busy == "microphone":
        return Obstacle("in_call", "Held while your microphone is in use.", now + ASK_AGAIN)
    # The desktop's switch says nothing of the phone of someone who has left.
    if desk.busy == "do_not_disturb" and not (attention and attention.away):
        return Obstacle("do_not_disturb", "Held while Do Not Disturb is on.", now + ASK_AGAIN)
    if attention is None:
        return None
    if (ends := attention.call_ends()) and now < ends:
        return Obstacle("in_call", "Held while you are in a call.", ends)
    if attention.away:
        if held.proposal_id in desk.beyond_desktop:
            return None
        return Obstacle("away", "Held until you are back.")
    if held.offer.urgent or attention.at_break(now, settings.notifier):
        return None
    lull = attention.lull_begins(settings.notifier)
    return Obstacle("no_break", "Held until a break in your work.", lull)


def is_left_alone(state: NotifierState, now: datetime, settings: Settings) -> bool:
    """Whether even an urgent offer would wait."""
    urgent = Held(offer=Offer(title="Any", urgent=True), stale_at=now)
    return obstacle(urgent, state, now, settings) is not None


def quiet_until(now: datetime, settings: Settings) -> datetime | None:
    """The end of the quiet hours that `now` lies in."""
    if (span := settings.notifier.quiet_span) is None:
        return None
    start, end = span
    local = now.astimezone(settings.zone)
    clock = local.time()
    if not (start <= clock < end if start < end else clock >= start or clock < end):
        return None
    day = local.date() + timedelta(days=clock >= end)
    # The fold picks the right one of an hour that comes twice when the clocks go back.
    return datetime.combine(day, end.replace(fold=local.fold), settings.zone).astimezone(UTC)
