"""The tables of a GTFS feed, in a zip file or a folder."""

import re
import zipfile
import zlib
from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from proactive_executor.tool import ToolError
from proactive_executor.tools.everyday.sheets.archives import open_member
from proactive_executor.tools.everyday.sheets.grid import heading, read_rows

MAX_TABLE_BYTES = 2**30
MAX_ROWS = 1_000_000
"""Of one table, that are kept: all its stops, but only the calls and trips at the one asked for."""
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# The columns that a table cannot do without.
_REQUIRED = {
    "agency": ("agency_timezone",),
    "stops": ("stop_id", "stop_name"),
    "routes": ("route_id",),
    "trips": ("trip_id", "route_id", "service_id"),
    "stop_times": ("trip_id", "stop_id", "stop_sequence"),
    "calendar": ("service_id", *WEEKDAYS, "start_date", "end_date"),
    "calendar_dates": ("service_id", "date", "exception_type"),
    "frequencies": ("trip_id", "start_time", "end_time", "headway_secs"),
}
_OPTIONAL = ("calendar", "calendar_dates", "frequencies")
_CLOCK = re.compile(r"(?i)(\d{1,3})[:.]([0-5]\d)(?:[:.]([0-5]\d)(?:\.\d+)?)?\s*(?:([ap])\.?m\.?)?")


class Record(dict[str, str]):
    """A row by its headings. A column that the table lacks reads as empty."""

    place: str

    def __missing__(self, column: str) -> str:
        return ""

    def fault(self, column: str, problem: object) -> ToolError:
        return ToolError(f'{self.place}: {column} "{self[column]}" {problem}.')

    def whole(self, column: str) -> int:
        """Spreadsheets write 1 as 1.0 or TRUE, and 1200 as 1,200."""
        cell = {"": "0", "false": "0", "true": "1"}.get(self[column].lower(), self[column])
        digits = re.sub(r"[.,]0{1,2}$|[.,\s'](?=\d{3}\b)", "", cell)
        if not digits.isdecimal() or len(digits) > 10:
            raise self.fault(column, "is not a whole number")
        return int(digits)

    def seconds(self, column: str) -> int | None:
        """A time of the service day, which may run past 24:00."""
        if not self[column]:
            return None
        if not (match := _CLOCK.fullmatch(self[column])):
            raise self.fault(column, "is not a time. Write it as HH:MM:SS")
        hour = int(match[1]) % 12 + 12 * (match[4].lower() == "p") if match[4] else int(match[1])
        return hour * 3600 + int(match[2]) * 60 + int(match[3] or 0)


def _is_data(key: str, column: str) -> bool:
    """Not a note, a row of units or sums, or the header again."""
    return key.lower() not in ("", "-", "total", column) and not key.startswith(("#", "```"))


class Feed:
    def __init__(self, path: Path) -> None:
        self.path = path

    def rows(self, table: str, **only: Container[str]) -> Iterator[Record]:
        """Like `scan`, for a caller that keeps them."""
        for count, record in enumerate(self.scan(table, **only)):
            if count == MAX_ROWS:
                raise self.too_many(f"rows in {table}.txt")
            yield record

    def too_many(self, what: str) -> ToolError:
        return ToolError(f"{self.path.name} has over {MAX_ROWS:,} {what}. Use a regional feed.")

    def scan(self, table: str, **only: Container[str]) -> Iterator[Record]:
        """A table's rows; with `column=values`, just those, which is far quicker."""
        name = f"{table}.txt in {self.path.name}"
        required = _REQUIRED[table]
        with self._open(table) as file:
            if file is None:
                if table in _OPTIONAL:
                    return
                raise ToolError(f"There is no {name}. Check `tools.timetables`.")
            rows = read_rows(file, name, set(required).issubset, ", ".join(required))
            header = [heading(cell) for cell in next(rows)[1]]
            filters = [(header.index(column), values) for column, values in only.items()]
            for line, cells in rows:
                if all(at < len(cells) and cells[at].strip() in values for at, values in filters):
                    record = Record(zip(header, map(str.strip, cells), strict=False))
                    record.place = f"{name}, line {line}"
                    if _is_data(record[required[0]], required[0]):
                        yield record

    @contextmanager
    def _open(self, table: str) -> Iterator[IO[bytes] | None]:
        try:
            with ExitStack() as stack:
                archive = None
                if self.path.is_dir():
                    sizes = {entry.name: entry.stat().st_size for entry in self.path.iterdir()}
                else:
                    archive = stack.enter_context(zipfile.ZipFile(self.path))
                    sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
                spellings = (f"{table}.txt", f"{table}.csv")
                name = next((n for n in sizes if PurePosixPath(n).name.lower() in spellings), None)
                if name is None:
                    yield None
                elif sizes[name] > MAX_TABLE_BYTES:
                    raise ToolError(f"{name} in {self.path} is over 1 GiB. Use a regional feed.")
                elif archive:
                    member = open_member(archive, archive.getinfo(name), self.path.name)
                    yield stack.enter_context(member)
                else:
                    yield stack.enter_context((self.path / name).open("rb"))
        except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
            raise ToolError(
                f"Cannot read {self.path} as a GTFS feed: {error}. Check `tools.timetables`."
            ) from None
