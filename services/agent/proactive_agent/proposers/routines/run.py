"""One pass through one routine: the step in hand, and what was handed to the agent."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from proactive_agent.deed import Deed
from proactive_toolkit.cost import GAP

OFFER_LASTS = timedelta(minutes=30)
RESULT_DUE = timedelta(minutes=90)
"""Longer than a plan may wait for consent. A step whose result is lost goes back to the person."""
OFFER_GAP = GAP + timedelta(minutes=1)
"""Just over the reward service's own gap, within which it would only refuse."""
TRIES = 4
MAX_TAKEN = 30
"""Of more activities than these, a run keeps only the last for each step."""

_State = Literal["offered", "unshown", "accepted", "done", "left"]
_STATE_AFTER: dict[str, _State] = {
    "unshown": "unshown",
    "unseen": "unshown",
    "accepted": "accepted",
    "done": "done",
}


class Handover(BaseModel):
    state: _State = "offered"
    """`unshown` may be offered again. `left` is for the person: they declined it, or it failed."""
    time: datetime
    offers: list[str] = []
    """Any of them can still be accepted from the inbox. The one last heard of comes last."""

    def is_open(self, now: datetime) -> bool:
        limit = {"offered": OFFER_LASTS, "accepted": RESULT_DUE}.get(self.state)
        return limit is not None and abs(now - self.time) < limit

    def settle(self, offer_id: str, outcome: str, now: datetime) -> bool:
        """Take in a verdict, an answer or a result. Whether it changed anything."""
        state = _STATE_AFTER.get(outcome, "left")
        waiting = self.state == "offered" and offer_id == self.offers[-1]
        if self.state == "done" or not (waiting or outcome in ("accepted", "done", "failed")):
            return False
        self.state, self.time = state, now
        self.offers.sort(key=lambda id: id == offer_id)
        return True

    @property
    def may_be_offered(self) -> bool:
        return self.state == "unshown" and len(self.offers) < TRIES


class Taken(BaseModel):
    """An activity that is taken for a step. Its words are only in the stream."""

    activity: str
    time: datetime
    step: str


class Run(BaseModel):
    seen: datetime
    """When one of its steps was last seen."""
    stage: Literal["suspected", "under_way", "finished", "dismissed"] = "suspected"
    current: str | None = None
    in_front: bool = False
    """The latest activity was the current step."""
    began_current: datetime
    project: str = ""
    file: str = ""
    handovers: dict[str, Handover] = {}
    """By step."""
    offered: datetime | None = None
    taken: list[Taken] = []
    """Oldest first."""
    settled: dict[str, str] = {}
    """By activity: the step that the person or the model has said it was, or "" for none."""
    vouched: datetime | None = None
    """When the person last named one of its steps. Those that they leave uncorrected teach too."""
    captions: list[Taken] = []
    """The latest captions that were taken for its steps."""
    evidence: dict[str, float] = {}
    """By step: how well a caption has fitted it. A sum of 1 rules out some other procedure."""

    @property
    def activities(self) -> set[str]:
        return {each.activity for each in self.taken}

    def reach(self, step: str, time: datetime, in_front: bool) -> None:
        if self.current != step:
            self.current, self.began_current = step, time
        self.seen, self.in_front = time, in_front

    def note(self, deed: Deed) -> None:
        self.project = self.project or deed.project or ""
        self.file = self.file or deed.activity.file or ""

    def settle(self, activity: str, step: str) -> None:
        self.settled = dict([*self.settled.items(), (activity, step)][-MAX_TAKEN:])

    @property
    def by_agent(self) -> list[str]:
        return [step for step, handover in self.handovers.items() if handover.state == "done"]

    def open_steps(self, now: datetime) -> list[str]:
        return [step for step, handover in self.handovers.items() if handover.is_open(now)]

    def may_offer(self, step: str) -> bool:
        return step not in self.handovers or self.handovers[step].may_be_offered

    def hand_over(self, step: str, offer_id: str, now: datetime) -> None:
        earlier = self.handovers[step].offers if step in self.handovers else []
        self.handovers[step] = Handover(time=now, offers=[*earlier, offer_id])
        self.offered = now
