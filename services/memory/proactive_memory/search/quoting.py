"""Which passage answers a question best, and how likely it is to answer it.

The choice of passage is what limits it. In cross-validation, nothing was gained from placing the
quotation by its sentences' scores, the kind of answer expected, a reranker of twice the depth or an
extractive reader.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proactive_memory.passages import in_context, plain
from proactive_memory.search.query import Query
from proactive_memory.search.ranking import Ranked
from proactive_memory.search.sentences import Sentence, sentences
from proactive_memory.terms import terms
from proactive_toolkit.reranker import Reranker

ENOUGH = 0.7
"""The least strength at which it answers."""
_CLOSER = 3
"""So many passages are read sentence by sentence; so many rows, and sentences, of the others."""
_MEANING_WEIGHT = 10
_CLEAR_LEAD, _CLEAR_PAGE_LEAD = 5, 8
_AGREEING = 0.5
_DOUBTED = 2.05


class Evidence(NamedTuple):
    """That the chosen passage answers."""

    fit: float
    meaning: float
    titled: float
    lead: float
    """In fit, over every rival. Below 0 if the reranker alone would have chosen another."""
    page_lead: float
    """In fit and meaning, over the rivals on other pages."""


_WEIGHTS, _BIAS = Evidence(fit=0.25, meaning=2.9, titled=0.8, lead=0.28, page_lead=0.17), -4.45
"""A logistic regression on the gym's development questions, rounded."""


def choose(
    query: Query, ranked: Sequence[Ranked], reranker: Reranker | None
) -> tuple[Ranked, float]:
    """The passage to quote, and the chance that it answers. `ranked` is not empty."""
    fits = {each: each.fit for each in ranked if each.fit is not None}
    if not (reranker and fits):
        return ranked[0], _chance(10 * (ranked[0].candidate.coverage - 0.855))
    best, evidence = _weigh(query, fits, reranker)
    odds = _BIAS + sum(weight * value for weight, value in zip(_WEIGHTS, evidence, strict=True))
    # In a small memory, the only page on a subject has a clear lead whatever it says.
    return best, _chance(min(odds, evidence.fit - _DOUBTED))


def _weigh(query: Query, fits: dict[Ranked, float], reranker: Reranker) -> tuple[Ranked, Evidence]:
    # One sentence or row may answer where its passage seems not to.
    read: dict[Ranked, list[tuple[float, str]]] = defaultdict(list)
    for passage, sentence in _promising(query, sorted(fits, key=lambda each: -fits[each])):
        seen = passage.seen
        alone = in_context(seen.title, seen.heading.partition("|")[0], sentence.text)
        read[passage].append((reranker.score(query.text, [alone])[0], sentence.text))
    fits = fits | {each: max(fits[each], max(scored)[0]) for each, scored in read.items()}
    worth = {each: fit + _MEANING_WEIGHT * each.candidate.meaning for each, fit in fits.items()}
    best, *rest = sorted(worth, key=lambda each: -worth[each])
    claim = max(read[best])[1] if best in read else best.seen.text
    rivals = [each for each in rest if not _agrees(each, best, claim, query)]
    elsewhere = (each for each in rivals if each.seen.item != best.seen.item)
    return best, Evidence(
        fits[best],
        best.candidate.meaning,
        best.candidate.titled,
        lead=min([_CLEAR_LEAD, *(fits[best] - fits[each] for each in rivals)]),
        page_lead=min([_CLEAR_PAGE_LEAD, *(worth[best] - worth[each] for each in elsewhere)]),
    )


def _agrees(other: Ranked, best: Ranked, claim: str, query: Query) -> bool:
    """A second page that says the same is no reason for doubt."""
    if other.seen.text == best.seen.text:
        return True
    told = {*terms(plain(claim))} - {*query.terms}
    shared = told & {*terms(plain(other.seen.text))}
    return other.seen.item != best.seen.item and len(shared) >= _AGREEING * len(told) > 0


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _promising(query: Query, read: Sequence[Ranked]) -> Iterator[tuple[Ranked, Sentence]]:
    """Those that hold the most of the question's rarer words."""
    held = {
        (passage, sentence): {*query.terms} & {*terms(sentence.text)}
        for passage in read
        for sentence in sentences(passage.seen.text, passage.seen.heading.partition("|")[2])
    }
    counts = Counter(term for found in held.values() for term in found)
    rarity = {term: math.log(1 + len(held) / count) for term, count in counts.items()}
    best = sorted(held, key=lambda pair: -math.fsum(rarity[term] for term in held[pair]))
    chosen = best[:_CLOSER] + [pair for pair in best if pair[1].is_row][:_CLOSER]
    for passage in read[:_CLOSER]:
        chosen += [pair for pair in best if pair[0] is passage][:2]
    yield from dict.fromkeys(chosen)
