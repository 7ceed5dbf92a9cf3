"""Finding, among a great many texts and without parsing any, those that may hold some words.

Texts and words are cut down to their bare letters, and searched as one row of bytes. That errs
wide, and never narrow. Nothing is stored, so there is no index to erase from.
"""

import itertools
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from proactive_admin.erasing.history import text_of
from proactive_runtime.caches import forgetful_cache
from proactive_toolkit.mentions import skeleton, unescaped

Clue = tuple[bytes, ...]
"""Pieces that a text must all hold, the longest first."""

_ASCII = bytes(range(128))
_LOWER = bytes(range(256)).lower()
_PUNCTUATION = bytes(byte for byte in _ASCII if not chr(byte).isalnum())
_NOT_ALPHANUMERIC = _PUNCTUATION + bytes(range(128, 256))
_ORDINARY = _ASCII.translate(None, b"%&\\\0")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_ESCAPE = re.compile(rb"%[0-9a-fA-F]{2}|&[#a-zA-Z]|\\[u\\]|\0|n--|N--")
"""Of addresses, HTML, JSON, UTF-16 and punycode."""
_FEW_MARKS = 64


def clue(words: Iterable[str]) -> Clue:
    pieces = {_letters(word.encode(errors="replace")) for word in words}
    return tuple(sorted(pieces, key=lambda piece: (-len(piece), piece))) or (b"",)


def letters_of(data: bytes) -> bytes:
    """Of JSON or plain text: as it stands, and with any escapes undone."""
    marks = data.translate(None, _ORDINARY)
    if len(marks) < _FEW_MARKS and _are_idle(marks) and data.find(b"--") < 0:
        return data.translate(_LOWER, _NOT_ALPHANUMERIC)
    if not _ESCAPE.search(data):
        return _letters(data)
    text = text_of(data)
    forms = {data, *(form.encode(errors="replace") for form in (text, unescaped(text)))}
    return b"".join(map(_letters, forms))


def holds(letters: bytes, wanted: Clue) -> bool:
    return all(piece in letters for piece in wanted)


def _letters(data: bytes) -> bytes:
    bare = data if data.isascii() else _BEYOND_ASCII.sub(lambda run: _bare(run[0]), data)
    return bare.translate(_LOWER, _PUNCTUATION)


@forgetful_cache(16_384)
def _bare(run: bytes) -> bytes:
    return skeleton(run.decode(errors="replace")).encode()


@forgetful_cache(1_024)
def _are_idle(marks: bytes) -> bool:
    """Quotation marks and dashes, say: neither letters nor the beginnings of escapes."""
    return min(marks, default=128) >= 128 and not _bare(marks)


class Sieve:
    def __init__(self) -> None:
        self._rows: list[_Row] = []

    def add(self, keys: Sequence[int], texts: Iterable[bytes]) -> None:
        if keys:
            self._rows.append(_Row(keys, [*map(letters_of, texts)]))

    def more(self, wanted: Clue, limit: int | None = None) -> list[int]:
        """The keys of texts that hold it. Asked again, it goes on where it stopped."""
        hits = itertools.chain.from_iterable(row.search(wanted) for row in self._rows)
        return [*itertools.islice(hits, limit)]


class _Row:
    def __init__(self, keys: Sequence[int], texts: list[bytes]) -> None:
        self._keys, self._letters = keys, b"".join(texts)
        self._starts = [*itertools.accumulate(map(len, texts), initial=0)]
        self._searches: dict[Clue, Iterator[int]] = {}
        self._finished: list[Clue] = []

    def search(self, wanted: Clue) -> Iterator[int]:
        if wanted not in self._searches:
            self._searches[wanted] = self._search(wanted)
        return self._searches[wanted]

    def _search(self, wanted: Clue) -> Iterator[int]:
        joined = b" ".join(wanted)
        if any(holds(joined, wider) for wider in self._finished):
            return
        letters, starts, at = self._letters, self._starts, 0
        while 0 <= (at := letters.find(wanted[0], at)) < len(letters):
            place = bisect_right(starts, at) - 1
            at = starts[place + 1]
            if holds(letters[starts[place] : at], wanted):
                yield self._keys[place]
        self._finished.append(wanted)
