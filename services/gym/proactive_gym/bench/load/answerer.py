"""In place of each desktop's notifier and its person, so that the replicas get feedback."""

import itertools
from collections.abc import Iterator
from datetime import UTC, datetime

from nats.aio.msg import Msg

from proactive_runtime.bus import Bus
from proactive_schemas import Feedback, Message, Notice, Result, Verdict, subject

OUTCOMES = ("accepted", "rejected", "ignored")


async def answer_verdicts(bus: Bus) -> None:
    """Every offer that reward keeps is shown and answered at once, with each outcome in turn."""
    outcomes = itertools.cycle(OUTCOMES)

    async def answer(raw: Msg) -> None:
        if (verdict := Verdict.model_validate_json(raw.data)).kept:
            for message in _answers(verdict, next(outcomes)):
                await bus.publish(message)

    await bus.nats.subscribe(subject("verdict", "*"), cb=answer)
    await bus.nats.flush()


def _answers(verdict: Verdict, outcome: str) -> Iterator[Message]:
    assert verdict.offer
    stamp = {"user": verdict.user, "time": datetime.now(UTC), "cause": verdict.id}
    shown = stamp | {"offer": verdict.offer, "proposal_id": verdict.cause}
    yield Notice.model_validate(shown | {"channel": "toast"})
    yield Feedback.model_validate(shown | {"outcome": outcome})
    if outcome == "accepted":
        done = {"offer_id": verdict.offer.id, "ok": True, "title": verdict.offer.title}
        yield Result.model_validate(stamp | done)
