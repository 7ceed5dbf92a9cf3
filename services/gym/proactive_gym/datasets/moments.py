"""Labelled moments: what a person had been doing, and what people thought of each offer."""

from dataclasses import dataclass, field

from proactive_schemas import Activity, derive_id


@dataclass(frozen=True)
class LabelledOffer:
    title: str
    accepted: bool
    votes: float
    """The share of those asked who accepted it."""


@dataclass
class Moment:
    trace: str
    """Moments of one trace are alike, so they are held out together."""
    context: list[Activity]
    help_needed: bool | None
    offers: list[LabelledOffer] = field(default_factory=list)
    weight: float = 1.0
    """How much its labels count in training."""

    @property
    def fingerprint(self) -> str:
        """Lets a model record what it was trained on without holding the text."""
        events = [(activity.time.timestamp(), activity.text) for activity in self.context]
        return derive_id(events, self.help_needed, sorted(map(repr, self.offers)))[:10]
