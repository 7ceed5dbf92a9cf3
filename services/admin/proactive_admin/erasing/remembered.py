"""Memory's part of an order. It outlives the stream by months, so its files are read directly."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeVar

from proactive_admin.erasing.trail import JobText, Trail
from proactive_memory.api import AWAY, Damaged, Entry, Store, activity_of, repair
from proactive_schemas import Activity
from proactive_schemas.memory import ACTIVITY, FIX

T = TypeVar("T")

RESULT = "result"
OPENING = 200
"""The characters that are kept of a text once it has been judged, to list it by."""


@dataclass
class Remembered:
    """What memory holds, as far as one order needs it."""

    activities: list[Activity] = field(default_factory=list)
    """Those that the order names, and one of each of the others."""
    results: list[Entry] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    """Content, and times away from the desk."""
    named: set[str] = field(default_factory=set)
    """The ids of what the order takes by itself, and not as a copy."""
    near_misses: bool = False

    @classmethod
    def of(cls, entries: Iterable[Entry], trail: Trail, stored: Set[str]) -> "Remembered":
        """`stored` are the ids in the stream, which knows more about its own activities."""
        held, scope, now = cls(), trail.scope, datetime.now(UTC)
        others: dict[object, Activity] = {}
        for entry in entries:
            # A time that is yet to come was a wrong clock's.
            if trail.order.everything and not trail.until < entry.time <= now:
                held.named.add(entry.id)
            if entry.kind == RESULT:
                held.results.append(entry)
            elif entry.kind != ACTIVITY:
                if scope.covers_entry(entry):
                    held.named.add(entry.id)
                elif not held.near_misses:
                    held.near_misses = scope.nearly_covers(entry)
                held.entries.append(brief(entry))
            elif entry.id not in stored:
                shown = (entry.text, entry.app, entry.title, entry.url, entry.project, entry.file)
                alike = (*shown, str(entry.details), scope.spans(entry.time))
                if alike in others and entry.id not in held.named:
                    continue
                activity = activity_of(entry)
                if entry.id in held.named or trail.has_activity(activity):
                    held.named.add(entry.id)
                    held.activities.append(activity)
                else:
                    others[alike] = activity
                    held.near_misses = held.near_misses or scope.nearly_covers(activity)
        held.activities.sort(key=lambda activity: activity.time)
        held.activities += others.values()
        return held

    @property
    def jobs(self) -> Iterator[JobText]:
        """A result leads to its offer's files as a job does, and for longer."""
        for result in self.results:
            yield JobText(offer_of(result), result.time, f"{result.title or ''}\n{result.text}")

    def going(self, trail: Trail, messages: Set[str]) -> tuple[list[Activity], list[Entry]]:
        """`messages` are the ids of those that the stream loses."""
        activities = [a for a in self.activities if a.id in self.named or trail.has_activity(a)]
        gone = {*messages, *self.named, *trail.sources}
        return activities, [
            entry
            for entry in (*self.entries, *self.results)
            if not gone.isdisjoint((entry.id, *entry.sources))
            or (offer_of(entry) in trail.offers if entry.kind == RESULT else entry.cause in gone)
        ]


class Memories:
    """The stores that one user's orders reach. A damaged one is replaced before it is trusted."""

    def __init__(self, stores: Sequence[Store]) -> None:
        self._stores = stores
        self._checked: bool | None = None
        """Whether with their indexes, once they have been."""
        self.repairs: list[str] = []

    async def read(
        self,
        trail: Trail,
        stored: Set[str],
        waiting: Sequence[Entry],
        chosen: Callable[[Store], Iterable[Entry]] | None = None,
    ) -> Remembered:
        """Every entry, or those that are `chosen` of each store."""

        def read() -> Remembered:
            entries_in = chosen or Store.all_entries
            kept = (entry for store in self._existing() for entry in entries_in(store))
            return Remembered.of(_joined(waiting, kept), trail, stored)

        doubted = any(store.found_damaged for store in self._stores)
        await self.check(values=False, indexes=doubted or not chosen)
        return await self.run(read)

    async def erase(self, ids: Set[str], known: Set[str] = frozenset()) -> bool:
        """With no ids it still finishes an erasure that was cut short.

        The `known` ones have just been read, so it takes a damaged index not to find them.
        """

        def erase() -> int:
            return sum(store.erase(ids) for store in self._existing())

        if (erased := await self.run(erase)) < len(known) and not self._checked:
            await self.check(values=False)
            erased += await self.run(erase)
        return bool(erased)

    async def check(self, *, values: bool = True, indexes: bool = True) -> None:
        """What cannot be read cannot be judged, and may hold the very word."""
        if self._checked is None or (indexes and not self._checked):
            await asyncio.to_thread(self._mend, values, indexes)
            self._checked = indexes

    async def run(self, work: Callable[[], T]) -> T:
        with contextlib.suppress(Damaged):
            return await asyncio.to_thread(work)
        await asyncio.to_thread(self._mend)
        return await asyncio.to_thread(work)

    def _mend(self, values: bool = True, indexes: bool = True) -> None:
        for store in self._existing():
            try:
                store.check(values=values, indexes=indexes)
            except Damaged as damage:
                self.repairs.append(repair(store, damage))

    def _existing(self) -> list[Store]:
        return [store for store in self._stores if store.exists()]


def brief(entry: Entry) -> Entry:
    return entry.model_copy(update={"text": entry.text[:OPENING], "details": None})


def what_is(entry: Entry) -> str:
    """As the list calls it."""
    names = {AWAY: "time away", "page": "page text", "output": "command output"}
    is_ours = entry.kind in (RESULT, "document", "selection", "commit", "meeting", FIX)
    return entry.kind if is_ours else names.get(entry.kind, "other text")


def offer_of(result: Entry) -> str:
    return str((result.details or {}).get("offer_id", result.id))


def _joined(waiting: Sequence[Entry], kept: Iterable[Entry]) -> Iterator[Entry]:
    """Content is in both places for a moment."""
    ids = {entry.id for entry in waiting}
    yield from waiting
    yield from (entry for entry in kept if entry.id not in ids)
