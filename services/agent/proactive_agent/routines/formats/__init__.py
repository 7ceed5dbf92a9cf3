"""Reading a routine from a file, in whichever of the three formats."""

from collections.abc import Callable, Mapping
from pathlib import Path

from proactive_agent.routines.formats.captaincook import read_task_graph
from proactive_agent.routines.formats.checklist import read_checklist
from proactive_agent.routines.formats.outline import read_outline
from proactive_agent.routines.graph import Graph, RoutineError
from proactive_runtime.errors import ProactiveError
from proactive_runtime.textfile import read_text

MAX_BYTES = 2**18

READERS: Mapping[str, Callable[[str, str], Graph]] = {
    ".yaml": read_outline,
    ".yml": read_outline,
    ".md": read_checklist,
    ".markdown": read_checklist,
    ".json": read_task_graph,
}


def read_routine(path: Path) -> Graph:
    """A routine is named after its file. A fault is told as `FILE:LINE: problem`."""
    if (reader := READERS.get(path.suffix.lower())) is None:
        raise ProactiveError(f"{path}: A routine's file name ends in one of {', '.join(READERS)}.")
    try:
        return reader(path.stem, read_text(path, MAX_BYTES))
    except RoutineError as error:
        raise ProactiveError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from None
    except RecursionError:
        raise ProactiveError(f"{path}: It is nested too deeply. Flatten it.") from None
