"""One person's stream and bucket against their second copy, while no server runs.

What was lost goes back at the sequence that it had, and the stream goes on after the last
sequence that anybody had heard of. So every service finds its place as it left it, less some
activity, and nothing is handled a second time.

| Code | Meaning |
| --- | --- |
| `repaired` | The bus's files were damaged, and were mended before it started |
"""

import contextlib
import json
import time
from collections.abc import Iterable, Mapping
from datetime import datetime, tzinfo

import structlog

from proactive_admin.recovery.report import SET_ASIDE, Repair
from proactive_runtime.bus import stream_name
from proactive_runtime.bus.internals import TRIED_ON
from proactive_runtime.bus.internals.shedding import FILLER_KEY
from proactive_runtime.bus.internals.stream_files import StreamFiles
from proactive_runtime.bus.record import Record
from proactive_runtime.bus.second_copy import SecondCopy
from proactive_runtime.bus.streams import bucket_stream_name
from proactive_runtime.home import Home, write_private
from proactive_schemas import Decision, encode

_NEVER_REMOVED = ("state.", "claim.")
"""Any other key that is missing from sound files may have been forgotten by an older release."""

log = structlog.get_logger()


class Mending:
    def __init__(self, home: Home, user: str, zone: tzinfo) -> None:
        self._home, self._user, self._zone = home, user, zone
        self._copy = SecondCopy(home, user)
        self._stream = StreamFiles(home.data / "bus", stream_name(user))
        self._bucket = StreamFiles(home.data / "bus", bucket_stream_name(user))
        stored = {record.subject: record for record in self._bucket.records()}
        self._copied_values, self._copied = self._copy.values(), self._copy.messages()
        self._lost_values = lost_values(stored, self._copied_values, self._bucket.has_lost_records)
        removals = {
            subject: kept
            for subject, kept in self._copied_values.items()
            if kept.is_removal and subject in stored and stored[subject].sequence <= kept.sequence
        }
        latest = stored | removals | {record.subject: record for record in self._lost_values}
        self._values = sorted(record for record in latest.values() if record.key != FILLER_KEY)
        self._handled = handled_by_service(self._values)
        heard_of = [*self._handled.values(), *(record.sequence for record in self._copied)]
        self._reached = max([self._stream.last, self._stream.reached, *heard_of])
        self._history_hurt = self._stream.has_lost_records or self._reached > self._stream.last
        self._state_hurt = self._bucket.has_lost_records or bool(self._lost_values)
        self._restored = self._stream.lacks(self._copied) if self._history_hurt else []

    @property
    def is_needed(self) -> bool:
        bookkeeping = self._stream.has_broken_bookkeeping or self._bucket.has_broken_bookkeeping
        return self._history_hurt or self._state_hurt or bookkeeping

    def plan(self) -> Repair | None:
        """None if all is sound. The copy is then brought level with the bus."""
        if self._stream.is_foreign or self._bucket.is_foreign:
            log.warning(f"The bus's files were not checked. We know the format of {TRIED_ON}.")
        elif self.is_needed:
            return Repair(
                user=self._user,
                summary=self._summary(),
                messages=[*(record.sequence for record in self._restored), self._reached + 1],
                revisions=[record.sequence for record in self._renumbered()],
            )
        else:
            try:
                self._stream.resume_interrupted(self._handled)
                if self._copy.exists():
                    self._copy.match(self._stream.records(), self._values)
            except OSError as error:
                log.error(f"Cannot write in {self._home.data}: {error.strerror}.")
        return None

    def carry_out(self, repair: Repair) -> None:
        """Cut short, it leaves damage that the next start finds."""
        for name, files in (("stream", self._stream), ("bucket", self._bucket)):
            if rubble := files.rubble:
                file = f"{datetime.now(self._zone):%Y-%m-%d-%H%M%S}-{self._user}-{name}"
                write_private(self._home.folder(SET_ASIDE) / file, rubble)
            files.mend_bookkeeping(self._handled)
        if self._state_hurt:
            self._bucket.replace(self._renumbered())
        note = Decision(user=self._user, service="bus", code="repaired", reason=repair.summary)
        end = Record(self._reached + 1, time.time_ns(), note.subject, payload=encode(note))
        self._stream.insert([*self._restored, end])

    def _renumbered(self) -> list[Record]:
        """A service that still holds a revision from before must get a conflict."""
        copied = (record.sequence for record in self._copied_values.values())
        first = max([self._bucket.last, self._bucket.reached, *copied]) + 1
        values = self._values if self._state_hurt else []
        return [record._replace(sequence=at) for at, record in enumerate(values, first)]

    def _summary(self) -> str:
        said = ["The bus's files were damaged, as by a power cut, and have been mended."]
        if self._history_hurt and (whole := self._stream.whole_until()):
            since = datetime.fromtimestamp(whole.time_ns / 1e9, self._zone)
            said.append(f"Some activity after {since:%d %b, %H:%M:%S} may be missing.")
        elif self._history_hurt:
            said.append("The history may be missing from its beginning.")
        if self._state_hurt:
            said.append("What was learned from the last activity may be missing.")
        if self._copied or self._copied_values:
            count = len(self._restored) + len(self._lost_values)
            said.append(f"What you set and answered is safe ({count} from the second copy).")
        elif self._history_hurt or self._state_hurt:
            said.append("There was no second copy yet: check your pause, exclusions and personas.")
        return " ".join(said)


def lost_values(
    stored: Mapping[str, Record], copied: Mapping[str, Record], files_hurt: bool
) -> list[Record]:
    """The copied values that are newer than the stored ones. Both are by subject."""
    newer = [r for s, r in copied.items() if s in stored and r.sequence > stored[s].sequence]
    missing = [r for s, r in copied.items() if s not in stored and not r.is_removal]
    last = max((record.sequence for record in stored.values()), default=0)
    telling = any(r.sequence > last or r.key.startswith(_NEVER_REMOVED) for r in missing)
    return newer + missing if files_hurt or newer or telling else []


def handled_by_service(values: Iterable[Record]) -> dict[str, int]:
    """How far into the stream each stored state has got."""
    handled = {}
    for record in values:
        if record.key.startswith("state."):
            with contextlib.suppress(ValueError, TypeError, KeyError):  # another program's
                place = json.loads(record.payload)["handled"]["sequence"]
                handled[record.key.removeprefix("state.")] = int(place)
    return handled
