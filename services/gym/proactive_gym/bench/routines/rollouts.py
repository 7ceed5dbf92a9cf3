"""A recorded person and the agent doing one recipe together, in ticks or in seconds.

Time saved is the share by which a recording ends sooner than the sum of its durations. The person
keeps the recorded order, and chooses first when both are free.
"""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from proactive_agent.api import USUAL_MINUTES, Graph, Habits, Progress, Rule, Situation
from proactive_gym.datasets.cooking import Recording


@dataclass(frozen=True)
class Past:
    """All that is known of a recipe from other people's recordings."""

    habits: Habits
    seconds: dict[str, float]

    @classmethod
    def of(cls, graph: Graph, recordings: Sequence[Recording]) -> "Past":
        habits, taken = Habits(), defaultdict(list)
        for recording in recordings:
            habits.learn(list(recording.seconds))
            for step, seconds in recording.seconds.items():
                taken[step].append(seconds)
        usual = {step: statistics.median(all_seconds) for step, all_seconds in taken.items()}
        default = statistics.median(usual.values() or [USUAL_MINUTES * 60])
        return cls(habits, dict.fromkeys(graph.steps, default) | usual)


@dataclass
class Rollout:
    recording: Recording
    by_person: list[str] = field(default_factory=list)
    by_agent: list[str] = field(default_factory=list)
    entropies: list[float] = field(default_factory=list)
    parallel: int = 0
    illegal: int = 0
    seconds: float = 0

    def take(self, step: str, situation: Situation) -> None:
        graph, latest = self.recording.graph, self.by_person[-1:]
        self.entropies.append(situation.mixing_with(step))
        self.parallel += any(graph.thread_of[id] != graph.thread_of[step] for id in latest)
        begun = {*self.by_person, *self.by_agent}
        self.illegal += not is_legal(graph, step, begun, unfinished=situation.current)
        self.by_agent.append(step)


def is_legal(graph: Graph, step: str, begun: set[str], unfinished: str | None = None) -> bool:
    """The paper's definition, apart from the agent's own bookkeeping so that it checks that."""
    met = (begun - {unfinished}).union(*(graph.ancestors[id] for id in begun))

    def unlocked(id: str) -> bool:
        node = graph.nodes[id]
        held = (n in met or (n not in graph.steps and unlocked(n)) for n in node.after)
        return any(held) if node.needs_one and node.after else all(held)

    return step in graph.steps and step not in begun and unlocked(step)


def in_ticks(recording: Recording, rule: Rule, safeguard: bool) -> Rollout:
    """The paper's rollout: the agent acts, then the person takes their first unfinished step.

    With the paper's `safeguard`, that step counts as legal for the agent too, whatever the graph.
    """
    graph, rollout = recording.graph, Rollout(recording)
    progress, todo = Progress(graph), list(recording.seconds)
    while todo:
        if safeguard:
            progress.legal.add(todo[0])
        situation = Situation(
            progress, todo, graph.steps, rollout.by_person, rollout.by_agent, recording.seconds
        )
        if step := rule(situation):
            rollout.take(step, situation)
            progress.finish(step)
            todo.remove(step)
        if todo:
            rollout.by_person.append(todo.pop(0))
            progress.finish(rollout.by_person[-1])
    return rollout


def in_seconds(
    recording: Recording,
    rule: Rule,
    past: Past | None = None,
    foresight: int | None = None,
    flexible: bool = False,
) -> Rollout:
    """Both work at once, at the recorded durations, until every recorded step is done.

    With `past`, the agent knows nothing of the recording but what has happened. The person waits
    when their next step needs the agent's, unless they are `flexible` and turn to a later one.
    """
    graph, rollout = recording.graph, Rollout(recording)
    progress, todo = Progress(graph), list(recording.seconds)
    expected = past.seconds if past else recording.seconds
    seconds = {**expected, **recording.seconds}
    theirs = ours = None
    now = they_began = they_end = we_end = 0.0
    while todo or theirs or ours in recording.seconds:
        choices = todo if flexible else todo[:1]
        free = (id for id in choices if ours not in graph.ancestors[id])
        if not theirs and (theirs := next(free, None)):
            todo.remove(theirs)
            progress.begin(theirs)
            rollout.by_person.append(theirs)
            they_began, they_end = now, now + seconds[theirs]
        if not ours:
            predicted = past.habits.predict(progress, theirs) if past else todo
            situation = Situation(
                progress,
                predicted[:foresight],
                graph.steps,
                rollout.by_person,
                rollout.by_agent,
                expected,
                current=theirs,
                elapsed=now - they_began,
            )
            if ours := rule(situation):
                rollout.take(ours, situation)
                todo = [id for id in todo if id != ours]
                we_end = now + seconds[ours]
        now = min(end for step, end in ((theirs, they_end), (ours, we_end)) if step)
        if theirs and they_end <= now:
            progress.finish(theirs)
            theirs = None
        if ours and we_end <= now:
            progress.finish(ours)
            ours = None
    rollout.seconds = now
    return rollout
