"""What a classifier is shown. Training and the services both come here, so they cannot differ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from proactive_runtime.classifier.signals import Passage, Seen, faded, moment_signals, offer_signals
from proactive_runtime.classifier.wording import opening, plain_activity, plain_offer
from proactive_runtime.encoder import Encoder, Floats
from proactive_schemas import Activity

WINDOW = 8
"""Older activities are not looked at."""

_NOTHING = Activity(source="window", text="No activity")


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
    seen = [Seen(*parts) for parts in zip(texts, embedded, context, strict=True)]
    vectors = {
        "latest": embedded[-1],
        "latest_opening": encoder.embed([opening(texts[-1])])[0],
        "recent": _unit(faded(len(texts)) @ embedded),
    }
    signals = moment_signals(seen)
    if offer is not None:
        text = plain_offer(offer)
        vectors["offer"], vectors["offer_opening"] = encoder.embed([text, opening(text)])
        vectors["agreement"] = _unit(vectors["offer"] * vectors["latest"])
        signals |= offer_signals(Passage(text, vectors["offer"]), seen)
    return Features(vectors, signals)


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)
