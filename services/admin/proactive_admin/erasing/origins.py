"""Whether an offer came of the forgotten activities, or was only made while they were recent.

A quotation settles it. This is for the rest: a skill may pick words out of a search, and a model
may put what it saw into words of its own.

An offer that stays loses its copy of the activity. A model's or another program's offer stays only
if it is plainly about the rest of its context.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from proactive_admin.erasing.history import text_of
from proactive_agent.api import read_activity
from proactive_schemas import Activity, ModelCall, Offer
from proactive_toolkit.words import keywords


class Origins:
    def __init__(self, forgotten: Iterable[Activity], other_texts: Iterable[str]) -> None:
        self._forgotten, self._other_texts = forgotten, other_texts
        self.relied_on: frozenset[str] = frozenset()
        """The words that were taken to be the forgotten activities' alone, if that was asked."""

    def led_to(self, offer: Offer, proposer: str | None, rest: Sequence[Activity]) -> bool:
        """For an offer whose proposal shows something forgotten. `rest` is its other context."""
        if not rest:
            return True
        if offer.kind.startswith("routine:"):  # its words are the routine's author's
            return False
        title = keywords(offer.title)
        args = text_of(json.dumps([step.args for step in offer.plan]).encode())
        if not self._telling.isdisjoint(title | keywords(args)):
            return True
        if (proposer or "").startswith("skill:"):
            return False
        # Other words may mean the same thing, so it stays only if it is plainly about the rest.
        about_the_rest = title & (_topics(rest) - self._topics)
        return not (about_the_rest and self._telling.isdisjoint(keywords(offer.body)))

    def shaped(self, call: ModelCall, is_forgotten: Callable[[str], bool]) -> bool:
        """Whether a model's reply has a word that only the forgotten lines can have given it."""
        lines = [line for message in call.sent for line in message.get("content", "").splitlines()]
        rest = [line for line in lines if not is_forgotten(line)]
        if len(rest) == len(lines):
            return False
        return bool((keywords(call.reply) & self._telling).difference(*map(keywords, rest)))

    @cached_property
    def _topics(self) -> frozenset[str]:
        return _topics(self._forgotten)

    @cached_property
    def _telling(self) -> frozenset[str]:
        """The words that the forgotten activities have, and nothing else has."""
        self.relied_on = self._topics.difference(*map(keywords, self._other_texts))
        return self.relied_on


def _topics(activities: Iterable[Activity]) -> frozenset[str]:
    texts = set()
    for activity in activities:
        deed = read_activity(activity)
        texts |= {deed.subject or activity.title or activity.text, deed.project or "", deed.site}
    return frozenset().union(*map(keywords, texts))
