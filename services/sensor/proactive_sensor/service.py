"""The sensor: looks at its watchers, obeys the person, and publishes activities and ticks.

| Code | Meaning |
| --- | --- |
| `activitywatch_down`, `activitywatch_refused` | ActivityWatch is silent, or refuses our key |
| `activitywatch_unreadable` | What answers at its address is not ActivityWatch |
| `titles_unavailable` | It reports no window titles |
"""

import asyncio
import contextlib
import time
from datetime import UTC, datetime, timedelta

import structlog
from prometheus_client import Counter

from proactive_runtime.bus import Bus
from proactive_runtime.bus.bucket import Conflict
from proactive_runtime.caches import drop_caches
from proactive_runtime.home import Home
from proactive_runtime.process import presence
from proactive_runtime.settings import Settings
from proactive_runtime.state import Store
from proactive_schemas import Activity, Control, Decision, Message, Tick
from proactive_sensor import ticks
from proactive_sensor.checks import missing_titles
from proactive_sensor.live import STATE_KEY, SensorState, needed_since, observe
from proactive_sensor.pace import Pace
from proactive_sensor.resuming import unheard
from proactive_sensor.senses.roster import run_senses
from proactive_sensor.watchers.buckets import Bucket
from proactive_sensor.watchers.server import DOWN, Server, Trouble
from proactive_sensor.watchers.tab_watcher import TabWatcher

AWAY_SLOWDOWN = 3
OVERSLEPT = 60.0
"""A look that comes this late follows the machine's sleep. The others' timers stood still through
it, and the executor's lease ran out, so they get a tick before the person is told to be back."""

POLLS = Counter("proactive_sensor_polls", "Looks at ActivityWatch.", ["outcome"])
log = structlog.get_logger()


async def serve(bus: Bus, settings: Settings, home: Home) -> None:
    presence.announce(state="running")
    if not settings.live:  # a recording is the only source, and the only clock
        await asyncio.Event().wait()
    tabs = TabWatcher()
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(run_senses(bus, settings, home, tabs))
            await _watch_desktop(bus, settings, tabs)
    except ExceptionGroup as failed:
        raise failed.exceptions[0] from None


async def _watch_desktop(bus: Bus, settings: Settings, tabs: TabWatcher) -> None:
    store = Store(bus, settings.user, STATE_KEY, SensorState)
    with contextlib.closing(Server(settings.activitywatch)) as server:
        sensor = _Sensor(bus, settings, server, tabs)
        while True:
            try:
                await sensor.run(store)
            except Conflict:
                log.debug("`forget`, or another sensor, changed the state; going on from there.")


class _Sensor:
    def __init__(self, bus: Bus, settings: Settings, server: Server, tabs: TabWatcher) -> None:
        self._bus, self._settings, self._server = bus, settings, server
        self._tabs = tabs
        self._trouble: str | None = None
        self._pace, self._spoke_at, self._active_at = Pace(), 0.0, 0.0
        self._optional = settings.content.pages
        """With our extension, ActivityWatch is missed only once it has answered."""

    async def run(self, store: Store[SensorState]) -> None:
        state = await store.load()
        self._pace = Pace()
        self._spoke_at = self._active_at = expected = time.time()
        while True:
            stirred, now = self._tabs.changed.is_set(), time.time()
            woke = now - expected > OVERSLEPT
            self._tabs.changed.clear()
            buckets, trouble = await self._look(state, now)
            seen = self._with_own(buckets, state, now)
            has_news = self._pace.may_have_news(state, seen or (), now)
            tick_due = woke or not 0 <= now - self._spoke_at < self._tick_seconds(state, seen)
            if has_news or stirred or tick_due or (trouble and trouble.code) != self._trouble:
                await self._tell(store, state, buckets, trouble, now, woke=woke)
            until_tick = self._spoke_at + self._tick_seconds(state, seen) - now
            rest = self._rest(state, until_tick, has_news)
            expected = now + rest
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(rest):
                    await self._tabs.changed.wait()

    async def _tell(
        self,
        store: Store[SensorState],
        state: SensorState,
        buckets: list[Bucket] | None,
        trouble: Trouble | None,
        now: float,
        *,
        woke: bool,
    ) -> None:
        steering = state.steering.model_copy(deep=True)
        # Controls are read after the events, so a pause always outruns what it hides.
        obeyed = await self._obey(state)
        buckets = self._with_own(buckets, state, now)
        messages: list[Message] = []
        if buckets is not None:
            messages += observe(state, self._settings, buckets, now)
        self._active_at = now if messages else self._active_at
        if woke or not (messages or 0 <= now - self._spoke_at < self._tick_seconds(state, buckets)):
            messages.append(ticks.tick_at(self._settings.user, datetime.now(UTC)))
        self._spoke_at = now if messages else self._spoke_at
        messages += self._news_of(trouble)
        steered = state.steering != steering
        only_ticks = all(isinstance(message, Tick) for message in messages)
        # Without a commit, the same events lead to the same state again after a restart. One
        # after each control finds out whether `forget` has changed the stored state.
        if obeyed or steered or not only_ticks or (messages and self._pace.must_store(state, now)):
            await store.commit(state, messages, durable=steered)
            self._pace.stored(state, now)
        elif messages:
            await self._bus.publish(messages[0])
        self._tabs.told = state.position.current

    async def _look(
        self, state: SensorState, now: float
    ) -> tuple[list[Bucket] | None, Trouble | None]:
        if not self._settings.activitywatch.enabled:
            return None, None
        try:
            since = needed_since(state, self._settings, now)
            buckets = await asyncio.to_thread(self._server.read, since, now)
        except Trouble as trouble:
            if self._optional and trouble.code == DOWN:
                return None, None
            POLLS.labels(trouble.code).inc()
            return None, trouble
        self._optional = False
        POLLS.labels("ok").inc()
        return buckets, None if state.away else missing_titles(buckets)

    def _with_own(
        self, buckets: list[Bucket] | None, state: SensorState, now: float
    ) -> list[Bucket] | None:
        own = self._tabs.buckets(buckets or (), needed_since(state, self._settings, now), now)
        return [*(buckets or ()), *own] if own else buckets

    async def _obey(self, state: SensorState) -> bool:
        """Whether there was a control."""
        place, obeyed = (state.heard, state.position.seen_until), False
        async for sequence, message in unheard(self._bus, self._settings.user, *place):
            state.heard = sequence
            if isinstance(message, Activity):  # from any sense
                self._active_at = max(self._active_at, min(message.time.timestamp(), time.time()))
            if isinstance(message, Control):
                obeyed = True
                state.steering.obey(message, time.time())
                if message.action == "forgotten":
                    drop_caches()
                    self._tabs.forget()
            elif isinstance(message, Activity) and self._settings.content.pages:
                self._tabs.note_command(message, time.time())
        return obeyed

    def _news_of(self, trouble: Trouble | None) -> list[Decision]:
        """Trouble is told once, in the log and to `proactive why`."""
        before, self._trouble = self._trouble, trouble.code if trouble else None
        if self._trouble == before:
            return []
        presence.announce(trouble=self._trouble)
        if trouble is None:
            log.info("Reading ActivityWatch again.")
            return []
        reason = f"{trouble.cause} {trouble.fix}"
        log.warning(reason)
        user = self._settings.user
        return [Decision(user=user, service="sensor", code=trouble.code, reason=reason)]

    def _rest(self, state: SensorState, until_tick: float, has_news: bool) -> float:
        """Our extension wakes the sensor itself, so only ActivityWatch needs polling."""
        watch = self._settings.activitywatch
        if not (watch.enabled or (self._settings.content.pages and has_news)):
            return until_tick
        return min(until_tick, watch.poll_seconds * (AWAY_SLOWDOWN if state.away else 1))

    def _tick_seconds(self, state: SensorState, buckets: list[Bucket] | None) -> float:
        quiet = timedelta(seconds=self._spoke_at - self._active_at)
        return ticks.interval(state.away and buckets is not None, quiet).total_seconds()
