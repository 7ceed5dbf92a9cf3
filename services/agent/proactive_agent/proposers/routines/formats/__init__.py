"""Reading a routine from a file, in whichever of the three formats."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath

from proactive_agent.proposers.routines.formats.captaincook import read_task_graph
from proactive_agent.proposers.routines.formats.checklist import read_checklist
from proactive_agent.proposers.routines.formats.outline import read_outline
from proactive_agent.proposers.routines.graph import Graph, RoutineError
from proactive_runtime.errors import ProactiveError
from proactive_runtime.textfile import read_text

MAX_BYTES = 2**18

_COLOUR = re.compile(r"\x1b\[[\d;]*m")

READERS: Mapping[str, Callable[[str, str], Graph]] = {
    ".yaml": read_outline,
    ".yml": read_outline,
    ".md": read_checklist,
    ".markdown": read_checklist,
    ".json": read_task_graph,
}


def read_routine(path: Path, encoding: str | None = None) -> Graph:
    """A routine is named after its file. A fault is told as `FILE:LINE: problem`."""
    _reader_of(path)  # before a file of another kind is read
    return parse_routine(path, read_text(path, MAX_BYTES, encoding))


def parse_routine(path: PurePath, text: str) -> Graph:
    # Text pasted from a page or a terminal: with these, a list item is no longer one.
    text = _COLOUR.sub("", text).replace("\xa0", " ")
    try:
        return _reader_of(path)(path.stem, text)
    except RoutineError as error:
        raise ProactiveError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from None
    except RecursionError:
        raise ProactiveError(f"{path}: It is nested too deeply. Flatten it.") from None


def _reader_of(path: PurePath) -> Callable[[str, str], Graph]:
    if (reader := READERS.get(path.suffix.lower())) is None:
        raise ProactiveError(f"{path}: A routine's file name ends in one of {', '.join(READERS)}.")
    return reader
