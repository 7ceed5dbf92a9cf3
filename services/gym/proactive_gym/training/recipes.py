"""What each classifier is made of.

Each number is the prior variance of a group of weights, against a label's noise of 1: the larger,
the more that group may explain.

The models are linear because these labels are few: on held-out traces, a fine-tuned cross-encoder
did worse, and TF-IDF, trees and a ranking loss did no better. No input tells a row's place in its
trace, its time format or its rival offers.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from proactive_toolkit.classifier import Role


@dataclass(frozen=True)
class Recipe:
    role: Role
    vectors: Mapping[str, float]
    signals: Mapping[str, float]
    pairs: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """Every dimension of one vector times every dimension of another."""
    beliefs: Mapping[str, float] = field(default_factory=dict)
    """Where a signal's weight starts, in shares of votes, before the labels move it."""
    trace_effect: float = 0.0
    """Absorbs the leniency of a trace's annotators while fitting. No prediction includes it."""
    moment_effect: float = 0.0
    """Likewise for what the offers of one moment have in common."""


_TEXT_SIGNALS = (
    *("search", "searches", "reworded", "after_search", "question", "trouble", "troubles"),
    *("unnamed", "subject_words", "subject_kept"),
)
_SITUATION_SIGNALS = ("loop", "returned", "leisure", "private", "elsewhere")
_PACE_SIGNALS = ("dwell", "switching")
_OFFER_SIGNALS = (
    *("fit_latest", "fit_previous", "fit_recent", "fit_best", "fits_latest_best"),
    *("common_latest", "common_fresh", "common_stale", "coverage", "new_words", "length"),
)

NEED = Recipe(
    role="need",
    vectors={"latest": 0.15, "recent": 0.1},
    signals=dict.fromkeys(_TEXT_SIGNALS + _SITUATION_SIGNALS, 0.005)
    | dict.fromkeys(_PACE_SIGNALS, 0.001),
    # The public traces hold no loops, breaks, leisure or private pages, and about a dozen errors
    # and reworded searches: too few to teach these. A person's own answers can.
    beliefs={
        "reworded": 0.25,
        "trouble": 0.35,
        "troubles": 0.1,
        "loop": 0.45,
        "returned": 0.35,
        "leisure": -0.35,
        "private": -0.35,
    },
    trace_effect=0.25,
)

ACCEPT = Recipe(
    role="accept",
    vectors={"latest": 0.125, "offer_opening": 0.125, "agreement": 0.125},
    signals=dict.fromkeys(_TEXT_SIGNALS + _SITUATION_SIGNALS, 0.0005)
    | dict.fromkeys(_OFFER_SIGNALS, 0.005),
    pairs={("offer_opening", "latest_opening"): 0.25},
    trace_effect=0.075,
    moment_effect=0.075,
)

RECIPES: dict[Role, Recipe] = {"need": NEED, "accept": ACCEPT}
