"""Named numbers about the shape of recent activity, and about how an offer fits it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from proactive_runtime.classifier.wording import topic_words
from proactive_runtime.encoder import Floats
from proactive_schemas import Activity

RECENT = 6
SAME_THING = 0.9
LONG_BREAK_SECONDS = 25 * 60

_SEARCH = re.compile(r"\bsearch(es|ed|ing)?\b(?! (result|engine|page))", re.I)
_TROUBLE = re.compile(
    r"error|exception|traceback|\b(fail\w*|not (found|working)|cannot|can't|crash\w*|bug)\b", re.I
)


@dataclass(frozen=True)
class Passage:
    """A text in plain wording, with its vector."""

    text: str
    vector: Floats


def moment_signals(context: Sequence[Activity], passages: Sequence[Passage]) -> dict[str, float]:
    latest = passages[-1]
    searches = [bool(_SEARCH.search(p.text)) for p in passages[-RECENT:]]
    return {
        "search": searches[-1],
        "searches": sum(searches) / RECENT,
        "trouble": bool(_TROUBLE.search(latest.text)),
        "topic_words": math.log1p(len(topic_words(latest.text))),
    }


def offer_signals(offer: Passage, passages: Sequence[Passage]) -> dict[str, float]:
    shared = topic_words(offer.text) & topic_words(passages[-1].text)
    return {
        "fit_latest": float(np.dot(offer.vector, passages[-1].vector)),
        "shared_latest": math.log1p(len(shared)),
    }
