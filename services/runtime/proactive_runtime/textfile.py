"""Text files as people really save them."""

import codecs
import os
from pathlib import Path

from proactive_runtime.errors import ProactiveError

MAX_VALUES = 16_000_000
"""Lines, commas and opening brackets. Parsed, each takes up to 30 times the room of its text."""
SAMPLE_BYTES = 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_text(path: Path, max_bytes: int) -> str:
    """The file's text, whatever its encoding and line ends."""
    try:
        raw = read_bytes(path, max_bytes)
    except OSError as error:
        raise ProactiveError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if raw is None:
        raise ProactiveError(
            f"{path} is over the limit of {max_bytes / 2**20:g} MiB. Use a smaller part of it."
        )
    text = decode_text(raw)
    if len(text) > MAX_VALUES and sum(map(text.count, "\n,[{")) > MAX_VALUES:
        raise ProactiveError(
            f"{path} has over {MAX_VALUES:,} lines and values. Use a smaller part of it."
        )
    return text


def read_bytes(path: Path, max_bytes: int) -> bytes | None:
    """None if it is larger. A file is then not read at all, and a pipe only up to the limit."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > max_bytes:
            return None
        raw = bytearray()
        while len(raw) <= max_bytes and (chunk := file.read(2**20)):
            raw += chunk
    return bytes(raw) if len(raw) <= max_bytes else None


def decode_text(raw: bytes) -> str:
    return raw.decode(_encoding(raw), errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    head = raw[:256]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        raw.decode()
    except UnicodeDecodeError as error:
        return _legacy_encoding(_sample(raw, error.start))
    return "utf-8"


def _sample(raw: bytes, place: int) -> bytes:
    """The whole lines around a place, so that no character is cut in two."""
    if len(raw) <= SAMPLE_BYTES:
        return raw
    start = max(0, place - SAMPLE_BYTES // 2)
    sample = raw[raw.rfind(b"\n", start, place) + 1 or start :][:SAMPLE_BYTES]
    return sample.rpartition(b"\n")[0] or sample


def _legacy_encoding(raw: bytes) -> str:
    # Guessers go wrong on a few accents among ASCII, which is nearly always Windows' Western page.
    western = raw.decode("cp1252", errors="replace")
    words = [word for word in western.split() if not word.isascii()]
    foreign = sum(sum(not char.isascii() for char in word) > 2 for word in words)
    if foreign * 2 <= len(words):
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(raw).best()
    return guess.encoding if guess else "cp1252"
