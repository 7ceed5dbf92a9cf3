"""A comparison table whose every cell is quoted from the source that heads its column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from proactive_executor.markdown import plain, shorten, table
from proactive_executor.tool import Source, ToolError
from proactive_executor.writing.passages import Passage, paragraphs, passages, stem, terms, words

MAX_ROWS = 8
MIN_ROWS = 4
MAX_CELL = 180
NOT_STATED = "—"

_LABELLED = re.compile(r"([^|:.]{2,32})(?: \||:) (.{1,180})")
_PRICE = re.compile(r"[$€£¥₹]\s?\d|\d\s?(?:[€£]|USD|EUR|GBP)")

Row = tuple[str, dict[int, str]]
"""An aspect, and what each source, by its number, says of it."""


def comparison(sources: Sequence[Source], question: str, correction: str = "") -> str:
    sentences = passages(sources)
    columns = {n: source for n, source in enumerate(sources, 1) if source.content}
    if len(columns) < 2:
        raise ToolError("A comparison needs at least two sources that could be read.")
    names = terms(" ".join(source.title for source in columns.values()))
    labelled = list(_labelled(columns))
    wished = terms(f"{correction} {question}")
    rows = _distinct(
        [
            ("In brief", _first_of_each(sentences)),
            *(row for row in labelled if terms(row[0]) & wished),
            *_about(words(correction), sentences, at_least=1),
            *_about([w for w in words(question) if stem(w) not in names], sentences, at_least=2),
            *labelled,
            ("Price", _first_of_each([s for s in sentences if _PRICE.search(s.text)])),
        ]
    )
    shared = [word for word in _shared_words(sentences) if stem(word) not in names]
    rows = _distinct([*rows, *_about(shared, sentences, at_least=2)])[: max(len(rows), MIN_ROWS)]
    header = ["", *(f"{plain(shorten(source.title, 50))} [{n}]" for n, source in columns.items())]
    body = [
        [f"**{plain(label)}**", *(_cell(cells.get(number)) for number in columns)]
        for label, cells in rows[:MAX_ROWS]
    ]
    legend = f"Each cell is quoted from its column's source; {NOT_STATED} means nothing was found."
    return f"{table(header, body)}\n\n{legend}"


def _cell(text: str | None) -> str:
    return plain(shorten(text, MAX_CELL)) if text else NOT_STATED


def _first_of_each(sentences: Sequence[Passage]) -> dict[int, str]:
    return {sentence.source: sentence.text for sentence in reversed(sentences)}


def _labelled(columns: dict[int, Source]) -> Iterator[Row]:
    """Table rows, `Label: value` lines and headings that several sources have in common."""
    found: dict[frozenset[str], Row] = {}
    for number, source in columns.items():
        for heading, paragraph in paragraphs(source.content):
            fact = _LABELLED.fullmatch(paragraph)
            label, value = fact.groups() if fact else (heading, paragraph)
            if 0 < len(key := terms(label)) <= 3:
                found.setdefault(key, (label, {}))[1].setdefault(number, value)
    yield from sorted((row for row in found.values() if len(row[1]) > 1), key=lambda r: -len(r[1]))


def _about(topics: Sequence[str], sentences: Sequence[Passage], at_least: int) -> Iterator[Row]:
    for topic in topics[:40]:
        mentions = [sentence for sentence in sentences if stem(topic) in sentence.terms]
        # A sentence with a figure compares better than one without.
        mentions.sort(key=lambda sentence: not re.search(r"\d", sentence.text))
        if len(cells := _first_of_each(mentions)) >= at_least:
            yield topic.capitalize(), cells


def _shared_words(sentences: Sequence[Passage]) -> list[str]:
    """Words that the most sources use, the most frequent first."""
    uses = [(w, sentence.source) for sentence in sentences for w in words(sentence.text)]
    counts = Counter(word for word, _ in uses if len(word) > 3 and word.isalpha())
    spread = Counter(word for word, _ in set(uses))
    return sorted(counts, key=lambda word: (-spread[word], -counts[word]))


def _distinct(rows: Sequence[Row]) -> list[Row]:
    """Without rows that repeat an earlier one's aspect, or mostly its cells."""
    kept: list[Row] = []
    for label, cells in rows:
        said = [text for _, earlier in kept for text in earlier.values()]
        repeated = sum(text in said for text in cells.values())
        if 2 * repeated < len(cells) and all(terms(label) != terms(other) for other, _ in kept):
            kept.append((label, cells))
    return kept
