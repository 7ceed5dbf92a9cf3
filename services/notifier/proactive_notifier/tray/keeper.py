"""Keeps the icon level with the inbox's view, and does what is chosen from it."""

import asyncio
import importlib
import math
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Protocol, cast

import structlog

from proactive_notifier.inbox.address import Address
from proactive_notifier.inbox.health import Health
from proactive_notifier.inbox.mirror import Mirror
from proactive_notifier.toasts.handing import open_page
from proactive_notifier.tray.glance import Choose, Entry, Glance, NoTray, glance_at
from proactive_schemas import Control

TRIES = 3
RETRY_SECONDS = 20.0
LONGEST_SILENCE = 40.0
"""A service stops without any message. Ticks come sooner than this, so mostly it never runs out."""
_BACKENDS = {"Linux": "linux", "Darwin": "macos", "Windows": "windows"}

log = structlog.get_logger()


class Backend(Protocol):
    """A module for one system. Both functions raise `NoTray` where there is none."""

    async def probe(self) -> None: ...

    async def show(self, glances: AsyncIterator[Glance], choose: Choose) -> None:
        """Until it is cancelled. It asks for no glance before there is a tray to put it in."""


def backend() -> Backend:
    if not (name := _BACKENDS.get(platform.system())):
        raise NoTray("we know no tray on this system")
    return cast(Backend, importlib.import_module(f"{__package__}.{name}"))


class Keeper:
    def __init__(self, mirror: Mirror, health: Health, inbox: Address) -> None:
        self.is_up = False
        self._mirror, self._health, self._inbox = mirror, health, inbox
        self._orders: set[asyncio.Task[None]] = set()

    async def keep(self) -> None:
        """Raises nothing: offers matter more than the icon."""
        for attempt in range(TRIES):
            await asyncio.sleep(RETRY_SECONDS if attempt else 0)
            try:
                return await backend().show(self._glances(), self._choose)
            except NoTray:
                return
            except Exception as error:  # every system has errors of its own
                log.warning(f"The tray icon failed: {error!r}. See `proactive doctor`.")
            finally:
                self.is_up = False

    async def _glances(self) -> AsyncIterator[Glance]:
        """Each differs from the last. None comes before we know whether there is a pause."""
        last = None
        async for _ in self._mirror.changes(self._silence):
            if self._mirror.loading:
                continue
            await self._health.look()
            view = self._mirror.view
            view.cards.lapse(now := view.now())
            stopped, blind = self._health.stopped, self._health.is_blind
            glance = glance_at(view.steering, [*view.cards], now, stopped=stopped, is_blind=blind)
            if glance != last:
                self.is_up, last = True, glance
                yield glance

    def _silence(self) -> float:
        """The icon must not show a pause that has run out, nor a fault long after it is over."""
        view = self._mirror.view
        pause = view.steering.pause if view.steering.is_paused(view.now()) else None
        left = (pause.until - view.now()).total_seconds() if pause and pause.until else math.inf
        return min(left, LONGEST_SILENCE / (8 if self._health.stopped else 1))

    def _choose(self, entry: Entry) -> None:
        if entry.page:
            open_page(self._inbox.url(entry.page))
        elif entry.control:
            self._orders.add(order := asyncio.create_task(self._steer(entry)))
            order.add_done_callback(self._orders.discard)

    async def _steer(self, entry: Entry) -> None:
        """The icon changes only once the bus has the order, so it never shows a pause in vain."""
        until = datetime.now(UTC) + entry.lasting if entry.lasting else None
        try:
            await self._mirror.publish(Control, action=entry.control, until=until)
        except Exception as error:
            log.warning(f"The bus did not take the tray's {entry.control}: {error!r}")


@asynccontextmanager
async def in_the_tray(mirror: Mirror, health: Health, inbox: Address) -> AsyncIterator[Keeper]:
    keeper, settings = Keeper(mirror, health, inbox), mirror.settings
    if not (settings.live and settings.notifier.tray):
        yield keeper
        return
    keeping = asyncio.create_task(keeper.keep())
    try:
        yield keeper
    finally:
        while keeping.cancel():  # nats-py can swallow a cancellation
            await asyncio.wait([keeping], timeout=2)
