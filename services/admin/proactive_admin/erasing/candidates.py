"""What an order for a word or a site may concern, so that the rest need not be parsed or judged.

It begins with whatever may hold the name. Judging those gives further clues, the ids and titles
that a copy would hold, and so on until no clue brings anything new. The judgement is then the same
as on everything.
"""

import re
from collections.abc import Iterable, Set
from itertools import takewhile

from proactive_admin.erasing.history import Entry, History
from proactive_admin.erasing.sieve import Clue, Sieve, clue, holds, letters_of
from proactive_admin.erasing.trail import Trail
from proactive_memory.api import Entry as Filed
from proactive_memory.api import Skimmed, Store
from proactive_runtime.bus.record import Record
from proactive_toolkit.mentions import Name

MOST_CLUES = 500
"""Each costs a pass over the bytes. With more, it is quicker to judge everything."""
FIRST_WITNESSES, MOST_WITNESSES = 4, 64
"""Doubling from the first. The most is for a stem, whose few letters may be in every message."""

_ID = re.compile(rb'id"\s*:\s*"([^"]*)"')
_NO_OFFERS = ("activity", "tick", "content", "decision", "dead")


class Candidates:
    def __init__(self, name: str, history: History) -> None:
        self._names, self._history = [*map(clue, Name(name).clues)], history
        self._activities, self._others = Sieve(), Sieve()
        self._chosen: set[int] = set()
        self._last = Record(0)
        self._stores: dict[Store, _InStore] = {}
        self._asked: dict[Clue, int] = {}
        self.offer_ids: set[str] = set()
        """Those of all the offers in the stream, among other ids."""

    async def entries(self) -> list[Entry]:
        await self._history.refresh()
        known, latest_first = self._last.sequence, reversed(self._history.records.values())
        self._take_in([*takewhile(lambda record: record.sequence > known, latest_first)][::-1])
        self._choose(self._names, (self._activities, self._others))
        return self._history.steering_and(self._chosen)

    def filed(self, store: Store) -> list[Filed]:
        """It blocks. A file that was rebuilt has other keys, so it is gone through again."""
        while True:
            file = store.path.stat().st_ino
            if store not in self._stores or self._stores[store].file != file:
                self._stores[store] = _InStore(store, file, self._names)
            entries = self._stores[store].entries()
            if store.path.stat().st_ino == file:
                return entries

    @staticmethod
    def suffice_for(trail: Trail, ids: Set[str]) -> bool:
        return len(ids) + len(trail.phrases) + len(trail.telling) <= MOST_CLUES

    def widen(self, trail: Trail, ids: Set[str]) -> bool:
        """Take in what these lead to. Returns whether to judge again."""
        stream = self._activities, self._others
        # One other activity with a phrase clears it, and with it much that would seem a copy.
        doubted, is_wider = sorted({*map(clue, trail.phrases)}, key=len), False
        stems = {clue([stem]) for stem in trail.telling}
        for each in [*doubted, *(s for s in stems if self._asked.get(s, 0) < MOST_WITNESSES)]:
            limit = self._asked[each] = 2 * self._asked.get(each, FIRST_WITNESSES // 2)
            is_wider |= self._choose([each], stream, limit)
            for store in self._stores.values():
                is_wider |= store.choose([each], store.texts, limit)
                is_wider |= store.choose([each], store.sightings, limit)
        if is_wider:
            return True
        by_id = [clue([id]) for id in ids]
        self_same = [clue(words) for words in trail.activity_marks]
        sent = [clue([*words, "call"]) for words in trail.echoed]
        is_wider |= self._choose(self_same, stream)
        is_wider |= self._choose([*by_id, *sorted(sent, key=len)], [self._others])
        for store in self._stores.values():
            is_wider |= store.choose(by_id, store.sightings)
            is_wider |= store.choose(self_same, store.texts)
        return is_wider

    def _choose(
        self, clues: Iterable[Clue], sieves: Iterable[Sieve], limit: int | None = None
    ) -> bool:
        """Whether any sieve had more, if only of what was chosen already."""
        found = [key for each in clues for sieve in sieves for key in sieve.more(each, limit)]
        self._chosen.update(found)
        return bool(found)

    def _take_in(self, records: list[Record]) -> None:
        by_subject: dict[str, list[Record]] = {}
        last = self._last
        for record in records:
            by_subject.setdefault(record.subject, []).append(record)
            if record.time_ns < last.time_ns:  # the clock was set back, which `Scope` must see
                self._chosen.add(record.sequence)
            last = record
        self._last = last
        for alike in by_subject.values():
            kind, payloads = alike[0].kind, [record.payload for record in alike]
            if kind != "tick":  # only a time takes those
                sieve = self._activities if kind == "activity" else self._others
                sieve.add([record.sequence for record in alike], payloads)
            if kind not in _NO_OFFERS:
                found = {id for payload in payloads for id in _ID.findall(payload)}
                self.offer_ids.update(id.decode(errors="replace") for id in found)


class _InStore:
    """The versions of one memory that may matter. Content is too large to hold, and is no copy."""

    def __init__(self, store: Store, file: int, names: list[Clue]) -> None:
        self.file, self._store, self._names = file, store, names
        self.texts, self.sightings = Sieve(), Sieve()
        self._skimmed = Skimmed()
        self._chosen: set[int] = set()

    def entries(self) -> list[Filed]:
        while new := self._store.skim(self._skimmed):
            self.texts.add(new.versions, new.texts)
            self.sightings.add(new.seen_versions, new.sightings)
            for version, text in new.content:
                letters = letters_of(text)
                if any(holds(letters, name) for name in self._names):
                    self._chosen.add(version)
            self._skimmed = new
        self.choose(self._names, self.texts)
        self.choose(self._names, self.sightings)
        return self._store.entries_of(self._chosen)

    def choose(self, clues: Iterable[Clue], sieve: Sieve, limit: int | None = None) -> bool:
        found = [version for each in clues for version in sieve.more(each, limit)]
        self._chosen.update(found)
        return bool(found)
