"""Each request's reply. The service calls it for the bus, and admin when no service runs."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, TypeVar

import structlog
from pydantic import ValidationError

from proactive_memory import answering
from proactive_memory.closeness import closeness
from proactive_memory.entries import is_excluded
from proactive_memory.episodes.finding import solved
from proactive_memory.folder import folder_of
from proactive_memory.indexing import FRESH_PASSAGES
from proactive_memory.listing import brief_episode, listed
from proactive_memory.models import Models
from proactive_memory.recall import Recall
from proactive_memory.record import Record
from proactive_memory.repairing import repair, report_of
from proactive_memory.search.language import is_readable
from proactive_memory.store import Damaged, Store
from proactive_memory.wording import MAX_PASSAGES, Joining, Wording
from proactive_runtime.errors import ProactiveError
from proactive_runtime.first_run import memory_days
from proactive_runtime.home import Home
from proactive_runtime.logs import trace_of
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE, explain
from proactive_schemas import memory_requests as asked
from proactive_schemas.base import Part
from proactive_schemas.memory import ACTIVITY, FIX, Answer, Entry, Scope
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.steering import Steering

T = TypeVar("T")

INDEX_SECONDS = 3
MAX_REFUSED = 1_000

log = structlog.get_logger()


class Responder:
    def __init__(
        self, settings: Settings, home: Home, steering: Steering, join: Joining | None = None
    ) -> None:
        """Without `join`, which gives the person's bus, no language model is asked."""
        self._wording = join and Wording(settings, join)
        self.settings, self.steering = settings, steering
        self.store = Store(folder_of(home, settings.user))
        self.models = Models(settings)
        self.recall = Recall(self.store, self.models)
        self._kept = timedelta(days=memory_days(settings, home))
        self._searching, self._repairing = asyncio.Lock(), asyncio.Lock()
        self._join, self._repairs = join, 0
        self._refused = deque[str](maxlen=MAX_REFUSED)

    @property
    def excluded(self) -> Excluded:
        return Excluded([*self.settings.privacy.exclude, *self.steering.excluded])

    async def reply(self, verb: str, payload: bytes) -> bytes:
        """Never raises: a fault is a reply too."""
        try:
            if verb not in asked.REQUESTS:
                raise ProactiveError(f"Memory knows the verbs {', '.join(asked.REQUESTS)}.")
            request = asked.REQUESTS[verb].model_validate_json(payload.strip() or b"{}")
            reply = await self.despite_damage(partial(self._answer, request))
        except ValidationError as error:
            reply = asked.Refusal(error=f"Not a valid `{verb}`: {explain(error)}"[:MAX_LINE])
        except ProactiveError as error:
            reply = asked.Refusal(error=str(error)[:MAX_LINE])
        except Exception as error:
            log.error("a request failed", verb=verb, exception=trace_of(error))
            reply = asked.Refusal(error=f"Memory failed ({type(error).__name__}). See its log.")
        return reply.model_dump_json().encode()

    def keep(self, entries: tuple[Entry, ...]) -> int:
        """Returns how many were new. It blocks."""
        added = self.store.add(self._to_keep(entries))
        self._hold_to_size()
        return added

    def keep_soon(self, entry: Entry) -> bool:
        """For one of a trickle. Returns whether it is kept. It blocks."""
        if kept := any(self._to_keep([entry])):
            self.store.add_soon(entry)
            self._hold_to_size()
        return kept

    def _to_keep(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Those that are neither excluded nor too old."""
        excluded = self.excluded
        oldest = datetime.now(UTC) - self._kept if self.settings.live else None
        young = (entry for entry in entries if not oldest or entry.time >= oldest)
        return (entry for entry in young if not self._refuses(entry, excluded))

    def _hold_to_size(self) -> None:
        if self.store.path.stat().st_size > (most := int(self.settings.memory.max_mib * 2**20)):
            self.store.expire(max_bytes=most)

    def _refuses(self, entry: Entry, excluded: Excluded) -> bool:
        """Content may not say where it was seen, so it goes where its activity went."""
        if is_excluded(entry, excluded):
            self._refused.append(entry.id)
            return True
        return entry.kind != ACTIVITY and entry.cause in self._refused

    async def despite_damage(self, work: Callable[[], Awaitable[T]]) -> T:
        """If the work meets damage, save what can be saved, report it, and do the work again."""
        repairs = self._repairs
        try:
            return await work()
        except Damaged as damage:
            async with self._repairing:
                if self._repairs == repairs:  # or other work met the same damage first
                    account = await asyncio.to_thread(repair, self.store, damage)
                    self._repairs += 1
                    if self._join:
                        async with self._join() as bus:
                            await bus.publish(report_of(self.settings.user, account))
        return await work()

    async def _answer(self, request: asked.Request[Any]) -> Part:
        if isinstance(request, asked.Rank):
            async with self._searching:
                return await asyncio.to_thread(self._rank, request)
        if isinstance(request, asked.Compare):
            async with self._searching:
                return await asyncio.to_thread(self._compare, request)
        if not isinstance(request, asked.Search | asked.Ask | asked.Solved):
            return await asyncio.to_thread(self._look_up, request)
        async with self._searching:  # one at a time bounds what the models hold
            reply = await asyncio.to_thread(self._search, request)
        if not (isinstance(request, asked.Ask) and isinstance(reply, Answer) and self._wording):
            return reply
        record = self._record(request.now)
        texts = [source.text for source in reply.sources]
        is_quoted = reply.answer in texts or (request.literal and bool(texts))
        if request.quote or not is_quoted or not await self._wording.has_model():
            return reply
        search = partial(record.search, request.question, request.scope, MAX_PASSAGES)
        async with self._searching:
            others = await asyncio.to_thread(search, literal=request.literal)
        return await self._wording.of(request.question, reply, others)

    def _look_up(self, request: asked.Request[Any]) -> Part:
        match request:
            case asked.Add():
                # A fix is of the present, and no sensor stood between it and a pause.
                paused = self.steering.is_paused
                entries = (e for e in request.entries if not (e.kind == FIX and paused(e.time)))
                return asked.Added(added=self.keep(tuple(entries)))
            case asked.Read():
                return asked.Found(item=self._record(None).read(request.id))
            case asked.Listing():
                return listed(self._record(None), request)
        until = time.monotonic() + INDEX_SECONDS
        while getattr(request, "index", False) and time.monotonic() < until:
            if not self.recall.catch_up(16):
                break
        problems = tuple(problem[:MAX_LINE] for problem in self.models.problems.values())
        return asked.Status(holdings=self.store.holdings(), problems=problems)

    def _search(self, request: asked.Search | asked.Ask | asked.Solved) -> Part:
        if self.recall.lacks_vectors() and (encoder := self.models.encoder()):
            self.store.embed(encoder.embed, FRESH_PASSAGES, encoder.identity)
        if isinstance(request, asked.Solved):
            scope = Scope(until=request.until)
            found = solved(self._record(None), request.problem, scope, request.limit)
            return asked.Episodes(episodes=tuple(map(brief_episode, found)))
        record = self._record(request.now)
        if isinstance(request, asked.Ask):
            return answering.answer(record, request)
        hits = record.search(request.words, request.scope, request.limit, literal=request.literal)
        return asked.Hits(hits=tuple(hits))

    def _rank(self, request: asked.Rank) -> asked.Fits:
        reranker = self.models.reranker() if is_readable(request.question) else None
        fits = reranker.score(request.question, request.passages) if reranker else []
        return asked.Fits(fits=tuple(fits))

    def _compare(self, request: asked.Compare) -> asked.Closeness:
        return closeness(self._record(None), self.models, request)

    def _record(self, now: datetime | None) -> Record:
        zone = self.settings.zone
        return Record(self.recall, self.excluded, (now or datetime.now(UTC)).astimezone(zone))
