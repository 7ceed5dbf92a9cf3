"""CaptainCook4D's task graphs (`.json`): `steps` by id, START and END among them, and `edges`.

Only people do their steps.
"""

import json
import re
from bisect import bisect

from pydantic import BaseModel, ConfigDict, ValidationError

from proactive_agent.proposers.routines.graph import Graph, Node, RoutineError
from proactive_schemas import explain
from proactive_schemas.base import Name, Sentence

_STRUCTURAL = ("START", "END")
_LABEL = re.compile(r"([A-Za-z ]+?) ?-(.+)", re.DOTALL)


class _TaskGraph(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    steps: dict[Name, Sentence]
    edges: list[tuple[str, str]]


def read_task_graph(name: str, text: str) -> Graph:
    try:
        found = _TaskGraph.model_validate(json.loads(text))
    except json.JSONDecodeError as error:
        raise RoutineError(f"It is not JSON: {error.msg}.", error.lineno) from None
    except ValidationError as error:
        raise RoutineError(f"It is not a task graph: {explain(error)}.") from None
    except ValueError:
        raise RoutineError("It is not a task graph: a number in it is too long.") from None
    after: dict[str, list[str]] = {id: [] for id in found.steps}
    lines = _edge_lines(text)
    for before, later in found.edges:
        if unknown := {before, later} - after.keys():
            problem = f"An edge names the step {min(unknown)!r}, which is not among the steps."
            raise RoutineError(problem, lines.get((before, later)))
        after[later].append(before)
    first_edge = {later: line for (_, later), line in reversed(lines.items())}
    nodes = [
        Node(id, sentence(description), tuple(after[id]), line=first_edge.get(id))
        for id, description in found.steps.items()
    ]
    return Graph(name, name, nodes)


def sentence(description: str) -> str:
    """A description is a verb, a hyphen, and a sentence that may or may not hold the verb."""
    text = " ".join(description.split())
    if text.upper() in _STRUCTURAL:
        return ""
    if labelled := _LABEL.fullmatch(text):
        verb, rest = labelled[1], labelled[2].strip()
        text = rest if verb.casefold() in rest.casefold() else f"{verb} {rest}"
    return text[:1].upper() + text[1:]


def _edge_lines(text: str) -> dict[tuple[str, str], int]:
    edges = re.finditer(r'\[\s*"?(\w+)"?\s*,\s*"?(\w+)"?\s*\]', text)
    ends = [end.start() for end in re.finditer("\n", text)]
    return {(edge[1], edge[2]): bisect(ends, edge.start()) + 1 for edge in edges}
