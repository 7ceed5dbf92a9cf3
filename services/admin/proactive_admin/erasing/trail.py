"""From a `forget` order to everything that it covers: activities, their copies, and offers."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from proactive_admin.erasing.history import Entry, text_of
from proactive_admin.erasing.offers import offer_ids, offers_in, step_keys
from proactive_admin.erasing.origins import Origins
from proactive_admin.erasing.phrases import Phrase, Phrases
from proactive_admin.erasing.scope import EARLIEST, LATEST, Scope
from proactive_agent.api import read_activity
from proactive_executor.api import reminders
from proactive_memory.api import entry_of
from proactive_schemas import Activity, Content, Control, Decision, Message, Offering

__all__ = ["EARLIEST", "LATEST", "JobText", "Trail"]

SHORT_STEM = 3
OPENING = 200
"""The characters by which a copy of an activity is known, since it may have been cut short."""


class JobText(NamedTuple):
    offer_id: str
    written: datetime
    text: str


class Trail:
    """It only grows, so what was erased in one round still leads to copies made meanwhile."""

    def __init__(self, order: Control, given: datetime) -> None:
        self.order, self.scope = order, Scope(order, given)
        self.named, self.since, self.until = self.scope.named, self.scope.since, self.scope.until
        self.activities: list[Activity] = []
        self.sources: set[str] = set()
        """The ids of the activities and the content that go."""
        self.offers: set[str] = set()
        self.proposals: set[str] = set()
        """Those that go with all their offers."""
        self.began = LATEST
        """When the first thing to forget happened. Nothing older can be a copy."""
        self._marks: set[tuple[datetime, str]] = set()
        """Each activity by its time and id, and by its time and text: a copy may lack either."""
        self._moments: set[datetime] = set()
        self._messages: set[str] = set()
        self._judged: set[str] = set()
        """Proposals that go. A judge was shown each, in whatever form its template gives."""
        self._known_offers: set[str] = set()
        self._titles: set[str] = set()
        self._own = Phrases()
        """What the forgotten activities show and no other does."""
        self._echoes = Phrases()
        """What may have a second source, and so counts only in what was sent to a model."""
        self._drawn = Phrases()
        """The same, for what was drawn from it. That may be older than all that is left."""
        self._first_taken = LATEST
        self._telling: frozenset[str] = frozenset()

    def copy(self) -> "Trail":
        """To try on part of the history, which may take too much."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, set | list | Phrases):
                setattr(twin, name, value.copy())
        return twin

    @property
    def ids(self) -> set[str]:
        """A message may go for holding one of these."""
        return self.sources | self.offers | self.proposals | self._messages | self._judged

    @property
    def phrases(self) -> list[Phrase]:
        """Or one of these, unless another activity has it too."""
        return [*self._own]

    @property
    def telling(self) -> list[str]:
        """How the words begin that were taken for the forgotten activities' alone."""
        return [stem[:-1] if len(stem) > SHORT_STEM else stem for stem in self._telling]

    @property
    def echoed(self) -> list[Phrase]:
        """A model call may go for holding one of these."""
        return [*self._echoes, *self._drawn]

    @property
    def activity_marks(self) -> set[Phrase]:
        """A copy of an activity holds one of these."""
        return {tuple(mark.split()) for _, mark in self._marks}

    def know(self, offer_ids: Iterable[str]) -> None:
        """The offers that the stream holds, where `follow` is not given all of it."""
        self._known_offers.update(offer_ids)

    def follow(
        self, entries: Sequence[Entry], activities: Iterable[Activity], jobs: Iterable[JobText]
    ) -> None:
        """Take in the messages, and the activities and jobs that are kept outside them."""
        self.scope.check_clocks(entries)
        others = {}
        for activity in (*_activities(entries), *activities):
            if self.has_activity(activity):
                self._take_activity(activity)
            else:
                others[activity.text, activity.app, activity.url, activity.project] = activity
        older = [e.text for e in entries if e.time < self.began and offer_ids(e.message)]
        elsewhere = {*map(_wording, others.values()), *older}
        for text in elsewhere:
            self._own.discard_found_in(text)
        origins = Origins(self.activities, elsewhere)
        for entry in entries:
            self._known_offers.update(offer_ids(entry.message))
            self._weigh(entry, origins)
        self._telling |= origins.relied_on
        self.offers.update(job.offer_id for job in jobs if self.quoted_by(job.written, job.text))
        rung = {reminders.offer_id(key) for key in step_keys(self.offers)}
        self.offers.update(rung & self._known_offers)
        # An offer's messages go together, whichever of them gave it away.
        for entry in entries:
            offers = [offer for offer in offers_in(entry.message) if offer.id in self.offers]
            self._titles.update(offer.title for offer in offers)
            if isinstance(entry.message, Offering) and offers == entry.message.offers:
                self.proposals.add(entry.message.id)
                self._take(entry.message)
            if isinstance(entry.message, Offering) and self.has(entry):
                self._judged.add(entry.message.id)
        self._echoes.add(self._titles)

    def has(self, entry: Entry) -> bool:
        message = entry.message
        if isinstance(message, Activity):
            return self.has_activity(message) or self.scope.covers(entry.time, entry.text)
        if isinstance(message, Content):  # a source of its own, and no copy of what it quotes
            filed = entry_of(message)
            is_in_app = bool(self.order.app and filed and self.scope.covers_entry(filed))
            is_named = is_in_app or self.scope.covers(entry.time, entry.text)
            return is_named or not self.sources.isdisjoint((message.id, message.cause))
        if entry.kind == "tick":
            return self.scope.covers(entry.time, "")
        if message is None:
            return self.shown_by(entry.time, entry.text)
        if message.id in self._messages or not self.offers.isdisjoint(offer_ids(message)):
            return True
        if isinstance(message, Control):
            return message.action != "forgotten" and self.shown_by(entry.time, entry.text)
        if message.cause in self.proposals:
            return True
        if isinstance(message, Offering) and any(map(self.has_activity, message.context)):
            return True  # its offers may stay: their notices carry them whole
        if isinstance(message, Decision):
            if message.service == "reward" and message.cause in self._judged:
                return True
            if message.cause in self._messages and message.code != "forgotten":
                return True
            if message.call and self._is_echo(entry.time, entry.text):
                return True
        if entry.kind in ("confirm", "result"):
            return self.quoted_by(entry.time, entry.text)
        return self.shown_by(entry.time, entry.text)

    def has_activity(self, activity: Activity) -> bool:
        return not self._marks.isdisjoint(_marks(activity)) or self.scope.covers_activity(activity)

    def shown_by(self, time: datetime | None, *texts: str | None) -> bool:
        if not texts and time in self._moments:
            return True
        text = "\n".join(filter(None, texts))
        return self.scope.covers(time, text) or (self._may_copy(time) and self._own.found_in(text))

    def quoted_by(self, time: datetime | None, *texts: str | None) -> bool:
        """`shown_by`, for finished work. It has other sources, so one word of a title is chance."""
        text = "\n".join(filter(None, texts))
        return self.scope.covers(time, text) or (self._may_copy(time) and self._own.quoted_in(text))

    def may_be_behind(self, offer_id: str, time: datetime) -> bool:
        untraceable = offer_id not in self._known_offers and time >= self.began
        in_time = self.scope.spans(time)
        return offer_id in self.offers or (in_time and (untraceable or not self.named))

    def echoes(self, title: str) -> bool:
        return any(whole.startswith(title.removesuffix("…")) for whole in self._titles)

    def add_echo(self, text: str) -> None:
        self._drawn.add([text])
        self.began = min(self.began, self.since)

    def _is_echo(self, time: datetime, text: str) -> bool:
        drawn = time >= self.began and self._drawn.found_in(text)
        return drawn or (time >= self._first_taken and self._echoes.found_in(text))

    def _note_beginning(self, stamp: datetime) -> None:
        self._first_taken = min(self._first_taken, self.scope.true_time(stamp))
        self.began = min(self.began, self._first_taken)

    def _may_copy(self, time: datetime | None) -> bool:
        return time is None or time >= self.began

    def _weigh(self, entry: Entry, origins: Origins) -> None:
        """Take what this message shows to be a source: itself, or an offer."""
        match entry.message:
            case Offering() as proposal if self.has(entry):
                self._weigh_offers(proposal, origins)
            case Activity() | Control() as message:
                if entry.action != "forget" and self.has(entry):
                    self._take(message)
            case Decision(offer_id=str(offer_id), call=call) if call and self.activities:
                if origins.shaped(call, partial(self._is_echo, entry.time)):
                    self.offers.add(offer_id)
            case Decision() | Offering() | None:  # a remark about an offer does not make it go
                pass
            case message if offer_ids(message):
                shows = self.quoted_by if entry.kind in ("confirm", "result") else self.shown_by
                if shows(entry.time, entry.text):
                    self._take(message)

    def _weigh_offers(self, proposal: Offering, origins: Origins) -> None:
        """Each by itself. A proposal may go for one of them, or for its context alone."""
        time = proposal.time
        rest = [activity for activity in proposal.context if not self.has_activity(activity)]
        said = proposal.purpose, proposal.thoughts
        in_view = rest != proposal.context or self.shown_by(time, *said)
        for offer in proposal.offers:
            if self.shown_by(time, text_of(offer.model_dump_json().encode())) or (
                in_view and origins.led_to(offer, proposal.proposer, rest)
            ):
                self.offers.add(offer.id)

    def _take(self, message: Message) -> None:
        self._messages.add(message.id)
        self.offers.update(offer_ids(message))
        self._note_beginning(message.time)
        if isinstance(message, Control):
            self._echoes.add([message.value])

    def _take_activity(self, activity: Activity) -> None:
        self.sources.add(activity.id)
        if self._marks.issuperset(_marks(activity)):
            return
        self.activities.append(activity)
        self._marks.update(_marks(activity))
        self._moments.add(activity.time)
        self._note_beginning(activity.time)
        if activity.source != "afk":
            self._own.add(_wording(activity).split("\n"))
            self._echoes.add([activity.text])


def _activities(entries: Sequence[Entry]) -> Iterator[Activity]:
    for entry in entries:
        if isinstance(entry.message, Activity):
            yield entry.message
        elif isinstance(entry.message, Offering):
            yield from entry.message.context


def _marks(activity: Activity) -> list[tuple[datetime, str]]:
    return [(activity.time, activity.id), (activity.time, activity.text[:OPENING])]


def _wording(activity: Activity) -> str:
    """A line for each of its texts, and for each name that the agent reads out of them."""
    deed, details = read_activity(activity), (activity.details or {}).values()
    texts = (
        *(activity.text, activity.app, activity.title, activity.url, activity.query),
        *(activity.project, activity.file, deed.subject, deed.site, deed.project),
        *(text for text in details if isinstance(text, str) and not text.isalpha()),
    )
    return "\n".join(filter(None, texts))
