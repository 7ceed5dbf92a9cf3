"""Rows of cells from a file, whatever its encoding, line ends, separator and title rows."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import IO

from proactive_executor.tool import ToolError
from proactive_runtime.textfile import decode_text

MAX_TITLE_ROWS = 30
CHUNK_BYTES = 2**20
MAX_WIDE_BYTES = 64 * 2**20
MAX_ROW_CHARS = 100_000

_SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def heading(cell: str) -> str:
    """One spelling for "Stop Name", "stop_name" and "stopName"."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).lower()))


def read_rows(
    file: IO[bytes], name: str, is_header: Callable[[list[str]], bool], wanted: str
) -> Iterator[Row]:
    """The header, then each row that is not empty. The file is never in memory whole."""
    lines = _lines(file, name)
    head = list(islice(lines, MAX_TITLE_ROWS))
    try:
        for skipped, line in enumerate(head):
            splits = {mark: _split(line, mark) for mark in _SEPARATORS}
            separator = max(splits, key=lambda mark: len(splits[mark]))
            if not is_header([heading(cell) for cell in splits[separator]]):
                continue
            for number, cells in _records(chain(head[skipped:], lines), separator, name):
                if text := "".join(cells).strip():
                    yield skipped + number, cells if text.isascii() else _composed(cells)
            return
    except csv.Error as error:
        raise ToolError(f"{name} is not a CSV file: {error}. Save it as one.") from None
    raise ToolError(f"{name} has no header with {wanted} in its first {MAX_TITLE_ROWS} lines.")


def _records(lines: Iterator[str], separator: str, name: str) -> Iterator[Row]:
    """Quotes let a row run over many lines, so its length is counted here too."""
    length = 0

    def counted() -> Iterator[str]:
        nonlocal length
        for line in lines:
            length += len(line)
            if length > MAX_ROW_CHARS:
                raise _too_long(name)
            yield line

    reader = csv.reader(counted(), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        length = 0
        yield reader.line_num, cells


def _too_long(name: str) -> ToolError:
    return ToolError(
        f"{name} has a row of over {MAX_ROW_CHARS:,} characters. "
        "See that it is a CSV file, and that its quotes are closed."
    )


def _composed(cells: list[str]) -> list[str]:
    """Full-width digits become plain ones, and an accent has one spelling."""
    return [unicodedata.normalize("NFKC", cell) for cell in cells]


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _lines(file: IO[bytes], name: str) -> Iterator[str]:
    chunk = file.read(CHUNK_BYTES)
    if chunk.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ToolError(f"{name} is a workbook or an archive. Save it as CSV.")
    while chunk:
        if not re.search(rb"[\r\n]", chunk) and len(chunk) == CHUNK_BYTES:
            raise _too_long(name)
        # UTF-16 cannot be cut at a line feed's byte.
        rest = file.read(MAX_WIDE_BYTES) if b"\0" in chunk[:256] else file.readline(MAX_WIDE_BYTES)
        if len(rest) == MAX_WIDE_BYTES:
            raise ToolError(f"{name} is too big for its encoding or line ends. Save it as UTF-8.")
        text = decode_text(chunk + rest).replace("\ufeff", "").rstrip("\0\x1a")
        for found in re.finditer(r"(?m)^.*", text.removesuffix("\n")):
            if len(line := found[0]) > MAX_ROW_CHARS:
                raise _too_long(name)
            yield f"{line}\n"
        chunk = file.read(CHUNK_BYTES)
