"""What a classifier is shown. Training and the services both come here, so they cannot differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from proactive_runtime.classifier.signals import Passage, moment_signals, offer_signals
from proactive_runtime.classifier.wording import plain_activity, plain_offer
from proactive_runtime.encoder import Encoder, Floats
from proactive_schemas import Activity

WINDOW = 8
"""Older activities are not looked at."""
FADE = 0.6
"""How much an activity counts in `recent`, against the one after it."""

_NOTHING = Activity(source="window", text="Nothing", time=datetime.fromtimestamp(0, UTC))


@dataclass(frozen=True)
class Features:
    """One row: a moment, or an offer at a moment."""

    vectors: dict[str, Floats]
    signals: dict[str, float]


def describe(encoder: Encoder, context: Sequence[Activity], offer: str | None = None) -> Features:
    """The features of the moment that `context` ends in, and of an offer's title if given."""
    context = context[-WINDOW:] or [_NOTHING]
    texts = [plain_activity(activity.text) for activity in context]
    embedded = encoder.embed(texts)
    passages = [Passage(*pair) for pair in zip(texts, embedded, strict=True)]
    recent = (FADE ** np.arange(len(texts), dtype=np.float32))[::-1] @ embedded
    vectors = {"latest": embedded[-1], "recent": recent / np.linalg.norm(recent)}
    signals = moment_signals(context, passages)
    if offer is not None:
        text = plain_offer(offer)
        vectors["offer"] = encoder.embed([text])[0]
        signals |= offer_signals(Passage(text, vectors["offer"]), passages)
    return Features(vectors, signals)
