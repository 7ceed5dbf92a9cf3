"""Whether two offers say the same: findings by what was found, other offers by their titles."""

import re
import zlib
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import pairwise

from proactive_reward.state import Fingerprint, PastOffer
from proactive_schemas import AMBIENT_SOURCES, Activity, Offer, derive_id
from proactive_toolkit.encoder import Floats
from proactive_toolkit.words import STOP_WORDS, stem

SAME = 0.8
SAME_IN_KIND = 0.7
"""Titles this close say the same thing; those of one kind need be less close."""
SAME_PASSAGE = 0.6
"""The share of the shorter preview that is in the other, when they have a source in common."""
SAME_WORDS = 0.95
BITS = 1024
CHIEF_SOURCES = 3
URGENT_AGAIN = timedelta(minutes=20)
"""After so long, a timer or the departures are a new need in life beyond the desk."""
ADVICE_AGAIN = timedelta(days=30)


def fingerprint(offer: Offer, context: Sequence[Activity]) -> Fingerprint | None:
    if not offer.preview:
        return None
    chief = offer.sources[:CHIEF_SOURCES]
    # Two passages of one page are cited alike, which must not make them one passage.
    citation = _bits(text for source in chief for text in (source.title, source.url) if text)
    words = _bits([offer.preview])
    names = [name for s in chief for name in (s.id, (s.url or "").partition("#")[0]) if name]
    place = _place(context)
    return Fingerprint(
        words=f"{words & ~citation or words:x}",
        sources=[derive_id(name)[:6] for name in names],
        place=place and derive_id(place)[:6],
    )


def is_repeat(past: PastOffer, kind: str, meaning: Floats, found: Fingerprint | None) -> bool:
    if found is None:
        return past.closeness(meaning) >= (SAME_IN_KIND if past.kind == kind else SAME)
    return past.found is not None and _same_finding(past.found, found)


def particulars(offer: Offer, context: Sequence[Activity]) -> dict[str, str] | None:
    """For an offer about something sensed: the words of each argument, as bits.

    Its title is a pattern, alike for today's weather and the weekend's, and what is found for one
    need changes by the minute.
    """
    if not context or context[-1].source not in AMBIENT_SOURCES:
        return None
    return {
        derive_id(step.tool, name)[:6]: f"{_word_bits(str(value)):x}"
        for step in offer.prepared_from or offer.plan
        for name, value in step.args.items()
    }


def advice_in(offer: Offer) -> str | None:
    """A hash of the topic of standing advice."""
    return derive_id(f"{_word_bits(offer.advice):x}")[:6] if offer.advice else None


def is_same_need(past: PastOffer, offer: Offer, meaning: Floats, new: dict[str, str]) -> bool:
    old = past.particulars or {}
    differ = any(not int(old[name], 16) & int(new[name], 16) for name in old.keys() & new.keys())
    return not differ and is_repeat(past, offer.kind, meaning, None)


def _word_bits(text: str) -> int:
    """An exact time is one word."""
    words = {stem(word) for word in re.findall(r"\w[\w:+-]*", text.casefold())}
    return sum({1 << zlib.crc32(word.encode()) % BITS for word in words - STOP_WORDS or words}) or 1


def _same_finding(old: Fingerprint, new: Fingerprint) -> bool:
    if old.place and new.place and old.place != new.place:
        return False
    first, second = int(old.words, 16), int(new.words, 16)
    shared = (first & second).bit_count()
    shorter, longer = sorted((first.bit_count(), second.bit_count()))
    if not set(old.sources).isdisjoint(new.sources):
        return shared >= SAME_PASSAGE * shorter
    comparable = (old.place and new.place) or not (old.sources and new.sources)
    return bool(comparable) and shared >= SAME_WORDS * longer


def _place(context: Sequence[Activity]) -> str | None:
    """Where the command ran that the moment is about. A search is about no place."""
    if not context or (latest := context[-1]).source != "shell":
        return None
    return latest.project or str((latest.details or {}).get("folder", "")) or None


def _bits(texts: Iterable[str]) -> int:
    """One bit for each pair of neighbouring words: too few to read the text back from."""
    bits = 0
    for text in texts:
        for pair in pairwise(["", *re.findall(r"[^\W_]+", text.casefold())]):
            bits |= 1 << zlib.crc32(" ".join(pair).encode()) % BITS
    return bits
