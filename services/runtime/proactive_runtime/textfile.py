"""Text files as people really save them."""

import codecs
from pathlib import Path

from proactive_runtime.errors import ProactiveError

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
        with path.open("rb") as file:
            raw = file.read(max_bytes + 1)
    except OSError as error:
        raise ProactiveError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(raw) > max_bytes:
        raise ProactiveError(
            f"{path} is over the limit of {max_bytes / 2**20:g} MiB. Use a smaller part of it."
        )
    return decode_text(raw)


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
    except UnicodeDecodeError:
        return _legacy_encoding(raw)
    return "utf-8"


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
