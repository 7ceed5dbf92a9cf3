"""Keeps the view level with the stream, and publishes what the person does."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from proactive_notifier.inbox.archive import Archive
from proactive_notifier.inbox.card import Card
from proactive_notifier.inbox.view import InboxView
from proactive_runtime.bus import Bus
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Control, Message, Progress, progress_key

M = TypeVar("M", bound=BaseModel)

ECHO_SECONDS = 5
VISIT_SECONDS = 60
"""With no page asked for in so long, an erasure does not have all history read again at once."""
NEWS_PAUSE = 0.25
WORKING_SILENCE = 1
"""Progress is a key, which no message announces."""
LONGEST_SILENCE = 5
"""A pause runs out and a service stops without any message."""
WORK_SECONDS, REST_SECONDS = 0.01, 0.001
"""Reading a long history shares the event loop with the notifier's start, toasts and pages."""


class Mirror:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self.settings = settings
        self.view = InboxView(settings)
        self.archive = Archive(bus, settings, self.view)
        self.erasures = 0
        """The place of the latest erasure or exclusion. What was found before it must not stay."""
        self.loading = True
        """Earlier history is still being read."""
        self.closed = False
        self.sensed_at = -math.inf
        """When the latest activity arrived, on the monotonic clock."""
        self._bus = bus
        self._sequence = 0
        self._visited, self._is_partial, self._wanted = -math.inf, False, asyncio.Event()
        self._changed = asyncio.Event()

    async def follow(self) -> None:
        await self._read_history()
        while True:
            taking = asyncio.create_task(self._take_news())
            visit = asyncio.create_task(self._wanted.wait())
            try:
                await asyncio.wait([taking, visit], return_when=asyncio.FIRST_COMPLETED)
            finally:
                visit.cancel()
                while taking.cancel():  # Python 3.11's wait_for can lose a cancellation
                    await asyncio.wait([taking], timeout=0.1)
            erasure = None if taking.cancelled() else taking.result()
            is_looked_at = time.monotonic() - self._visited < VISIT_SECONDS
            if erasure and self.settings.live and not is_looked_at:
                await self._read_history(self._waiting_from(erasure) - 1)
            else:
                await self._read_history()

    async def _take_news(self) -> int | None:
        """Up to the next erasure, whose place it returns."""
        news = self._bus.follow(self.settings.user, after=self._sequence)
        async with aclosing(news):
            async for sequence, message in news:
                if _history_was_erased(message):
                    return sequence
                self._take(sequence, message)
        return None

    def _waiting_from(self, latest: int) -> int:
        """Where the offers begin that the tray may list. It needs nothing earlier but the pause."""
        view = self.view
        view.cards.lapse(now := view.now())
        cards = (card for card in view.cards if card.stage == "open" or card.asking(now))
        places = (view.places.offers.get(card.key) or (latest,) for card in cards)
        return min([latest, *(first for first, *_ in places)])

    async def _read_history(self, after: int = 0) -> None:
        """Into a new view, so that nothing of what has been erased is left in the old one.

        The part up to `after` waits for a visitor.
        """
        view, last = InboxView(self.settings), self._sequence
        view.steering.pause = self.view.steering.pause if after else None
        self._wanted.clear()
        self._is_partial = bool(after)
        rest_at = time.monotonic() + WORK_SECONDS
        async for last, message in self._bus.history(self.settings.user, after=after):
            view.apply(message, last)
            self._note_erasure(last, message)
            if time.monotonic() > rest_at:
                await asyncio.sleep(REST_SECONDS)
                rest_at = time.monotonic() + WORK_SECONDS
        self.view, self._sequence = view, max(last, self._sequence)
        self.loading = self._wanted.is_set()
        self.archive = Archive(self._bus, self.settings, view)
        self._wake()

    async def loaded(self, seconds: float) -> None:
        """Wait for the history to be read, but no longer than this."""
        self._visited = time.monotonic()
        if self._is_partial:
            self.loading = True
            self._wanted.set()
        await self._until(lambda: not self.loading, seconds)

    async def publish(self, kind: type[Message], **fields: Any) -> None:
        """Returns once the view shows it, so that the next page does too."""
        message = kind(user=self.settings.user, **{"time": self.view.now(), **fields})
        async with asyncio.timeout(ECHO_SECONDS):
            sequence = await self._bus.publish(message)
        await self._until(lambda: self._sequence >= sequence, ECHO_SECONDS)

    async def handled_by(self, service: str) -> bool:
        """Wait a little for a service to deal with all that has been published."""
        user = self.settings.user
        with suppress(TimeoutError):
            async with asyncio.timeout(ECHO_SECONDS):
                if await self._bus.is_served(user, service):
                    await self._bus.drained(user, [service], jobs=False)
                    return True
        return False

    async def stored(self, key: str, model: type[M]) -> M | None:
        """None when no service has written one that we can read, or the bus is down."""
        with suppress(TimeoutError, ValidationError):
            async with asyncio.timeout(1):
                stored = await (await self._bus.bucket(self.settings.user)).get(key)
            return model.model_validate_json(stored or b"")
        return None

    async def read_progress(self, cards: Sequence[Card]) -> None:
        async def read(card: Card) -> None:
            progress = await self.stored(progress_key(card.offer.id), Progress)
            card.steps = progress.steps if progress else []

        await asyncio.gather(*(read(card) for card in cards if card.stage == "working"))

    def news(self) -> AsyncIterator[None]:
        """Yields at once, then whenever pages may have changed, a few times a second at most."""
        return self.changes(self._silence)

    async def changes(self, silence: Callable[[], float]) -> AsyncIterator[None]:
        """Yields at once, then after each message, or after so many seconds with none."""
        while not self.closed:
            changed = self._changed
            yield
            with suppress(TimeoutError):
                async with asyncio.timeout(silence()):
                    await changed.wait()
            await asyncio.sleep(NEWS_PAUSE)

    def _silence(self) -> float:
        now, working = self.view.now(), self.view.cards.at("working")
        is_busy = any(card.lingers(now) and not card.confirm for card in working)
        return WORKING_SILENCE if is_busy else LONGEST_SILENCE

    def close(self) -> None:
        self.closed = True
        self._wake()

    async def _until(self, condition: Callable[[], bool], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._changed.wait()

    def _take(self, sequence: int, message: Message) -> None:
        self.view.apply(message, sequence)
        self._note_erasure(sequence, message)
        self._sequence = sequence
        if isinstance(message, Activity):
            self.sensed_at = time.monotonic()
        self._wake()

    def _note_erasure(self, sequence: int, message: Message) -> None:
        excludes = isinstance(message, Control) and message.action == "exclude"
        if excludes or _history_was_erased(message):
            self.erasures = max(self.erasures, sequence)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _history_was_erased(message: Message) -> bool:
    erased = ("forgotten", "history")
    return isinstance(message, Control) and (message.action, message.value) == erased
