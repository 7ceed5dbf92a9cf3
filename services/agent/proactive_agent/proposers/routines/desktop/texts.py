"""Asking memory how close the text on screen was to each step. Only cosines come back."""

import time
from collections.abc import Iterable, Sequence
from datetime import timedelta

from proactive_agent.deed import Deed
from proactive_agent.proposers.routines.desktop.likeness import sentences_of
from proactive_agent.proposers.routines.graph import Graph
from proactive_agent.skill import Comparer
from proactive_runtime.caches import forgetful_cache
from proactive_runtime.errors import ProactiveError
from proactive_schemas.memory_requests import MAX_COMPARED, MAX_SENTENCES, Compare


class Texts:
    def __init__(self, graphs: Iterable[Graph], due: timedelta) -> None:
        """Routines that have a `seen`, and those beyond the request's limit, go by titles alone.

        A window that still has no text when it has been left for `due` is not asked about again.
        """
        self._due = due.total_seconds()
        self._sentences: list[str] = []
        for graph in graphs:
            own = sentences_of(graph)
            if not graph.has_patterns and len(self._sentences) + len(own) <= MAX_SENTENCES:
                self._sentences += own
        self._known = forgetful_cache(4 * MAX_COMPARED)(self._nothing_known)
        self._left_at = forgetful_cache(4 * MAX_COMPARED)(lambda user, activity: time.monotonic())

    def closeness(self, deeds: Sequence[Deed]) -> dict[str, dict[str, float]]:
        return {deed.activity.id: known for deed in deeds if (known := self._of(deed))}

    async def ask(self, deeds: Sequence[Deed], compare: Comparer | None) -> bool:
        """Whether there is news. Without memory, or with content off, there never is."""
        unknown = {
            deed.activity.id: deed
            for deed in deeds[-MAX_COMPARED:]
            if deed.doing in ("read", "edit")
            and not self._of(deed)
            and (deed is deeds[-1] or self._may_get_text(deed))
        }
        if not (compare and unknown and self._sentences):
            return False
        since = min(deed.time for deed in unknown.values())
        request = Compare(activities=tuple(unknown), since=since, sentences=tuple(self._sentences))
        try:
            reply = await compare(request)
        except ProactiveError:
            return False
        for id in unknown.keys() & reply.cosines.keys():
            self._of(unknown[id]).update(zip(self._sentences, reply.cosines[id], strict=False))
        return bool(reply.cosines)

    def _may_get_text(self, left: Deed) -> bool:
        """By the clock and not by event time, since memory may lag behind a replay or a backlog."""
        since = self._left_at(left.activity.user, left.activity.id)
        return time.monotonic() - since < self._due

    def _of(self, deed: Deed) -> dict[str, float]:
        return self._known(deed.activity.user, deed.activity.id)

    def _nothing_known(self, user: str, activity: str) -> dict[str, float]:
        return {}
