"""In a thread or an issue, the question fits a search best, and a reply holds the answer.

The cues are English, and set by judgement. Votes are not read.
"""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from proactive_memory.lookup.paragraphs import Paragraph

_OPENING = 4
"""Paragraphs in which a page without a thread's address must have begun to ask."""
_FEWEST_WORDS = 5

_ADDRESS = re.compile(
    r"/(?:questions|issues|discussions)/\d|/t/[^/]+/\d|/(?:threads?|comments)/|viewtopic|show_bug"
)
_FAQ = re.compile(r"(?i)faq|frequently asked")
_ANSWERS = re.compile(r"(?im)^[# ]*(?:[1-9]\d* answers?\b.{0,30}|answers?)$")
_ACCEPTED = re.compile(
    r"(?im)^\W{0,4}(?:(?:accepted|best) (?:answer|solution)|marked as (?:the )?(?:answer|solution)"
    r"|answer selected by|solved by|solution$)[^.\n]{0,60}$"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_BYLINE = re.compile(
    rf"(?im)^(?:[^.\n]{{0,40}}\b(?:commented|replied|answered|asked|post(?:ed)? by|wrote)\b"
    rf"[^.\n]{{0,40}}\d[^.\n]{{0,30}}|[^.\n]{{0,40}}\b(?:{_MONTH} '?\d|\d+ \w+ ago)[^.\n]{{0,24}})$"
)
_TROUBLE = re.compile(
    r"(?i)\b(?:(?:I|we)(?:['’](?:m|ve|re)| am| are| have| keep| still| also| always)* "
    r"(?:get|getting|got|see(?:ing)? th|having|trying|tried|receiv|hit|facing|stuck|r[au]n\w* into"
    r"|can(?:not|['’]t)|(?:do|did)(?: not|n['’]t) (?:know|understand))"
    r"|(?:my|our) (?:\w+ )?(?:problem|trouble|issue|question)|when(?:ever)? I |how (?:do|can) I"
    r"|same (?:here|problem|issue|error|thing)|me too|any(?:one|body| ideas?| updates?| news| luck)"
    r"|(?:did|does)(?: not|n['’]t) (?:help|work|fix|solve)|no (?:luck|difference)|to no avail"
    r"|still (?:happen|fail|broken)|(?:steps )?to reproduce|(?:expected|actual) behaviou?r)|^\+1"
)
_CHATTER = re.compile(r"(?i)^(?:thank|(?:could|can|would) you|please (?:provide|share|attach))")
_SOLVED = re.compile(
    r"(?i)\b(?:(?:fix|solv|resolv)e[sd]|the (?:fix|solution|cause|trick)|work-?around"
    r"|work(?:ed|s) for me|turn(?:ed|s) out|figured (?:it|this) out)\b"
)
_ADVICE = re.compile(
    r"(?i)\b(?:you(?:['’]ll| will| just)? (?:can|need|must|should|have to)|because|caused by"
    r"|instead|make sure|th(?:is|at) (?:error )?(?:means|happens)|the (?:problem|reason) is)\b"
    r"|(?:^|, )(?:just |simply )?(?:try|use|set|add|run|pass|put|call|change|remove|delete|replace"
    r"|(?:re|un)?install|upgrade|downgrade|update|enable|disable|turn|switch|move|wrap|clear) "
)


@dataclass(frozen=True)
class Thread:
    """Each holds places of paragraphs."""

    asking: frozenset[int]
    """The question, and the replies that share the trouble or ask back."""
    question: tuple[int, ...]
    answer: tuple[int, ...]
    """Empty if nobody has answered."""


def thread_in(text: str, page: Sequence[Paragraph], title: str, url: str) -> Thread | None:
    opens = any(_complains(each) for each in page[:_OPENING]) and not _FAQ.search(title + url)
    if not (opens or _ADDRESS.search(url)):
        return None
    said = [at for at, each in enumerate(page) if _says_something(each)]
    if not said:
        return None
    answers, accepted = _ANSWERS.search(text), _ACCEPTED.search(text)
    marks = [*_BYLINE.finditer(text), *filter(None, [answers, accepted])]
    first = next((at for at in said[:_OPENING] if _complains(page[at])), said[0])
    asked_by = min(page[first].end, answers.start() if answers else len(text))
    cuts = sorted(mark.start() for mark in marks if mark.start() >= asked_by)
    posts = [bisect(cuts, each.start) for each in page]
    if answers:  # the comments on a question stand above its answers
        posts = [n * (each.start > answers.start()) for n, each in zip(posts, page, strict=True)]
    is_divided = bool(cuts and (answers or posts[said[-1]] or _ADDRESS.search(url)))
    question = [at for at in said if (not posts[at] if is_divided else at == first)]
    asking = {at for at in range(len(page)) if is_divided and not posts[at]}
    for at, each in enumerate(page):
        is_its_log = each.is_code and at - 1 in asking and posts[at - 1] == posts[at]
        if is_its_log or _complains(each) or _only_asks(each):
            asking.add(at)
    replies = [at for at in said if at not in asking and page[at].start >= asked_by]
    marked = accepted or answers
    likely = (
        [at for at in replies if marked and page[at].start > marked.start()]
        or [at for at in replies if _has(_SOLVED, page[at])]
        or [at for at in replies if _has(_ADVICE, page[at])]
    )

    def goes_on(at: int) -> bool:
        joins = is_divided or page[at].is_code or page[at - 1].introduces
        is_said = at in said or page[at].is_code or page[at - 1].introduces
        return joins and is_said and posts[at] == posts[likely[0]] and at not in asking

    answer = [likely[0], *takewhile(goes_on, range(likely[0] + 1, len(page)))] if likely else []
    return Thread(frozenset(asking), tuple(question), tuple(answer))


def _says_something(paragraph: Paragraph) -> bool:
    text = paragraph.text.strip()
    is_long = len(text.split()) >= _FEWEST_WORDS or paragraph.introduces or paragraph.is_code
    is_sentence = paragraph.is_code or re.search(r"[.!?:`]", text) or "\n" not in text
    return bool(is_long and is_sentence and not (_BYLINE.fullmatch(text) or _ACCEPTED.match(text)))


def _complains(paragraph: Paragraph) -> bool:
    """Whoever had the same trouble may go on to say what ended it."""
    return _has(_TROUBLE, paragraph) and not _has(_SOLVED, paragraph, _ADVICE)


def _only_asks(paragraph: Paragraph) -> bool:
    asks = _has(_CHATTER, paragraph) or paragraph.text.rstrip().endswith("?")
    return asks and not (paragraph.is_code or _has(_SOLVED, paragraph, _ADVICE))


def _has(cue: re.Pattern[str], paragraph: Paragraph, other: re.Pattern[str] | None = None) -> bool:
    """A remedy does not count in a sentence that asks or complains."""
    sentences = [] if paragraph.is_code else [each.strip() for each in paragraph.sentences]
    if cue in (_SOLVED, _ADVICE):
        sentences = [s for s in sentences if not (s.endswith("?") or _TROUBLE.search(s))]
    return any(cue.search(each) or (other and other.search(each)) for each in sentences)
