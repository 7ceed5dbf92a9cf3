"""What is stored, less what the person has excluded since. Every answer is read through it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from proactive_memory.entries import is_excluded
from proactive_memory.recall import NOTHING, Recall
from proactive_schemas.memory import Answer, Entry, Hit, Item, Scope
from proactive_schemas.memory_requests import MAX_HITS
from proactive_toolkit.exclusion import Excluded


@dataclass(frozen=True)
class Record:
    recall: Recall
    excluded: Excluded
    now: datetime
    """In the person's zone."""

    def search(self, words: str, scope: Scope, limit: int, *, literal: bool = False) -> list[Hit]:
        most = MAX_HITS if self.excluded.names else limit
        zone = self.now.tzinfo or UTC
        hits = self.recall.search(words, self.now, zone, limit=most, scope=scope, literal=literal)
        return [hit for hit in hits if self._shows(hit)][:limit]

    def quote(self, question: str, scope: Scope, *, literal: bool = False) -> Answer:
        zone = self.now.tzinfo or UTC
        answer = self.recall.answer(question, self.now, zone, scope=scope, literal=literal)
        return (
            answer if all(map(self._shows, answer.sources)) else Answer(answer=None, reason=NOTHING)
        )

    def read(self, id: str) -> Item | None:
        item = self.recall.store.read(id)
        return None if item is None or is_excluded(item, self.excluded) else item

    def entries(
        self,
        since: datetime | None = None,
        until: datetime | None = None,
        kinds: Sequence[str] = (),
        *,
        newest_first: bool = False,
    ) -> Iterator[Entry]:
        stored = self.recall.store.entries(since, until, kinds, newest_first=newest_first)
        return (entry for entry in stored if not is_excluded(entry, self.excluded))

    def _shows(self, hit: Hit) -> bool:
        """By its whole entry: the excluded word may stand in another passage."""
        return not self.excluded.names or self.read(hit.id) is not None
