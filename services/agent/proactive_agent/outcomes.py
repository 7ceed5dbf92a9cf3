"""What came of the latest offers and model calls, which tells whether another call is of use."""

from datetime import datetime, timedelta
from itertools import takewhile

from pydantic import BaseModel

from proactive_schemas import Control, Eagerness, Feedback, Message, Offer, Outcome, Verdict
from proactive_toolkit.cost import miss_cost

MAX_OFFERED = 8
GROWTH = 3
MOST_MISSES = 3
"""With the usual `agent.call_gap`, calls that miss are followed by 6, 18 and then 54 minutes."""
MOST_UNWANTED = 3
"""Offers that were not wanted are followed by 54 minutes, 2.7 hours and then 8."""
FADES = timedelta(hours=12)
"""Also the longest wait, since a long `agent.call_gap` would grow to days."""
LATELY = timedelta(hours=3)
"""For about so long, an offer raises what reward asks of the next."""
ROOM_IF_ACCEPTED = {True: 0.5, False: 1.5}
"""What a recent offer takes of the offers that the hour's calls could pay for."""


class Offered(BaseModel):
    id: str
    time: datetime
    """That of the activity which it answered."""
    answer: Outcome | None = None

    @property
    def is_refused(self) -> bool:
        return self.answer in ("rejected", "never")


class Outcomes(BaseModel):
    """Ids and times only. What an offer was about is looked up in the history."""

    offered: list[Offered] = []
    """The latest unasked offers that reward let through, from any proposer."""
    asked: datetime | None = None
    """When the model was last asked what might help."""
    missed: bool = False
    """That call has given nothing that was wanted."""
    earlier_misses: int = 0
    """Those before it, since an offer of the model's was last accepted."""

    def note_call(self, now: datetime, *, missed: bool) -> None:
        recent = self.asked is not None and abs(now - self.asked) < FADES
        self.earlier_misses = min(self.earlier_misses + self.missed, MOST_MISSES) if recent else 0
        self.asked, self.missed = now, missed

    def hear(self, message: Message) -> None:
        match message:
            case Verdict(requested=False, kept=True, offer=Offer(id=offer_id)):
                if all(each.id != offer_id for each in self.offered):
                    made = Offered(id=offer_id, time=message.time)
                    self.offered = [*self.offered, made][-MAX_OFFERED:]
                self.missed &= message.time != self.asked
            case Verdict(requested=False) if message.time == self.asked:
                self.missed = all(each.time != self.asked for each in self.offered)
            case Feedback(offer=offer, outcome=outcome) if outcome != "unseen":
                self._answer(offer.id, outcome)
            case Control(action="undo", offer_id=str(offer_id)):
                self._answer(offer_id, None)

    def _answer(self, offer_id: str, outcome: Outcome | None) -> None:
        for offered in self.offered:
            if offered.id == offer_id:
                offered.answer = outcome
                if offered.time == self.asked:
                    self.missed = outcome not in (None, "accepted")
                    self.earlier_misses *= outcome != "accepted"

    def wait_left(self, now: datetime, call_gap: float) -> float:
        """The seconds until the model is worth asking again."""
        if not (self.missed and self.asked):
            return 0
        steps = min(self.earlier_misses + 1, MOST_MISSES)
        if unwanted := self._unwanted_in_a_row(now):  # reward rests, and would show nothing
            steps = MOST_MISSES + min(unwanted, MOST_UNWANTED) - 1
        wait: float = min(call_gap * GROWTH**steps, FADES.total_seconds())
        return max(0, wait - abs(now - self.asked).total_seconds())

    def _unwanted_in_a_row(self, now: datetime) -> int:
        answers = [e.answer for e in self.offered if e.answer and abs(now - e.time) < FADES]
        return len([*takewhile(lambda answer: answer != "accepted", reversed(answers))])

    def awaits_answer(self, now: datetime, lasts: timedelta) -> bool:
        """The latest call gave an offer, which is still before the person."""
        open_ones = (each for each in self.offered if not each.answer)
        return any(each.time == self.asked and abs(now - each.time) < lasts for each in open_ones)

    def room_taken(self, now: datetime, eagerness: Eagerness) -> float:
        """By anybody's recent offers, since reward would ration another. Eager, they take half."""
        lately = (each for each in self.offered if abs(now - each.time) <= LATELY)
        taken = sum(ROOM_IF_ACCEPTED[each.answer == "accepted"] for each in lately)
        return taken * miss_cost("balanced") / miss_cost(eagerness)
