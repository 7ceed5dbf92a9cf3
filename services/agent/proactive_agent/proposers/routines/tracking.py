"""Which step a person is likely to do next in a story, before anything is seen of it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from proactive_agent.proposers.routines.graph import Graph
from proactive_agent.proposers.routines.progress import Progress
from proactive_agent.proposers.routines.story import Sighting, Story
from proactive_runtime.caches import forgetful_cache
from proactive_toolkit.encoder import Floats

FEATURES = ("repeat", "done", "skipped", "due", "unmet", "follows", "thread", "begun", "latest")
REMEMBERED = 2048

ByAgent = Mapping[str, Sequence[str]]
"""The steps of each routine that the agent has done."""


class Tracker:
    def __init__(self, graphs: Sequence[Graph], remembered: int | None = None) -> None:
        self.graphs = {graph.name: graph for graph in graphs}
        self.steps = [Sighting(graph.name, id) for graph in graphs for id in graph.steps]
        ends = np.cumsum([len(graph.steps) for graph in graphs]).tolist()
        self._rows = dict(zip(self.graphs, map(slice, [0, *ends], ends), strict=False))
        self._standing = forgetful_cache(remembered or REMEMBERED)(self._standing_in)
        self._unbegun = np.vstack([self._standing(name, frozenset(), "") for name in self.graphs])

    def features(self, story: Story, by_agent: ByAgent) -> Floats:
        """A row for each of `steps`."""
        rows = self._unbegun.copy()
        for name, last in dict(story.path).items():
            done = frozenset([*story.steps_of(name), *by_agent.get(name, ())])
            rows[self._rows[name]] = self._standing(name, done, last)
        if story.path:
            rows[self._rows[story.path[-1].routine], FEATURES.index("latest")] = 1
        return rows

    def log_prior(self, story: Story, by_agent: ByAgent, weights: Floats) -> Floats:
        scores = self.features(story, by_agent) @ weights
        return np.asarray(scores - np.log(np.exp(scores).sum()))

    def _standing_in(self, name: str, done: frozenset[str], last: str) -> Floats:
        graph = self.graphs[name]
        progress = Progress(graph, (id for id in graph.steps if id in done))
        skipped = set(filter(progress.is_skipped, graph.steps))
        due, ahead = progress.due, graph.steps.keys() - done - skipped
        rows = [
            (
                id == last,
                id in done,
                id in skipped,
                id in due,
                math.log1p(0 if id in due else len(graph.ancestors[id] & ahead)),
                id in due and last in graph.ancestors[id],
                graph.thread_of[id] == graph.thread_of.get(last),
                bool(last),
                False,
            )
            for id in graph.steps
        ]
        return np.array(rows, dtype=np.float32)
