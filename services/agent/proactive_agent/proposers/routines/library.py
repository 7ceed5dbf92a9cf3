"""The shipped routines and the person's own, read again when a file changes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proactive_agent.proposers.routines.formats import read_routine
from proactive_agent.proposers.routines.graph import Graph
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_toolkit.routine_files import own_folder, routine_files

SHIPPED = Path(__file__).with_name("shipped")
MAX_ROUTINES = 100

Listing = Mapping[Path, tuple[float, int]]
"""Each file, with its time of change and its size."""


@dataclass(frozen=True)
class Library:
    graphs: Mapping[str, Graph]
    paths: Mapping[str, Path]
    faults: Sequence[str]
    """One for each file that is refused. The others are still followed."""

    @classmethod
    def read(cls, listing: Listing) -> "Library":
        """A later file takes the place of an earlier one of the same name."""
        paths = {path.stem: path for path in listing}
        graphs: dict[str, Graph] = {}
        faults = []
        for name, path in paths.items():
            try:
                if len(graphs) == MAX_ROUTINES:
                    raise ProactiveError(f"{path}: Only {MAX_ROUTINES} routines are read.")
                graphs[name] = read_routine(path, "utf-8" if path.parent == SHIPPED else None)
            except ProactiveError as error:
                faults.append(str(error))
        return cls(graphs, paths, faults)


def list_files(settings: Settings, home: Home) -> Listing:
    listing = {}
    for path in routine_files(SHIPPED, *settings.routines.folders, own_folder(home)):
        with suppress(OSError):  # an editor may be replacing it
            stat = path.stat()
            listing[path] = stat.st_mtime, stat.st_size
    return listing
