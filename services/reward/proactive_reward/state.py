"""What reward knows about one person. It holds no text, so it can outlive the activity."""

import base64
from datetime import datetime, timedelta

import numpy as np
from pydantic import BaseModel

from proactive_runtime.state import State
from proactive_schemas import Eagerness, Message, MutedKind, Outcome, TasteSummary
from proactive_toolkit.encoder import Floats
from proactive_toolkit.encoder_identity import SHIPPED_IDENTITY, same_encoder
from proactive_toolkit.steering import Steering, kind_key, switch_of

CLOCK_SLACK = timedelta(days=1)
"""A stored time further ahead of now than this came from a wrong clock, and is disregarded."""


def share_left(age: timedelta, half_life: timedelta) -> float:
    """Nothing is left of what lies in the future: the clock has been set back since."""
    return 0.0 if age < -CLOCK_SLACK else float(0.5 ** max(0.0, age / half_life))


class Fading(BaseModel):
    """An amount that halves with time."""

    amount: float = 0.0
    at: datetime | None = None

    def now(self, time: datetime, half_life: timedelta) -> float:
        return self.amount * share_left(time - self.at, half_life) if self.at else 0.0

    def plus(self, amount: float, time: datetime, half_life: timedelta) -> "Fading":
        return Fading(amount=self.now(time, half_life) + amount, at=time)

    def less(self, amount: float, added: datetime, half_life: timedelta) -> "Fading":
        if self.at is None:
            return self
        rest = self.amount - Fading(amount=amount, at=added).now(self.at, half_life)
        # The time at which it was added is not always known exactly, so a sliver would be left.
        return Fading(amount=rest, at=self.at) if rest > 0.05 else Fading()


class KindTaste(BaseModel):
    liked: Fading = Fading()
    disliked: Fading = Fading()
    strikes: float = 0.0
    """Rejections since the last acceptance. Each whole one doubles the muting."""
    muted_at: datetime | None = None
    muted_until: datetime | None = None
    never: bool = False

    def is_muted(self, time: datetime) -> bool:
        if self.never or self.muted_at is None or self.muted_until is None:
            return self.never
        return self.muted_at - CLOCK_SLACK <= time < self.muted_until


class Fingerprint(BaseModel):
    """Short hashes, by which a finding is known again."""

    words: str
    sources: list[str] = []
    place: str | None = None


class Lesson(BaseModel):
    """What the answers to one offer were held against its kind, so that it can be taken back."""

    time: datetime
    dislike: float = 0.0
    strikes: float = 0.0


class Waiting(BaseModel):
    """A good finding that pacing holds back."""

    id: str
    kind: str
    margin: float
    since: datetime
    until: datetime
    turn: datetime | None = None
    """When the notifier may show it. None if that would be too late."""


class PastOffer(BaseModel):
    id: str
    kind: str
    time: datetime
    meaning: str
    """The title's vector, as `pack` stores it."""
    set_aside: str | None = None
    """The identity of the encoder that made `meaning`, while another is in use."""
    outcome: Outcome | None = None
    weight: float = 1.0
    lesson: Lesson | None = None
    """0.1.0 kept none."""
    requested: bool = False
    found: Fingerprint | None = None
    particulars: dict[str, str] | None = None
    """Hashes of its arguments, if it was about something sensed."""
    advice: str | None = None
    """A hash of its topic, if it gave standing advice."""

    @property
    def answered(self) -> datetime:
        return self.lesson.time if self.lesson else self.time

    def closeness(self, meaning: Floats) -> float:
        """The cosine of the two titles, or 0 if another encoder read this one."""
        return 0.0 if self.set_aside else float(unpack(self.meaning) @ meaning)


class RewardState(State):
    eagerness: Eagerness | None = None
    """Chosen while running, in place of the setting."""
    kinds: dict[str, KindTaste] = {}
    past: list[PastOffer] = []
    """Offers passed on or answered, oldest first."""
    shown: list[datetime] = []
    """When the latest unrequested offers were passed on."""
    fatigue: Fading = Fading()
    """Unwanted offers of any kind."""
    rested: bool = False
    """The latest answer was Accept, which ends a rest."""
    waiting: list[Waiting] = []
    margins: list[float] = []
    """By how much the latest worthwhile moments cleared the cost rule, in log-odds."""
    model_calls: list[datetime] = []
    """When a language model was last asked to judge."""
    encoder: str | None = None
    """The identity of the encoder in use, once it has been another than the shipped one."""

    def take_up(self, encoder: str) -> None:
        """No title is kept to encode again, so another encoder's vectors wait for its return."""
        before = self.encoder or SHIPPED_IDENTITY
        if same_encoder(before, encoder):
            return
        self.encoder = encoder
        for past in self.past:
            maker = past.set_aside or before
            past.set_aside = None if same_encoder(maker, encoder) else maker

    @property
    def steering(self) -> Steering:
        """A copy of reward's part of it, which is stored as `eagerness` and each kind's `never`."""
        muted = [name for name, kind in self.kinds.items() if kind.never]
        return Steering(eagerness=self.eagerness, muted=muted)

    def past_offer(self, offer_id: str | None) -> PastOffer | None:
        return next((past for past in self.past if past.id == offer_id), None)

    def obey(self, message: Message) -> None:
        if (switch := switch_of(message)) is None:
            return
        steering = self.steering
        steering.apply(message)
        self.eagerness = steering.eagerness
        for name in [*self.kinds, *steering.muted]:
            self.kinds.setdefault(name, KindTaste()).never = name in steering.muted
        if switch.what == "mute" and not steering.is_muted(switch.name):
            self._start_afresh(switch.name)

    def _start_afresh(self, key: str) -> None:
        """Unmuting also ends a rest, and forgives the refusals that led to it."""
        self.kinds = {name: kind for name, kind in self.kinds.items() if kind_key(name) != key}
        for past in self.past:
            if kind_key(past.kind) == key and past.outcome != "accepted":
                past.outcome = past.lesson = None

    def summary(self, time: datetime, setting: Eagerness) -> TasteSummary:
        return TasteSummary(
            eagerness=self.steering.eagerness_or(setting),
            muted=[
                MutedKind(kind=name, until=None if kind.never else kind.muted_until)
                for name, kind in sorted(self.kinds.items())
                if kind.is_muted(time)
            ],
        )


def pack(vector: Floats) -> str:
    """A byte for each number keeps similarities true to about 0.01."""
    scaled = np.round(vector * 127 / np.abs(vector).max()).astype(np.int8)
    return base64.b64encode(scaled.tobytes()).decode()


def unpack(meaning: str) -> Floats:
    vector = np.frombuffer(base64.b64decode(meaning), dtype=np.int8).astype(np.float32)
    return np.asarray(vector / np.linalg.norm(vector), dtype=np.float32)
