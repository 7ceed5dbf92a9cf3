"""Recognising a copy of a title, an address or a search inside other text."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator

import regex

from proactive_toolkit.words import words as words_of

OPENING_WORDS = 6
"""A copy may be cut short, so the opening counts too."""
MOST_WORDS = 40
LEAST_LETTERS = 4

Phrase = tuple[str, ...]
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


class Phrases:
    """Punctuation does not count, since Markdown and JSON change it. Case does."""

    def __init__(self, texts: Iterable[str | None] = ()) -> None:
        self._phrases: set[Phrase] = set()
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        self.add(texts)

    def __iter__(self) -> Iterator[Phrase]:
        return iter(self._phrases)

    def copy(self) -> "Phrases":
        return copy.deepcopy(self)

    def add(self, texts: Iterable[str | None]) -> None:
        for text in filter(None, texts):
            words = tuple(_WORD.findall(text))
            for phrase in (words[:OPENING_WORDS], words[:MOST_WORDS]):
                if len("".join(phrase).encode()) >= LEAST_LETTERS:
                    self._phrases.add(phrase)
                    self._lengths[phrase[0]].add(len(phrase))

    def discard_found_in(self, text: str) -> None:
        self._phrases -= set(self._found(text))

    def found_in(self, text: str) -> bool:
        return any(self._found(text))

    def quoted_in(self, text: str) -> bool:
        """Like `found_in`, but a lone word does not count."""
        return any(len(words_of(" ".join(phrase))) > 1 for phrase in self._found(text))

    def _found(self, text: str) -> Iterator[Phrase]:
        words = tuple(_WORD.findall(text)) if self._phrases else ()
        for at, word in enumerate(words):
            for length in self._lengths.get(word, ()):
                if (phrase := words[at : at + length]) in self._phrases:
                    yield phrase
