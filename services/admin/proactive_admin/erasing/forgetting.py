"""Carrying out a `forget` order, whether or not any service is running.

The order stays in the stream until all is done, and every step can be repeated, so whoever comes
next finishes what a crash cut short.

| Code | Meaning |
| --- | --- |
| `forgotten` | An order to forget has been carried out |
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from proactive_admin.erasing import janitor, states
from proactive_admin.erasing.findings import Findings
from proactive_admin.erasing.former_users import FormerUser, only_in_memory
from proactive_admin.erasing.history import History
from proactive_admin.erasing.keys import Keys
from proactive_admin.erasing.remembered import Memories
from proactive_admin.erasing.standing import catch_up, restate, restated
from proactive_admin.erasing.survey import Survey, unmutes
from proactive_admin.erasing.tally import in_words
from proactive_admin.erasing.trail import Trail
from proactive_admin.erasing.waiting import erase_waiting
from proactive_admin.shared_bus.own_files import sends_files
from proactive_admin.shared_bus.sending import Sender
from proactive_memory.api import Store, folder_of, report_of
from proactive_runtime.bus import Bus, NoRoom
from proactive_runtime.bus.bucket import Bucket, Conflict
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import (
    PERSONAS_KEY,
    STANDING_KEY,
    TASTE_KEY,
    Control,
    Decision,
)
from proactive_sensor.api import read_nothing_until

ROUNDS = 4
"""A service may be making a copy while its source is erased. The next round finds it."""
PATIENCE_SECONDS = 30


class Forgetting:
    def __init__(
        self, bus: Bus, settings: Settings, home: Home, former: Sequence[FormerUser] | None = ()
    ) -> None:
        """`former` is None for one of them."""
        self._bus, self._settings, self._home, self._user = bus, settings, home, settings.user
        self.history = History(bus, settings.user)
        self.former = [Forgetting(each.bus, each.settings, home, None) for each in former or ()]
        """An order reaches what the home kept under these names too."""
        names = [self._user, *([] if former is None else only_in_memory(settings, home, former))]
        self.memories = Memories([Store(folder_of(home, name)) for name in names])
        self._keys = Keys(bus, settings.user)
        self._survey = Survey(settings, home, self.history, self._keys, self.memories)
        self._begun: dict[str, tuple[Trail, Counter[str]]] = {}

    async def preview(self, order: Control) -> Findings:
        sequence, trail = await self._next_sequence(), Trail(order, datetime.now(UTC))
        found = await self._survey.find(trail, sequence, bool(order.everything))
        return Findings.together([found, *[await each.preview(order) for each in self.former]])

    async def orders(self) -> dict[int, Control]:
        return await janitor.orders(self._bus, self._user)

    async def give(self, order: Control) -> None:
        """Store the order. A full stream has room for it only once some of the work is done."""
        try:
            await self._bus.publish(order)
        except NoRoom:
            trail, blank = Trail(order, order.time), bool(order.everything)
            found = await self._survey.find(trail, await self._next_sequence(), blank)
            await self._erase(found, trail, min(order.time, trail.until), blank)
            await self._tell("history", order)
            self._begun[order.id] = trail, found.counts
            await self._bus.publish(order)

    async def carry_out(self, sequence: int, order: Control) -> Counter[str]:
        """Returns how much of each thing went."""
        entries = await self.history.steering()
        given = next(entry.stored_at for entry in entries if entry.sequence == sequence)
        counts = await self._erase_all(order, given, sequence)
        for each in self.former:  # this stream's order stands for theirs too, should we crash
            counts += await each._erase_all(order, given, await each._next_sequence())
        await self.history.erase_at(sequence)
        receipt = {"code": "forgotten", "reason": f"Forgot {in_words(counts)}."}
        await self._bus.publish(Decision(user=self._user, cause=order.id, **receipt))
        return counts

    async def _erase_all(self, order: Control, given: datetime, sequence: int) -> Counter[str]:
        entries = await self.history.steering()
        begun = any(
            e.action == "forgotten" and e.message and e.message.cause == order.id for e in entries
        )
        trail, counts = self._begun.pop(order.id, (Trail(order, given), Counter[str]()))
        for number in range(ROUNDS):
            settled = await self._settle()
            # What has been learned since a first attempt emptied the states is new, and stays.
            blank = bool(order.everything) and not begun and number == 0
            found = await self._survey.find(trail, sequence, blank)
            changed = await self._erase(found, trail, min(given, trail.until), blank)
            # Services then read their history again. An earlier attempt may have died before this.
            if found.messages or number == 0:
                await self._tell("history", order)
            counts += found.counts
            if not (changed and settled):
                break
        await self._keys.shed_former_values(self._home, self.history.records)
        while self.memories.repairs:
            await self._bus.publish(report_of(self._user, self.memories.repairs.pop()))
        if not settled:
            raise ProactiveError(
                f"Erased {in_words(counts)}. But a service is busy, and may yet write a copy, so "
                "Proactive will look again by itself. `proactive forget --resume` does so now."
            )
        await self._tell("state", order)
        return counts

    async def _next_sequence(self) -> int:
        return await self._bus.last_sequence(self._user) + 1

    async def _settle(self) -> bool:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._bus.drained(self._user)
                return True
        return False

    async def _erase(self, found: Findings, trail: Trail, until: datetime, blank: bool) -> bool:
        """The stream comes last: it is what leads to the rest."""
        bucket, entries = await self._bus.bucket(self._user), await self.history.steering()
        muted = restated(entries, found.messages, partial(unmutes, trail))
        await restate(self._bus, self._user, muted)

        def edit(key: str, record: states.Record) -> None:
            record.drop_letters(lambda entry: blank or trail.has(entry))
            record.forget(trail, blank)
            if key == states.SENSOR:
                read_nothing_until(record.state, until)
            catch_up(record, entries, found.messages, muted)

        changed = bool(found.messages or found.keys or found.files or found.jobs)
        for erasure in found.files:
            try:
                erasure.apply()
            except OSError as error:
                raise ProactiveError(
                    f"Cannot erase {erasure.path}: {error.strerror}. Mend that, and run "
                    "`proactive forget --resume`."
                ) from None
        if sends_files(self._settings):
            await Sender(self._bus, self._settings, self._home).send()
        for stored in found.keys:
            await self._keys.remove(stored)
        for stored in found.jobs:
            await self._keys.replace(stored)
        for key in found.states:
            changed |= (await states.change(bucket, key, partial(edit, key)))[1]
        changed |= await self._summarise(bucket)
        await erase_waiting(self._settings, self._home, found.ids)
        changed |= await self.memories.erase(found.ids, {each.id for each in found.filed})
        await self._tell("state", trail.order)
        await self.history.erase(found.messages)
        return changed

    async def _summarise(self, bucket: Bucket) -> bool:
        """What the services list for the inbox, which they would renew only on a change."""
        changed = False
        listers = {
            PERSONAS_KEY: states.AGENT,
            TASTE_KEY: states.REWARD,
            STANDING_KEY: states.EXECUTOR,
        }
        for key, source in listers.items():
            old, revision = await bucket.get_revision(key)
            try:
                state = states.Record(source, await bucket.get(source) or b"").state
            except ValueError:  # another program's
                continue
            if key == PERSONAS_KEY:
                new = state.personas.listed()
            elif key == STANDING_KEY:
                new = state.listed()
            else:
                new = state.summary(datetime.now(UTC), self._settings.eagerness)
            if old and old != new.model_dump_json().encode():
                changed = True
                with contextlib.suppress(Conflict):
                    await bucket.replace(key, new.model_dump_json().encode(), revision)
        return changed

    async def _tell(self, what: str, order: Control) -> None:
        news = Control(user=self._user, action="forgotten", value=what, cause=order.id)
        with contextlib.suppress(NoRoom):  # it is told again once there is room
            await self._bus.publish(news)
