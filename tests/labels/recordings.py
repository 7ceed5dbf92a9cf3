"""Small recordings and labellings of our own."""

import json
from datetime import UTC, datetime, timedelta

from proactive_gym.annotation.sheet import Ballot, Candidate, Event, Question
from proactive_schemas import Activity, Feedback, Offer, Proposal, subject

START = datetime(2026, 3, 11, 9, tzinfo=UTC)


def activity(text, minute=0):
    return Activity(source="window", text=text, time=START + timedelta(minutes=minute))


def proposed(context, *titles, **fields):
    offers = [Offer(title=title, body="It is short. It goes to your model.") for title in titles]
    return Proposal(offers=offers, context=context, time=context[-1].time, **fields)


def answered(proposal, at, outcome):
    return Feedback(offer=proposal.offers[at], outcome=outcome, proposal_id=proposal.id)


def write_tap(path, messages):
    entries = (
        {"subject": subject(m.KIND, m.user), "data": m.model_dump(mode="json", exclude_none=True)}
        for m in messages
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    return path


def write_trace(path, topics):
    """In ProactiveBench's format: a short sitting on each topic, an hour apart."""
    steps = [
        {"observation": {"time": str(START.timestamp() + 3600 * hour + 60 * at), "event": text}}
        for hour, topic in enumerate(topics)
        for at, text in enumerate((f"Searched for '{topic}'", f"Read 'A guide to {topic}'"))
    ]
    path.write_text(json.dumps(steps))
    return path


def question(*titles):
    return Question(
        trace="day",
        events=[Event(time=START, text="Edited report.md")],
        candidates=[Candidate(title=title, proposer="template") for title in titles],
    )


def ballots(asked, *ticks):
    """`ballots(question("a", "b"), "ab", "")`: one ticks both, and one rejects all."""
    return [
        Ballot(
            annotator=f"annotator {number}",
            answers={asked.id: [each.id for each in asked.candidates if each.title in titles]},
        )
        for number, titles in enumerate(ticks)
    ]
