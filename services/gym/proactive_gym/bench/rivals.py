"""Two plain ways of speaking less, which learning has to beat."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

from proactive_gym.simulation.world import World
from proactive_schemas import Control, Feedback, Message, Proposal, Verdict, derive_id


def mute_rejected(message: Message) -> list[Message]:
    """Every rejected kind is muted for good."""
    if not (isinstance(message, Feedback) and message.outcome == "rejected"):
        return []
    return [Control(action="mute", value=message.offer.kind, **_in_answer_to(message))]


class Timer:
    """In place of reward: each ring lets the agent's next proposal through.

    It rings at even intervals, as often each day as the person was spoken to in `matched`.
    """

    def __init__(self, matched: World) -> None:
        self._rings = deque(_rings(matched))

    def __call__(self, message: Message) -> list[Message]:
        if not isinstance(message, Proposal):
            return []
        rung = bool(self._rings) and self._rings[0] <= message.time
        if rung:
            self._rings.popleft()
        return [Verdict(show=rung, offer=message.offers[0], **_in_answer_to(message))]


def _rings(world: World) -> Iterator[datetime]:
    for day, tasks in groupby(world.tasks, lambda task: task.day):
        first, *_, last = (task.began for task in tasks)
        offers = sum(offer.day == day for offer in world.offers)
        yield from (first + (last - first) * ring / offers for ring in range(offers))


def _in_answer_to(message: Message) -> dict[str, Any]:
    identity = derive_id("rival", message.id)
    return {"id": identity, "user": message.user, "time": message.time, "cause": message.id}
