"""What the agent stores about one person: what it has learned, and none of their history."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic import model_validator

from proactive_agent.bar import Needs
from proactive_agent.budget import Budget
from proactive_agent.outcomes import Outcomes
from proactive_agent.personas.book import Book
from proactive_agent.proposers.routines.following import Following
from proactive_runtime.caches import forgetful_cache
from proactive_runtime.state import State
from proactive_schemas import Control, Feedback, Message, derive_id
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.phrasing import shorten
from proactive_toolkit.steering import Steering

MAX_MARKS = 300
MAX_REJECTED = 5


class AgentState(State):
    v: int = 2
    steering: Steering = Steering()
    budget: Budget = Budget()
    needs: Needs = Needs()
    outcomes: Outcomes = Outcomes()
    personas: Book = Book()
    routines: Following = Following()
    episodes: list[str] = []
    """Fingerprints of what an offer has already been made about."""
    shown: list[str] = []
    """Fingerprints of the activities that the model has lately seen."""
    rejected: list[str] = []
    """The titles of the latest rejected offers."""
    undoable: dict[str, str] = {}
    """For those, the fingerprint of the title by that of the offer's id."""

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """Its timeline is left behind: those activities are in the stream."""
        if not isinstance(stored, dict) or not (stored.get("v") == 1 or "timeline" in stored):
            return stored
        pause = {"until": stored.get("paused_until")} if stored.get("paused") else None
        steering = {name: stored[name] for name in ("eagerness", "muted") if name in stored}
        return {**stored, "v": 2, "steering": {**steering, "pause": pause}}

    def apply(self, message: Message) -> None:
        self.steering.apply(message)
        match message:
            case Feedback(outcome="rejected" | "never"):
                title = shorten(message.offer.title, 120)
                self.rejected = _latest(self.rejected, [title], MAX_REJECTED)
                if message.outcome == "rejected":
                    self.undoable[_fingerprint(message.offer.id)] = _fingerprint(title)
                self.trim_undoable()
            case Control(action="undo", offer_id=str(offer_id)):
                undone = self.undoable.pop(_fingerprint(offer_id), None)
                if undone not in self.undoable.values():
                    self.rejected = [t for t in self.rejected if _fingerprint(t) != undone]
            case Control(action="exclude"):
                excluded = Excluded.by(message)
                self.rejected = [title for title in self.rejected if not excluded.found_in(title)]

    def trim_undoable(self) -> None:
        """A title that has gone leaves no fingerprint."""
        left = set(map(_fingerprint, self.rejected))
        pairs = [(offer, title) for offer, title in self.undoable.items() if title in left]
        self.undoable = dict(pairs[-4 * MAX_REJECTED :])

    def is_new(self, marks: Iterable[str]) -> bool:
        return set(map(_fingerprint, marks)).isdisjoint(self.episodes)

    def claim_episode(self, marks: Iterable[str], covered: Iterable[str]) -> bool:
        """Whether it is new. An episode that goes on keeps its newer marks too, and stays one."""
        prints = [_fingerprint(mark) for mark in marks]
        is_new = set(self.episodes).isdisjoint(prints)
        prints += map(_fingerprint, covered)
        # Marks that are in no danger of being dropped stay put, which spares a write.
        if not set(self.episodes[-MAX_MARKS // 2 :]).issuperset(prints):
            self.episodes = _latest(self.episodes, prints, MAX_MARKS)
        return is_new

    def was_shown(self, text: str, now: datetime) -> bool:
        return _fingerprint(f"{now.date()} {text}") in self.shown

    def note_shown(self, texts: Iterable[str], now: datetime) -> None:
        prints = [_fingerprint(f"{now.date()} {text}") for text in texts]
        self.shown = _latest(self.shown, prints, MAX_MARKS // 5)


@forgetful_cache(256)
def _fingerprint(text: str) -> str:
    return derive_id(text.casefold())[:10]


def _latest(old: list[str], new: list[str], most: int) -> list[str]:
    latest = dict.fromkeys(new)
    return [*[item for item in old if item not in latest], *latest][-most:]
