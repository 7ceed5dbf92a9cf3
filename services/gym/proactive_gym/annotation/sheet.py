"""What annotators are asked, and what each has answered."""

import random
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from proactive_schemas import derive_id

MAX_CANDIDATES = 5
MAX_NAME = 60


class Event(BaseModel):
    time: datetime
    text: str


class Candidate(BaseModel):
    title: str
    """All that is shown, since it is all that a reward row holds."""
    proposer: str

    @property
    def id(self) -> str:
        return derive_id(self.title)


class Question(BaseModel):
    trace: str
    events: list[Event] = Field(min_length=1)
    candidates: list[Candidate] = Field(min_length=1, max_length=MAX_CANDIDATES)

    @property
    def id(self) -> str:
        return derive_id(self.events[-1].time.timestamp(), self.events[-1].text, self.trace)

    def shuffled_for(self, annotator: str) -> list[Candidate]:
        """Each annotator has an order of their own, and keeps it on reloading."""
        dice = random.Random(f"{self.id} {annotator.casefold()}")
        return dice.sample(self.candidates, len(self.candidates))


class Sheet(BaseModel):
    v: Literal[1] = 1
    recordings: str
    """A digest of the files that the questions come from."""
    questions: list[Question] = Field(min_length=1)


class Ballot(BaseModel):
    v: Literal[1] = 1
    annotator: str = Field(min_length=1, max_length=MAX_NAME)
    answers: dict[str, list[str]] = {}
    """For each question answered, the candidates ticked. None ticked rejects them all."""
