"""A person's stream, read to decide what to erase, and erased from."""

import asyncio
import contextlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import PurePath

from nats.aio.msg import Msg

from proactive_runtime.bus import Bus, read, stream_name
from proactive_runtime.bus.internals.acks import as_delivered
from proactive_runtime.bus.internals.skimming import skim
from proactive_runtime.bus.record import Record
from proactive_runtime.bus.stored import erase_message
from proactive_schemas import Control, Feedback, InvalidMessage, Message, Offer, subject

AT_ONCE = 16
SKIMMED_FROM = 200
"""Messages. Fewer are as quickly had from the server."""
_MAY_SAY_NEVER = re.compile(rb"never|\\u00|\0")
_RANKS = {"decision": 1, "lead": 1, "proposal": 1, "activity": 2}
_LIFTS = 3
"""Last, or a crash could leave an exclusion in the stream without the word that lifted it."""


@dataclass(frozen=True)
class Entry:
    """A message in the stream, or in a service's outbox, where its sequence is 0."""

    sequence: int
    kind: str
    stored_at: datetime
    payload: bytes
    message: Message | None
    """None if it is not valid."""

    @property
    def time(self) -> datetime:
        return self.message.time if self.message else self.stored_at

    @cached_property
    def text(self) -> str:
        return text_of(self.payload)

    @property
    def action(self) -> str | None:
        return self.message.action if isinstance(self.message, Control) else None

    @property
    def lifts(self) -> bool:
        return self.action in ("include", "unmute")


def _rank(entry: Entry) -> int:
    return _LIFTS if entry.lifts else _RANKS.get(entry.kind, 0)


def text_of(payload: bytes) -> str:
    """Every text in it, with JSON's escapes undone. Fields that we do not know count too."""
    try:
        return "\n".join(_texts(json.loads(payload)))
    except (ValueError, RecursionError):
        return payload.decode(errors="replace")


_OURS = frozenset(
    {"user", "time", "expires", "source", "category", "service", "code", "outcome", "channel"}
    | {"action", "status", "effect", "role", "tool", "proposer", "form"}
)
"""Fields that say nothing of the person: forgetting "web" must not take all that has a source."""
_OUR_PARTS = frozenset(
    {"context", "activities", "offer", "offers", "plan", "steps", "call", "sent"}
)
"""In any other part, such as `details` or `args`, a field of those names is the person's."""
_NO_KIND = ("kind", Offer.model_fields["kind"].default)


def _texts(value: object, ours: bool = True) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, ours)
    elif isinstance(value, dict):
        for name, item in value.items():
            if ours and name == "path" and isinstance(item, str):
                yield PurePath(item).name  # a result's folder is ours, and has the login's name
            elif not (ours and (name in _OURS or (name, item) == _NO_KIND)):
                yield from _texts(item, ours and name in _OUR_PARTS)


def _may_steer(record: Record) -> bool:
    return record.kind == Control.KIND or bool(_MAY_SAY_NEVER.search(record.payload))


class History:
    def __init__(self, bus: Bus, user: str) -> None:
        self._bus, self._user = bus, user
        self.records: dict[int, Record] = {}
        """By sequence, oldest first, as of the last `refresh`. A record is parsed when needed."""
        self._entries: dict[int, Entry] = {}
        self._steering: list[int] = []
        self._read_to = 0

    async def refresh(self) -> None:
        """Only what is new is read."""
        bus, user = self._bus, self._user
        last, home, new = await bus.last_sequence(user), bus.copying.home, None
        if home and not self._read_to and last > SKIMMED_FROM:
            new = await skim(bus, home.data / "bus", stream_name(user))
        if new is None:
            new = [self._delivered(raw) async for raw in bus.tail(user, self._read_to, last)]
        self.records.update({record.sequence: record for record in new})
        steers = {subject(Control.KIND, user), subject(Feedback.KIND, user)}
        self._steering += [r.sequence for r in new if r.subject in steers and _may_steer(r)]
        self._read_to = max(last, new[-1].sequence if new else 0)

    async def entries(self) -> list[Entry]:
        """All of them, oldest first."""
        await self.refresh()
        return self.entries_at(self.records)

    async def steering(self) -> list[Entry]:
        await self.refresh()
        return self.steering_and(())

    def steering_and(self, sequences: Iterable[int]) -> list[Entry]:
        """With these, every control, every Never, and the last message."""
        return self.entries_at({*sequences, *self._steering, next(reversed(self.records), 0)})

    def entries_at(self, sequences: Iterable[int]) -> list[Entry]:
        """Oldest first, and without those that have been erased."""
        return [self._entry(at) for at in sorted(sequences) if at in self.records]

    def _entry(self, sequence: int) -> Entry:
        if sequence not in self._entries:
            _, time_ns, name, _, payload = self.records[sequence]
            stream = stream_name(self._user)
            self._delivered(as_delivered(self._bus, stream, name, payload, sequence, time_ns))
        return self._entries[sequence]

    def _delivered(self, raw: Msg) -> Record:
        message, stored = None, raw.metadata
        with contextlib.suppress(InvalidMessage):
            message = read(raw)
        at, kind = stored.sequence.stream, raw.subject.split(".")[1]
        self._entries[at] = Entry(at, kind, stored.timestamp, raw.data, message)
        return Record(at, int(stored.timestamp.timestamp() * 1e9), raw.subject, b"", raw.data)

    async def erase(self, entries: Sequence[Entry]) -> None:
        """Copies go before their sources, so that after a crash the sources lead to the rest."""
        for rank in range(_LIFTS + 1):
            turn = [e.sequence for e in reversed(entries) if _rank(e) == rank]
            for at in range(0, len(turn), AT_ONCE):
                await asyncio.gather(*map(self.erase_at, turn[at : at + AT_ONCE]))

    async def erase_at(self, sequence: int) -> None:
        if copy := self._bus.copying.of(self._user):
            copy.drop_messages([sequence])
        await erase_message(self._bus, self._user, sequence)
        self._entries.pop(sequence, None)
        self.records.pop(sequence, None)
