"""Whether a text mentions exactly this word or site.

Erasing rests on this, so it must not err wide. Hiding may, and uses `exclusion`.

Latin and Greek letters that are typed bare match any accent, and a typed accent has to be there:
`lodz` takes "Łódź", and `má` leaves "mà". Other scripts match letter for letter.
"""

import contextlib
import functools
import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from urllib.parse import unquote

import regex
from anyascii import anyascii

from proactive_toolkit.word_edges import is_unspaced, is_whole

RUN_TOGETHER = 10
"""From so many letters, words count without spaces too. "a part" is not "apart"."""

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{ARABIC TATWEEL}]")
_COMPATIBLE = regex.compile(r"[^\p{S}\u0e33\u0eb3]+|[\uff00-\uffef]")
"""NFKC would make one word of "Acme™", and split a Thai vowel that dictionaries have whole."""
_ACCENT = regex.compile(r"(?V1)[\u0300-\u036f[\p{Mn}&&[\p{scx=Hebrew}\p{scx=Arabic}]]]")
_TAKES_ACCENTS = regex.compile(r"[\p{Latin}\p{Greek}ёЁ]")
"""Elsewhere a mark makes another letter: й, パ."""
_ACCENTS_OPTIONAL = regex.compile(r"[\p{Greek}\p{Hebrew}\p{Arabic}]")
_BEYOND_ASCII = regex.compile(r"[^\x00-\x7f]+")
_FROM_BEYOND_ASCII = re.compile(r"[^\x00-\x7f].*")
_NO_LETTER = regex.compile(r"[\W_]+")
_MARK = regex.compile(r"\p{M}")
_LATIN = regex.compile(r"\p{Latin}")
_ESCAPE = regex.compile(r"((?:\\u[0-9a-fA-F]{4})+)|(\\[nrt])|\\(?=[^\w\s])|\\(?=_)")
_PUNYCODE = regex.compile(r"(?i)\bxn--([a-z0-9-]+)")
_SITE = regex.compile(r"(?:\w[\w-]*\.)+\w[\w-]*(?::\d+)?(?:/\S*)?")
_ADDRESS = regex.compile(r"https?://(?:[^/@\s]*@)?([^?#]+).*")
_HOST_SO_FAR = regex.compile(r"://[\w.-]+$")
_WWW = regex.compile(r"^www\.(?=[^/]+\.)")
_GAP = r"((?:[^\S\n]|[_+*`-])*|[./])"
_SAME_LETTER = str.maketrans("İ’یک", "i'يك")
"""Persian and Arabic keyboards give different code points for yeh and kaf."""
_SECOND_LEVEL = ("co", "com", "org", "net", "ac", "gov")


class Name:
    """A word, several words, or a site, as a person types or pastes it."""

    def __init__(self, typed: str) -> None:
        text = _normal(unescaped(typed)).strip().strip("*")
        address = _ADDRESS.fullmatch(text.lower())
        site = (address[1] if address else text.lower()).strip("./")
        self.site = _WWW.sub("", site) if address or _SITE.fullmatch(site) else None
        """The host, with any port and path. None for a word."""
        self._parts = [part for part in regex.split(r"[\s_-]+", text) if _bare(part)]
        self._accents = _accents("".join(self._parts))
        # Abroad, a proper name is often written with no accents. A common word is then another.
        self._may_lose_accents = typed != typed.lower() or bool(_ACCENTS_OPTIONAL.search(text))
        pieces = [self.site] if self.site else self._parts
        self._pattern = regex.compile(
            _GAP.join(regex.escape(_bare(piece)) for piece in pieces) or "(?!)"
        )
        self._outlines = _outline(_bare(" ".join(pieces))).split()

    @property
    def clues(self) -> list[tuple[str, ...]]:
        """Wherever `may_be_in` or `may_sign` holds, `skeleton` finds all the pieces of one."""
        return [tuple(self._outlines), *([(self._signature,)] if self._signature else [])]

    def may_be_in(self, text: str) -> bool:
        """Many times faster than `resembled_in`, and true wherever that is."""
        outlines = map(_outline, dict.fromkeys([text, unescaped(text)]))
        return any(all(piece in outline for piece in self._outlines) for outline in outlines)

    def found_in(self, *texts: str | None) -> bool:
        return any(map(self._is_in, self._lines(texts)))

    def resembled_in(self, *texts: str | None) -> bool:
        """Whether its letters are there at all: inside a longer word, or with other accents."""
        return any(self._lines(texts))

    def is_all_of(self, text: str) -> bool:
        line = _normal(text).strip()
        found = self._pattern.fullmatch(_bare(line))
        return bool(found) and self._spelled_as(regex.sub(r"[\s_-]+", "", line))

    def is_site_called(self, label: str) -> bool:
        """Whether this is how the site would sign its titles: "Stack Overflow"."""
        return bool(self._signature) and self._signature == _letters(_normal(label).lower())

    def may_sign(self, text: str) -> bool:
        """True if `is_site_called` is so for any part of the text."""
        own = self._signature
        return bool(own) and skeleton(own) in skeleton(text)

    @functools.cached_property
    def _signature(self) -> str:
        if not self.site or "/" in self.site:
            return ""
        *labels, _ = self.site.split(".")
        if len(labels) > 1 and labels[-1] in _SECOND_LEVEL:
            labels.pop()
        return _letters("".join(labels))

    def _lines(self, texts: tuple[str | None, ...]) -> Iterator[str]:
        """Those that have its letters, as they stand and with their escapes undone."""
        whole = "\n".join(filter(None, texts))
        for text in map(_normal, dict.fromkeys([whole, unescaped(whole)])):
            if self._pattern.search(_bare(text)):
                yield from (line for line in text.split("\n") if self._pattern.search(_bare(line)))

    def _is_in(self, line: str) -> bool:
        if self.site:
            line = line.lower()
            places = regex.finditer(regex.escape(self.site), line, overlapped=True)
            return any(_is_whole_site(line, *found.span()) for found in places)
        offsets = list(accumulate((len(_bare_letter(letter)) for letter in line), initial=0))
        for found in self._pattern.finditer(_bare(line), overlapped=True):
            # An accent has no width, and goes with the letter before it.
            start, end = (bisect_right(offsets, at) - 1 for at in found.span())
            if (offsets[start], offsets[end]) != found.span():  # half of a ß
                continue
            gaps = [found.span(group) for group in range(1, len(self._parts))]
            joints = [bisect_left(offsets, at) for at, to in gaps if at == to]
            if (
                self._spelled_as(line[start:end])
                and is_whole(line, start, end)
                and all(self._may_join(line[at - 1 : at + 1]) for at in joints)
            ):
                return True
        return False

    def _spelled_as(self, word: str) -> bool:
        """A letter typed bare stands for any accent. A typed accent has to be there."""
        found = _accents(word)
        if self._may_lose_accents and set(found) <= {"", "I"}:
            return True
        return all(
            typed in ("", "I", seen) or (typed, seen) == ("\N{LATIN SMALL LETTER DOTLESS I}", "I")
            for typed, seen in zip(self._accents, found, strict=False)
        )

    def _may_join(self, pair: str) -> bool:
        is_long = len(self._accents) >= RUN_TOGETHER
        return is_long or not (pair.isalpha() and pair.islower()) or any(map(is_unspaced, pair))


def skeleton(text: str) -> str:
    """Its letters and digits, each by itself in its barest form."""
    return _letters(_outline(text))


def _is_whole_site(line: str, start: int, end: int) -> bool:
    """A subdomain may come before it. Nothing may lengthen its first or last label."""

    def continues(letter: str) -> bool:
        return letter.isalnum() and not is_unspaced(letter)

    before, after = line[max(0, start - 2) : start].rjust(2), line[end : end + 2].ljust(2)
    if continues(before[1]) or (before[1] in "-_" and before[0].isalnum()):
        return False
    # Running text may stand right before a host in Chinese, but in an address it is the host's.
    if before[1].isalnum() and _HOST_SO_FAR.search(line, 0, start):
        return False
    if continues(after[0]) or (after[0] in ".-_" and continues(after[1])):
        return False
    return is_whole(line, start, end)


def unescaped(text: str) -> str:
    """As it reads once the escapes of addresses, HTML, JSON and Markdown are undone."""
    if "\\" in text:
        text = _ESCAPE.sub(_escaped_text, text)
    text = html.unescape(unquote(text))
    return _PUNYCODE.sub(_host_label, text) if "--" in text else text


def _escaped_text(escape: regex.Match[str]) -> str:
    if escape[1]:
        return bytes.fromhex(escape[1].replace("\\u", "")).decode("utf-16-be", errors="replace")
    return "\n" if escape[2] else ""


def _host_label(label: regex.Match[str]) -> str:
    with contextlib.suppress(UnicodeError):
        return label[1].lower().encode().decode("punycode")
    return label[0]


def _normal(text: str) -> str:
    """One form for each letter, and nothing invisible."""
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", text.replace("\N{ZERO WIDTH SPACE}", " "))
    text = _COMPATIBLE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return text.translate(_SAME_LETTER)


def _bare(text: str) -> str:
    """Without case or accents."""
    return _BEYOND_ASCII.sub(lambda run: "".join(map(_bare_letter, run[0])), text).lower()


@functools.cache
def _bare_letter(letter: str) -> str:
    if _TAKES_ACCENTS.match(letter):
        letter = unicodedata.normalize("NFD", letter)[0]
    if _LATIN.match(letter):  # ł, ø and đ do not come apart
        return anyascii(letter).lower() or letter
    return "" if _ACCENT.match(letter) else letter.casefold()


def _outline(text: str) -> str:
    """Coarser than `_bare` of `_normal`: no mark counts, so each letter can be taken by itself."""
    return _FROM_BEYOND_ASCII.sub(lambda rest: rest[0].translate(_OUTLINES), text).lower()


class _Outlines(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letters, before = chr(code), None
        while letters != before:
            apart = unicodedata.normalize("NFKD", _normal(before := letters))
            letters = _bare(_MARK.sub("", apart))
        self[code] = letters
        return letters


_OUTLINES = _Outlines()


def _accents(word: str) -> list[str]:
    """For each bare letter, its accented form or "". "I" is also the capital of a dotless i."""
    forms: list[str] = []
    for letter in word:
        bare, small = _bare_letter(letter), letter.casefold()
        if not bare and forms:
            forms[-1] += letter
        elif bare.isalnum():
            forms += ["I" if letter == "I" else "" if small == bare else small] * len(bare)
    return forms


def _letters(text: str) -> str:
    return _NO_LETTER.sub("", text)
