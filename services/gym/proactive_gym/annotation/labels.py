"""From ballots to rows in ProactiveBench's reward-data format."""

from collections.abc import Iterator, Sequence
from typing import Any

from proactive_gym.annotation.sheet import Ballot, Question

Votes = list[bool]
"""One for each annotator who answered."""

_CATEGORIES = {
    (True, True): "Correct-Detection (CD)",
    (True, False): "False-Alarm (FA)",
    (False, True): "Correct-Rejection (CR)",
    (False, False): "Missed-Need (MN)",
}
"""By whether there was an offer, and whether that was right."""


def votes_on(question: Question, ballots: Sequence[Ballot]) -> list[Votes]:
    """For each candidate."""
    name = question.id
    answers = [ballot.answers[name] for ballot in ballots if name in ballot.answers]
    return [[candidate.id in ticked for ticked in answers] for candidate in question.candidates]


def rejected_all(votes: Sequence[Votes]) -> Votes:
    return [not any(ticks) for ticks in zip(*votes, strict=True)]


def rows_of(question: Question, ballots: Sequence[Ballot], quorum: int) -> Iterator[dict[str, Any]]:
    """A row for each candidate that has a majority either way, and one for silence."""
    votes = votes_on(question, ballots)
    if len(votes[0]) < quorum:
        return
    help_needed = any(map(all, votes))

    def row(offer: str | None, valid: bool, annotation: Votes) -> dict[str, Any]:
        return {
            "obs": [{"time": str(e.time.timestamp()), "event": e.text} for e in question.events],
            "pred_task": offer,
            "valid": valid,
            "help_needed": help_needed,
            "annotation": annotation,
            "category": _CATEGORIES[offer is not None, valid],
        }

    for candidate, ticks in zip(question.candidates, votes, strict=True):
        if margin := ticks.count(True) - ticks.count(False):
            yield row(candidate.title, margin > 0, ticks)
    yield row(None, not help_needed, rejected_all(votes))
