"""The routines that a person's desktop has sent to a replica, within what one person may cost."""

from pathlib import PurePosixPath

from pydantic import ValidationError

from proactive_agent.proposers.routines.formats import parse_routine
from proactive_agent.proposers.routines.graph import Graph
from proactive_agent.proposers.routines.pattern import MAX_SECONDS, Allowance
from proactive_agent.proposers.routines.spotter import Spotter
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import explain
from proactive_schemas.own_files import MAX_OWN_ROUTINE_BYTES, OwnRoutines

KEPT_BYTES = 512 * 2**20
"""For all people's routines together, in one process."""
MAX_NODES = 100
"""The steps, phases and threads of one routine."""
MAX_WORDINGS = 400
"""The steps of all of a person's routines, with their `like`. The encoder reads each."""
MAX_PATTERN_BYTES = 4 * 2**20
MAX_READING_SECONDS = 2
REMEMBERED = 16
"""Standings in a routine. The host's spotter, which serves everybody, keeps many more."""

_SPOTTER_BYTES = 256 * 1024
_WORDING_BYTES = 6 * 1024
_PAIR_BYTES = 100
"""For each pair of a routine's nodes: what comes before what, and the moves between them."""


class SentRoutines:
    def __init__(self, settings: Settings, value: bytes) -> None:
        try:
            files = OwnRoutines.model_validate_json(value).files
        except ValidationError as error:
            raise ProactiveError(f"Your routines cannot be read: {explain(error)}.") from None
        self._settings = settings
        self._allowance = Allowance(MAX_PATTERN_BYTES, MAX_READING_SECONDS)
        self._graphs: dict[str, Graph] = {}
        self._spotters: tuple[Spotter, Spotter] | None = None
        self.refused: list[str] = []
        for name, text in files.items():
            left = self._allowance.size
            try:
                graph = self._read(PurePosixPath(name), text)
                self._graphs[graph.name] = graph
            except ProactiveError as error:
                self.refused.append(str(error))
                self._allowance.size = left
        graphs = self._graphs.values()
        self.size = (
            _SPOTTER_BYTES
            + 16 * sum(map(len, files.values()))
            + (MAX_PATTERN_BYTES - self._allowance.size)
            + sum(_WORDING_BYTES * _wordings(g) + _PAIR_BYTES * len(g.nodes) ** 2 for g in graphs)
        )

    def beside(self, hosts: Spotter) -> Spotter:
        """For one message: theirs with the host's, of which theirs replace any of the same name."""
        self._drop_the_slowest()
        if not self._graphs:
            return hosts
        if not (self._spotters and self._spotters[0] is hosts):
            graphs = {**hosts.graphs, **self._graphs}
            self._spotters = hosts, Spotter(graphs, self._settings, REMEMBERED)
        return self._spotters[1]

    def _read(self, path: PurePosixPath, text: str) -> Graph:
        if len(text.encode()) > MAX_OWN_ROUTINE_BYTES:
            raise ProactiveError(f"{path}: It is over {MAX_OWN_ROUTINE_BYTES // 1024} KiB.")
        if not self._allowance.has_room:
            raise ProactiveError(f"{path}: The routines before it took too long to read.")
        with self._allowance.in_force():
            graph = parse_routine(path, text)
        if len(graph.nodes) > MAX_NODES:
            raise ProactiveError(f"{path}: It has over {MAX_NODES} steps, phases and threads.")
        if sum(map(_wordings, [*self._graphs.values(), graph])) > MAX_WORDINGS:
            raise ProactiveError(
                f"{path}: With it, your routines have over {MAX_WORDINGS} steps and `like` texts."
            )
        return graph

    def _drop_the_slowest(self) -> None:
        """If the patterns ran out of time over the last message."""
        allowance = self._allowance

        def spent(name: str) -> float:
            steps = self._graphs[name].steps.values()
            return sum(allowance.spent[pattern] for step in steps for pattern in step.seen)

        if allowance.seconds_left <= 0 and self._graphs:
            name = max(self._graphs, key=spent)
            del self._graphs[name]
            self._spotters = None
            self.refused.append(
                f"{name}: Its `seen` took {MAX_SECONDS} seconds over one activity. Take out any "
                "repeat of a repeat, such as (a+)+."
            )
        allowance.begin_message()


def _wordings(graph: Graph) -> int:
    return sum(1 + len(step.like) for step in graph.steps.values())
