"""Whether an activity belongs to a routine, to which, and to which step.

Every step of every routine competes with "none of them", in every story, in one softmax. So the
three answers cannot disagree, and a later activity can change the reading of an earlier one.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from proactive_agent.proposers.routines.graph import Graph
from proactive_agent.proposers.routines.matching import FEATURES, Embed, Matcher
from proactive_agent.proposers.routines.story import Sighting, Story
from proactive_agent.proposers.routines.tracking import ByAgent, Tracker
from proactive_agent.proposers.routines.weights import Weights
from proactive_toolkit.encoder import Floats

STORIES = 40
LEAST_LIKELY = 1e-4


def evidence_needed(graph: Graph) -> float:
    """A routine of fewer than 12 steps begins on less, or it would be over first."""
    return min(1, max(0.15, (len(graph.steps) - 3) / 9))


@dataclass(frozen=True)
class Belief:
    stories: list[Story]
    """With this activity in them, likeliest first."""
    p_trigger: float
    """The probability that it belongs to a routine."""
    steps: list[tuple[Sighting, float]]
    """The likeliest steps, each with its probability."""
    signs: Floats | None = None
    """Of the likeliest step being right, and not one of some unknown procedure that is like it."""
    evidence: float = 1
    """What those weigh, as a share of what its routine needs to begin."""

    @property
    def sighting(self) -> Sighting | None:
        return self.steps[0][0] if self.p_trigger > 0.5 else None


class Perceiver:
    def __init__(
        self, graphs: Sequence[Graph], embed: Embed, weights: Weights, remembered: int | None = None
    ) -> None:
        self._graphs, self._embed, self._weights = graphs, embed, weights
        self.tracker = Tracker(graphs, remembered)

    @cached_property
    def _matcher(self) -> Matcher:
        """Built when first needed, since it loads the encoder."""
        return Matcher(self._graphs, self._embed, self._weights.binding)

    def perceive(
        self,
        text: str,
        stories: Sequence[Story],
        by_agent: ByAgent,
        among: Collection[Sighting] | None = None,
        least: float = -1,
        taught: Mapping[str, Mapping[str | None, float]] | None = None,
    ) -> Belief:
        """It is no step but one `among` these, whose cosine with the text is at `least` this.

        `taught` is added to the scores, by routine and step. None stands for every step.
        """
        features = self._matcher.features(text)
        scores = features @ self._weights.text
        scores[:-1][features[:-1, FEATURES.index("meaning")] < least] = -np.inf
        if among is not None:
            scores[:-1][[step not in among for step in self.tracker.steps]] = -np.inf
        if taught:
            own = [(taught.get(routine, {}), step) for routine, step in self.tracker.steps]
            scores[:-1] += [each.get(step, 0) + each.get(None, 0) for each, step in own]
        belief = self._retell(stories, by_agent, scores)
        if not (seen := belief.sighting):
            return belief
        at = self.tracker.steps.index(seen)
        standing = self.tracker.features(stories[0] if stories else Story(), by_agent)[at]
        signs = np.array([*features[at, :-2], *standing, belief.steps[0][1], 1], dtype=np.float32)
        if (knowing := self._weights.knowing) is None:
            return replace(belief, signs=signs)
        needed = evidence_needed(self.tracker.graphs[seen.routine])
        return replace(belief, signs=signs, evidence=float(signs @ knowing) / needed)

    def assume(
        self, among: Collection[Sighting], stories: Sequence[Story], by_agent: ByAgent
    ) -> Belief:
        """It is known to be one of these steps."""
        scores = [0 if step in among else -np.inf for step in [*self.tracker.steps, None]]
        return self._retell(stories, by_agent, np.array(scores, dtype=np.float32))

    def _retell(self, stories: Sequence[Story], by_agent: ByAgent, of_text: Floats) -> Belief:
        steps, weights = self.tracker.steps, self._weights
        stories = stories or [Story()]
        if of_text[:-1].max() - of_text[-1] < np.log(LEAST_LIKELY):
            return Belief(list(stories), 0.0, [])
        scores = np.log([[story.probability] for story in stories]) + of_text
        scores[:, :-1] += weights.trust * np.array(
            [self.tracker.log_prior(story, by_agent, weights.habit) for story in stories]
        )
        p = np.exp(scores - scores.max())
        p /= p.sum()
        likely = np.flatnonzero(p >= p.max() * LEAST_LIKELY)
        best = likely[np.argsort(-p.flat[likely], kind="stable")[: 2 * STORIES]].tolist()
        retold = []
        for story, at in (divmod(each, p.shape[1]) for each in best):
            path = stories[story].path
            if at < len(steps):
                path = (*(seen for seen in path if seen != steps[at]), steps[at])
            retold.append(Story(path, float(p[story, at])))
        of_steps = p[:, :-1].sum(axis=0)
        ranked = np.argsort(-of_steps, kind="stable")[:5]
        likeliest = [(steps[at], float(of_steps[at])) for at in ranked if of_steps[at]]
        return Belief(_merged(retold), float(of_steps.sum()), likeliest)


def _merged(stories: Sequence[Story]) -> list[Story]:
    """Those that differ only in the order of earlier steps have one future, and become one."""
    merged: dict[object, Story] = {}
    for path, probability in stories:
        future = frozenset(path), path[-1:]
        first = merged.get(future, Story(path, 0))
        merged[future] = Story(first.path, first.probability + probability)
    return sorted(merged.values(), key=lambda story: -story.probability)[:STORIES]
