"""Pushes what is put before the person, and turns pressed buttons into feedback and consent.

| Code | Meaning |
| --- | --- |
| `push_failed` | It could not be pushed to your phone, and waits in the inbox |
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator
from datetime import UTC, datetime

import structlog

from proactive_notifier.attention import shows_presence
from proactive_notifier.ntfy.client import Ntfy
from proactive_notifier.ntfy.keys import Answer, Keys
from proactive_notifier.ntfy.pushes import fingerprint, offer_id_of, push_for, reply_to
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Confirm, Decision, Notice, Result

PUSH_WAITS = (2, 20)
FIRST_WAIT = 1.0
LONGEST_WAIT = 120.0
REMEMBERED = 200

log = structlog.get_logger()


@contextlib.asynccontextmanager
async def pushing(bus: Bus, settings: Settings, home: Home) -> AsyncIterator[None]:
    """Everything from now on. What came before a restart is not pushed again."""
    start = await bus.last_sequence(settings.user)
    async with contextlib.aclosing(Ntfy(settings.ntfy)) as ntfy, asyncio.TaskGroup() as group:
        channel = _Channel(bus, settings, ntfy, Keys.of(home))
        tasks = [group.create_task(work) for work in (channel.push(start), channel.listen())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()


class _Channel:
    def __init__(self, bus: Bus, settings: Settings, ntfy: Ntfy, keys: Keys) -> None:
        self._bus, self._settings, self._ntfy, self._keys = bus, settings, ntfy, keys
        self._on_the_phone: deque[str] = deque(maxlen=REMEMBERED)
        """Offers answered there, whose consent and result follow them there."""

    async def push(self, after: int) -> None:
        at_desktop = False
        async for sequence, message in self._bus.follow(self._settings.user, after=after):
            if isinstance(message, Activity):
                at_desktop = not message.away and (at_desktop or shows_presence(message))
            elif isinstance(message, Notice | Confirm | Result):
                wanted = self._settings.ntfy.always or offer_id_of(message) in self._on_the_phone
                if wanted or not at_desktop:
                    await self._send(sequence, message)

    async def _send(self, sequence: int, message: Notice | Confirm | Result) -> None:
        push, keys = push_for(message, with_content=self._settings.content.phone), self._keys
        buttons = [
            self._ntfy.button(
                label, keys.answers_topic, keys.sign(Answer(sequence, fingerprint(message), choice))
            )
            for label, choice in push.buttons.items()
        ]
        for wait in (0, *PUSH_WAITS):
            await asyncio.sleep(wait)
            try:
                await self._ntfy.publish(
                    keys.offers_topic, push.title, push.body, buttons, push.urgent
                )
                return
            except ProactiveError as error:
                reason = f"It was not pushed to your phone, and waits in the inbox. {error}"
        log.warning(reason)
        about = {"service": "notifier", "code": "push_failed", "offer_id": offer_id_of(message)}
        await self._bus.publish(Decision(user=message.user, reason=reason, **about))

    async def listen(self) -> None:
        """Each connection reads old answers again, which finds those given while we were down."""
        wait, told = FIRST_WAIT, ""
        while True:
            try:
                async for text in self._ntfy.subscribe(self._keys.answers_topic):
                    wait, told = FIRST_WAIT, ""
                    if answer := self._keys.verify(text):
                        await self._take(answer)
            except ProactiveError as error:
                if str(error) != told:
                    log.warning(f"Answers from your phone cannot be read. {error}")
                told = str(error)
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)

    async def _take(self, answer: Answer) -> None:
        history = self._bus.history(self._settings.user, after=answer.sequence - 1)
        since = [message async for _, message in history]
        if reply := reply_to(answer, since, datetime.now(UTC)):
            if isinstance(asked := since[0], Notice | Confirm):
                self._on_the_phone.append(offer_id_of(asked))
            await self._bus.publish(reply)
