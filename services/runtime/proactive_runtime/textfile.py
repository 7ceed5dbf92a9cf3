"""Text files as people really save them."""

import contextlib
import os
from pathlib import Path

from proactive_runtime.errors import ProactiveError
from proactive_runtime.files import patiently

MAX_VALUES = 16_000_000
"""Lines, commas and opening brackets. Parsed, each takes up to 30 times the room of its text."""


def read_text(path: Path, max_bytes: int, encoding: str | None = None) -> str:
    """The file's text, whatever its line ends and, unless it is known, its encoding."""
    try:
        raw = read_bytes(path, max_bytes)
    except OSError as error:
        raise ProactiveError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if raw is None:
        raise ProactiveError(
            f"{path} is over the limit of {max_bytes / 2**20:g} MiB. Use a smaller part of it."
        )
    text = decode_text(raw, encoding)
    if len(text) > MAX_VALUES and sum(map(text.count, "\n,[{")) > MAX_VALUES:
        raise ProactiveError(
            f"{path} has over {MAX_VALUES:,} lines and values. Use a smaller part of it."
        )
    return text


def read_bytes(path: Path, max_bytes: int) -> bytes | None:
    """None if it is larger. A file is then not read at all, and a pipe only up to the limit."""
    with patiently(lambda: path.open("rb")) as file:
        if os.fstat(file.fileno()).st_size > max_bytes:
            return None
        raw = bytearray()
        while len(raw) <= max_bytes and (chunk := file.read(2**20)):
            raw += chunk
    return bytes(raw) if len(raw) <= max_bytes else None


def decode_text(raw: bytes, encoding: str | None = None) -> str:
    text = raw.decode(encoding or _detected(raw), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _detected(raw: bytes) -> str:
    # UTF-16 and ISO 2022 can pass for UTF-8, but have these bytes.
    if b"\0" not in raw and b"\x1b" not in raw:
        with contextlib.suppress(UnicodeDecodeError):
            raw.decode()
            return "utf-8-sig"
    import chardet  # its tables take 26 MiB

    found = chardet.detect(
        raw,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["cp1257"],  # or a lone Western "ë" reads as the Baltic "ė"
        max_bytes=len(raw) + 1,  # the first accent may come late
        prefer_superset=True,
    )
    return found["encoding"] or "utf-8"
