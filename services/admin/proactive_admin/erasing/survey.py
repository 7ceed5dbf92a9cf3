"""Going through all that is kept of one user, for what an order takes. It erases nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from proactive_admin.erasing import files, states
from proactive_admin.erasing.candidates import Candidates
from proactive_admin.erasing.disclosed import without_ids
from proactive_admin.erasing.findings import Findings
from proactive_admin.erasing.history import Entry, History, text_of
from proactive_admin.erasing.keys import Keys, Stored
from proactive_admin.erasing.losses import MUTED, UNDER_WAY, losses
from proactive_admin.erasing.offers import offers_in
from proactive_admin.erasing.remembered import Memories, Remembered
from proactive_admin.erasing.sent_files import SENT_KEYS, withheld
from proactive_admin.erasing.sourced import follow_sources
from proactive_admin.erasing.standing import restated, standing
from proactive_admin.erasing.trail import JobText, Trail
from proactive_admin.erasing.waiting import waiting_content
from proactive_memory.api import Entry as Filed
from proactive_memory.api import entry_of
from proactive_runtime.bus.working import WORKING_KEY
from proactive_runtime.home import Home
from proactive_runtime.preview import Thing
from proactive_runtime.settings import Settings
from proactive_schemas import (
    PERSONAS_KEY,
    PREPARING_CALLS_KEY,
    PREPARING_KEY,
    ROUTINES_KEY,
    STANDING_KEY,
    TASTE_KEY,
    TOOLS_KEY,
    Activity,
    Content,
    Offering,
    Result,
)

_IMPERSONAL = (TOOLS_KEY, PREPARING_KEY, PREPARING_CALLS_KEY, WORKING_KEY, "profile")
_SUMMARIES = (PERSONAS_KEY, TASTE_KEY, ROUTINES_KEY, STANDING_KEY)


class _Beside(NamedTuple):
    """What is neither in the stream nor in memory. There is little of it."""

    letters: list[Entry]
    jobs: list[JobText]
    waiting: list[Filed]


@dataclass(frozen=True)
class Survey:
    settings: Settings
    home: Home
    history: History
    keys: Keys
    memories: Memories
    _candidates: dict[str, Candidates] = field(default_factory=dict)
    """By order."""

    async def find(self, trail: Trail, sequence: int, blank: bool) -> Findings:
        values = await self.keys.values()
        records, jobs = states.records(values), list(states.jobs(values))
        sent = [e.message for e in await waiting_content(self.settings, self.home) if e.message]
        letters = [entry for record in records.values() for entry, _ in record.outbox]
        beside = _Beside(letters, [job for _, job in jobs], [*filter(None, map(entry_of, sent))])
        candidates = await self._narrowed(trail, beside, values)
        entries = await (candidates or self.history).entries()
        held = await self._follow(trail, entries, beside, candidates)
        work, lost = [*beside.jobs, *held.jobs], losses(values, trail, blank)

        def goes(entry: Entry) -> bool:
            return bool(trail.order.everything and entry.sequence < sequence) or trail.has(entry)

        kept = standing(entries, goes, partial(unmutes, trail))
        messages = [entry for entry in entries if entry.sequence not in kept and goes(entry)]
        # The stream knows of a muted kind that reward has not yet heard of, or never will.
        still_muted = restated(entries, messages, partial(unmutes, trail))
        for kind in restated(entries, messages):
            if kind not in still_muted and Thing(what=MUTED, text=kind) not in lost:
                lost.append(Thing(what=MUTED, text=kind))
        keys = [stored for stored, job in jobs if blank or job.offer_id in trail.offers]
        keys += [
            stored
            for key, stored in values.items()
            if not (
                key in (*records, *_IMPERSONAL, *SENT_KEYS) or key.startswith(("job.", "claim."))
            )
            and (key not in _SUMMARIES or key == ROUTINES_KEY)
            and (blank or trail.shown_by(None, key, text_of(stored.value or b"")))
        ]
        unread = [s.key for s in keys if s.key != ROUTINES_KEY and not s.key.startswith("job.")]
        lost += [Thing(what="stored value", text=key) for key in unread]
        if any(thing.what == UNDER_WAY for thing in lost) and ROUTINES_KEY in values:
            keys.append(values[ROUTINES_KEY])  # the agent lists the others again
        told = [job.text for job in work if job.offer_id in trail.offers]
        erasures = files.erasures(self.home, self.settings, trail, messages, told)
        erasures += withheld(self.settings, self.home, trail)
        readable = [*records, *({states.SENSOR} - values.keys())]
        going = {entry.sequence for entry in messages}
        left = [entry.message for entry in entries if entry.sequence not in going]
        ids = {entry.message.id for entry in messages if entry.message}
        activities, filed = held.going(trail, ids)
        trail.sources.update(entry.id for entry in filed)
        gone = {*ids, *trail.sources, *(activity.id for activity in activities)}
        erasures += [*without_ids(self.home, self.settings.user, gone, erasures)]
        return Findings(
            messages,
            keys,
            readable,
            erasures,
            personas=[thing.text for thing in lost if thing.what == "persona"],
            losses=[thing for thing in lost if thing.what != "persona"],
            jobs=list(states.cleared_jobs((s for s, _ in jobs if s not in keys), trail)),
            copies=[*activities, *_only_in_proposals(messages, activities, trail)],
            filed=[entry for entry in filed if entry.id not in ids],
            staying={offer.id for message in left for offer in offers_in(message)},
            near_misses=held.near_misses
            or any(trail.scope.nearly_covers(m) for m in left if isinstance(m, Activity)),
        )

    async def _narrowed(
        self, trail: Trail, beside: _Beside, values: Mapping[str, Stored]
    ) -> Candidates | None:
        """None if everything has to be judged: for a time, an app, or a name that is everywhere."""
        order = trail.order
        if not order.value or order.everything:
            return None
        if order.id not in self._candidates:
            self._candidates[order.id] = Candidates(order.value, self.history)
        candidates = self._candidates[order.id]
        while True:
            trial, entries = trail.copy(), await candidates.entries()
            held = await self._follow(trial, entries, beside, candidates)
            losses(values, trial, blank=False)  # a persona that goes is an echo
            going = [e.message for e in [*entries, *beside.letters] if e.message and trial.has(e)]
            told = {message.id for message in going if isinstance(message, Content | Result)}
            activities, filed = held.going(trial, {message.id for message in going})
            ids = trial.ids | told | {each.id for each in activities} | {each.id for each in filed}
            ids.update(offer.id for message in going for offer in offers_in(message))
            ids.update(message.id for message in going if isinstance(message, Activity))
            if not candidates.suffice_for(trial, ids):
                return None
            if not candidates.widen(trial, ids):
                return candidates

    async def _follow(
        self, trail: Trail, entries: list[Entry], beside: _Beside, candidates: Candidates | None
    ) -> Remembered:
        stored_ids = {entry.message.id for entry in entries if entry.message}
        chosen = candidates.filed if candidates else None
        held = await self.memories.read(trail, stored_ids, beside.waiting, chosen)
        every, work = [*entries, *beside.letters], [*beside.jobs, *held.jobs]
        trail.know(candidates.offer_ids if candidates else ())
        trail.follow(every, held.activities, work)
        while follow_sources(trail, every, held):
            trail.follow(every, held.activities, work)
        return held


def _only_in_proposals(going: list[Entry], filed: list[Activity], trail: Trail) -> list[Activity]:
    """Retention erases an activity long before the offer that was made in it."""
    messages = [entry.message for entry in going]
    stored = [*filed, *(message for message in messages if isinstance(message, Activity))]
    ids, texts = {each.id for each in stored}, {(each.time, each.text) for each in stored}
    copies = {
        (activity.time, activity.text): activity
        for message in messages
        if isinstance(message, Offering)
        for activity in message.context
        if activity.id not in ids and trail.has_activity(activity)
    }
    return [copies[mark] for mark in copies if mark not in texts]


def unmutes(trail: Trail, kind: str) -> bool:
    return bool(trail.order.everything) or trail.shown_by(None, kind)
