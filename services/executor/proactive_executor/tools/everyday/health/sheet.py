"""Health figures in CSV: a column of dates, and a column for each measure or a type and a value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import IO

from proactive_executor.tool import ToolError
from proactive_executor.tools.everyday.health.days import Measure, Reading
from proactive_executor.tools.everyday.sheets.cells import Dates, Numbers, is_blank, is_number
from proactive_executor.tools.everyday.sheets.grid import Row, heading, read_rows

MAX_BYTES = 32 * 2**20
MAX_ROWS = 1_000_000
MAX_CELLS = 5_000_000
MAX_COLUMNS = 500

# The best column of dates first.
_DATE_HEADINGS = [
    re.compile(pattern)
    for pattern in (
        r"(\w+_)?(date|day|datum|fecha|data|日期)(_?time)?(_utc|_local)?",
        r"start(_time|ed_at)?|timestamp|time|date_\w+",
    )
]
_ADDS_UP = re.compile(
    "step|cal|energy|distance|duration|minutes|_min$|hours|sleep|floor|water|schritte|pasos"
)
_AVERAGED = re.compile("avg|average|mean|max|rate|pace|speed|score|length|cadence|_per_|bpm")
_WHOLE = re.compile("^(total_)?(steps|step_count|calories|schritte|pasos)")
_WITH_UNIT = re.compile(r"([-+]?\d[\d.,]*) ?([^\d\s.,:-][^\d:]{0,9})")
_NOT_A_MEASURE = re.compile(r"(^|_)id$|^$|^(unnamed|index|year|month|week)")


@dataclass
class _Table:
    """Fitbit puts several in one file."""

    header: list[str]
    dates: int
    rows: list[Row] = field(default_factory=list)


def read_sheet(
    file: IO[bytes], name: str, size: int, date_order: str | None, zone: tzinfo
) -> Iterator[Reading]:
    if size > MAX_BYTES:
        raise ToolError(f"{name} is over the limit of {MAX_BYTES >> 20} MiB. Export fewer months.")
    tables = _tables(read_rows(file, name, _is_header, "a Date column"), name)
    for table in tables:
        _lift_units(table)
    rows = [(table, line, cells) for table in tables for line, cells in table.rows]
    dates = Dates((cells[table.dates] for table, _, cells in rows), date_order, zone)
    numbers = Numbers(
        cell for table, _, cells in rows for at, cell in enumerate(cells) if at != table.dates
    )
    for table in tables:
        columns = _measured(table)
        for line, cells in table.rows:
            cell = cells[table.dates]
            try:
                day = dates.read(cell)
                for label, cell in _figures(table, columns, cells):
                    value = numbers.read(cell, whole=bool(_WHOLE.match(heading(label))))
                    if value is not None:
                        yield Reading(_measure(label), day, value, name)
            except ValueError as problem:
                raise ToolError(f'{name}, line {line}: "{cell.strip()}" {problem}.') from None


def _date_column(headings: list[str]) -> int | None:
    fitting = (
        at
        for pattern in _DATE_HEADINGS
        for at, one in enumerate(headings)
        if pattern.fullmatch(one)
    )
    return next(fitting, None)


def _is_header(headings: list[str]) -> bool:
    named = [one for one in headings if one]
    is_data = any(one[0].isdigit() for one in named if not re.search("[a-z]{2}", one))
    return len(named) > 1 and not is_data and _date_column(headings) is not None


def _tables(rows: Iterator[Row], name: str) -> list[_Table]:
    tables: list[_Table] = []
    kept = 0
    for count, (line, cells) in enumerate(rows):
        # A short row is filled out to its header's width.
        kept += len(tables[-1].header if tables else cells)
        if kept > MAX_CELLS or count > MAX_ROWS:
            raise ToolError(
                f"{name} has over {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. Export fewer months."
            )
        # The first row is a header, even if one of its headings is a number.
        if not tables or (not any(map(is_number, cells)) and _is_header([*map(heading, cells)])):
            if len(cells) > MAX_COLUMNS:
                raise ToolError(f"{name} has over {MAX_COLUMNS} columns. Export fewer measures.")
            headings = [*map(heading, cells)]
            header = [" ".join(cell.split()) for cell in cells]
            tables.append(_Table(header, _date_column(headings) or 0))
            continue
        table = tables[-1]
        width = len(table.header)
        filled = [cell.strip() for cell in cells if cell.strip()]
        if len(filled) == 1 or filled[0].lower().startswith(("#", "total")):
            continue  # a title, a note or a sum
        if not re.search(r"\d", "".join(filled)):
            continue  # the units
        if "".join(cells[width:]).strip():
            raise ToolError(
                f"{name}, line {line} has more cells than its header. Quote its commas."
            )
        table.rows.append((line, (cells + [""] * width)[:width]))
    return tables


def _lift_units(table: _Table) -> None:
    """A unit that follows every number of a column moves to its heading."""
    for at, label in enumerate(table.header):
        filled = [cells for _, cells in table.rows if not is_blank(cells[at])]
        found = [match for cells in filled if (match := _WITH_UNIT.fullmatch(cells[at].strip()))]
        if len(found) == len(filled) and len({match[2] for match in found}) == 1:
            table.header[at] = label if "(" in label else f"{label} ({found[0][2]})"
            for cells, match in zip(filled, found, strict=True):
                cells[at] = match[1]


def _measured(table: _Table) -> list[int]:
    """The columns that mostly hold numbers."""
    columns = []
    for at, label in enumerate(table.header):
        filled = [cells[at] for _, cells in table.rows if not is_blank(cells[at])]
        numeric = sum(map(is_number, filled)) * 2 > len(filled)
        is_time = at == table.dates or re.search("(start|end)_(time|date)", heading(label))
        if numeric and not is_time and not _NOT_A_MEASURE.search(heading(label)):
            columns.append(at)
    return columns


def _figures(table: _Table, columns: list[int], cells: list[str]) -> Iterator[tuple[str, str]]:
    for at in columns:
        label = table.header[at]
        if heading(label) == "value":
            row = dict(zip(map(heading, table.header), map(str.strip, cells), strict=True))
            label = row.get("type") or row.get("metric") or label
            label += f" ({row['unit']})" if row.get("unit") else ""
        yield label, cells[at]


def _measure(label: str) -> Measure:
    words = heading(label)
    return Measure(label, bool(_ADDS_UP.search(words)) and not _AVERAGED.search(words))
