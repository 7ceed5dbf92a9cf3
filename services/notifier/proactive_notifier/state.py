"""What the notifier remembers about one person."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field, model_validator

from proactive_notifier.attention import Attention
from proactive_runtime.state import State
from proactive_schemas import Message, Offer
from proactive_toolkit.steering import Steering, switch_of

MAX_WAITING = 50
MAX_WAITING_BYTES = 90_000
MAX_REMEMBERED = 200

Busy = Literal["microphone", "do_not_disturb"]


class Held(BaseModel):
    """An offer that waits for a good moment."""

    offer: Offer
    proposal_id: str | None = None
    stale_at: datetime
    requested: bool = False
    p_accept: float = 0
    waits: bool = False
    """Reward's pacing holds it: until `not_before`, or without that for good."""
    not_before: datetime | None = None
    told: str | None = None
    """The code of the last decision published about it, so that each reason is given once."""


class Shown(BaseModel):
    """A toast that nobody has answered."""

    offer: Offer
    proposal_id: str | None = None
    raised: datetime
    run: str | None
    """The process that shows it, or None once it has stayed up for its whole time."""
    witnessed: bool = False
    """The person is known to have been at the desktop for it."""


class NotifierState(State):
    v: int = 2
    now: datetime | None = None
    attention: Attention | None = None
    busy: Busy | None = None
    """What the system said at the last message, if an offer was waiting."""
    steering: Steering = Field(default_factory=Steering)
    held: list[Held] = Field(default_factory=list)
    shown: list[Shown] = Field(default_factory=list)
    considered: list[str] = Field(default_factory=list)
    """Recent offers' ids, so that a repeated verdict raises nothing."""
    beyond_desktop: list[str] = Field(default_factory=list)
    """Recent proposals whose moment came from another source, which being away does not hold."""
    from_content: list[str] = Field(default_factory=list)
    """Recent proposals that hold content. A verdict of 0.1.0's reward no longer says so."""

    @model_validator(mode="before")
    @classmethod
    def _from_v1(cls, stored: Any) -> Any:
        if not isinstance(stored, dict) or stored.get("v", 1) != 1:
            return stored
        pause = {"until": stored.get("paused_until")} if stored.get("paused") else None
        return {"steering": {"pause": pause}, **stored, "v": 2}

    def obey(self, message: Message) -> None:
        """Exclusions can name private things, so they are not copied to where nothing uses them."""
        if (switch := switch_of(message)) and switch.what in ("pause", "mute"):
            self.steering.apply(message)


def remember(ids: list[str], new: str, most: int = MAX_REMEMBERED) -> None:
    ids.append(new)
    del ids[:-most]


def overfull(waiting: list[Held] | list[Shown]) -> bool:
    """Whether the state has outgrown its share of a KV entry. One offer always fits."""
    size = sum(len(entry.model_dump_json().encode()) for entry in waiting)
    return len(waiting) > MAX_WAITING or (len(waiting) > 1 and size > MAX_WAITING_BYTES)
