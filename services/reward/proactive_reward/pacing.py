"""The day's budget of interruptions, spent on its best moments."""

from datetime import datetime, timedelta, tzinfo

import numpy as np

from proactive_reward.learning import RECOVERY
from proactive_reward.state import Fading, RewardState, share_left
from proactive_schemas import Eagerness
from proactive_toolkit.cost import GAP, level

REST = timedelta(minutes=30)
"""The silence after one unwanted offer. It grows with the square of their number."""
LONGEST_REST = timedelta(hours=8)
PRESSURE_HALF_LIFE = timedelta(minutes=90)
FREE_PRESSURE = 1.25
"""An offer every two hours or so needs no rationing."""
TIE = 0.02
MAX_MARGINS = 40
MAX_SHOWN = 64


def daily_limit(eagerness: Eagerness) -> int:
    """8 when quiet, 16 balanced, 32 eager."""
    return round(float(MAX_SHOWN * 16 ** (level(eagerness) - 1)))


def objection(
    taste: RewardState,
    margin: float,
    time: datetime,
    eagerness: Eagerness,
    zone: tzinfo,
    *,
    welcome: bool,
) -> str | None:
    """Why a worthwhile offer should not be made now, if there is a reason."""
    limit, today = daily_limit(eagerness), time.astimezone(zone).date()
    if sum(shown.astimezone(zone).date() == today for shown in taste.shown) >= limit:
        return f"Today's {limit} offers have been made."
    if any(abs(time - shown) < GAP for shown in taste.shown):
        return "Another offer was made moments ago."
    # Saying no to other things is no reason to lose a kind that the person usually accepts.
    fatigue = Fading() if welcome else taste.fatigue
    rest = min(REST * fatigue.amount**2, LONGEST_REST)
    if fatigue.at and not taste.rested and -GAP <= time - fatigue.at < rest:
        until = (fatigue.at + rest).astimezone(zone)
        return f"The last offers were not wanted, so it rests until {until:%H:%M}."
    # No timer reopens the gate: each recent offer, and each unwanted one, raises the rank that a
    # moment needs among the person's own recent moments, and that demand fades.
    pressure = fatigue.now(time, RECOVERY) + sum(
        share_left(time - shown, PRESSURE_HALF_LIFE) for shown in taste.shown
    )
    rank = min(1.0, (pressure - FREE_PRESSURE) / (limit / 5))
    if rank > 0 and len(taste.margins) >= 4 and margin < _quantile(taste.margins, rank) - TIE:
        return f"Saving today's offers for a moment among the best {max(1 - rank, 0.01):.0%}."
    return None


def _quantile(values: list[float], share: float) -> float:
    """As `np.quantile`, but much quicker. Each waiting offer asks for every minute ahead."""
    return float(np.interp(share * (len(values) - 1), range(len(values)), sorted(values)))


def note_moment(taste: RewardState, margin: float, time: datetime, *, shown: bool) -> None:
    taste.margins = [*taste.margins, round(margin, 3)][-MAX_MARGINS:]
    if shown:
        note_shown(taste, time)


def note_shown(taste: RewardState, time: datetime) -> None:
    taste.shown = [*taste.shown, time][-MAX_SHOWN:]
