"""ContextAgentBench's metrics, with arguments really compared."""

import math
import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from proactive_agent.api import Reasoning
from proactive_gym.bench.report import Figures
from proactive_gym.bench.scores import share
from proactive_schemas import Step

SAME_TEXT = 0.5
"""The word F1 from which two free texts are the same argument."""
UNREADABLE = Reasoning(0)
"""As the benchmark's authors score such a reply, so that it counts as silence."""


@dataclass(frozen=True)
class Answered:
    trace: str
    """The sample's name. Each is its own unit when intervals are drawn."""
    gold: Reasoning
    given: Reasoning

    @property
    def calls(self) -> Sequence[Step]:
        """A reasoner that keeps quiet runs nothing."""
        return self.given.calls if self.given.helps else ()

    @cached_property
    def tools(self) -> tuple[float, float, float]:
        """Precision, recall and F1 over names. No tool at all counts as the one tool "None"."""
        gold, given = (
            {c.tool for c in calls} or {"None"} for calls in (self.gold.calls, self.calls)
        )
        both = len(gold & given)
        return both / len(given), both / len(gold), set_f1(gold, given)

    @cached_property
    def arguments(self) -> list[bool]:
        """For each gold call that takes any and whose tool we named: do they all match?"""
        return [
            any(same_arguments(gold, call) for call in ours)
            for gold in self.gold.calls
            if gold.args and (ours := [call for call in self.calls if call.tool == gold.tool])
        ]


def figures(cases: Sequence[Answered]) -> Figures:
    outcomes = Counter((case.gold.helps, case.given.helps) for case in cases)
    squared = sum((case.gold.score - case.given.score) ** 2 for case in cases)
    compared = [match for case in cases for match in case.arguments]
    return {
        "acc_p": share(outcomes[True, True] + outcomes[False, False], len(cases)),
        "md": share(outcomes[True, False], len(cases)),
        "fd": share(outcomes[False, True], len(cases)),
        "rmse": math.sqrt(share(squared, len(cases))),
        **{
            f"tool_{name}": share(sum(case.tools[at] for case in cases), len(cases))
            for at, name in enumerate(("precision", "recall", "f1"))
        },
        "acc_args": share(sum(compared), len(compared)),
    }


def same_arguments(gold: Step, given: Step) -> bool:
    """An argument that is left out equals an empty one, and nothing else."""
    return all(
        _same(str(gold.args.get(name, "")), str(given.args.get(name, "")))
        for name in gold.args.keys() | given.args.keys()
    )


def set_f1(one: Set[str], other: Set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


def word_f1(one: str, other: str) -> float:
    first, second = (Counter(re.findall(r"[^\W_]+", text.casefold())) for text in (one, other))
    total = first.total() + second.total()
    return 2 * (first & second).total() / total if total else 1.0


def _same(gold: str, given: str) -> bool:
    if "$RESULT(" in gold or "$RESULT(" in given:
        return gold == given
    return word_f1(gold, given) >= SAME_TEXT
