"""A service's memory of one person, stored together with the messages it is about to send."""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import Generic, TypeVar

import nats.js.errors
from pydantic import BaseModel, ValidationError

from proactive_runtime.bus import Bus, stream_name
from proactive_runtime.bus.bucket import Bucket
from proactive_runtime.bus.second_copy import MOST
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Message, encode, explain

COPY_SECONDS = 300
"""A state that only activity changes is copied this seldom, in case all of it is lost."""


class State(BaseModel):
    """To change the format, raise the default of `v` and migrate in a `before` validator."""

    v: int = 1


S = TypeVar("S", bound=State)


class UnreadableState(ProactiveError):
    """The stored state is left as it is. The service stops, or a replica passes the person over."""


class Position(BaseModel):
    """A message's place in the stream."""

    sequence: int = 0
    stored_at: datetime | None = None

    def covers(self, other: "Position") -> bool:
        # A stream that was deleted and made again counts from 1, but its messages are newer.
        newer = self.stored_at and other.stored_at and other.stored_at > self.stored_at
        return other.sequence <= self.sequence and not newer


class _Letter(BaseModel):
    subject: str
    id: str
    payload: str


class _Envelope(BaseModel):
    v: int = 1
    handled: Position = Position()
    outbox: list[_Letter] = []
    projected_from: int = 0


class _Record(_Envelope, Generic[S]):
    state: S | None = None


def _ending(state: State) -> bytes:
    """A record ends in its state, so one pass over that serves both to compare and to write."""
    return b',"state":' + state.__pydantic_serializer__.to_json(state) + b"}"


def last_handled(stored: bytes | None) -> Position:
    """The start of the stream, for a record that cannot be read: its `Store` reports that."""
    try:
        return _Envelope.model_validate_json(stored or b"{}").handled
    except ValidationError:
        return Position()


async def is_in_this_stream(bus: Bus, user: str, place: Position) -> bool:
    """And not in one that was deleted. Which is older cannot tell: a clock may be set back."""
    if not place.stored_at:
        return False
    try:
        found = await bus.api(f"STREAM.MSG.GET.{stream_name(user)}", seq=place.sequence)
    except nats.js.errors.NotFoundError:  # erased, or lost to a power cut, if it has been passed
        return place.sequence <= await bus.last_sequence(user)
    gap = datetime.fromisoformat(found["message"]["time"]) - place.stored_at
    return abs(gap.total_seconds()) < 0.001


def _is_newer(stored: bytes, known: int) -> bool:
    try:
        versions = _Record[State].model_validate_json(stored)
    except ValidationError:
        return False
    return versions.v > 1 or (versions.state or State()).v > known


class Store(Generic[S]):
    """State and output change in one write; the output is then sent, after a crash if need be."""

    def __init__(self, bus: Bus, user: str, key: str, model: type[S]) -> None:
        self._bus, self._user, self._key, self._model = bus, user, key, model
        self._bucket: Bucket | None = None
        self._envelope = _Envelope()
        self._stored = b""
        self._revision = 0
        self._copy_due = 0.0

    @property
    def handled(self) -> Position:
        """The last input that changed anything."""
        return self._envelope.handled

    @property
    def projected_from(self) -> int:
        """Where in the stream the service's projection began, as of the last write."""
        return self._envelope.projected_from

    async def bucket(self) -> Bucket:
        self._bucket = self._bucket or await self._bus.bucket(self._user)
        return self._bucket

    async def has_handled(self, position: Position) -> bool:
        handled = self.handled
        if handled.covers(position) or position.sequence > handled.sequence:
            return handled.covers(position)
        # Earlier yet newer: the stream was made again, or the clock was set back in between.
        return await is_in_this_stream(self._bus, self._user, handled)

    async def load(self, *, resend: bool = True) -> S:
        """Read the state, and send whatever a crash left unsent."""
        stored, self._revision = await (await self.bucket()).get_revision(self._key)
        record = self._read(stored or b"{}")
        state = self._model() if record.state is None else record.state
        self._envelope = _Envelope(
            **{name: getattr(record, name) for name in _Envelope.model_fields}
        )
        self._stored = stored or _ending(state)
        if resend:
            await self.resend()
        return state

    async def commit(
        self,
        state: S,
        messages: Sequence[Message] = (),
        handled: Position | None = None,
        *,
        always: bool = False,
        lone_decision: bool = False,
        projected_from: int = 0,
        durable: bool = False,
    ) -> None:
        """Nothing is written if nothing changed, unless `always`. A `lone_decision` is no change.

        It outlasts a power cut if it is `durable`, or if any of its messages does.
        Raises `Conflict`, having sent nothing, if another process has committed meanwhile.
        """
        ending = _ending(state)
        if not always and (lone_decision or not messages) and self._stored.endswith(ending):
            for message in messages:
                await self._bus.publish(message)
            return
        if handled is None:  # a producer's output comes after all that is in the stream now
            handled = Position(sequence=await self._bus.last_sequence(self._user))
        outbox = [
            _Letter(subject=message.subject, id=message.id, payload=encode(message).decode())
            for message in messages
        ]
        envelope = _Envelope(handled=handled, outbox=outbox, projected_from=projected_from)
        record = envelope.model_dump_json().encode().removesuffix(b"}") + ending
        durable = durable or any(message.KIND in MOST for message in messages)
        if durable := durable or time.monotonic() >= self._copy_due:
            self._copy_due = time.monotonic() + COPY_SECONDS
        bucket = await self.bucket()
        self._revision = await bucket.replace(self._key, record, self._revision, durable=durable)
        self._envelope, self._stored = envelope, record
        for letter in outbox:
            await self._send(letter)

    async def resend(self) -> None:
        for letter in self._envelope.outbox:
            if not await self._was_sent(letter):
                await self._send(letter)

    def _read(self, stored: bytes) -> _Record[S]:
        known = self._model.model_fields["v"].default
        try:
            record = _Record[self._model].model_validate_json(stored)  # type: ignore[name-defined]
        except ValidationError as error:
            if not _is_newer(stored, known):
                raise UnreadableState(
                    f"The stored {self._key!r} of {self._user} is damaged ({explain(error)}). To "
                    f"start it afresh, delete that key from the bucket {stream_name(self._user)}."
                ) from None
        else:
            if record.v == 1 and (record.state is None or record.state.v <= known):
                return record
        raise UnreadableState(
            f"The stored {self._key!r} of {self._user} is from a newer release of Proactive. "
            "Upgrade this one; nothing was changed."
        )

    async def _send(self, letter: _Letter) -> None:
        await self._bus.publish_encoded(letter.subject, letter.id, letter.payload.encode())

    async def _was_sent(self, letter: _Letter) -> bool:
        """Looks in the stream, because the server forgets a `Nats-Msg-Id` after two minutes."""
        stream, sequence = stream_name(self._user), self.handled.sequence
        direct = self._bus.access.copies == 1  # on a cluster, only the leader is sure to know
        while True:
            try:
                found = await self._bus.persist(
                    lambda after=sequence: self._bus.js.get_msg(  # type: ignore[misc]
                        stream, after + 1, letter.subject, direct=direct, next=True
                    )
                )
            except nats.js.errors.NotFoundError:
                return False
            if found.data == letter.payload.encode():
                return True
            sequence = found.seq or sequence + 1
