"""How far the annotators agree, and whose candidates they accept."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from proactive_gym.annotation.labels import Votes, rejected_all, votes_on
from proactive_gym.annotation.sheet import Ballot, Question


@dataclass(frozen=True)
class Agreement:
    compared: int
    """How many things at least two people judged."""
    observed: float | None
    """The share of pairs of votes on one thing that are the same."""
    alpha: float | None
    """Krippendorff's: 1 is full agreement and 0 is chance. Undefined if no vote ever differs."""


@dataclass(frozen=True)
class Acceptance:
    votes: int
    accepted: float


@dataclass(frozen=True)
class Summary:
    moments: int
    answered: dict[str, int]
    """By annotator."""
    offers: Agreement
    silence: Agreement
    """On whether to reject them all."""
    proposers: dict[str, Acceptance]


def summarise(questions: Sequence[Question], ballots: Sequence[Ballot]) -> Summary:
    votes = [votes_on(question, ballots) for question in questions]
    by_proposer: dict[str, Votes] = defaultdict(list)
    for question, each in zip(questions, votes, strict=True):
        for candidate, ticks in zip(question.candidates, each, strict=True):
            by_proposer[candidate.proposer] += ticks
    asked = {question.id for question in questions}
    return Summary(
        moments=len(questions),
        answered={ballot.annotator: len(asked & ballot.answers.keys()) for ballot in ballots},
        offers=agreement([ticks for each in votes for ticks in each]),
        silence=agreement([rejected_all(each) for each in votes]),
        proposers={
            name: Acceptance(len(ticks), fmean(ticks))
            for name, ticks in sorted(by_proposer.items())
            if ticks
        },
    )


def agreement(things: Sequence[Votes]) -> Agreement:
    """Alpha, unlike kappa, takes any number of annotators who need not all answer everything."""
    shared = [votes for votes in things if len(votes) > 1]
    if not shared:
        return Agreement(0, None, None)
    pooled = [vote for votes in shared for vote in votes]
    differing = fmean(map(_differing, shared), weights=[len(votes) for votes in shared])
    by_chance = _differing(pooled)
    return Agreement(len(shared), 1 - differing, 1 - differing / by_chance if by_chance else None)


def _differing(votes: Votes) -> float:
    """The chance that two of the votes differ."""
    return 2 * votes.count(True) * votes.count(False) / (len(votes) * (len(votes) - 1))
