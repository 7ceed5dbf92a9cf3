"""The strongest simple rival: the policy's own choices and features, with fixed weights."""

from collections import defaultdict
from collections.abc import Sequence

from proactive_executor.api import Action, Features, Move, Page, choices


class WordOverlap:
    """Fills in what the task gives, presses what shares most words with it, then sends."""

    async def choose(
        self, task: str, page: Page, moves: Sequence[Move], screenshot: bytes
    ) -> Action:
        return max(choices(task, page, moves), key=lambda choice: _score(choice.features)).action


def _score(features: Features) -> float:
    has = defaultdict(float, features)
    if has["answer"]:
        return 0.01
    if has["touched"] or has["mention_used"] or has["option_used"]:
        return 0
    if has["type"]:
        again = has["value_used"] and not has["value_clause_every"]
        given = has["value_quoted"] or has["value_name"] or has["value_tied"]
        if again or has["value_names_control"] or not given:
            return 0
        return 5 + has["value_tied"] + has["value_clause_counts"] - has["value_tied_elsewhere"]
    if has["select"] or has["toggle"]:
        wanted = has["option_named"] or has["named_at_all"] or has["counted"]
        return 4 if wanted and has["on"] == has["undoing"] else 0
    overlap = has["fit"] + has["hides_wanted"] / 4 + has["meant"] / 3 + has["first_asked"] / 2
    return overlap + (has["finishes"] + has["kind_named"]) / 20
