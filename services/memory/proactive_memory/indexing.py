"""When passages get their vectors in the background. Their words are searchable without.

A search gives vectors to the latest passages itself. So the background work begins only once more
have arrived than that, which seldom loads the models or writes to the disk; and never on battery.
"""

import math

from proactive_schemas.memory import ACTIVITY, Entry
from proactive_toolkit.entries import AWAY

FRESH_PASSAGES = 128
"""Before a search, so many passages that still wait are given their vectors."""
SOON_SECONDS = 30
AGAIN_SECONDS = 300
"""No event tells of the plug, so it is looked at this often, and only while something waits."""
WAITS_FOR_MAINS = "Indexing by meaning waits for mains power. Search still finds every word."
_PASSAGE = 400
"""Characters, about."""


class Schedule:
    def __init__(self, now: float) -> None:
        self.due = now + AGAIN_SECONDS  # an earlier run may have left some
        """On the monotonic clock. Infinite while too little waits."""
        self._passages, self._has_seen_content = 0, False

    def note(self, entry: Entry, now: float) -> None:
        """The first content is also what has the models downloaded."""
        self._passages += 1 + len(entry.text) // _PASSAGE
        is_first = entry.kind not in (ACTIVITY, AWAY) and not self._has_seen_content
        self._has_seen_content |= is_first
        if is_first or self._passages >= FRESH_PASSAGES:
            self.due = min(self.due, now + SOON_SECONDS)

    def clear(self) -> None:
        self.due, self._passages = math.inf, 0

    def try_again(self, now: float) -> None:
        self.due = min(self.due, now + AGAIN_SECONDS)
