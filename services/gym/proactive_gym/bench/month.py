"""A made-up month on the bus, as large as a busy person's. Only its size and shape matter."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta

from proactive_schemas import (
    Activity,
    Decision,
    Feedback,
    Message,
    ModelCall,
    Notice,
    Offer,
    Outcome,
    Result,
    Tick,
    Verdict,
)

ACTIVITIES_A_DAY = 680
WORKING_DAY = timedelta(hours=8)
OUTCOMES: tuple[Outcome, ...] = ("accepted", "rejected", "ignored")
SENTENCE = "The parser reads one line at a time, and keeps its place in a small stack. "
RESULT = f"## Findings\n\n{SENTENCE * 4}\n\n" + f"- {SENTENCE}[1](https://example.org)\n" * 30


def working_days(user: str, days: int, end: datetime) -> Iterator[list[Message]]:
    chance = random.Random(0)
    for back in reversed(range(days)):
        start = end - timedelta(days=back) - WORKING_DAY
        times = (start + WORKING_DAY * n / ACTIVITIES_A_DAY for n in range(ACTIVITIES_A_DAY))
        yield [
            message.model_copy(update={"user": user, "time": time})
            for time in times
            for message in _moment(chance)
        ]


def _moment(chance: random.Random) -> Iterator[Message]:
    yield Activity(source="editor", text=f"Edited part_{chance.randrange(99)}.py in project x")
    if chance.random() < 0.7:
        yield Tick()
    if chance.random() < 0.4:
        yield Decision(reason="No sign that you need help.", scores={"p_need": chance.random()})
    if chance.random() < 0.06:
        sent = [{"role": "user", "content": SENTENCE * 50}]
        call = ModelCall(endpoint="local", model="m", sent=sent, prompt_tokens=900, cost=0.002)
        yield Decision(call=call)
        yield from _offer(chance)


def _offer(chance: random.Random) -> Iterator[Message]:
    offer = Offer(title="Summarise the pages on parsing", body=SENTENCE * 2)
    show = chance.random() < 0.3
    yield Verdict(show=show, offer=offer, p_accept=chance.random(), reason="As scored.")
    if show:
        outcome = chance.choice(OUTCOMES)
        yield Notice(offer=offer, channel="toast")
        yield Feedback(offer=offer, outcome=outcome)
        if outcome == "accepted":
            yield Result(offer_id=offer.id, ok=True, text=f"{RESULT}\n{offer.id}")
