"""The coming events, read from the calendars no more often than they change.

Files are parsed in a process of its own, since that takes libraries and, for a calendar of many
years, hundreds of MiB, which the sensor would keep. A CalDAV server has to be asked each time.
"""

import asyncio
import contextlib
import pickle
import sys
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo

from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_sensor.senses.children import python_module, run_as_child, running
from proactive_toolkit.agenda import Event, read_agenda
from proactive_toolkit.agenda.calendars import OWN_FILE
from proactive_toolkit.agenda.files import calendar_files

HORIZON = timedelta(hours=36)
KEPT = timedelta(hours=12)
"""How long one reading of unchanged files serves."""
SKEW = timedelta(minutes=1)
"""A sense may have read the clock before the other began a reading."""


class Upcoming:
    def __init__(self, settings: Settings, home: Home) -> None:
        self._settings, self._home = settings, home
        self._lock = asyncio.Lock()
        self._events: list[Event] = []
        self._stamps: object = None
        self._read_at: datetime | None = None

    async def events(self, now: datetime, horizon: timedelta = HORIZON) -> list[Event]:
        calendars, kept = self._settings.tools.calendar, KEPT
        if calendars.caldav_url:  # the senses ask at about the same time
            kept = timedelta(seconds=self._settings.senses.calendar.refresh_seconds / 2)
        async with self._lock:
            stamps = await asyncio.to_thread(self._file_stamps)
            if (
                stamps != self._stamps
                or not self._read_at
                or not _is_within(now - self._read_at, kept)
            ):
                self._events = await self._read(now - SKEW, now + kept + HORIZON)
                self._stamps, self._read_at = stamps, now
        return [event for event in self._events if event.overlaps(now, now + horizon)]

    async def _read(self, start: datetime, end: datetime) -> list[Event]:
        calendars = self._settings.tools.calendar
        if calendars.caldav_url:
            return (await asyncio.to_thread(read_agenda, calendars, self._home, start, end)).events
        async with running(python_module(__name__)) as child:
            span = start.timestamp(), end.timestamp()
            child.input.write(pickle.dumps((calendars, self._home, self._settings.timezone, span)))
            child.input.close()
            answer = await child.output.read()
            failure = await child.failure()
        found = None if failure else pickle.loads(answer)
        if not isinstance(found, list):  # an unforeseen error's words may quote the calendar
            raise ProactiveError(found or "The reader failed. `proactive doctor` says why.")
        return [_with_zone(event, self._settings.zone) for event in found]

    def _file_stamps(self) -> object:
        """A file that cannot be read has no stamp, and the reader then says why."""
        stamps = []
        for path in (*self._settings.tools.calendar.files, self._home.data / OWN_FILE):
            with contextlib.suppress(OSError):
                for file in calendar_files(path):
                    found = file.stat()
                    stamps.append((file, found.st_mtime_ns, found.st_ctime_ns, found.st_size))
        return stamps


def _is_within(age: timedelta, kept: timedelta) -> bool:
    return -SKEW < age < kept


def _with_zone(event: Event, zone: tzinfo | None) -> Event:
    """No zone goes through the pipe: one from /etc/localtime or a calendar may not pickle."""
    start, end = (time.replace(tzinfo=zone) for time in (event.start, event.end))
    return replace(event, start=start, end=end, origin=None)


def main() -> None:
    calendars, home, timezone, span = pickle.load(sys.stdin.buffer)
    zone = Settings(timezone=timezone).zone
    start, end = (datetime.fromtimestamp(time, zone) for time in span)
    answer: list[Event] | str
    try:
        answer = [_with_zone(e, None) for e in read_agenda(calendars, home, start, end).events]
    except ProactiveError as error:
        answer = str(error)
    sys.stdout.buffer.write(pickle.dumps(answer))


if __name__ == "__main__":
    run_as_child(main)
