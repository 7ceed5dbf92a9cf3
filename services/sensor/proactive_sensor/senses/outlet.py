"""The senses' only way onto the bus: past the pause, the exclusions and the privacy rules.

| Code | Meaning |
| --- | --- |
| `sense_failed` | A sense, or a part of one, cannot be used |
| `bad_media`, `document_skipped`, `repository_skipped` | A file or a repository was not read |
| `flood` | Shell commands came too fast to report |
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterable
from contextlib import AbstractAsyncContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any

import structlog
from prometheus_client import Counter

from proactive_runtime.bus import Bus
from proactive_runtime.bus.private import publish_content
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.state import S, Store
from proactive_schemas import MAX_LINE, Activity, Content, Control, Decision, Message
from proactive_sensor.live import STATE_KEY, SensorState
from proactive_sensor.privacy import Privacy
from proactive_sensor.privacy.content import screen_content
from proactive_sensor.resuming import unheard
from proactive_sensor.senses.feed import ActivityFeed
from proactive_sensor.timeline import SILENCE, Position
from proactive_sensor.watchers.tab_watcher import TabWatcher

if TYPE_CHECKING:
    from proactive_sensor.senses.upcoming import Upcoming
    from proactive_toolkit.model.recorder import CallRecorder

SENSED = Counter("proactive_sensed", "What the senses noticed.", ["source", "outcome"])
log = structlog.get_logger()


def picture_recorder(bus: Bus) -> "CallRecorder":
    """A description has not passed the privacy rules, so it is kept only as the activity."""
    from proactive_toolkit.model.recorder import CallRecorder, without_reply
    from proactive_toolkit.model.withholding import to_watching

    reason = "Showed the vision model a picture. What it saw is kept only as activity."
    return CallRecorder(bus, "sensor", reason, to_watching, kept=without_reply)


class Outlet:
    def __init__(self, bus: Bus, settings: Settings, home: Home, state: SensorState) -> None:
        self.settings, self.home = settings, home
        self._bus, self._steering, self._heard = bus, state.steering, state.heard
        self._forgotten = state.position.forgotten
        """An activity from before this may be forgotten while its text is still being read."""
        self._steered = asyncio.Condition()
        self.activities = ActivityFeed()
        self.tabs = TabWatcher()
        """The way into the desktop's timeline, which applies the same rules."""

    @classmethod
    async def open(cls, bus: Bus, settings: Settings, home: Home) -> "Outlet":
        """Starts from the desktop sensor's memory, which outlives the controls that made it."""
        state = await Store(bus, settings.user, STATE_KEY, SensorState).load(resend=False)
        outlet = cls(bus, settings, home, state)
        place = state.heard, state.position.seen_until
        async for outlet._heard, message in unheard(bus, settings.user, *place):
            if isinstance(message, Control):
                state.steering.obey(message, time.time())
        return outlet

    @property
    def privacy(self) -> Privacy:
        return Privacy.of(self.settings, self._steering.excluded)

    @cached_property
    def upcoming(self) -> "Upcoming":
        """One reading of the calendars for the senses that need them."""
        from proactive_sensor.senses.upcoming import Upcoming

        return Upcoming(self.settings, self.home)

    @cached_property
    def _calls(self) -> "CallRecorder":
        return picture_recorder(self._bus)

    def paused(self, at: float | None = None) -> bool:
        moment = time.time() if at is None else at
        return any(span.start <= moment < span.end for span in self._steering.paused())

    def paused_between(self, start: float, end: float) -> bool:
        return any(span.start <= end and start < span.end for span in self._steering.paused())

    async def sealed_until(self) -> float:
        """What happened before this may have been forgotten, excluded, or in an unlisted pause."""
        await self.catch_up()
        steering, forgotten = self._steering, (await self._position()).forgotten
        return max(forgotten, steering.included_at, steering.paused_until)

    async def in_front(self) -> Activity | None:
        """The desktop's latest activity, if it is still going on."""
        position = await self._position()
        return position.current if time.time() - position.seen_until < SILENCE else None

    def store(self, name: str, model: type[S]) -> Store[S]:
        return Store(self._bus, self.settings.user, f"state.senses.{name}", model)

    def perceiving(self) -> AbstractAsyncContextManager[None]:
        """Around capturing and reading: model calls are recorded, and obey later controls."""
        return self._calls.witnessing(self.settings.user, self._heard)

    async def screen(self, activities: Iterable[Activity]) -> list[Activity]:
        """Those that may be published, in the form in which they may be."""
        await self.catch_up()  # a pause always outruns what it hides
        privacy, passed = self.privacy, []
        for activity in activities:
            screened = None if self.paused() else privacy.screen(activity)
            SENSED.labels(activity.source, "reported" if screened else "withheld").inc()
            if screened:
                passed.append(screened.model_copy(update={"user": self.settings.user}))
        return passed

    async def report(self, *activities: Activity) -> list[Activity]:
        passed = await self.screen(activities)
        for activity in passed:
            await self._bus.publish(activity)
        return passed

    async def share(self, content: Content, seen_in: Activity | None = None) -> Content | None:
        """Publish what may be kept of it. Whether its source is turned on is for the caller."""
        await self.catch_up()
        screened, excluded = None, None
        while self._is_due(content, seen_in) and excluded != self._steering.excluded:
            excluded = [*self._steering.excluded]
            screened = await asyncio.to_thread(screen_content, self.privacy, content, seen_in)
            await self.catch_up()  # masking a long text takes seconds
        screened = screened if self._is_due(content, seen_in) else None
        SENSED.labels(content.form, "reported" if screened else "withheld").inc()
        if screened:
            cause = seen_in.id if seen_in else content.cause
            screened = screened.model_copy(update={"user": self.settings.user, "cause": cause})
            await publish_content(self._bus, self.settings, self.home, screened)
        return screened

    def is_forgotten(self, message: Message) -> bool:
        return message.time.timestamp() < self._forgotten

    def _is_due(self, content: Content, seen_in: Activity | None) -> bool:
        is_paused = self.paused() or self.paused(content.time.timestamp())
        return not (is_paused or self.is_forgotten(seen_in or content))

    def complaint(self, code: str, reason: str) -> Decision:
        """Logged now, and told to `proactive why` once it is published."""
        log.warning(reason)
        return self._decision(code, reason)

    async def complain(self, code: str, reason: str) -> None:
        await self._bus.publish(self.complaint(code, reason))

    async def remark(self, code: str, reason: str, cause: str | None) -> None:
        """For `proactive why` alone: it names something of the person's, which no log may."""
        await self._bus.publish(self._decision(code, reason).model_copy(update={"cause": cause}))

    def _decision(self, code: str, reason: str) -> Decision:
        user = self.settings.user
        return Decision(user=user, service="sensor", code=code, reason=reason[:MAX_LINE])

    async def unless_paused(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run the work, ending it at each pause so that a device is really let go."""
        while True:
            await self._until(paused=False)
            working = asyncio.create_task(work())
            pausing = asyncio.create_task(self._until(paused=True))
            try:
                await asyncio.wait([working, pausing], return_when=asyncio.FIRST_COMPLETED)
                if working.done():
                    return working.result()
            finally:
                working.cancel()
                pausing.cancel()
                await asyncio.wait([working, pausing])

    async def catch_up(self) -> None:
        async for sequence, message in self._bus.history(self.settings.user, after=self._heard):
            await self._obey(sequence, message)

    async def follow(self) -> None:
        async for sequence, message in self._bus.follow(self.settings.user, after=self._heard):
            await self._obey(sequence, message)

    async def _position(self) -> Position:
        store = Store(self._bus, self.settings.user, STATE_KEY, SensorState)
        return (await store.load(resend=False)).position

    async def _obey(self, sequence: int, message: Message) -> None:
        if sequence <= self._heard:
            return
        self._heard = sequence
        if isinstance(message, Activity):
            self.activities.add(message)
            if message.source == "shell" and self.settings.content.pages:
                self.tabs.changed.set()  # a command may show that the person is back
        elif isinstance(message, Control):
            self.tabs.changed.set()
            self._steering.obey(message, time.time())
            if message.action == "forget":
                until = min((message.until or message.time).timestamp(), time.time())
                self._forgotten = max(self._forgotten, until)
        # At every message, since a pause also ends by itself, which the next tick then shows.
        async with self._steered:
            self._steered.notify_all()

    async def _until(self, *, paused: bool) -> None:
        async with self._steered:
            await self._steered.wait_for(lambda: self.paused() == paused)
