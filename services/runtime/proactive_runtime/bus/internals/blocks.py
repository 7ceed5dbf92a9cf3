"""Reading a block file past any damage, and writing one. No I/O.

A block is a row of records: length, sequence, time, the subject's length, subject, the headers'
length and the headers if there are any, payload, checksum.
"""

import struct
from collections.abc import Iterable
from dataclasses import dataclass, field

from proactive_runtime.bus.internals.checksum import checksum
from proactive_runtime.bus.record import Record

_HEAD = struct.Struct("<IQqH")
_HEADERS = struct.Struct("<I")
_EMPTY = _HEAD.size + 8
_HAS_HEADERS, _ERASED, _TOMBSTONE = 2**31, 2**63, 2**62
_FURTHEST = 2**24
"""No block holds so many records, so a sequence further ahead than this is noise."""


@dataclass
class Block:
    data: bytes = b""
    records: list[Record] = field(default_factory=list)
    tombstones: list[int] = field(default_factory=list)
    """The sequences, in any block, that a server from 2.10 on has noted here as removed."""
    rubble: list[bytes] = field(default_factory=list)
    """The stretches that are no sound record."""
    places: dict[int, slice] = field(default_factory=dict)
    """By sequence, where in the data each record is."""
    sound_records: int | None = None
    """How many come before the first rubble."""


def read_block(data: bytes, name: str) -> Block:
    """`name` is the stream's, a hyphen, and the block's number.

    All that we store is text, so zeros or noise in a record show without its checksum. That is
    worked out only for a record that is not text, or that the next does not follow cleanly.
    """
    block, at, last = Block(data), 0, 0
    while at < len(data):
        end = _end(data, at, last)
        found = _record(data, at, end) if end else None
        if found and not (_looks_sound(found) and _end(data, end, last)):
            found = found if _is_signed(data, at, end, name) else None
        if not found:
            end = _next_sound(data, at + 1, last, name)
            if not block.rubble:
                block.sound_records = len(block.records)
            block.rubble.append(data[at:end])
        elif found.sequence & _TOMBSTONE:
            block.tombstones.append(found.sequence & ~_TOMBSTONE)
        elif sequence := found.sequence & ~_ERASED:
            block.records.append(Record(sequence) if found.sequence & _ERASED else found)
            block.places[sequence], last = slice(at, end), sequence
        at = end
    return block


def live_records(blocks: Iterable[bytes], first: int, last: int) -> list[Record] | None:
    """Of a running server, which has checked them. None if the blocks end before `last`."""
    records, removed, reached = [], set(), 0
    subjects: dict[bytes, str] = {}
    for data in blocks:
        at, size = 0, len(data)
        while at + _EMPTY <= size:
            length, sequence, time_ns, subject_length = _HEAD.unpack_from(data, at)
            end = at + (length & ~_HAS_HEADERS)
            if not at + _EMPTY <= end <= size:
                break
            if first <= sequence <= last:
                start = at + _HEAD.size + subject_length
                name = data[at + _HEAD.size : start]
                if (subject := subjects.get(name)) is None:
                    subject = subjects[name] = name.decode(errors="replace")
                if length & _HAS_HEADERS:
                    start += 4 + _HEADERS.unpack_from(data, start)[0]
                records.append(Record(sequence, time_ns, subject, b"", data[start : end - 8]))
            elif sequence & _TOMBSTONE:
                removed.add(sequence & ~_TOMBSTONE)
            else:
                reached = max(reached, sequence & ~_ERASED)
            at = end
    if max(reached, *removed, records[-1].sequence if records else 0) < last:
        return None
    return [record for record in records if record.sequence not in removed] if removed else records


def is_foreign(data: bytes, name: str) -> bool:
    """Whether it has whole records from end to end, none signed as we know: another format."""
    at, count = 0, 0
    while end := _end(data, at, 0):
        if _is_signed(data, at, end, name):
            return False
        at, count = end, count + 1
    return count > 1 and at == len(data)


def write_block(old: Block, added: Iterable[Record], name: str) -> bytes:
    """The sound records with the added ones. The server counts them, so gaps become erased ones."""
    live = {record.sequence: record for record in (*old.records, *added) if record.subject}
    parts = [
        old.data[old.places[at]] if at in old.places else _encoded(live.get(at, Record(at)), name)
        for at in range(min(live), max(live) + 1)
    ]
    return b"".join([*parts, *(_encoded(Record(at), name, _TOMBSTONE) for at in old.tombstones)])


def _encoded(record: Record, name: str, mark: int = _ERASED) -> bytes:
    subject, headers = record.subject.encode(), record.headers
    body = subject + (struct.pack("<I", len(headers)) + headers if headers else b"")
    length = _EMPTY + len(body) + len(record.payload) | (_HAS_HEADERS if headers else 0)
    sequence = record.sequence | (0 if subject else mark)
    head = _HEAD.pack(length, sequence, record.time_ns, len(subject))
    signed = head[4:20] + subject + headers + record.payload
    return head + body + record.payload + checksum(name, signed)


def _end(data: bytes, at: int, last: int) -> int:
    """Where the record that begins here ends. 0 if none can begin here."""
    if at + _EMPTY > len(data):
        return 0
    length, sequence, _, subject = _HEAD.unpack_from(data, at)
    least = _EMPTY + subject + (4 if length & _HAS_HEADERS else 0)
    length, plain = length & ~_HAS_HEADERS, sequence & ~_ERASED
    follows = sequence & _TOMBSTONE or not (last and plain) or 0 < plain - last < _FURTHEST
    return at + length if follows and least <= length <= len(data) - at else 0


def _record(data: bytes, at: int, end: int) -> Record:
    length, sequence, time_ns, subject_length = _HEAD.unpack_from(data, at)
    start = middle = at + _HEAD.size + subject_length
    subject = data[at + _HEAD.size : start].decode(errors="surrogateescape")
    if length & _HAS_HEADERS:
        start += 4
        middle = min(start + int.from_bytes(data[start - 4 : start], "little"), end - 8)
    return Record(sequence, time_ns, subject, data[start:middle], data[middle : end - 8])


def _is_signed(data: bytes, at: int, end: int, name: str) -> bool:
    record = _record(data, at, end)
    subject = record.subject.encode(errors="surrogateescape")
    signed = data[at + 4 : at + 20] + subject + record.headers + record.payload
    return checksum(name, signed) == data[end - 8 : end]


def _looks_sound(record: Record) -> bool:
    if record.sequence & _ERASED:  # which the server has filled with noise
        return not record.subject and bytes(32) not in record.payload
    is_filler = record.payload[:1] == b"\0" and record.payload == bytes(len(record.payload))
    return (
        record.subject.isprintable()
        and _is_text(record.headers)
        and (is_filler or _is_text(record.payload))
    )


def _is_text(data: bytes) -> bool:
    return b"\0" not in data and (data.isascii() or data.decode(errors="ignore").encode() == data)


def _next_sound(data: bytes, start: int, last: int, name: str) -> int:
    for at in range(start, len(data.rstrip(b"\0"))):
        # The top bytes of a length and of a sequence are zero, which rules out text and noise.
        if data[at + 9 : at + 11] == b"\0\0" and data[at + 3] & 0x7E == 0:
            end = _end(data, at, last)
            if end and _is_signed(data, at, end, name):
                return at
    return len(data)
